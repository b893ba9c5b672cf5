"""What a server keeps: in SQLite, or in PostgreSQL for several servers."""

from conjury.server.store.changes import TableChange
from conjury.server.store.league import schema as _league  # noqa: F401 (it adds to the metadata)
from conjury.server.store.notifications import schema as _notifications  # noqa: F401
from conjury.server.store.people import schema as _people  # noqa: F401 (it adds to the metadata)
from conjury.server.store.store import Listing, Store, StoredTable

__all__ = ["Listing", "Store", "StoredTable", "TableChange"]
