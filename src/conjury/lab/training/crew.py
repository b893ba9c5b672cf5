"""Who plays the lots: this process, a pool of them, or a Dask cluster."""

from collections.abc import Callable
from functools import partial

from conjury.lab.cluster import each_batch_on_cluster
from conjury.lab.pool import LOST_WORKER, Batches, WorkerLost
from conjury.lab.processes import WORKER_DIED, WorkerPool
from conjury.lab.training.lots import Lot, LotJob

_FEWEST_LOTS = 4
_LOTS_A_WORKER = 2
_LOTS_ON_A_CLUSTER = 32
_BATCH_SECONDS = 1.0


class Crew:
    """`lots` is how many make a round, after which the players are given new weights."""

    def __init__(self, workers: int, scheduler: str | None) -> None:
        self._scheduler = scheduler
        self._pool = WorkerPool(workers) if workers > 1 and scheduler is None else None
        local = max(_FEWEST_LOTS, _LOTS_A_WORKER * workers)
        self.lots = local if scheduler is None else _LOTS_ON_A_CLUSTER

    def begin(self, job: LotJob, numbers: range) -> Callable[[], list[Lot]]:
        """A function that waits for the lots. A pool plays them in the meantime."""
        if self._scheduler is not None:
            batches = Batches(numbers, _BATCH_SECONDS)
            played = each_batch_on_cluster(job, batches, self._scheduler)
            return lambda: [lot for _, lots in played for lot in lots]
        if self._pool is None:
            return partial(job, numbers)
        futures = [self._pool.submit(partial(job, range(n, n + 1))) for n in numbers]

        def collect() -> list[Lot]:
            try:
                return [lot for future in futures for lot in future.result()]
            except WORKER_DIED:
                raise WorkerLost(LOST_WORKER) from None

        return collect

    def close(self) -> None:
        if self._pool is not None:
            self._pool.close()
