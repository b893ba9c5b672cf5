"""Reviews, worked out in the background and kept. Those that wait together take turns.

Of several servers, the first to have a turn free takes a review's lease, and keeps it to the end.
"""

import asyncio
import json
import logging
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial

from sqlalchemy.exc import DBAPIError

from conjury import coach
from conjury.coach.review_job import JobResult
from conjury.engine import ConjuryError, Json
from conjury.server.jobs import JobFailure, JobQueue
from conjury.server.model import compact
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.store import Store, reviews
from conjury.server.store.database import Unreachable
from conjury.server.store.leases import LeaseUnavailable
from conjury.server.store.peers import SERVERS
from conjury.server.study.library import ReplayLibrary
from conjury.server.study.replay import ReplayedGame
from conjury.server.threads import in_thread

log = logging.getLogger("conjury")

_LOOK_AGAIN_SECONDS = 30.0
_TURN_SECONDS = 2.0
_JOB_SECONDS = 60.0  # cuts a job short, at the usual effort; at twice this its process is stopped


@dataclass
class _Progress:
    results: dict[int, JobResult] = field(default_factory=dict)  # by ply
    total: int = 0
    turns_overrun: int = 0
    is_ours: bool = False


class ReviewQueue:
    def __init__(self, store: Store, library: ReplayLibrary, limits: Limits) -> None:
        self._store = store
        self._library = library
        self.jobs = JobQueue("reviews", limits.coach_workers)
        self._most_waiting = limits.review_queue
        self._effort = limits.coach_effort / 100
        self._job_seconds = _JOB_SECONDS * max(1.0, self._effort)
        self._queue: dict[str, _Progress] = {}  # the first is under way
        self._turn = asyncio.Lock()
        self._asked = asyncio.Event()
        for topic in (reviews.REVIEWS, SERVERS):
            store.listen(topic, lambda _: self._asked.set())

    async def kept(self, replay: ReplayedGame) -> coach.Review | None:
        return _usable(await self._read(replay.id))

    async def status(self, replay: ReplayedGame) -> Json:
        stored = await self._read(replay.id)
        if stored is not None and stored.is_unfinished:
            ahead, done, total = stored.ahead, stored.jobs_done, stored.jobs
            progress = self._queue.get(replay.id)
            if progress is not None and (progress.is_ours or not self._store.shared):
                ahead = list(self._queue).index(replay.id)
                done, total = len(progress.results), progress.total
            counts = {"ahead": ahead, "done": done, "total": total}
            return {"status": "waiting" if ahead else "running", **counts}
        if review := _usable(stored):
            return {"status": "done", "review": review.to_json()}
        if stored is not None and stored.failure is not None:
            return {"status": "failed", "detail": stored.failure}
        return {"status": "none"}

    async def ask(self, replay: ReplayedGame) -> None:
        """Have a game reviewed, unless that is done or under way."""
        if replay.problem:
            raise Refusal(409, f"This game cannot be reviewed. {replay.problem}")
        stored = await self._read(replay.id)
        if not _usable(stored):
            unusable, limit = None if stored is None else stored.review, self._most_waiting
            await self._store.run(lambda c: reviews.ask_for(c, replay.id, unusable, limit))

    async def work_forever(self) -> None:
        """It also takes up the reviews that a server left unfinished when it stopped."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._asked.clear()
                with suppress(Refusal, DBAPIError):
                    for replay_id in await self._store.ask(reviews.unclaimed):
                        if replay_id not in self._queue:
                            self._queue[replay_id] = _Progress()
                            tasks.create_task(self._review(replay_id))
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_AGAIN_SECONDS):
                        await self._asked.wait()

    async def _review(self, replay_id: str) -> None:
        """If its end cannot be saved, it stays unfinished, and is found again."""
        progress = self._queue[replay_id]
        lease = self._store.lease(reviews.LEASE_PREFIX + replay_id)
        try:
            async with AsyncExitStack() as held:
                while True:
                    async with self._turn:
                        if not progress.is_ours:
                            await held.enter_async_context(lease)
                            progress.is_ours = True
                        if await self._attempt(replay_id):
                            return
                        self._queue[replay_id] = self._queue.pop(replay_id)
        except (LeaseUnavailable, Refusal):
            pass
        finally:
            del self._queue[replay_id]

    async def _attempt(self, replay_id: str) -> bool:
        """Give a review a turn, and return whether it is over: kept, failed or no longer wanted."""
        try:
            stored = await self._read(replay_id)
            if stored is None or not stored.is_unfinished:
                return True
            review = await self._work_on(await self._library.find(replay_id))
            if review is not None:
                await self._update(replay_id, review=review)
            return review is not None
        except Unreachable:
            raise
        except ConjuryError as error:
            cause = str(error)
        except JobFailure as failure:
            cause = f"The coach could not finish: {failure}."
        except Exception:
            log.exception("Could not review %s", replay_id)
            cause = "The server met an error in making the review."
        await self._update(replay_id, failure=cause)
        return True

    async def _read(self, replay_id: str) -> reviews.StoredReview | None:
        return await self._store.ask(partial(reviews.read, replay_id=replay_id))

    async def _update(self, replay_id: str, **columns: object) -> None:
        await self._store.run(lambda connection: reviews.update(connection, replay_id, **columns))

    async def _work_on(self, replay: ReplayedGame) -> str | None:
        """The review as JSON, if this turn finishes it.

        The plan is made anew for each turn, since it holds every position of the game.
        """
        seats = [{"name": seat.name, "bot": seat.bot} for seat in replay.seats]
        record, progress = replace(replay.record, seats=seats), self._queue[replay.id]
        make = partial(coach.ReviewPlan, record, effort=self._effort, seconds=self._job_seconds)
        plan = await in_thread(make, replay.size)
        progress.total = len(plan.jobs)
        await self._take_turn(replay.id, plan)
        if len(progress.results) < progress.total:
            return None
        results = progress.results.values()
        return await asyncio.to_thread(lambda: compact(plan.assemble(results).to_json()))

    async def _take_turn(self, replay_id: str, plan: coach.ReviewPlan) -> None:
        """Run jobs on all the processes, until they are done or it is another review's turn."""
        progress = self._queue[replay_id]
        jobs = iter([job for job in plan.jobs if job.ply not in progress.results])
        seconds, giving_way = _TURN_SECONDS * 2**progress.turns_overrun, False

        async def take_jobs() -> None:
            while not giving_way and (job := next(jobs, None)):
                progress.results[job.ply] = await self.jobs.run(job, 2 * self._job_seconds)

        takers = {asyncio.create_task(take_jobs()) for _ in range(self.jobs.workers)}
        try:
            while takers:
                if self._store.shared:  # for pages that ask another server
                    done_so_far = len(progress.results)
                    await self._update(replay_id, jobs_done=done_so_far, jobs=progress.total)
                done, takers = await asyncio.wait(
                    takers, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION
                )
                await asyncio.gather(*done)
                if giving_way and takers:  # these jobs are stopped, and get longer next time
                    progress.turns_overrun += 1
                    return
                giving_way = len(self._queue) > 1
        finally:
            for taker in takers:
                taker.cancel()


def _usable(stored: reviews.StoredReview | None) -> coach.Review | None:
    """A review that is damaged, or from another version of the coach, counts as none."""
    if stored is None or stored.review is None:
        return None
    try:
        return coach.Review.from_json(json.loads(stored.review))
    except (ConjuryError, ValueError):
        return None
