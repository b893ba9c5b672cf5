"""Threads for work on long games, which must not hold the event loop or fill its threads."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# A game is long if its events take more than this as JSON. An ordinary game's take far less.
LONG_GAME_BYTES = 256 * 1024

# One thread each, so a long game waits only for other long games, and few are in memory at once.
LONG_RECORDS = ThreadPoolExecutor(1, "conjury-records")
LONG_DOCUMENTS = ThreadPoolExecutor(1, "conjury-documents")


async def in_thread(work: Callable[[], T], size: int, long: ThreadPoolExecutor = LONG_RECORDS) -> T:
    """Do work on a game of `size` bytes off the event loop."""
    threads = long if size > LONG_GAME_BYTES else None
    return await asyncio.get_running_loop().run_in_executor(threads, work)
