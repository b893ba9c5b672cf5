"""Queues of jobs for other processes, so that no move waits for a bot or the coach."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from conjury.lab.processes import WORKER_DIED, WorkerPool

T = TypeVar("T")

# Each kind of job has its own processes, so that no review holds up a game or a hint. A person
# waits for a hint. At 5, thinking bots added half to a loaded server's longest delays.
NICENESS = {"hints": 5, "bots": 15, "reviews": 19, "printing": 15, "pictures": 15, "balance": 19}
_SLOWEST_START = 60.0  # seconds


class JobFailure(Exception):
    """A job's process died, or the job overran or raised. The queue is ready to try again."""


class JobQueue:
    """Owners take turns, with one job each at a time, and every job has a time limit."""

    def __init__(self, kind: str, workers: int) -> None:
        self.workers = workers
        self.pool = WorkerPool(workers, NICENESS[kind])
        self._jobs: Counter[object] = Counter()
        self._free = asyncio.Semaphore(workers)
        self._turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self.waiting = 0

    def waiting_for(self, owner: object) -> int:
        """How many of an owner's jobs are running or queued."""
        return self._jobs[owner]

    async def run(self, job: Callable[[], T], seconds: float, owner: object = None) -> T:
        """The job's result. Its `seconds` count from its start, not from when it is queued."""
        owner = owner or object()
        turn = self._turns.setdefault(owner, asyncio.Lock())
        self.waiting += 1
        self._jobs[owner] += 1
        try:
            async with turn, self._free:
                return await self._run(job, seconds)
        finally:
            self.waiting -= 1
            self._jobs[owner] -= 1
            if not self._jobs[owner]:
                del self._jobs[owner]

    def close(self) -> None:
        self.pool.close()

    async def _run(self, job: Callable[[], T], seconds: float) -> T:
        # The pool times a job only once a process has taken it, which a stuck pool never does.
        stuck = asyncio.timeout(seconds + _SLOWEST_START)
        try:
            async with stuck:
                if self.pool.is_started:
                    future = self.pool.submit(job, seconds)
                else:  # starting processes is too slow for the event loop
                    future = await asyncio.to_thread(self.pool.submit, job, seconds)
                return await asyncio.wrap_future(future)
        except TimeoutError:
            if stuck.expired():
                self.pool.renew()
            raise JobFailure("it took too long, and was stopped") from None
        except WORKER_DIED as error:
            raise JobFailure("its process stopped") from error
        except Exception as error:
            # Its message could name a bot's cards, so only the kind of error goes on.
            raise JobFailure(f"it raised {type(error).__name__}") from None
