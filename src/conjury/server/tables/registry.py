"""All the tables of a server: making them, finding them, and keeping few in memory."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import asdict, replace
from time import time
from weakref import WeakValueDictionary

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
from conjury.server.store import Store, TableChange
from conjury.server.tables.loaded_games import load_stored_game
from conjury.server.tables.plan import Plan
from conjury.server.tables.position import Position, state_after
from conjury.server.tables.scheduler import HORIZON, MoveScheduler
from conjury.server.tables.table import Table

log = logging.getLogger("conjury")

_ID_LENGTH = 12
_KEPT_IDLE = 600
_ABANDONED_AFTER = 30 * 24 * 3600  # such a table still opens, but no longer counts as open


class TableRegistry:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings = settings
        self.store = store
        self.scheduler = MoveScheduler(settings)
        # Whatever still uses a table keeps it in `_live`, so there are never two copies of one.
        self._live: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: OrderedDict[str, Table] = OrderedDict()
        self._loading: dict[str, asyncio.Task[Table]] = {}
        self._damaged: set[str] = set()
        self._open_tables = 0

    async def sweep_forever(self) -> None:
        """Wake the stored tables that have a bot to move or a clock about to run out."""
        while True:
            try:
                await self._count_open()
                for table_id in await asyncio.to_thread(self.store.due_before, time() + HORIZON):
                    await self._wake(table_id)
            except Exception:
                log.exception("Could not look for tables that are due")
            await asyncio.sleep(HORIZON / 4)

    async def find(self, table_id: str) -> Table:
        table = self._live.get(table_id)
        if table is None:
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id))
            table = await asyncio.shield(self._loading[table_id])
        self._keep(table)
        return table

    async def create(self, plan: Plan, keys: Sequence[SeatKey]) -> Table:
        setup = plan.setup
        position = await asyncio.to_thread(_opening, plan) if plan.opening else _opening(plan)
        await self._check_room(plan)
        table_id = new_id(_ID_LENGTH)
        table = Table(
            table_id, plan.loaded, setup, position, keys, (), self.store, self.scheduler.tend
        )
        columns = {
            "game": setup.game,
            "setup": compact(asdict(setup)),
            "standing": compact(asdict(position.standing)),
            **table.columns(position),
        }
        card_set = (plan.loaded.cards_digest, plan.loaded.cards)
        self._open_tables += 1
        await self.store.write(
            TableChange(table_id, columns, card_set, entries=position.entries, keys=keys)
        )
        table = self._live.setdefault(table_id, table)
        self._keep(table)
        self.scheduler.tend(table)
        return table

    def check_bot_room(self) -> None:
        if self.scheduler.bots.waiting >= self.settings.limits.bot_queue:
            raise Refusal(429, "This server's bots are at their limit of work. Try again shortly.")

    async def _check_room(self, plan: Plan) -> None:
        limits = self.settings.limits
        if self._open_tables >= limits.open_tables:
            await self._count_open()
        if self._open_tables >= limits.open_tables:
            raise Refusal(
                429, f"This server is at its limit of {limits.open_tables} open tables. Finish one."
            )
        if any(seat.bot for seat in plan.seats):
            self.check_bot_room()

    async def _count_open(self) -> None:
        since = time() - _ABANDONED_AFTER
        self._open_tables = await asyncio.to_thread(self.store.count_open, since)

    async def _wake(self, table_id: str) -> None:
        if table_id in self._damaged:
            return
        try:
            self.scheduler.tend(await self.find(table_id))
        except Refusal:
            self._damaged.add(table_id)

    def _keep(self, table: Table) -> None:
        self._recent[table.id] = table
        self._recent.move_to_end(table.id)
        if len(self._recent) > _KEPT_IDLE:
            self._recent.popitem(last=False)

    async def _load(self, table_id: str) -> Table:
        try:
            table = await asyncio.to_thread(self._restore, table_id)
        except Exception as error:
            # The error's own words may quote a hand or the seed.
            log.error("Table %s cannot be opened (%s)", table_id, type(error).__name__)
            raise Refusal(
                500, "This table's stored data is damaged, so it cannot be opened."
            ) from None
        finally:
            del self._loading[table_id]
        if table is None:
            raise Refusal(404, "There is no such table on this server.")
        table = self._live.setdefault(table_id, table)
        self.scheduler.tend(table)
        return table

    def _restore(self, table_id: str) -> Table | None:
        stored = self.store.read(table_id) if len(table_id) == _ID_LENGTH else None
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
            self.scheduler.tend,
        )
        if not same_rules:
            again = replay(table.record())
            table.position = replace(position, state=again.state or state, problem=again.problem)
        return table


def _opening(plan: Plan) -> Position:
    """The deal, and any moves that the table starts with. Those cannot be taken back."""
    match = Match(plan.loaded.game, int(plan.setup.seed), plan.setup.arrange)
    entries = [StoredMove.of(None, "", MoveOrigin.SERVER, match.transcript[0])]
    for move in plan.opening:
        seat, events = match.state.to_move(), match.play(move)
        entries.append(StoredMove.of(seat, match.moves[-1], MoveOrigin.SERVER, events))
    standing = TableStanding(plan.seats, result_of(match.state), invited=plan.invited)
    return Position(standing, tuple(entries), match.state, len(plan.opening), time())
