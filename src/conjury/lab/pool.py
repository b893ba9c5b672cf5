"""Numbered jobs on several processes, which stop at once when their results are not wanted."""

import os
import pickle
import sys
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, nullcontext
from functools import lru_cache, partial
from time import perf_counter
from typing import Any, TypeVar

from conjury.engine.checks import whole_number
from conjury.engine.errors import ConjuryError
from conjury.lab.processes import WORKER_DIED, WorkerPool

T = TypeVar("T")

MOST_WORKERS = 256

# Quick jobs go out in batches of about this long, so that messages do not outweigh them.
# Batches a fifth as long wake the parent often enough to cost two workers 4% of their speed.
_BATCH_SECONDS = 0.25
# How many batches a worker may be ahead of the slowest, where results must come in order.
_LEAD = 16


class WorkerLost(ConjuryError):
    """A process ended in the middle of its job."""


LOST_WORKER = "A worker process ended without finishing. With one worker you will see why."


class Batches:
    """Cuts `numbers` into batches that take about `seconds`, and have at most `most` numbers."""

    def __init__(self, numbers: range, seconds: float, most: int = sys.maxsize) -> None:
        self.left = numbers
        self._seconds = seconds
        self._most = most
        self._size = 1

    def take(self) -> range:
        batch, self.left = self.left[: self._size], self.left[self._size :]
        return batch

    def learn(self, batch: range, seconds: float) -> None:
        fitting = int(self._seconds * len(batch) / max(seconds, 1e-9))
        self._size = max(1, min(fitting, 2 * len(batch), self._most))


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def worker_count(workers: int | None) -> int:
    """The number that was asked for, checked, or one for every core."""
    return usable_cores() if workers is None else whole_number(workers, "workers", 1, MOST_WORKERS)


def timed(job: Callable[[range], T], batch: range) -> tuple[T, float]:
    began = perf_counter()
    return job(batch), perf_counter() - began


def each_result(
    job: Callable[[int], T], numbers: range, workers: int
) -> Generator[tuple[int, T], None, None]:
    """Each number with its `job(number)`, as they finish. Closing the generator ends the work.

    With more than one worker, `job` and its results must pickle.
    """
    workers = min(workers, len(numbers))
    if workers <= 1:
        yield from ((number, job(number)) for number in numbers)
        return
    batches = Batches(numbers, _BATCH_SECONDS)
    with closing(_on_processes(partial(_each, job), batches, workers, in_order=False)) as results:
        for batch, outcomes in results:
            yield from zip(batch, outcomes, strict=True)


def each_batch(
    job: Callable[[range], T], batches: Batches, workers: int, pool: WorkerPool | None = None
) -> Generator[tuple[range, T], None, None]:
    """As `each_result`, but each batch with its `job(batch)`, and in order.

    A caller with several jobs may lend a `pool`, to start the processes once, and must close it.
    """
    workers = min(workers, len(batches.left))
    if workers > 1:
        yield from _on_processes(job, batches, workers, in_order=True, lent=pool)
    while batch := batches.take():
        result, seconds = timed(job, batch)
        batches.learn(batch, seconds)
        yield batch, result


def _each(job: Callable[[int], T], batch: range) -> list[T]:
    return [job(number) for number in batch]


def _on_processes(
    job: Callable[[range], T],
    batches: Batches,
    workers: int,
    in_order: bool,
    lent: WorkerPool | None = None,
) -> Generator[tuple[range, T], None, None]:
    # Every batch carries the job: given to a process, a large one would wait for its start.
    packed = pickle.dumps(job)
    owed: dict[range, Future[tuple[T, float]]] = {}
    running: dict[Future[tuple[T, float]], range] = {}
    try:
        with nullcontext(lent) if lent else closing(WorkerPool(workers)) as pool:
            while batches.left or owed:
                while batches.left and len(running) < workers and len(owed) < _LEAD * workers:
                    batch = batches.take()
                    owed[batch] = pool.submit(partial(_run_packed, packed, batch))
                    running[owed[batch]] = batch
                due = next((b for b in owed if in_order or owed[b] not in running), None)
                if due is not None and owed[due] not in running:
                    yield due, owed.pop(due).result()[0]
                    continue
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    batches.learn(running.pop(future), future.result()[1])
    except WORKER_DIED:
        raise WorkerLost(LOST_WORKER) from None


def _run_packed(packed: bytes, batch: range) -> tuple[Any, float]:
    return timed(_unpacked(packed), batch)


_unpacked = lru_cache(maxsize=1)(pickle.loads)
