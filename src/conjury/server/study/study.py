"""The coach's parts, put together for one server."""

import asyncio

from conjury.server.study.adviser import Adviser
from conjury.server.study.archive import Archive
from conjury.server.study.reviews import Reviews
from conjury.server.tables.registry import TableRegistry
from conjury.server.tables.thinking import CoachPool, HintPool


class Study:
    def __init__(self, registry: TableRegistry) -> None:
        limits = registry.settings.limits
        self._hint_pool = HintPool(limits.coach_workers)
        self._review_pool = CoachPool(limits.coach_workers)
        self.archive = Archive(registry)
        self.adviser = Adviser(self._hint_pool, limits)
        self.reviews = Reviews(registry.store, self.archive, self._review_pool, limits)
        self._reviewer = asyncio.create_task(self.reviews.work_forever())

    async def close(self) -> None:
        self._reviewer.cancel()
        await asyncio.gather(self._reviewer, return_exceptions=True)
        self._hint_pool.close()
        self._review_pool.close()
