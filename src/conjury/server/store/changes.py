"""Changes to tables, and the statements that write them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import orjson
from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    Executable,
    Integer,
    Text,
    bindparam,
    cast,
    func,
    literal,
    literal_column,
    select,
)

from conjury.engine import Json
from conjury.server.model import ChatLine, SeatKey, StoredMove
from conjury.server.refusal import Refusal
from conjury.server.store import schema
from conjury.server.store.notices import LONGEST_NOTICE, Notice, announce
from conjury.server.store.portable import insert_new

TABLES = "tables"  # the topic of notices: a table's id, its new version, and perhaps a summary
PROGRESS = ("ply", "entry_count", "to_move", "moved_at", "ended_at", "due_at", "leased_to")
_SUMMARISED = ("ply", "moved_at", "leased_to", "standing")


class OpenLimit(NamedTuple):
    """The most unfinished tables that may have had a move `since` some time."""

    most: int
    since: float

    def refusal(self) -> Refusal:
        return Refusal(429, f"This server is at its limit of {self.most} open tables. Finish one.")


@dataclass
class TableChange:
    """A change to one table. `columns` has all of `PROGRESS` or none, and perhaps `standing`.

    `entries` are numbered from `first_entry`; with `rewinds`, any from there on go first.
    `card_set` (a digest and its rows) is set for a new table. `keys` replaces all the table's keys.
    With a `version`, it is written only if the table is still at that one.
    """

    table_id: str
    columns: Json = field(default_factory=dict)
    card_set: tuple[str, str] | None = None
    first_entry: int = 0
    entries: Sequence[StoredMove] = ()
    rewinds: bool = False
    keys: Sequence[SeatKey] | None = None
    chat: Sequence[ChatLine] = ()
    version: int | None = None
    deals: "TableChange | None" = None  # a new table that is made with this change, or not at all
    open_limit: OpenLimit | None = None  # for a new table
    said_by: str | None = None  # the person whose line `chat` is
    also: Callable[[Connection], None] | None = None  # more to write with it, which may refuse

    @property
    def opens_table(self) -> bool:
        return self.card_set is not None or self.deals is not None

    @property
    def is_plain(self) -> bool:
        """Whether it only moves the table on, as nearly all do."""
        rare = self.opens_table or self.rewinds or self.keys is not None or self.chat
        return bool(self.columns) and self.version is not None and not (rare or self.also)

    def notice(self) -> Notice:
        """Other servers follow the change from its summary. With none, they read the table."""
        version = None if self.version is None else self.version + 1
        if version and not self.rewinds and self.keys is None:
            summary = {name: self.columns[name] for name in _SUMMARISED if name in self.columns}
            summary |= {"moves": [entry[:3] for entry in self.entries], "chat": self.chat}
            whole = Notice(TABLES, [self.table_id, version, summary])
            if len(whole.encoded()) <= LONGEST_NOTICE:
                return whole
        return Notice(TABLES, [self.table_id, version, None])


class Outdated(Refusal):
    """Another process changed the table first."""

    def __init__(self) -> None:
        super().__init__(409, "The table changed at the same moment. Try again.")


def touch_table(connection: Connection, table_id: str) -> bool:
    """Call it before editing or deleting a table's rows directly. It says whether there is one.

    No change that was made on the old rows can be written, and every server reads them again.
    """
    tables = schema.tables
    same = tables.c.id == table_id
    connection.execute(tables.update().where(same).values(version=tables.c.version + 1))
    version = connection.scalar(select(tables.c.version).where(same))
    if version is not None:
        announce(connection, TABLES, [table_id, version, None])
    return version is not None


def write_changes(connection: Connection, changes: Sequence[TableChange]) -> None:
    """Raises `Outdated` if any of them is. A table's lock sees to it that each has only one."""
    changes = [*changes, *(change.deals for change in changes if change.deals)]
    plain = [change for change in changes if change.is_plain]
    if plain and _move_on(connection, plain) < len(plain):
        raise Outdated
    for change in changes:
        if not change.is_plain:
            _write_rare_parts(connection, change)
    if entries := [row for change in changes for row in entry_rows(change)]:
        statement = _statements(connection.dialect.name).insert_entries
        connection.execute(statement, {"rows": orjson.dumps(entries).decode()})


