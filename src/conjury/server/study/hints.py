"""Hints: who may have one, and having it worked out."""

import asyncio
from functools import partial

from conjury import coach
from conjury.engine import State
from conjury.engine.player_names import PlayerNames
from conjury.server import worker
from conjury.server.jobs import JobFailure, JobQueue
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.study.replay import ReplayedGame
from conjury.server.tables.loaded_games import LoadedGame
from conjury.server.tables.play import note_hint, position_for
from conjury.server.tables.table import Table

_OVERRUN = 5.0  # seconds past its limit at which a hint's process is stopped


class HintService:
    def __init__(self, limits: Limits) -> None:
        self.jobs = JobQueue("hints", limits.coach_workers)
        self._limits = limits

    async def at_table(self, table: Table, seat: int, ply: int) -> list[coach.Hint]:
        if not table.allows_hints:
            raise Refusal(403, "This table was set up without hints.")
        position, rate = position_for(table, seat, ply), self._limits.hints_per_minute
        if not await table.store.allows(f"hints {table.id} {seat}", rate):
            raise Refusal(429, f"That is too many hints: the limit is {rate} a minute.")
        cast = PlayerNames([sitter.name for sitter in position.seats], seat)
        hints = await self._hints(table.id, table.loaded, position.state, cast)
        # Shielded: a page cancels its hint, and a commit must not be cut off.
        await asyncio.shield(note_hint(table))
        return hints

    async def in_replay(self, replay: ReplayedGame, at: int) -> list[coach.Hint]:
        state = replay.state_at(at)
        if state.is_over():
            raise Refusal(422, "The game is over by then, so there is no move to suggest.")
        cast = PlayerNames(replay.names, state.to_move(), onlooker=True)
        return await self._hints(replay.id, replay.loaded, state, cast)

    async def _hints(
        self, owner: str, loaded: LoadedGame, state: State, cast: PlayerNames
    ) -> list[coach.Hint]:
        limits = self._limits
        # One table or replay may fill only half of the queue.
        if self.jobs.waiting + self.jobs.waiting_for(owner) >= limits.hint_queue:
            raise Refusal(429, "The coach is busy with others. Try again in a moment.")
        seen, effort = worker.pack(state.seen_by(cast.me)), limits.coach_effort / 100
        seconds = limits.hint_milliseconds / 1000
        job = partial(worker.hints, loaded.pickled_game, seen, cast, effort, seconds)
        try:
            return await self.jobs.run(job, seconds + _OVERRUN, owner)
        except JobFailure as failure:
            raise Refusal(503, f"The coach could not answer: {failure}. Try again.") from None
