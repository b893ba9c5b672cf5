"""Numbered jobs on several processes, which stop at once when their results are not wanted."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from time import perf_counter
from typing import TypeVar

from conjury.engine.checks import whole_number
from conjury.engine.errors import ConjuryError

T = TypeVar("T")

MOST_WORKERS = 256

# Quick jobs go out in batches of about this long, so that messages do not outweigh them.
# Batches a fifth as long wake the parent often enough to cost two workers 4% of their speed.
_BATCH_SECONDS = 0.25
# How many batches a worker may be ahead of the slowest, where results must come in order.
_LEAD = 16


class WorkerLost(ConjuryError):
    """A process ended in the middle of its job."""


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
    job: Callable[[range], T], batches: Batches, workers: int
) -> Generator[tuple[range, T], None, None]:
    """As `each_result`, but each batch with its `job(batch)`, and in order."""
    workers = min(workers, len(batches.left))
    if workers > 1:
        yield from _on_processes(job, batches, workers, in_order=True)
    while batch := batches.take():
        result, seconds = timed(job, batch)
        batches.learn(batch, seconds)
        yield batch, result


def _each(job: Callable[[int], T], batch: range) -> list[T]:
    return [job(number) for number in batch]


def _on_processes(
    job: Callable[[range], T], batches: Batches, workers: int, in_order: bool
) -> Generator[tuple[range, T], None, None]:
    context = multiprocessing.get_context("spawn")  # forking is unsafe beside a thread
    processes = []
    pipes = []
    try:
        for _ in range(workers):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            with _born_deaf():
                process.start()
                processes.append(process)
            theirs.close()
            pipes.append(ours)
        for pipe in pipes:
            pipe.send(job)  # only now, since a large one waits for its process to start
        yield from _share_out(pipes, batches, in_order)
    except (EOFError, ConnectionError):
        raise WorkerLost(
            "A worker process ended without finishing. With one worker you will see why."
        ) from None
    finally:
        for process in processes:
            process.kill()
            process.join()


@contextmanager
def _born_deaf() -> Iterator[None]:
    """A process started within cannot hear Ctrl-C, even before it has got to ignoring it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # its start would lift the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _share_out(
    idle: list[Connection], batches: Batches, in_order: bool
) -> Generator[tuple[range, T], None, None]:
    most_owed = _LEAD * len(idle)
    busy: dict[Connection, range] = {}
    owed: list[range] = []
    finished: dict[range, T] = {}
    while batches.left or owed:
        while idle and batches.left and len(owed) < most_owed:
            pipe = idle.pop()
            busy[pipe] = batches.take()
            owed.append(busy[pipe])
            pipe.send(busy[pipe])
        due = owed[0] if in_order else next(iter(finished), owed[0])
        if due in finished:
            owed.remove(due)
            yield due, finished.pop(due)
            continue
        ready = wait(list(busy))
        for pipe in [pipe for pipe in busy if pipe in ready]:
            answer, batch = pipe.recv(), busy.pop(pipe)
            if isinstance(answer, ConjuryError):
                raise answer
            finished[batch], seconds = answer
            batches.learn(batch, seconds)
            idle.append(pipe)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops us
    sys.stdout = sys.stderr  # standard output is the parent's, and may hold JSON
    with suppress(EOFError, ConnectionError):  # the parent has gone
        job = pipe.recv()
        while True:
            batch = pipe.recv()
            try:
                pipe.send(timed(job, batch))
            except ConjuryError as error:
                pipe.send(error)
