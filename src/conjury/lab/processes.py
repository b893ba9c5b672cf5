"""The process pool that the lab, the coach and the server's bots all use."""

import multiprocessing
import os
import signal
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from threading import Lock, Thread
from typing import TypeVar

from pebble import ProcessExpired, ProcessPool

from conjury.bots import PlaysAsHard
from conjury.lab.interrupts import sigint_blocked, sigint_deferred
from conjury.lab.sturdy_pool import SturdyPool

T = TypeVar("T")
Initializer = Callable[[], object]

# What a job's future raises if a worker dies.
WORKER_DIED = (ProcessExpired, BrokenProcessPool)
_CLEANING_SECONDS = 10.0  # after which a thread of pebble's is left behind, with no process


class WorkerPool:
    """Spawned processes that start with the first job, ignore Ctrl-C and end with their parent.

    Jobs, their results and `initializer`, which runs first in each process, must pickle.
    """

    def __init__(
        self, workers: int, niceness: int = 0, initializer: Initializer | None = None
    ) -> None:
        self._workers = workers
        self._niceness = niceness
        self._initializer = initializer
        self._pool: ProcessPool | None = None
        self._retired: dict[ProcessPool, Thread] = {}
        self._closed = False
        self._lock = Lock()

    @property
    def is_started(self) -> bool:
        return self._pool is not None

    def submit(self, job: Callable[[], T], seconds: float | None = None) -> Future[T]:
        """A job that is cancelled, or runs for more than `seconds`, has its process replaced.

        If the processes died while idle, this raises `BrokenProcessPool`, and starts others the
        next time.
        """
        # Ctrl-C inside `Queue.put` can lose a wake-up, for which pebble would wait for ever.
        with sigint_deferred(), self._lock:
            if self._closed:
                raise BrokenProcessPool("The pool is closed.")
            try:
                if self._pool is not None:
                    return self._pool.schedule(job, timeout=seconds)
                self._pool = SturdyPool(
                    self._workers,
                    initializer=_prepare_worker,
                    initargs=(self._niceness, self._initializer),
                    context=multiprocessing.get_context("spawn"),  # forking is unsafe by a thread
                )
                with sigint_blocked():
                    return self._pool.schedule(job, timeout=seconds)
            except RuntimeError as error:
                self._retire()
                raise BrokenProcessPool from error

    def renew(self, initializer: Initializer | None = None) -> None:
        """Give later jobs to new processes. The old ones finish what they have, and then end."""
        with self._lock:
            self._initializer = initializer or self._initializer
            self._retire()

    def close(self) -> None:
        """End every process now, whatever it is doing."""
        with sigint_deferred(), self._lock:
            self._closed = True
            self._retire()
            for pool in self._retired:
                pool.stop()  # type: ignore[no-untyped-call]
        for cleaner in self._retired.values():
            cleaner.join(_CLEANING_SECONDS)

    def _retire(self) -> None:
        pool, self._pool = self._pool, None
        self._retired = {
            old: cleaner for old, cleaner in self._retired.items() if cleaner.is_alive()
        }
        if pool is not None:
            pool.close()  # type: ignore[no-untyped-call]
            self._retired[pool] = Thread(target=pool.join, daemon=True)
            self._retired[pool].start()


def _prepare_worker(niceness: int, initializer: Initializer | None) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # pebble's handler would wait for compiled code
    sys.stdout = sys.stderr  # standard output is the parent's, and may hold JSON
    warnings.simplefilter("ignore", PlaysAsHard)  # the parent says it, once
    if hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_end_with_parent, daemon=True).start()
    if initializer is not None:
        initializer()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(0)
