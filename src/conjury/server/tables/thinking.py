"""Bots and the coach think in other processes, at low priority, so that no move waits for them."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import TypeVar

from conjury.engine import Perspective
from conjury.server.tables import worker
from conjury.server.tables.loaded_games import LoadedGame

T = TypeVar("T")


class BotFailure(Exception):
    """A worker died, hung or raised. The pool is ready to try again."""


class Pool:
    """Runs jobs in the order asked. Its processes start with the first job."""

    niceness = 15  # at 5, thinking bots added half to a loaded server's longest delays
    stuck_after = 60.0  # seconds: far past any budget, even for a starved process

    def __init__(self, workers: int) -> None:
        self.waiting = 0
        self.workers = workers
        self._free = asyncio.Semaphore(workers)
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[], T]) -> T:
        self.waiting += 1
        try:
            async with self._free:
                return await self._run(job)
        finally:
            self.waiting -= 1

    async def _run(self, job: Callable[[], T]) -> T:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self.workers, context, worker.start, (self.niceness,))
        pool = self._pool
        try:
            # Submitting may start a process, which is too slow for the event loop.
            future = await asyncio.to_thread(lambda: pool.submit(job))
            return await asyncio.wait_for(asyncio.wrap_future(future), self.stuck_after)
        except (BrokenProcessPool, TimeoutError) as error:
            if pool is self._pool:
                self.close()
            raise BotFailure("its process stopped") from error
        except Exception as error:
            # Its message could name the bot's cards, so only the kind of error goes on.
            raise BotFailure(f"it raised {type(error).__name__}") from None

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            for process in list((pool._processes or {}).values()):
                process.kill()
            pool.shutdown()  # quick, with its processes dead


class BotPool(Pool):
    async def choose(
        self, loaded: LoadedGame, seen: Perspective, level: str, seed: int, seconds: float
    ) -> tuple[int, float]:
        """The bot's move, and how long it thought."""
        packed = worker.pack(seen)
        return await self.run(
            partial(worker.choose, loaded.pickled_game, packed, level, seed, seconds)
        )


class HintPool(Pool):
    """A person waits for each of these few, short jobs, so other programs must not starve them."""

    niceness = 5


class CoachPool(Pool):
    """Apart from the bots and below them, so that no review holds up a game or a hint."""

    niceness = 19
    stuck_after = 300.0