def count_open(connection: Connection, since: float) -> int:
    """Unfinished tables with a move since then."""
    tables = schema.tables.c
    query = select(func.count()).where(tables.ended_at.is_(None), tables.moved_at >= since)
    return connection.scalar(query) or 0


def entry_rows(change: TableChange) -> list[Json]:
    return [
        dict(zip(_ENTRY, (change.table_id, number, *entry), strict=True))
        for number, entry in enumerate(change.entries, change.first_entry)
    ]


_ENTRY = ("table_id", "number", *StoredMove._fields)


class _Statements(NamedTuple):
    update_tables: Executable
    insert_entries: Executable


@cache
def _statements(dialect: str) -> _Statements:
    """The writer must win the interpreter back from the event loop after each row that the driver
    steps through. So all the moves of a batch go in as one JSON list, in two statements."""
    tables, entries, given = schema.tables, schema.entries, bindparam("rows", type_=Text)
    if dialect == "sqlite":
        row = func.json_each(given).table_valued("value").c.value
    else:
        row = func.json_array_elements(cast(given, JSON)).table_valued("value").c.value

    def part(column: Column[Any]) -> ColumnElement[Any]:
        if dialect == "sqlite":
            return func.json_extract(row, literal_column(f"'$.{column.name}'"))
        return cast(func.json_extract_path_text(row, column.name), column.type)

    return _Statements(
        tables.update()
        .where(tables.c.id == part(tables.c.id), _is_at(part(tables.c.version)))
        .values({name: part(tables.c[name]) for name in PROGRESS})
        .values(standing=func.coalesce(part(tables.c.standing), tables.c.standing))
        .values(version=tables.c.version + literal_column("1")),
        entries.insert().from_select(_ENTRY, select(*(part(entries.c[name]) for name in _ENTRY))),
    )


def _move_on(connection: Connection, changes: Sequence[TableChange]) -> int:
    """Write their columns, and return how many were still at their version."""
    rows = [{"id": c.table_id, "version": c.version, **c.columns} for c in changes]
    statement = _statements(connection.dialect.name).update_tables
    return connection.execute(statement, {"rows": orjson.dumps(rows).decode()}).rowcount


def _raise_version(connection: Connection, change: TableChange) -> int:
    if change.columns:
        return _move_on(connection, [change])
    tables = schema.tables.c
    same = (tables.id == change.table_id) & _is_at(literal(change.version, Integer))
    raised = schema.tables.update().where(same).values(version=tables.version + 1)
    return connection.execute(raised).rowcount


def _is_at(version: ColumnElement[Any]) -> ColumnElement[bool]:
    return schema.tables.c.version == func.coalesce(version, schema.tables.c.version)


def _write_rare_parts(connection: Connection, change: TableChange) -> None:
    table_id = change.table_id
    if change.card_set is not None:
        if (limit := change.open_limit) and count_open(connection, limit.since) >= limit.most:
            raise limit.refusal()
        digest, rows = change.card_set
        insert_new(connection, schema.card_sets, {"digest": digest, "rows": rows})
        connection.execute(schema.tables.insert(), {"id": table_id, **change.columns})
    elif not _raise_version(connection, change) and change.version is not None:
        raise Outdated
    if change.rewinds:
        entries = schema.entries.c
        undone = (entries.table_id == table_id) & (entries.number >= change.first_entry)
        connection.execute(schema.entries.delete().where(undone))
    if change.keys is not None:
        connection.execute(schema.keys.delete().where(schema.keys.c.table_id == table_id))
    if change.keys:
        keys = [{"table_id": table_id, **key._asdict()} for key in change.keys]
        connection.execute(schema.keys.insert(), keys)
    for line in change.chat:
        said = {"table_id": table_id, "said_by": change.said_by, **line._asdict()}
        connection.execute(schema.chat.insert(), said)
    if change.also is not None:
        change.also(connection)
