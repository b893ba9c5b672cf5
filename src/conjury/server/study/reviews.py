"""Reviews, worked out one after another in the background, and kept."""

import asyncio
import json
import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from conjury import coach
from conjury.engine import ConjuryError, Json
from conjury.server.model import compact
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.store import Store, study
from conjury.server.study.archive import Archive
from conjury.server.study.reel import Reel
from conjury.server.tables.thinking import BotFailure, Pool

log = logging.getLogger("conjury")

_FAILURES_KEPT = 100


@dataclass
class _Work:
    done: int = 0
    total: int = 0


class Reviews:
    def __init__(self, store: Store, archive: Archive, pool: Pool, limits: Limits) -> None:
        self._store = store
        self._archive = archive
        self._pool = pool
        self._most_waiting = limits.review_queue
        self._effort = limits.coach_effort / 100
        self._queue: dict[str, _Work] = {}  # the first is under way
        self._failures: dict[str, str] = {}
        self._asking = asyncio.Lock()
        self._asked = asyncio.Event()

    async def kept(self, reel: Reel) -> coach.Review | None:
        """A review that is damaged, or from another version of the coach, counts as none."""
        stored = await self._store.ask(partial(study.read_review, reel_id=reel.id))
        try:
            return None if stored is None else coach.Review.from_json(json.loads(stored))
        except (ConjuryError, ValueError):
            return None

    async def status(self, reel: Reel) -> Json:
        if (work := self._queue.get(reel.id)) is not None:
            ahead = list(self._queue).index(reel.id)
            return {"status": "waiting" if ahead else "running", "ahead": ahead, **vars(work)}
        if review := await self.kept(reel):
            return {"status": "done", "review": review.to_json()}
        if reel.id in self._failures:
            return {"status": "failed", "detail": self._failures[reel.id]}
        return {"status": "none"}

    async def ask(self, reel: Reel) -> None:
        """Have a game reviewed, unless that is done or under way."""
        if reel.problem:
            raise Refusal(409, f"This game cannot be reviewed. {reel.problem}")
        async with self._asking:
            if reel.id in self._queue or await self.kept(reel):
                return
            if len(self._queue) >= self._most_waiting:
                raise Refusal(
                    429,
                    f"This server is at its limit of {self._most_waiting} reviews waiting. "
                    "Try again in a few minutes.",
                )
            await self._store.run(partial(study.ask_for_review, reel_id=reel.id))
            self._failures.pop(reel.id, None)
            self._queue[reel.id] = _Work()
            self._asked.set()

    async def work_forever(self) -> None:
        """It begins with the reviews that the last server left unfinished."""
        async with self._asking:
            for reel_id in await self._store.ask(study.unfinished_reviews):
                self._queue.setdefault(reel_id, _Work())
        while True:
            while self._queue:
                reel_id = next(iter(self._queue))
                await self._attempt(reel_id)
                del self._queue[reel_id]
            self._asked.clear()
            await self._asked.wait()

    async def _attempt(self, reel_id: str) -> None:
        try:
            review = await self._review(await self._archive.find(reel_id))
            await self._store.run(partial(study.keep_review, reel_id=reel_id, review=review))
            return
        except ConjuryError as error:
            cause = str(error)
        except BotFailure as failure:
            cause = f"The coach could not finish: {failure}."
        except Exception:
            log.exception("Could not review %s", reel_id)
            cause = "The server met an error in making the review."
        self._failures[reel_id] = cause
        if len(self._failures) > _FAILURES_KEPT:
            del self._failures[next(iter(self._failures))]
        with suppress(Refusal):  # else every start would try it again
            await self._store.run(partial(study.drop_review, reel_id=reel_id))

    async def _review(self, reel: Reel) -> str:
        seats = [{"name": seat.name, "bot": seat.bot} for seat in reel.seats]
        record = replace(reel.record, seats=seats)
        plan = await asyncio.to_thread(coach.ReviewPlan, record, effort=self._effort)
        work, jobs, findings = self._queue[reel.id], iter(plan.jobs), []
        work.total = len(plan.jobs)

        async def take_jobs() -> None:
            for job in jobs:
                findings.append(await self._pool.run(job))
                work.done += 1

        takers = [asyncio.create_task(take_jobs()) for _ in range(self._pool.workers)]
        try:
            await asyncio.gather(*takers)
        finally:
            for taker in takers:
                taker.cancel()
        return await asyncio.to_thread(lambda: compact(plan.assemble(findings).to_json()))
