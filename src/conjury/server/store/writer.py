"""The one thread that writes. Each commit takes everything waiting, so a slow disk costs a move
one commit's wait, however many tables are playing."""

import asyncio
import logging
from queue import Empty, SimpleQueue
from threading import Thread

from sqlalchemy import Engine

from conjury.server.refusal import Refusal
from conjury.server.store.changes import Change, write_changes

log = logging.getLogger("conjury")

_Job = tuple[Change, "asyncio.Future[None]"]


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = Thread(target=self._run, name="conjury-writer", daemon=True)
        self._thread.start()

    async def write(self, change: Change) -> None:
        """Return once the change is on disk, or raise `Refusal` with none of it written."""
        done = asyncio.get_running_loop().create_future()
        self._jobs.put((change, done))
        await done

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            try:
                while True:
                    waiting.append(self._jobs.get_nowait())
            except Empty:
                pass
            if batch := [job for job in waiting if job is not None]:
                self._commit(batch)
            if len(batch) < len(waiting):
                return

    def _commit(self, batch: list[_Job]) -> None:
        failure = None
        try:
            with self._engine.begin() as connection:
                write_changes(connection, [change for change, _ in batch])
        except Exception as error:
            if len(batch) > 1:  # one table's fault must not fail the others
                for job in batch:
                    self._commit([job])
                return
            cause = getattr(error, "orig", None) or error
            log.error("Could not save table %s: %s", batch[0][0].table_id, cause)
            failure = Refusal(
                507, f"The server could not save this ({cause}). Nothing was changed."
            )
        loop = batch[0][1].get_loop()
        if not loop.is_closed():
            loop.call_soon_threadsafe(_settle, batch, failure)


def _settle(batch: list[_Job], failure: Refusal | None) -> None:
    for _, done in batch:
        if done.cancelled():
            continue
        if failure is None:
            done.set_result(None)
        else:
            done.set_exception(failure)
