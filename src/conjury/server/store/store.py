"""Reading and writing tables. The readers block, so call them from a thread."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, LargeBinary, cast, func, select

from conjury.server.model import ChatLine, SeatKey, Setup, StoredMove, TableStanding
from conjury.server.store import schema
from conjury.server.store.changes import TableChange
from conjury.server.store.database import claim_folder, open_database
from conjury.server.store.writer import T, Writer

CHAT_KEPT = 200  # the lines that a page shows; older ones stay on disk


@dataclass(frozen=True)
class StoredTable:
    setup: Setup
    standing: TableStanding
    ply: int
    moved_at: float
    cards: str
    entries: tuple[StoredMove, ...]
    keys: tuple[SeatKey, ...]
    chat: list[ChatLine]


@dataclass(frozen=True)
class Listing:
    """A line of "My games". `standing` is `None` if the table is damaged."""

    id: str
    game: str
    standing: TableStanding | None
    to_move: int | None
    moved_at: float
    mine: list[int]
    rules_version: int | None = None


class Store:
    def __init__(self, folder: Path) -> None:
        self._lock = claim_folder(folder)
        try:
            self.engine = open_database(folder)
        except BaseException:
            self._lock.close()
            raise
        self._writer = Writer(self.engine)

    def close(self) -> None:
        self._writer.close()
        self.engine.dispose()
        self._lock.close()

    async def write(self, change: TableChange) -> None:
        await self._writer.write(change)

    async def run(self, work: Callable[[Connection], T]) -> T:
        """Write something other than a table, in one transaction."""
        return await self._writer.run(work)

    async def ask(self, query: Callable[[Connection], T]) -> T:
        """Read, off the event loop."""

        def answer() -> T:
            with self.engine.connect() as connection:
                return query(connection)

        return await asyncio.to_thread(answer)

    def read(self, table_id: str) -> StoredTable | None:
        tables, entries, keys, chat = schema.tables, schema.entries, schema.keys, schema.chat
        with self.engine.connect() as connection:
            row = connection.execute(tables.select().where(tables.c.id == table_id)).first()
            if row is None:
                return None
            setup = Setup(**json.loads(row.setup))
            cards = connection.execute(
                select(schema.card_sets.c.rows).where(schema.card_sets.c.digest == setup.cards)
            ).scalar_one()
            history = connection.execute(
                select(*entries.c[StoredMove._fields])
                .where(entries.c.table_id == table_id)
                .order_by(entries.c.number)
            ).all()
            held = connection.execute(
                select(*keys.c[SeatKey._fields]).where(keys.c.table_id == table_id)
            ).all()
            said = connection.execute(
                select(*chat.c[ChatLine._fields])
                .where(chat.c.table_id == table_id)
                .order_by(chat.c.id.desc())
                .limit(CHAT_KEPT)
            ).all()
        if len(history) != row.entry_count:
            raise ValueError("some of its moves are missing")
        return StoredTable(
            setup,
            TableStanding.from_json(json.loads(row.standing)),
            int(row.ply),
            float(row.moved_at),
            cards,
            tuple(StoredMove(*entry) for entry in history),
            tuple(SeatKey(*key) for key in held),
            [ChatLine(*line) for line in reversed(said)],
        )

    def due_before(self, when: float) -> list[str]:
        """The tables at which a bot must move, or a clock runs out, by then."""
        query = select(schema.tables.c.id).where(schema.tables.c.due_at <= when)
        with self.engine.connect() as connection:
            return list(connection.scalars(query))

    def count_open(self, since: float) -> int:
        """Unfinished tables with a move since then."""
        tables = schema.tables.c
        query = select(func.count()).where(tables.ended_at.is_(None), tables.moved_at >= since)
        with self.engine.connect() as connection:
            return connection.scalar(query) or 0

    def listings(
        self, digest: str, finished: bool | None = None, skip: int = 0, most: int | None = None
    ) -> list[Listing]:
        """The tables at which a key holds a seat: unfinished ones first, then the latest."""
        tables, keys = schema.tables.c, schema.keys.c
        has_ended = tables.ended_at.is_not(None)
        query = (
            select(*tables["id", "game", "to_move", "moved_at"], func.json_group_array(keys.seat))
            # As bytes: the driver would fail the whole query on one damaged table's text.
            .add_columns(cast(tables.standing, LargeBinary), cast(tables.setup, LargeBinary))
            .join_from(schema.keys, schema.tables, keys.table_id == tables.id)
            .where(keys.digest == digest)
            .group_by(tables.id)
            .order_by(has_ended, tables.moved_at.desc(), tables.id)
            .offset(skip)
            .limit(most)
        )
        if finished is not None:
            query = query.where(has_ended if finished else ~has_ended)
        with self.engine.connect() as connection:
            return [_listing(*row) for row in connection.execute(query)]

    async def drop_keys(self, table_id: str, digest: str) -> None:
        """For a table that cannot be loaded. Any other changes its keys by `Table.commit`."""
        keys = schema.keys.c
        statement = schema.keys.delete().where(keys.table_id == table_id, keys.digest == digest)
        await self.run(lambda connection: connection.execute(statement).rowcount)


def _listing(
    table_id: str,
    game: str,
    to_move: int | None,
    moved_at: float,
    mine: str,
    standing: bytes,
    setup: bytes,
) -> Listing:
    seating: TableStanding | None
    try:
        seating = TableStanding.from_json(json.loads(standing))
        version = json.loads(setup)["rules_version"]
    except (ValueError, TypeError, KeyError):
        seating = version = None
    return Listing(table_id, game, seating, to_move, moved_at, json.loads(mine), version)
