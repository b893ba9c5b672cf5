"""The games that may be looked into: tables that are over, and uploaded records."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from conjury.engine import ConjuryError, Json
from conjury.engine.match import check_record
from conjury.server.model import new_id
from conjury.server.refusal import Refusal
from conjury.server.store import uploads
from conjury.server.store.changes import TABLES
from conjury.server.study.replay import ReplayedGame, standing_in
from conjury.server.tables.loaded_games import loaded_game_of
from conjury.server.tables.registry import TableRegistry
from conjury.server.tables.table import Table
from conjury.server.threads import LONG_GAME_BYTES, in_thread

log = logging.getLogger("conjury")

_UPLOAD_ID_LENGTH = 14  # unlike a table's
_KEPT = 64
_BYTES_KEPT = 16 * 1024 * 1024  # as JSON; in memory they take several times that
_PACKED_SHARE = 8  # of `record_bytes`: a true record packs to far less, and the disk is finite
_SMALL_UPLOAD = 4 * 1024 * 1024
_LARGE_UPLOADS_AT_ONCE = 2


def is_upload(replay_id: str) -> bool:
    return len(replay_id) == _UPLOAD_ID_LENGTH


def stored_size(table: Table) -> int:
    return sum(len(move.told) for move in table.position.entries)


class ReplayLibrary:
    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry
        self._store = registry.store
        self._limits = registry.settings.limits
        self._large_uploads = 0
        self._recent: OrderedDict[str, ReplayedGame] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._loading: set[str] = set()  # those that have not changed since their loading began
        self._store.listen(uploads.UPLOADS, self._forget)
        self._store.listen(TABLES, self._hear_of_table)

    async def find(self, replay_id: str) -> ReplayedGame:
        """The one way to a replay, and so the one guard of a game in progress."""
        async with self._locks.setdefault(replay_id, asyncio.Lock()):
            load = self._load_upload if is_upload(replay_id) else self._load_table
            self._loading.add(replay_id)
            try:
                replay = self._recent.get(replay_id) or await load(replay_id)
                if replay_id in self._loading:
                    self._keep(replay)
            finally:
                self._loading.discard(replay_id)
            return replay

    @asynccontextmanager
    async def room_for_upload(self, size: int | None) -> AsyncIterator[None]:
        """Refuse before the body is read, so that waiting uploads cannot fill the memory."""
        is_large, rate = size is None or size > _SMALL_UPLOAD, self._limits.uploads_per_minute
        if is_large and self._large_uploads >= _LARGE_UPLOADS_AT_ONCE:
            raise Refusal(429, "The server is reading other large records. Try again in a minute.")
        self._large_uploads += is_large
        try:
            if not await self._store.allows("uploads", rate):
                raise Refusal(429, f"Too many uploads: this server takes {rate} a minute.")
            yield
        finally:
            self._large_uploads -= is_large

    async def upload(self, content: bytes, person: str) -> str:
        """Check a record and keep it. Returns its id."""
        new, limits = new_id(_UPLOAD_ID_LENGTH), self._limits

        def checked_row() -> Json:
            replay = self._read(new, content)
            return uploads.row_of(replay.record, content, replay.standing)

        row = await in_thread(checked_row, len(content))
        if len(row["record"]) > max(_SMALL_UPLOAD, limits.record_bytes // _PACKED_SHARE):
            raise Refusal(413, "The record is too large: it holds much that is no part of a game.")
        return await self._store.run(lambda c: uploads.add(c, new, person, row, limits.uploads))

    async def remove(self, upload_id: str, person: str) -> None:
        await self._store.run(lambda connection: uploads.remove(connection, upload_id, person))

    def _forget(self, replay_id: str | None) -> None:
        for outdated in [*self._recent, *self._loading] if replay_id is None else [replay_id]:
            self._recent.pop(outdated, None)
            self._loading.discard(outdated)

    def _hear_of_table(self, notice: Any) -> None:
        """A table that is over can still be removed, or have its players renamed."""
        self._forget(None if notice is None else notice[0])

    async def _load_table(self, table_id: str) -> ReplayedGame:
        table = await self._registry.find(table_id)
        position = table.position
        if not position.over:
            raise Refusal(
                409, "A replay shows every hand, so it is kept back until the game is over."
            )
        size, problem = stored_size(table), position.problem
        return await in_thread(
            lambda: ReplayedGame(
                table.id, table.loaded, table.record(), position.standing, size, problem
            ),
            size,
        )

    async def _load_upload(self, upload_id: str) -> ReplayedGame:
        try:
            content = await self._store.ask(partial(uploads.read, upload_id=upload_id))
            if content is not None:
                return await in_thread(partial(self._read, upload_id, content), len(content))
        except ConjuryError:
            raise
        except Exception as error:
            log.error("Upload %s cannot be opened (%s)", upload_id, type(error).__name__)
            raise Refusal(500, "This record's stored data is damaged.") from None
        raise Refusal(404, "There is no such record on this server. It may have been removed.")

    def _read(self, upload_id: str, content: bytes) -> ReplayedGame:
        checked = check_record(content)
        loaded, record = loaded_game_of(checked.game), checked.record
        standing = standing_in(record, self._limits.name_length)
        return ReplayedGame(upload_id, loaded, record, standing, len(content), checked.problem)

    def _keep(self, replay: ReplayedGame) -> None:
        """Long games give way first, or one of them would push out all the rest."""
        recent = self._recent
        recent[replay.id] = replay
        recent.move_to_end(replay.id)
        if len(recent) > _KEPT:
            recent.popitem(last=False)
        long = [kept for kept in recent.values() if kept.size > LONG_GAME_BYTES]
        while len(long) > 1 and sum(kept.size for kept in long) > _BYTES_KEPT:
            del recent[long.pop(0).id]
