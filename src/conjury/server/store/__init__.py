"""Tables on disk, in SQLite."""

from conjury.server.store.changes import TableChange
from conjury.server.store.store import Listing, Store, StoredTable

__all__ = ["Listing", "Store", "StoredTable", "TableChange"]
