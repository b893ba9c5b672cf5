"""All the tables of a server: making them, loading them, and waking those that are due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from time import time

from conjury.engine import ConjuryError
from conjury.engine.match import Match, replay, result_of
from conjury.server.model import (
    MoveOrigin,
    SeatKey,
    StoredMove,
    TableStanding,
    compact,
    new_id,
)
from conjury.server.refusal import Refusal
from conjury.server.settings import Settings
from conjury.server.store import Store, TableChange, due
from conjury.server.store.changes import OpenLimit
from conjury.server.store.database import Unreachable
from conjury.server.store.peers import SERVERS
from conjury.server.tables.copies import TableCopies
from conjury.server.tables.loaded_games import load_stored_game
from conjury.server.tables.plan import TablePlan
from conjury.server.tables.position import Position, state_after
from conjury.server.tables.presence import PresenceExchange
from conjury.server.tables.scheduler import HORIZON, MoveScheduler
from conjury.server.tables.table import Table

log = logging.getLogger("conjury")

_ID_LENGTH = 12
_SWEEP_RETRY = 1.0  # seconds
_ABANDONED_AFTER = 30 * 24 * 3600  # such a table still opens, but no longer counts as open


class TableRegistry:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings = settings
        self.store = store
        self.scheduler = MoveScheduler(settings)
        self._copies = TableCopies(store, self._load)
        self._presence = PresenceExchange(store, self._copies, settings.limits)
        self._damaged: set[str] = set()
        self._open_tables = 0  # an estimate
        self._servers_changed = asyncio.Event()
        store.listen(SERVERS, lambda _: self._servers_changed.set())

    async def run_forever(self) -> None:
        await asyncio.gather(self._sweep_forever(), self._presence.share_forever())

    async def close(self) -> None:
        self._copies.close()
        await self.scheduler.close()

    async def find(self, table_id: str) -> Table:
        return await self._copies.find(table_id)

    async def create(
        self,
        plan: TablePlan,
        keys: Sequence[SeatKey],
        save: Callable[[TableChange], Awaitable[None]] | None = None,
    ) -> Table:
        """`save` writes the new table, if that must be done in one commit with something else."""
        setup = plan.setup
        position = await asyncio.to_thread(_opening, plan) if plan.opening else _opening(plan)
        await self._check_room(plan)
        table_id = new_id(_ID_LENGTH)
        table = Table(table_id, plan.loaded, setup, position, keys, (), self.store, self._tend)
        columns = {
            "game": setup.game,
            "setup": compact(asdict(setup)),
            "standing": compact(asdict(position.standing)),
            **table.columns(position),
        }
        card_set = (plan.loaded.cards_digest, plan.loaded.cards)
        change = TableChange(table_id, columns, card_set, entries=position.entries, keys=keys)
        change.open_limit = self._open_limit
        table.leased_to = columns["leased_to"]
        self._open_tables += 1
        self._copies.live[table_id] = table  # another server may act on it as soon as it is saved
        try:
            await (save or self.store.write)(change)
        except BaseException:
            self._copies.forget(table)
            raise
        self._copies.keep(table)
        table.tend()
        return table

    def check_bot_room(self) -> None:
        if sum(jobs.waiting for jobs in self.scheduler.queues) >= self.settings.limits.bot_queue:
            raise Refusal(429, "This server's bots are at their limit of work. Try again shortly.")

    @property
    def _open_limit(self) -> OpenLimit:
        return OpenLimit(self.settings.limits.open_tables, time() - _ABANDONED_AFTER)

    async def _check_room(self, plan: TablePlan) -> None:
        """Keeps a flood away from the writer. The count that decides is made in the commit."""
        limit = self._open_limit
        if self._open_tables >= limit.most:
            await self._count_open()
        if self._open_tables >= limit.most:
            raise limit.refusal()
        if any(seat.bot for seat in plan.seats):
            self.check_bot_room()

    async def _count_open(self) -> None:
        self._open_tables = await asyncio.to_thread(self.store.count_open, self._open_limit.since)

    def _tend(self, table: Table) -> None:
        """See to all that follows from a change at a table."""
        self.scheduler.tend(table)
        if self.store.shared:
            self._presence.note(table)
        if table.is_removed:
            self._copies.forget(table)
        elif table.is_in_doubt:
            table.is_in_doubt = False
            self._copies.follow(table)

    async def _sweep_forever(self) -> None:
        while True:
            pause = _SWEEP_RETRY
            self._servers_changed.clear()
            try:
                await self._sweep()
                pause = HORIZON / 4
            except Refusal:
                pass  # the store has logged why
            except Exception:
                log.exception("Could not look for tables that are due")
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._servers_changed.wait()

    async def _sweep(self) -> None:
        """Wake the stored tables that have a bot to move or a clock about to run out."""
        store, until = self.store, time() + HORIZON
        take_over = partial(due.take_over, until=until, server=store.peers.id)
        while store.shared and (taken := await store.run(take_over)):
            await self._wake(taken)
        await self._wake(await asyncio.to_thread(store.due_before, until))
        await self._count_open()

    async def _wake(self, table_ids: Sequence[str]) -> None:
        for table_id in table_ids:
            if table_id in self._damaged:
                continue
            try:
                table = self._copies.live.get(table_id)
                if table is None or not table.is_leased:
                    table = await self.find(table_id)
                table.tend()
            except Unreachable:
                raise
            except Refusal:
                self._damaged.add(table_id)

    async def _load(self, table_id: str) -> Table:
        try:
            table = await asyncio.to_thread(self._restore, table_id)
        except Unreachable:
            raise
        except Exception as error:
            # The error's own words may quote a hand or the seed.
            log.error("Table %s cannot be opened (%s)", table_id, type(error).__name__)
            raise Refusal(
                500, "This table's stored data is damaged, so it cannot be opened."
            ) from None
        if table is None:
            raise Refusal(404, "There is no such table on this server.")
        return table

    def _restore(self, table_id: str) -> Table | None:
        is_id = len(table_id) == _ID_LENGTH and table_id.isalnum()
        stored = self.store.read(table_id) if is_id else None
        if stored is None:
            return None
        setup = stored.setup
        loaded = load_stored_game(setup.game, setup.options, stored.cards, setup.rules_version)
        if len(stored.standing.seats) != loaded.game.players:
            raise ConjuryError("The seats do not match the players.")
        for entry in stored.entries:
            entry.events()  # damage shows now, not in the middle of a page
        same_rules = setup.rules_version == loaded.game.rules_version
        state = state_after(loaded, setup, stored.entries[1:] if same_rules else ())
        position = Position(stored.standing, stored.entries, state, stored.ply, stored.moved_at)
        if setup.clock and not (setup.first_move_timed or stored.entries[1:] or position.over):
            position = replace(position, moved_at=time())
        table = Table(
            table_id,
            loaded,
            setup,
            position,
            stored.keys,
            stored.chat,
            self.store,
            self._tend,
        )
        table.version, table.leased_to = stored.version, stored.leased_to
        table.elsewhere = stored.elsewhere
        if not same_rules:
            again = replay(table.record())
            table.position = replace(position, state=again.state or state, problem=again.problem)
        return table


def _opening(plan: TablePlan) -> Position:
    """The deal, and any moves that the table starts with. Those cannot be taken back."""
    match = Match(plan.loaded.game, int(plan.setup.seed), plan.setup.arrange)
    entries = [StoredMove.of(None, "", MoveOrigin.SERVER, match.transcript[0])]
    for move in plan.opening:
        seat, events = match.state.to_move(), match.play(move)
        entries.append(StoredMove.of(seat, match.moves[-1], MoveOrigin.SERVER, events))
    standing = TableStanding(
        plan.seats, result_of(match.state), invited=plan.invited, listed=plan.listed
    )
    return Position(standing, tuple(entries), match.state, len(plan.opening), time())
