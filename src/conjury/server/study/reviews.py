"""Reviews, worked out one after another in the background, and kept."""

import asyncio
import json
import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from conjury import coach
from conjury.engine import ConjuryError, Json
from conjury.server.jobs import JobFailure, JobQueue
from conjury.server.model import compact
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.store import Store, study
from conjury.server.study.library import ReplayLibrary
from conjury.server.study.replay import ReplayedGame

log = logging.getLogger("conjury")

_FAILURES_KEPT = 100


@dataclass
class _Work:
    done: int = 0
    total: int = 0


class ReviewQueue:
    def __init__(self, store: Store, library: ReplayLibrary, limits: Limits) -> None:
        self._store = store
        self._library = library
        self.jobs = JobQueue("reviews", limits.coach_workers)
        self._most_waiting = limits.review_queue
        self._effort = limits.coach_effort / 100
        self._queue: dict[str, _Work] = {}  # the first is under way
        self._failures: dict[str, str] = {}
        self._asking = asyncio.Lock()
        self._asked = asyncio.Event()

    async def kept(self, replay: ReplayedGame) -> coach.Review | None:
        """A review that is damaged, or from another version of the coach, counts as none."""
        stored = await self._store.ask(partial(study.read_review, replay_id=replay.id))
        try:
            return None if stored is None else coach.Review.from_json(json.loads(stored))
        except (ConjuryError, ValueError):
            return None

    async def status(self, replay: ReplayedGame) -> Json:
        if (work := self._queue.get(replay.id)) is not None:
            ahead = list(self._queue).index(replay.id)
            return {"status": "waiting" if ahead else "running", "ahead": ahead, **vars(work)}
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
            await self._store.run(partial(study.ask_for_review, replay_id=replay.id))
            self._failures.pop(replay.id, None)
            self._queue[replay.id] = _Work()
            self._asked.set()

    async def work_forever(self) -> None:
        """It begins with the reviews that the last server left unfinished."""
        async with self._asking:
            for replay_id in await self._store.ask(study.unfinished_reviews):
                self._queue.setdefault(replay_id, _Work())
        while True:
            while self._queue:
                replay_id = next(iter(self._queue))
                await self._attempt(replay_id)
                del self._queue[replay_id]
            self._asked.clear()
            await self._asked.wait()

    async def _attempt(self, replay_id: str) -> None:
        try:
            review = await self._review(await self._library.find(replay_id))
            await self._store.run(partial(study.keep_review, replay_id=replay_id, review=review))
            return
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
            await self._store.run(partial(study.drop_review, replay_id=replay_id))

    async def _review(self, replay: ReplayedGame) -> str:
        seats = [{"name": seat.name, "bot": seat.bot} for seat in replay.seats]
        record = replace(replay.record, seats=seats)
        plan = await asyncio.to_thread(coach.ReviewPlan, record, effort=self._effort)
        work, jobs, findings = self._queue[replay.id], iter(plan.jobs), []
        work.total = len(plan.jobs)

        async def take_jobs() -> None:
            for job in jobs:
                findings.append(await self.jobs.run(job, 300))
                work.done += 1

        takers = [asyncio.create_task(take_jobs()) for _ in range(self.jobs.workers)]
        try:
            await asyncio.gather(*takers)
        finally:
            for taker in takers:
                taker.cancel()
        return await asyncio.to_thread(lambda: compact(plan.assemble(findings).to_json()))
