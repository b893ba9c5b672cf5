"""Pebble's pool, made to fail its jobs promptly where a worker's death would leave them waiting.

Pebble has no hook for a worker's death, so this extends its manager, which is not public.
"""

from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakSet

from pebble import ProcessFuture, ProcessPool
from pebble.pool.process import PoolManager

T = TypeVar("T")

_LOCK_SECONDS = 2.0  # a lock that stays held so long after a death counts as the dead worker's


class SturdyPool(ProcessPool):
    """A death costs the worker's own job. If it breaks the pool, every unfinished job fails."""

    def __init__(self, workers: int, *, context: Any, **settings: Any) -> None:
        super().__init__(workers, context=context, **settings)
        self._futures: WeakSet[Future[Any]] = WeakSet()
        self._pool_manager = _Manager(self._context, context, self._futures)

    def schedule(self, function: Callable[..., T], *args: Any, **kwargs: Any) -> ProcessFuture[T]:
        with self._context.status_mutex:  # the pool cannot break between these two steps
            future = super().schedule(function, *args, **kwargs)
            self._futures.add(future)
        return future


class _Manager(PoolManager):
    def __init__(self, pool: Any, context: Any, futures: WeakSet[Future[Any]]) -> None:
        super().__init__(pool, context)
        self._futures = futures

    def handle_worker_expiration(self, expiration: tuple[int, int]) -> None:
        """The workers share a lock to take jobs and give results, which a death does not free."""
        channel = self.worker_manager.workers_channel
        assert channel is not None
        with channel.lock(timeout=_LOCK_SECONDS) as is_free:
            if not is_free:
                self.worker_manager.force_stop_workers()  # type: ignore[no-untyped-call]
                raise BrokenProcessPool("A process died, and the others' lock was not freed.")
        super().handle_worker_expiration(expiration)

    def handle_broken_pool(self, error: BrokenProcessPool) -> None:
        """Pebble fails only the jobs that it has already taken from its queue."""
        super().handle_broken_pool(error)
        for future in list(self._futures):
            with suppress(InvalidStateError):  # it is done
                future.set_exception(error)
