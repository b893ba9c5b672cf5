"""Tables on disk, in SQLite."""

from conjury.server.store.changes import Change
from conjury.server.store.store import Listing, Store, StoredTable

__all__ = ["Change", "Listing", "Store", "StoredTable"]
