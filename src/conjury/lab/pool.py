"""Numbered jobs on several processes, which stop at once when their results are not wanted."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from time import perf_counter
from typing import TypeVar

from conjury.engine.errors import ConjuryError

T = TypeVar("T")

# Quick jobs go out in batches of about this long, so that messages do not outweigh them.
_BATCH_SECONDS = 0.05


class WorkerLost(ConjuryError):
    """A process ended in the middle of its job."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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
    context = multiprocessing.get_context("spawn")  # forking is unsafe beside a thread
    processes = []
    busy = []
    try:
        for _ in range(workers):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, job), daemon=True)
            process.start()
            processes.append(process)
            theirs.close()
            busy.append(ours)
        yield from _share_out(busy, numbers)
    except (EOFError, ConnectionError):
        raise WorkerLost(
            "A worker process ended without finishing. With one worker you will see why."
        ) from None
    finally:
        for process in processes:
            process.kill()
            process.join()


def _share_out(pipes: list[Connection], numbers: range) -> Generator[tuple[int, T], None, None]:
    for place, pipe in enumerate(pipes):
        pipe.send(numbers[place : place + 1])
    waiting, busy = numbers[len(pipes) :], pipes.copy()
    while busy:
        ready = wait(busy)
        for pipe in [pipe for pipe in busy if pipe in ready]:
            answer = pipe.recv()
            if isinstance(answer, ConjuryError):
                raise answer
            results, seconds = answer
            if waiting:
                fitting = int(_BATCH_SECONDS * len(results) / max(seconds, 1e-9))
                size = max(1, min(fitting, 2 * len(results)))
                pipe.send(waiting[:size])
                waiting = waiting[size:]
            else:
                busy.remove(pipe)
            yield from results


def _serve(pipe: Connection, job: Callable[[int], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops us
    sys.stdout = sys.stderr  # standard output is the parent's, and may hold JSON
    with suppress(EOFError, ConnectionError):  # the parent has gone
        while True:
            numbers = pipe.recv()
            began = perf_counter()
            try:
                pipe.send(([(number, job(number)) for number in numbers], perf_counter() - began))
            except ConjuryError as error:
                pipe.send(error)
