"""Plays several sets at once, on the processes or the cluster that a simulation would use."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass

from conjury.lab.balance.batch_job import BatchJob, Totals
from conjury.lab.cluster import each_batch_on_cluster
from conjury.lab.pool import Batches, each_batch, worker_count
from conjury.lab.processes import WorkerPool

_BATCH_SECONDS = 0.25


@dataclass(eq=False)
class Trial:
    """A job, and the sums of its games so far, whose seeds count up from `seed`."""

    job: BatchJob
    seed: int
    totals: Totals | None = None

    @property
    def games(self) -> int:
        return self.totals.games if self.totals else 0


@dataclass(frozen=True)
class _Shares:
    """Several jobs' seeds laid end to end, so that one range of numbers covers them all."""

    parts: tuple[tuple[BatchJob, range], ...]

    def __call__(self, numbers: range) -> dict[int, Totals]:
        found, first = {}, 0
        for place, (job, seeds) in enumerate(self.parts):
            if own := seeds[max(0, numbers.start - first) : max(0, numbers.stop - first)]:
                found[place] = job(own)[0]
            first += len(seeds)
        return found


class TrialRunner:
    """`progress` is told the games played so far. Close it to end its processes."""

    def __init__(
        self, workers: int | None, scheduler: str | None, progress: Callable[[int], object]
    ) -> None:
        self.played = 0
        self._workers = worker_count(workers)
        self._pool = WorkerPool(self._workers)
        self._scheduler = scheduler
        self._progress = progress

    def play(self, trials: Sequence[Trial], seeds: int) -> None:
        """Bring each trial up to this many seeds."""
        parts = tuple((t.job, range(t.seed + t.games, t.seed + seeds)) for t in trials)
        numbers = range(sum(len(own) for _, own in parts))
        batches = Batches(numbers, _BATCH_SECONDS, min(t.job.largest_batch() for t in trials))
        if self._scheduler is None:
            results = each_batch(_Shares(parts), batches, self._workers, self._pool)
        else:
            results = each_batch_on_cluster(_Shares(parts), batches, self._scheduler)
        with closing(results):
            for _, found in results:
                for place, totals in found.items():
                    self.played += totals.games * len(totals.sets)
                    if (so_far := trials[place].totals) is None:
                        trials[place].totals = totals
                    else:
                        so_far.add(totals)
                self._progress(self.played)

    def close(self) -> None:
        self._pool.close()
