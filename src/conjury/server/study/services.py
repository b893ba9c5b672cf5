"""Replays, hints and reviews, put together for one server."""

import asyncio

from conjury.server.study.hints import HintService
from conjury.server.study.library import ReplayLibrary
from conjury.server.study.reviews import ReviewQueue
from conjury.server.tables.registry import TableRegistry


class StudyServices:
    def __init__(self, registry: TableRegistry) -> None:
        limits = registry.settings.limits
        self.library = ReplayLibrary(registry)
        self.hints = HintService(limits)
        self.reviews = ReviewQueue(registry.store, self.library, limits)
        self._reviewer = asyncio.create_task(self.reviews.work_forever())

    async def close(self) -> None:
        self._reviewer.cancel()
        await asyncio.gather(self._reviewer, return_exceptions=True)
        self.hints.jobs.close()
        self.reviews.jobs.close()
