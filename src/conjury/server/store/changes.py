"""Changes to tables, and the statements that write them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from conjury.engine import Json
from conjury.server.model import ChatLine, SeatKey, StoredMove, compact
from conjury.server.store import schema


@dataclass
class TableChange:
    """A change to one table. `columns` has all of `_PROGRESS` or none, and perhaps `standing`.

    `entries` are numbered from `first_entry`; with `rewinds`, any from there on go first.
    `card_set` (a digest and its rows) is set for a new table. `keys` replaces all the table's keys.
    """

    table_id: str
    columns: Json = field(default_factory=dict)
    card_set: tuple[str, str] | None = None
    first_entry: int = 0
    entries: Sequence[StoredMove] = ()
    rewinds: bool = False
    keys: Sequence[SeatKey] | None = None
    chat: Sequence[ChatLine] = ()


# The writer must win the interpreter back from the event loop after each row that the driver
# steps through. So all the moves of a batch go in as one JSON list, in two statements.
_ROWS = func.json_each(bindparam("rows")).table_valued("value")
_PROGRESS = ("ply", "entry_count", "to_move", "moved_at", "ended_at", "due_at")
_ENTRY = ("table_id", "number", *StoredMove._fields)


def _field(name: str) -> ColumnElement[object]:
    return func.json_extract(_ROWS.c.value, f"$.{name}")


_INSERT_ENTRIES = schema.entries.insert().from_select(_ENTRY, select(*map(_field, _ENTRY)))
_UPDATE_TABLES = (
    schema.tables.update()
    .where(schema.tables.c.id == _field("id"))
    .values({name: _field(name) for name in _PROGRESS})
    .values(standing=func.coalesce(_field("standing"), schema.tables.c.standing))
)


def write_changes(connection: Connection, changes: Sequence[TableChange]) -> None:
    """A table's lock sees to it that no two of `changes` move the same table."""
    for change in changes:
        _write_rare_parts(connection, change)
    updates = [{"id": c.table_id, **c.columns} for c in changes if c.columns and not c.card_set]
    entries = [
        dict(zip(_ENTRY, (change.table_id, number, *entry), strict=True))
        for change in changes
        for number, entry in enumerate(change.entries, change.first_entry)
    ]
    for statement, rows in ((_UPDATE_TABLES, updates), (_INSERT_ENTRIES, entries)):
        if rows:
            connection.execute(statement, {"rows": compact(rows)})


def _write_rare_parts(connection: Connection, change: TableChange) -> None:
    table_id = change.table_id
    if change.card_set is not None:
        digest, rows = change.card_set
        insert = schema.card_sets.insert().prefix_with("OR IGNORE")
        connection.execute(insert, {"digest": digest, "rows": rows})
        connection.execute(schema.tables.insert(), {"id": table_id, **change.columns})
    if change.rewinds:
        entries = schema.entries.c
        undone = (entries.table_id == table_id) & (entries.number >= change.first_entry)
        connection.execute(schema.entries.delete().where(undone))
    if change.keys is not None:
        connection.execute(schema.keys.delete().where(schema.keys.c.table_id == table_id))
    for table, items in ((schema.keys, change.keys), (schema.chat, change.chat)):
        if items:
            connection.execute(
                table.insert(), [{"table_id": table_id, **i._asdict()} for i in items]
            )
