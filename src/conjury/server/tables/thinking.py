"""Bots think in other processes, at low priority, so that people's moves never wait for them."""

import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from conjury.engine import Perspective
from conjury.server.tables import worker
from conjury.server.tables.kits import Kit

_STUCK_AFTER = 60.0  # seconds: far past any budget, even for a starved process


class BotFailure(Exception):
    """A worker died, hung or raised. The pool is ready to try again."""


class BotPool:
    def __init__(self, workers: int) -> None:
        self.waiting = 0
        self._workers = workers
        self._free = asyncio.Semaphore(workers)
        self._pool: ProcessPoolExecutor | None = None

    async def choose(
        self, kit: Kit, seen: Perspective, level: str, seed: int, seconds: float
    ) -> tuple[int, float]:
        """The bot's move, and how long it thought."""
        job = (kit.pickled_game, worker.pack(seen), level, seed, seconds)
        self.waiting += 1
        try:
            async with self._free:
                return await self._run(job)
        finally:
            self.waiting -= 1

    async def _run(self, job: tuple[bytes, bytes, str, int, float]) -> tuple[int, float]:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._workers, context, worker.start)
        pool = self._pool
        try:
            # Submitting may start a process, which is too slow for the event loop.
            future = await asyncio.to_thread(lambda: pool.submit(worker.choose, *job))
            return await asyncio.wait_for(asyncio.wrap_future(future), _STUCK_AFTER)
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
