"""The moves that the server makes by itself: bots, passes, shortcuts and clocks that run out."""

import asyncio
import logging
from time import time

from conjury.engine import ConjuryError
from conjury.engine.core.rng import seeded
from conjury.engine.presenter import Moment
from conjury.server.jobs import JobFailure
from conjury.server.model import MoveOrigin, digest
from conjury.server.refusal import status_of
from conjury.server.settings import Settings
from conjury.server.tables.bot_queue import BotQueue
from conjury.server.tables.catching_up import retried
from conjury.server.tables.play import StalePly, make_moves
from conjury.server.tables.position import Position
from conjury.server.tables.seating import stand_in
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
}
_THINKING_SHARE = 0.8  # of the hold, so that a search's last batch never overruns it


class MoveScheduler:
    def __init__(self, settings: Settings) -> None:
        self.bots = BotQueue(settings.limits.bot_workers)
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
        self.bots.close()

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
        elif level := position.seats[seat].played_by:
            move = await self._think(table, position, level, seed)
        else:
            await stand_in(table, seat, "ran out of time", position.ply)
            return
        await make_moves(
            table, seat, position.ply, [table.loaded.game.move_name(move)], MoveOrigin.SERVER
        )

    async def _think(self, table: Table, position: Position, level: str, seed: int) -> int:
        """Even a forced move queues for a worker, and the hold starts there, so that a busy
        server's delay tells nothing of the hand either."""
        state, settings = position.state, self._settings
        hold = _HOLD.get(level, _QUICK)[table.loaded.presenter.moment(state.view(None))]
        hold = min(hold * settings.pace, settings.limits.bot_milliseconds / 1000)
        seconds = max(hold * _THINKING_SHARE, 0.001)
        seen = state.seen_by(position.to_move)
        move, thought = await self.bots.choose(table.loaded, seen, level, seed, seconds)
        await asyncio.sleep(max(0.0, hold - thought))
        if not position.attended:  # no person's move will let the pages catch up
            await asyncio.sleep(max(0.0, table.shown_until - time()) * settings.pace)
        return move


@retried
async def _take_lease(table: Table) -> None:
    """No server had it, since nothing was due until somebody came to watch."""
    async with table.lock:
        if table.leased_to is None:
            await table.commit(table.position)
