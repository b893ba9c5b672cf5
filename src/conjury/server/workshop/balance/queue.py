"""Runs, worked on in the order of asking, each in one process of the lowest priority.

Of several servers, the first with a process free takes a run's lease. A run that loses its server
is begun again, and comes to the same figures, since its seeds are fixed.
"""

import asyncio
import json
import logging
import zlib
from contextlib import closing, suppress
from functools import partial
from time import time

from sqlalchemy.exc import DBAPIError

from conjury.engine import Json
from conjury.engine.extras import require
from conjury.lab.processes import Initializer
from conjury.server.jobs import JobFailure, JobQueue
from conjury.server.model import compact
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.store import Store, balance_runs
from conjury.server.store.balance_runs import RunStanding
from conjury.server.store.leases import LeaseUnavailable
from conjury.server.store.peers import SERVERS
from conjury.server.workshop.balance.job import RunOutcome, SharedProgress, work
from conjury.server.workshop.balance.request import RunRequest

log = logging.getLogger("conjury")

_LOOK_AGAIN_SECONDS = 30.0
_WATCH_SECONDS = 0.5
_RETRY_SECONDS = 1.0
_SECONDS_TO_REPORT = 120  # past its limit, for the last games and the report


def require_libraries() -> None:
    require("balance", "Measuring a set", "scipy", "matplotlib")


class BalanceQueue:
    def __init__(self, store: Store, limits: Limits) -> None:
        self._store = store
        self._limits = limits
        self._jobs = JobQueue("balance", limits.balance_workers)
        self._taken: dict[str, SharedProgress | None] = {}  # by id, with `None` until it begins
        self._renewals = 0
        self._changed = asyncio.Event()
        for topic in (balance_runs.BALANCE_RUNS, SERVERS):
            store.listen(topic, lambda _: self._changed.set())
        self._worker = asyncio.create_task(self._work_forever())

    async def close(self) -> None:
        self._worker.cancel()
        await asyncio.gather(self._worker, return_exceptions=True)
        self._jobs.close()

    def renew(self, initializer: Initializer | None) -> None:
        """Begin again in new processes, where the compiled engine soon makes up the lost games."""
        self._jobs.pool.renew(initializer)
        self._renewals += 1

    async def statuses(self, person: str, game: str) -> list[Json]:
        runs = await self._store.ask(partial(balance_runs.of_person, person=person, game=game))
        return [self._status(run) for run in runs]

    def _status(self, run: RunStanding) -> Json:
        told = {field: getattr(run, field) for field in ("id", "game", "kind", "source", "digest")}
        if not run.is_unfinished:
            return {**told, "status": "failed" if run.failure else "done", "detail": run.failure}
        own = self._taken.get(run.id)
        if run.begun_at is None or not (own or run.is_leased):
            return {**told, "status": "waiting", "ahead": run.ahead}
        counts = {"done": own.done if own else run.done, "total": run.total}
        seconds = max(0.0, time() - run.begun_at)
        return {
            **told,
            **counts,
            "status": "running",
            "seconds": seconds,
            "finishing": run.finish_early,
        }

    async def _work_forever(self) -> None:
        """It also takes up the runs that a server left unfinished when it stopped."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._changed.clear()
                with suppress(Refusal, DBAPIError):
                    for run_id in await self._store.ask(balance_runs.unclaimed):
                        if run_id not in self._taken and len(self._taken) < self._jobs.workers:
                            self._taken[run_id] = None
                            tasks.create_task(self._take(run_id))
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_AGAIN_SECONDS):
                        await self._changed.wait()

    async def _take(self, run_id: str) -> None:
        """If its end cannot be saved, it stays unfinished, and is found again."""
        try:
            async with self._store.lease(balance_runs.LEASE_PREFIX + run_id):
                if outcome := await self._attempt(run_id):
                    await self._keep(run_id, outcome)
        except (LeaseUnavailable, Refusal, DBAPIError):
            self._taken[run_id] = None
            await asyncio.sleep(_RETRY_SECONDS)
        finally:
            del self._taken[run_id]
            self._changed.set()

    async def _attempt(self, run_id: str) -> RunOutcome | None:
        """`None` if it is no longer wanted, or is to begin again."""
        try:
            stored = await self._store.ask(lambda c: balance_runs.read(c, run_id, "request"))
            if stored is None or stored.request is None:
                return None
            request = RunRequest(**json.loads(stored.request))
            await self._update(run_id, begun_at=time(), done=0, total=request.total_games)
            with closing(SharedProgress()) as progress:
                self._taken[run_id] = progress
                try:
                    return await self._watch(run_id, request, progress)
                finally:
                    self._taken[run_id] = None
        except (Refusal, DBAPIError):
            raise
        except JobFailure as failure:
            return RunOutcome(failure=f"The run could not finish: {failure}.")
        except Exception:
            log.exception("Could not do the balance run %s", run_id)
            return RunOutcome(failure="The server met an error in this run.")

    async def _watch(
        self, run_id: str, request: RunRequest, progress: SharedProgress
    ) -> RunOutcome | None:
        """What the designer wants is read from the database, since any server may have heard it."""
        seconds, renewals = self._limits.balance_seconds, self._renewals
        job = partial(work, request, progress.name, seconds)
        running = asyncio.create_task(self._jobs.run(job, seconds + _SECONDS_TO_REPORT))
        try:
            while not (await asyncio.wait([running], timeout=_WATCH_SECONDS))[0]:
                wish = await self._store.ask(lambda c: balance_runs.read(c, run_id, "finish_early"))
                if wish is None or (renewals != self._renewals and not wish.finish_early):
                    return None
                if wish.finish_early:
                    progress.ask_to_finish()
                if self._store.shared:  # for pages that ask another server
                    await self._update(run_id, done=progress.done)
            return running.result()
        finally:
            running.cancel()

    async def _keep(self, run_id: str, outcome: RunOutcome) -> None:
        def columns() -> Json:
            result, report, failure = outcome
            return {
                "result": result and compact(result),
                "report": report and zlib.compress(report.encode(errors="replace")),
                "failure": failure,
            }

        kept, stored = self._limits.balance_results, await asyncio.to_thread(columns)
        await self._store.run(lambda c: balance_runs.finish(c, run_id, kept, **stored))

    async def _update(self, run_id: str, **columns: object) -> None:
        await self._store.run(lambda connection: balance_runs.update(connection, run_id, **columns))
