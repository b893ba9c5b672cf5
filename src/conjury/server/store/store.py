"""Reading and writing tables. The readers block, so call them from a thread."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, LargeBinary, Text, bindparam, cast, func, select

from conjury.server.model import (
    ChatLine,
    KeyKind,
    Presence,
    SeatKey,
    Setup,
    StoredMove,
    TableStanding,
)
from conjury.server.postgres_url import PostgresUrl
from conjury.server.rates import Buckets
from conjury.server.settings import Limits
from conjury.server.store import due, presence, rates, schema
from conjury.server.store.changes import TableChange, count_open, touch_table
from conjury.server.store.leases import LeaseUnavailable, holding
from conjury.server.store.places import Place, open_for_server
from conjury.server.store.writer import T, Writer

CHAT_KEPT = 200  # the lines that a page shows; older ones stay on disk
_LEASE_RETRY_SECONDS = 1.0
_OPENING_NOTHING = (KeyKind.FORMER.value, KeyKind.MAKER.value)
_VERSION = select(schema.tables.c.version).where(schema.tables.c.id == bindparam("id"))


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
    version: int = 0
    leased_to: str | None = None
    elsewhere: dict[str, Presence] = field(default_factory=dict)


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
    is_rematch: bool = False
    setup: Setup | None = None


class Store:
    """A database as a server uses it.

    In place of a `folder` it takes PostgreSQL's URL, and is then `shared` with other servers.
    """

    def __init__(self, folder: Place, lease_seconds: float = Limits.lease_seconds) -> None:
        self.database, self.peers = open_for_server(folder, lease_seconds)
        self.engine = self.database.engine
        self.shared = isinstance(folder, PostgresUrl)
        self._table_writer = Writer(self.database)
        # Other writing may have to wait for another server's, and no move should wait with it.
        self._writer = Writer(self.database) if self.shared else self._table_writer
        self._buckets = Buckets()
        self.peers.start()

    def close(self) -> None:
        for writer in {self._writer, self._table_writer}:
            writer.close()
        self.peers.close()
        self.database.close()

    async def write(self, change: TableChange) -> None:
        """Raises `Outdated` if the stored table is no longer at the change's version."""
        writer = self._writer if change.opens_table else self._table_writer
        await writer.write(change)

    async def run(self, work: Callable[[Connection], T]) -> T:
        """Write anything else, in one transaction. Among all servers, one runs at a time."""
        return await self._writer.run(work)

    async def ask(self, query: Callable[[Connection], T]) -> T:
        """Read, off the event loop."""

        def answer() -> T:
            with self.database.reading() as connection:
                return query(connection)

        return await asyncio.to_thread(answer)

    def listen(self, topic: str, listener: Callable[[Any], None]) -> None:
        """Hear what any process passes to `announce`, or `None` if some may have been lost."""
        self.database.listeners.add(topic, listener)

    async def allows(self, name: str, per_minute: int) -> bool:
        """Count one act against a rate that all servers share."""
        if self.shared:
            return await self.run(lambda connection: rates.take(connection, name, per_minute))
        return self._buckets.take(name, per_minute / 60, per_minute)

    async def run_alone(self, name: str, job: Callable[[], Awaitable[T]]) -> T:
        """Wait until no other server runs a job of this name, and run it.

        A job whose lease is lost is cancelled, and begun again when the lease is next free.
        """
        while True:
            with suppress(LeaseUnavailable):
                async with self.lease(name):
                    return await job()
            await asyncio.sleep(_LEASE_RETRY_SECONDS)

    def lease(self, name: str) -> AbstractAsyncContextManager[None]:
        """Raises `LeaseUnavailable` if another server has it, or from the block once it is lost."""
        return holding(name, self.peers, self.run) if self.shared else nullcontext()

    def read(self, table_id: str) -> StoredTable | None:
        tables, entries, keys, chat = schema.tables, schema.entries, schema.keys, schema.chat
        with self.database.reading() as connection:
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
            others = presence.elsewhere(connection, table_id, self.peers.id) if self.shared else {}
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
            row.version,
            row.leased_to,
            others,
        )

    def version_of(self, table_id: str) -> int | None:
        with self.database.glancing() as connection:
            version: int | None = connection.scalar(_VERSION, {"id": table_id})
        return version

    def due_before(self, when: float) -> list[str]:
        """The tables at which this server must move a bot, or a clock runs out, by then."""
        with self.database.glancing() as connection:
            return due.leased(connection, when, self.peers.id if self.shared else None)

    def count_open(self, since: float) -> int:
        with self.database.glancing() as connection:
            return count_open(connection, since)

    def listings(
        self, digest: str, finished: bool | None = None, skip: int = 0, most: int | None = None
    ) -> list[Listing]:
        """The tables at which a key holds a seat: unfinished ones first, then the latest."""
        tables, keys = schema.tables.c, schema.keys.c
        has_ended = tables.ended_at.is_not(None)
        # As bytes: SQLite's driver would fail the whole query on one damaged table's text.
        raw = Text() if self.shared else LargeBinary()
        seats = func.aggregate_strings(cast(keys.seat, Text), ",")
        query = (
            select(*tables["id", "game", "to_move", "moved_at"], seats)
            .add_columns(cast(tables.standing, raw), cast(tables.setup, raw))
            .join_from(schema.keys, schema.tables, keys.table_id == tables.id)
            .where(keys.digest == digest, keys.kind.not_in(_OPENING_NOTHING))
            .group_by(tables.id)
            .order_by(has_ended, tables.moved_at.desc(), tables.id)
            .offset(skip)
            .limit(most)
        )
        if finished is not None:
            query = query.where(has_ended if finished else ~has_ended)
        with self.database.reading() as connection:
            return [_listing(*row) for row in connection.execute(query)]

    async def drop_keys(self, table_id: str, digest: str) -> None:
        """For a table that cannot be loaded. Any other changes its keys by `Table.commit`."""
        keys = schema.keys.c
        statement = schema.keys.delete().where(keys.table_id == table_id, keys.digest == digest)

        def drop(connection: Connection) -> None:
            if connection.execute(statement).rowcount:
                touch_table(connection, table_id)

        await self.run(drop)


def _listing(
    table_id: str,
    game: str,
    to_move: int | None,
    moved_at: float,
    mine: str,
    standing: bytes | str,
    setup: bytes | str,
) -> Listing:
    seating: TableStanding | None
    fixed: Setup | None
    try:
        seating = TableStanding.from_json(json.loads(standing))
        fixed = Setup(**json.loads(setup))
        version, is_rematch = fixed.rules_version, bool(fixed.rematch_of)
    except (ValueError, TypeError, KeyError):
        seating, fixed, version, is_rematch = None, None, None, False
    seats = sorted(map(int, mine.split(",")))
    return Listing(table_id, game, seating, to_move, moved_at, seats, version, is_rematch, fixed)
