"""The one thread that writes. Each commit takes everything waiting, so a slow disk costs a move
one commit's wait, however many tables are playing.

A commit costs about as much processor time as the rest of a move. So while many tables are busy,
commits are spaced out, and each takes several moves.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic, sleep
from typing import Any, TypeVar

from sqlalchemy import Connection

from conjury.engine import ConjuryError
from conjury.server.refusal import Refusal
from conjury.server.store.changes import Outdated, TableChange
from conjury.server.store.database import Database, Unreachable

log = logging.getLogger("conjury")

T = TypeVar("T")
_TRIES = 3
_Future = asyncio.Future[Any]
_Job = tuple[TableChange | Callable[[Connection], object], _Future]


class CommitSpacing:
    """A few tables never wait, however quickly they play: few others would join their commits."""

    SECONDS = 0.03  # from the start of one commit to the next, while the server is busy

    def __init__(self) -> None:
        self._recent: deque[tuple[float, str]] = deque(maxlen=8)

    def note(self, table_id: str, now: float) -> None:
        self._recent.append((now, table_id))

    def wait(self, now: float) -> float:
        """The server is busy if the last 8 changes came from 5 tables within 8 spacings."""
        tables = {table_id for when, table_id in self._recent if now - when < 8 * self.SECONDS}
        return max(0.0, self._recent[-1][0] + self.SECONDS - now) if len(tables) >= 5 else 0.0


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._spacing = CommitSpacing()
        self._thread = Thread(target=self._run, name="conjury-writer", daemon=True)
        self._thread.start()

    async def write(self, change: TableChange) -> None:
        """Return once the change is on disk, or raise `Refusal` with none of it written.

        Only after `Unreachable` is it unknown which.
        """
        done = asyncio.get_running_loop().create_future()
        self._jobs.put((change, done))
        await done

    async def run(self, work: Callable[[Connection], T]) -> T:
        """The same for any other writing, in a transaction of its own. `work` may refuse."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put((work, done))
        return await done

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            if wait := self._spacing.wait(monotonic()):
                sleep(wait)
            try:
                while True:
                    waiting.append(self._jobs.get_nowait())
            except Empty:
                pass
            jobs = [job for job in waiting if job is not None]
            if batch := [(work, done) for work, done in jobs if isinstance(work, TableChange)]:
                self._commit(batch)
            for work, done in jobs:
                if not isinstance(work, TableChange):
                    _answer([done], self._attempt(partial(self._transact, work)))
            if len(jobs) < len(waiting):
                return

    def _commit(self, batch: list[tuple[TableChange, _Future]]) -> None:
        changes = [change for change, _ in batch]
        for change in changes:
            self._spacing.note(change.table_id, monotonic())
        outcome = self._attempt(partial(self._database.write_changes, changes))
        if isinstance(outcome, set):
            _answer([done for change, done in batch if change.table_id not in outcome], None)
            _answer([done for change, done in batch if change.table_id in outcome], Outdated())
        elif len(batch) == 1 or isinstance(outcome, Unreachable):
            _answer([done for _, done in batch], outcome)
        else:  # one table's fault must not fail the others
            for job in batch:
                self._commit([job])

    def _transact(self, work: Callable[[Connection], object]) -> object:
        with self._database.writing() as connection:
            return work(connection)

    def _attempt(self, write: Callable[[], object], tries: int = _TRIES) -> object:
        """What the write returns, or the error that undid it."""
        try:
            return write()
        except ConjuryError as error:
            return error
        except Exception as error:
            if tries > 1 and self._database.may_retry(error):
                return self._attempt(write, tries - 1)
            cause = self._database.cause_of(error)
            log.error("Could not save a change: %s", cause)
            return Refusal(507, f"The server could not save this ({cause}). Nothing was changed.")


def _answer(waiting: list[_Future], outcome: object) -> None:
    if waiting and not (loop := waiting[0].get_loop()).is_closed():
        loop.call_soon_threadsafe(_settle, waiting, outcome)


def _settle(waiting: list[_Future], outcome: object) -> None:
    for done in waiting:
        if done.cancelled():
            continue
        if isinstance(outcome, ConjuryError):
            done.set_exception(outcome)
        else:
            done.set_result(outcome)
