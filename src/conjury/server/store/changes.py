"""A change to one table, written whole or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, bindparam

from conjury.engine import Json
from conjury.server.model import ChatLine, Entry, Key
from conjury.server.store import schema

_UPDATE_TABLE = schema.tables.update().where(schema.tables.c.id == bindparam("table_id"))
_INSERT_ENTRY = schema.entries.insert()


@dataclass
class Change:
    """`entries` are numbered from `first_entry`; with `rewinds`, any from there on go first.

    `card_set` (a digest and its rows) is set for a new table. `keys` replaces all the table's keys.
    """

    table_id: str
    columns: Json = field(default_factory=dict)
    card_set: tuple[str, str] | None = None
    first_entry: int = 0
    entries: Sequence[Entry] = ()
    rewinds: bool = False
    keys: Sequence[Key] | None = None
    chat: Sequence[ChatLine] = ()

    def write(self, connection: Connection) -> None:
        mine = {"table_id": self.table_id}
        if self.card_set is not None:
            digest, rows = self.card_set
            insert = schema.card_sets.insert().prefix_with("OR IGNORE")
            connection.execute(insert, {"digest": digest, "rows": rows})
            connection.execute(schema.tables.insert(), {"id": self.table_id, **self.columns})
        elif self.columns:
            connection.execute(_UPDATE_TABLE, {**mine, **self.columns})
        if self.rewinds:
            entries = schema.entries.c
            undone = (entries.table_id == self.table_id) & (entries.number >= self.first_entry)
            connection.execute(schema.entries.delete().where(undone))
        if self.entries:
            numbered = enumerate(self.entries, self.first_entry)
            connection.execute(
                _INSERT_ENTRY, [{**mine, "number": n, **entry._asdict()} for n, entry in numbered]
            )
        if self.keys is not None:
            connection.execute(schema.keys.delete().where(schema.keys.c.table_id == self.table_id))
        for table, items in ((schema.keys, self.keys), (schema.chat, self.chat)):
            if items:
                connection.execute(table.insert(), [{**mine, **item._asdict()} for item in items])
