"""The moves that the server makes by itself: bots, passes, shortcuts and clocks that run out."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from time import time

from conjury.bots import LEVELS
from conjury.engine import ConjuryError, Perspective
from conjury.engine.core.rng import seeded
from conjury.engine.presenter import Moment
from conjury.lab.entrants import parse_entrant
from conjury.server.jobs import JobFailure, JobQueue
from conjury.server.model import MoveOrigin, digest
from conjury.server.refusal import status_of
from conjury.server.settings import Settings
from conjury.server.tables.agent_queues import AgentQueues
from conjury.server.tables.bot_queue import BotQueue
from conjury.server.tables.catching_up import retried
from conjury.server.tables.loaded_games import LoadedGame
from conjury.server.tables.play import StalePly, make_moves
from conjury.server.tables.position import Position
from conjury.server.tables.seating import come_back, stand_in, stand_in_for_agent
from conjury.server.tables.table import Table

log = logging.getLogger("conjury")

HORIZON = 120.0  # a clock further off than this is left to the registry's sweep
_GRACE = 60.0  # after an outage, so that nobody loses on time because the server was down
_RETRY_FIRST, _RETRY_MOST = 0.5, 30.0

# The seconds that a bot takes, whatever it holds and even when its move is forced.
_QUICK = dict.fromkeys(Moment, 0.04)
_HOLD = {
    "medium": {Moment.TURN: 0.3, Moment.RESPONSE: 0.1, Moment.DETAIL: 0.1},
    "ismcts": {Moment.TURN: 0.5, Moment.RESPONSE: 0.2, Moment.DETAIL: 0.2},
    "hard": {Moment.TURN: 0.9, Moment.RESPONSE: 0.2, Moment.DETAIL: 0.2},
    "master": {Moment.TURN: 0.9, Moment.RESPONSE: 0.2, Moment.DETAIL: 0.2},
}
_THINKING_SHARE = 0.8  # of the hold, so that a search's last batch never overruns it

_Chooser = Callable[[LoadedGame, Perspective, str, int, float], Awaitable[tuple[int, float]]]


class MoveScheduler:
    def __init__(self, settings: Settings) -> None:
        self.bots = BotQueue(settings.limits.bot_workers)
        self.agents = AgentQueues(settings)
        self.queues: list[JobQueue] = [self.bots, *self.agents.queues.values()]
        self._settings = settings
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._closed = False

    def tend(self, table: Table) -> None:
        """See to whatever is due at a table. Calling it again does no harm."""
        if timer := self._timers.pop(table.id, None):
            timer.cancel()
        wait = self._wait(table)
        if wait is None or wait > HORIZON or table.id in self._tasks or self._closed:
            return
        loop = asyncio.get_running_loop()
        if wait > 0:
            self._timers[table.id] = loop.call_later(wait, self.tend, table)
        else:
            self._tasks[table.id] = loop.create_task(self._serve(table))

    async def close(self) -> None:
        self._closed = True
        for timer in self._timers.values():
            timer.cancel()
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for jobs in self.queues:
            jobs.close()

    def _wait(self, table: Table) -> float | None:
        due = table.due_at(table.position)
        if due is None or not (table.is_leased or table.leased_to is None):
            return None
        if table.setup.clock is None or due == table.position.moved_at:
            return 0.0
        return max(due, table.store.peers.up_since + min(table.setup.clock, _GRACE)) - time()

    async def _serve(self, table: Table) -> None:
        pause = _RETRY_FIRST
        try:
            while (wait := self._wait(table)) is not None and wait <= 0:
                if trouble := await self._try(table):
                    table.report(f"{trouble} The server will keep trying.")
                    await asyncio.sleep(pause)
                    pause = min(2 * pause, _RETRY_MOST)
                    while not table.store.peers.term:  # the database is away
                        await asyncio.sleep(pause := _RETRY_FIRST)
        finally:
            del self._tasks[table.id]
        table.report("")
        self.tend(table)

    async def _try(self, table: Table) -> str:
        """Act once, and return what went wrong, if anything did."""
        try:
            await self._act(table, table.position)
        except JobFailure as failure:
            log.warning("A bot failed at table %s: %s", table.id, failure)
            return f"The bot could not move: {failure}."
        except StalePly:
            pass
        except ConjuryError as error:
            if status_of(error) == 422:  # the reason would speak of the bot's own cards
                return "The bot chose a move that the rules refuse."
            return str(error)
        except Exception:
            log.exception("The server could not move at table %s", table.id)
            return "The server met an error in making its move."
        return ""

    async def _act(self, table: Table, position: Position) -> None:
        seat = position.to_move
        assert seat is not None
        if not table.is_leased:
            await _take_lease(table)
            return
        if not table.is_shortcut(position) and (names := table.automatic_moves(position)):
            await make_moves(table, seat, position.ply, names, MoveOrigin.SERVER)
            return
        seed = int(digest(f"{table.setup.bot_secret} {position.ply}"), 16)
        if table.is_shortcut(position):
            move = seeded(seed).pick(position.state.legal_moves())
        elif _is_for_agent(table, position, seat):
            await self._move_agent(table, position, seat, seed)
            return
        elif level := position.seats[seat].played_by:
            move = await self._think(table, position, level, seed)
        else:
            await stand_in(table, seat, "ran out of time", position.ply)
            return
        await make_moves(
            table, seat, position.ply, [table.loaded.game.move_name(move)], MoveOrigin.SERVER
        )

    async def _move_agent(self, table: Table, position: Position, seat: int, seed: int) -> None:
        """One that fails is replaced. It gets another chance when the table is next loaded."""
        player = position.seats[seat]
        entrant = self._settings.agents.entrant(table.setup.game, player.bot or "")
        try:
            if entrant is None:
                raise JobFailure("no --bot has that name")
            move = await self._ask_agent(table, position, entrant, seed)
        except JobFailure as failure:
            log.warning("The bot %s failed at table %s: %s", player.bot, table.id, failure)
            why = "could not move" if entrant else "is not on this server now"
            await stand_in_for_agent(table, seat, why)
            table.failed_agents.add(seat)
            return
        if player.stand_in:
            await come_back(table, seat)
        else:
            name = table.loaded.game.move_name(move)
            await make_moves(table, seat, position.ply, [name], MoveOrigin.SERVER)

    async def _ask_agent(self, table: Table, position: Position, entrant: str, seed: int) -> int:
        """It has `hard`'s time, unless the host gave it its own."""
        own_seconds = parse_entrant(entrant).seconds
        hold = own_seconds / _THINKING_SHARE if own_seconds else self._hold(table, position, "hard")
        return await self._held(table, position, self.agents.choose, entrant, seed, hold)

    async def _think(self, table: Table, position: Position, level: str, seed: int) -> int:
        hold = self._hold(table, position, level)
        return await self._held(table, position, self.bots.choose, level, seed, hold)

    def _hold(self, table: Table, position: Position, level: str) -> float:
        hold = _HOLD.get(level, _QUICK)[table.loaded.presenter.moment(position.state.view(None))]
        return min(hold * self._settings.pace, self._settings.limits.bot_milliseconds / 1000)

    async def _held(
        self, table: Table, position: Position, choose: _Chooser, bot: str, seed: int, hold: float
    ) -> int:
        """Even a forced move queues for a worker, and the hold starts there, so that a busy
        server's delay tells nothing of the hand either."""
        seconds = max(hold * _THINKING_SHARE, 0.001)
        seen = position.state.seen_by(position.to_move)
        move, thought = await choose(table.loaded, seen, bot, seed, seconds)
        await asyncio.sleep(max(0.0, hold - thought))
        if not position.attended:  # no person's move will let the pages catch up
            await asyncio.sleep(max(0.0, table.shown_until - time()) * self._settings.pace)
        return move


def _is_for_agent(table: Table, position: Position, seat: int) -> bool:
    player = position.seats[seat]
    is_replaced = player.stand_in and seat in table.failed_agents
    return player.bot not in (None, *LEVELS) and not is_replaced


@retried
async def _take_lease(table: Table) -> None:
    """No server had it, since nothing was due until somebody came to watch."""
    async with table.lock:
        if table.leased_to is None:
            await table.commit(table.position)
