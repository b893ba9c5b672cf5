"""Bots' decisions, waiting for a process to think in."""

from functools import partial

from conjury.engine import Perspective
from conjury.server import worker
from conjury.server.jobs import JobQueue
from conjury.server.tables.loaded_games import LoadedGame

_OVERRUN = 15.0  # seconds: a bot's process has low priority, and a busy machine may starve it


class BotQueue(JobQueue):
    """A table has one decision waiting at a time, so tables take turns."""

    def __init__(self, workers: int) -> None:
        super().__init__("bots", workers)

    async def choose(
        self, loaded: LoadedGame, seen: Perspective, level: str, seed: int, seconds: float
    ) -> tuple[int, float]:
        """The bot's move, and how long it thought."""
        job = partial(worker.choose, loaded.pickled_game, worker.pack(seen), level, seed, seconds)
        return await self.run(job, seconds + _OVERRUN)
