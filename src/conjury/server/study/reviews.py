"""Reviews, worked out in the background and kept. Those that wait together take turns."""

import asyncio
import json
import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from conjury import coach
from conjury.coach.review_job import JobResult
from conjury.engine import ConjuryError, Json
from conjury.server.jobs import JobFailure, JobQueue
from conjury.server.model import compact
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.store import Store, reviews
from conjury.server.study.library import ReplayLibrary
from conjury.server.study.replay import ReplayedGame
from conjury.server.threads import in_thread

log = logging.getLogger("conjury")

_FAILURES_KEPT = 100
_TURN_SECONDS = 2.0
_JOB_SECONDS = 60.0  # cuts a job short, at the usual effort; at twice this its process is stopped


@dataclass
class _Progress:
    results: dict[int, JobResult] = field(default_factory=dict)  # by ply
    total: int = 0
    turns_overrun: int = 0


class ReviewQueue:
    def __init__(self, store: Store, library: ReplayLibrary, limits: Limits) -> None:
        self._store = store
        self._library = library
        self.jobs = JobQueue("reviews", limits.coach_workers)
        self._most_waiting = limits.review_queue
        self._effort = limits.coach_effort / 100
        self._job_seconds = _JOB_SECONDS * max(1.0, self._effort)
        self._queue: dict[str, _Progress] = {}  # the first is under way
        self._failures: dict[str, str] = {}
        self._asking = asyncio.Lock()
        self._asked = asyncio.Event()

    async def kept(self, replay: ReplayedGame) -> coach.Review | None:
        """A review that is damaged, or from another version of the coach, counts as none."""
        stored = await self._store.ask(partial(reviews.read, replay_id=replay.id))
        try:
            return None if stored is None else coach.Review.from_json(json.loads(stored))
        except (ConjuryError, ValueError):
            return None

    async def status(self, replay: ReplayedGame) -> Json:
        if (progress := self._queue.get(replay.id)) is not None:
            ahead = list(self._queue).index(replay.id)
            counts = {"ahead": ahead, "done": len(progress.results), "total": progress.total}
            return {"status": "waiting" if ahead else "running", **counts}
        if review := await self.kept(replay):
            return {"status": "done", "review": review.to_json()}
        if replay.id in self._failures:
            return {"status": "failed", "detail": self._failures[replay.id]}
        return {"status": "none"}

    async def ask(self, replay: ReplayedGame) -> None:
        """Have a game reviewed, unless that is done or under way."""
        if replay.problem:
            raise Refusal(409, f"This game cannot be reviewed. {replay.problem}")
        async with self._asking:
            if replay.id in self._queue or await self.kept(replay):
                return
            if len(self._queue) >= self._most_waiting:
                raise Refusal(
                    429,
                    f"This server is at its limit of {self._most_waiting} reviews waiting. "
                    "Try again in a few minutes.",
                )
            await self._store.run(partial(reviews.ask_for, replay_id=replay.id))
            self._failures.pop(replay.id, None)
            self._queue[replay.id] = _Progress()
            self._asked.set()

    async def work_forever(self) -> None:
        """It begins with the reviews that the last server left unfinished."""
        async with self._asking:
            for replay_id in await self._store.ask(reviews.unfinished):
                self._queue.setdefault(replay_id, _Progress())
        while True:
            while self._queue:
                replay_id = next(iter(self._queue))
                is_over = await self._attempt(replay_id)
                progress = self._queue.pop(replay_id)
                if not is_over:
                    self._queue[replay_id] = progress
            self._asked.clear()
            await self._asked.wait()

    async def _attempt(self, replay_id: str) -> bool:
        """Give a review a turn, and return whether it is over: kept, or failed."""
        try:
            review = await self._work_on(await self._library.find(replay_id))
            if review is not None:
                await self._store.run(partial(reviews.keep, replay_id=replay_id, review=review))
            return review is not None
        except ConjuryError as error:
            cause = str(error)
        except JobFailure as failure:
            cause = f"The coach could not finish: {failure}."
        except Exception:
            log.exception("Could not review %s", replay_id)
            cause = "The server met an error in making the review."
        self._failures[replay_id] = cause
        if len(self._failures) > _FAILURES_KEPT:
            del self._failures[next(iter(self._failures))]
        with suppress(Refusal):  # else every start would try it again
            await self._store.run(partial(reviews.drop, replay_id=replay_id))
        return True

    async def _work_on(self, replay: ReplayedGame) -> str | None:
        """The review as JSON, if this turn finishes it.

        The plan is made anew for each turn, since it holds every position of the game.
        """
        seats = [{"name": seat.name, "bot": seat.bot} for seat in replay.seats]
        record, progress = replace(replay.record, seats=seats), self._queue[replay.id]
        make = partial(coach.ReviewPlan, record, effort=self._effort, seconds=self._job_seconds)
        plan = await in_thread(make, replay.size)
        progress.total = len(plan.jobs)
        await self._take_turn(plan, progress)
        if len(progress.results) < progress.total:
            return None
        results = progress.results.values()
        return await asyncio.to_thread(lambda: compact(plan.assemble(results).to_json()))

    async def _take_turn(self, plan: coach.ReviewPlan, progress: _Progress) -> None:
        """Run jobs on all the processes, until they are done or it is another review's turn."""
        jobs = iter([job for job in plan.jobs if job.ply not in progress.results])
        seconds, giving_way = _TURN_SECONDS * 2**progress.turns_overrun, False

        async def take_jobs() -> None:
            while not giving_way and (job := next(jobs, None)):
                progress.results[job.ply] = await self.jobs.run(job, 2 * self._job_seconds)

        takers = {asyncio.create_task(take_jobs()) for _ in range(self.jobs.workers)}
        try:
            while takers:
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
