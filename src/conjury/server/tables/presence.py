"""Who is at a table on the other servers, and telling those who is at it here."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from functools import partial
from time import time
from typing import Any
from weakref import WeakKeyDictionary

from sqlalchemy import Connection

from conjury.server.model import Presence
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.store import Store, presence
from conjury.server.store.notices import announce
from conjury.server.store.peers import SERVERS
from conjury.server.tables.copies import TableCopies
from conjury.server.tables.table import Table

_REQUESTS = "requests"  # a topic: a program with no socket is still there
_ROLL_CALL = "roll call"  # a topic: a server has lost track of who is where
_GATHER_SECONDS = 0.05
_RETRY_SECONDS = 0.5


class PresenceExchange:
    def __init__(self, store: Store, copies: TableCopies, limits: Limits) -> None:
        self._store = store
        self._copies = copies
        self._request_gap = limits.away_seconds / 10  # between notices of one seat's requests
        self._shared: dict[str, Presence] = {}  # leaving out the tables with nobody here
        self._requests_shared: WeakKeyDictionary[Table, defaultdict[int, float]]
        self._requests_shared = WeakKeyDictionary()
        self._changed: dict[str, Table] = {}
        self._must_repeat = self._must_ask = False
        self._wanted = asyncio.Event()
        store.listen(presence.PRESENCE, self._hear_presence)
        store.listen(_REQUESTS, self._hear_request)
        store.listen(_ROLL_CALL, self._hear_roll_call)
        store.listen(SERVERS, self._hear_of_stopped)

    def note(self, table: Table) -> None:
        """Who is at this table here may have changed."""
        self._changed[table.id] = table
        self._wanted.set()

    async def share_forever(self) -> None:
        while True:
            await self._wanted.wait()
            await asyncio.sleep(_GATHER_SECONDS)
            self._wanted.clear()
            changed, self._changed = self._changed, {}
            repeat, ask = self._must_repeat, self._must_ask
            self._must_repeat = self._must_ask = False
            with suppress(Refusal):
                await self._share(list(changed.values()), repeat, ask)
                continue
            self._changed |= changed
            self._must_repeat, self._must_ask = True, ask or self._must_ask
            self._wanted.set()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _share(self, tables: list[Table], repeat: bool, ask: bool) -> None:
        news = dict(self._shared) if repeat else {}
        for table in tables:
            here = table.presence
            if repeat or here != self._shared.get(table.id, Presence()):
                news[table.id] = here
        requests = [request for table in tables for request in self._new_requests(table)]

        def write(connection: Connection) -> None:
            presence.replace(connection, self._store.peers.id, news)
            for request in requests:
                announce(connection, _REQUESTS, request)
            if ask:
                announce(connection, _ROLL_CALL, self._store.peers.id)

        if news or requests or ask:
            await self._store.run(write)
        for table_id, here in news.items():
            self._shared[table_id] = here
            if here == Presence():
                del self._shared[table_id]

    def _new_requests(self, table: Table) -> list[list[object]]:
        if not table.requested_at:
            return []
        shared = self._requests_shared.setdefault(table, defaultdict(float))
        new = {s: t for s, t in table.requested_at.items() if t > shared[s] + self._request_gap}
        shared.update(new)
        return [[table.id, self._store.peers.id, seat, seat in table.programs] for seat in new]

    def _hear_presence(self, notice: Any) -> None:
        if notice is not None and notice[1] != self._store.peers.id:
            table_id, server, there = notice
            self._copies.at(table_id, partial(_set, server, Presence.from_json(there)))

    def _hear_request(self, notice: Any) -> None:
        if notice is None or notice[1] == self._store.peers.id:
            return
        table_id, _, seat, is_program = notice

        def note(table: Table) -> None:
            table.last_seen[seat] = time() + self._request_gap  # it may ask till then, unheard
            if is_program and seat not in table.programs:
                table.programs.add(seat)
                table.tell(lambda watcher: watcher.refresh())

        self._copies.at(table_id, note)

    def _hear_roll_call(self, caller: str | None) -> None:
        """With no caller, it is this server that has lost track."""
        if caller is None:
            self._copies.at_all(_forget_others)
            self._must_ask = True
        if caller != self._store.peers.id:
            self._must_repeat = True
            self._wanted.set()

    def _hear_of_stopped(self, servers: list[str] | None) -> None:
        for server in servers or ():
            self._copies.at_all(partial(_set, server, Presence()))


def _set(server: str, there: Presence, table: Table) -> None:
    before = table.elsewhere.pop(server, Presence())
    if there != Presence():
        table.elsewhere[server] = there
    if there != before:
        table.note_presence([*before.seats, *there.seats])


def _forget_others(table: Table) -> None:
    for server in list(table.elsewhere):
        _set(server, Presence(), table)
