"""The games that may be looked into: tables that are over, and uploaded records."""

import asyncio
import logging
from collections import OrderedDict
from functools import partial

from conjury.engine import ConjuryError
from conjury.engine.match import check_record
from conjury.server.model import TableStanding, new_id
from conjury.server.rates import Bucket
from conjury.server.refusal import Refusal
from conjury.server.store import study
from conjury.server.study.replay import ReplayedGame, seats_in
from conjury.server.tables.loaded_games import loaded_game_of
from conjury.server.tables.registry import TableRegistry

log = logging.getLogger("conjury")

_UPLOAD_ID_LENGTH = 14  # unlike a table's
_KEPT = 64
_MOVES_KEPT = 100_000  # each has its events in memory


def is_upload(replay_id: str) -> bool:
    return len(replay_id) == _UPLOAD_ID_LENGTH


class ReplayLibrary:
    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry
        self._store = registry.store
        self._limits = registry.settings.limits
        rate = self._limits.uploads_per_minute
        self._uploads = Bucket(rate / 60, rate)
        self._recent: OrderedDict[str, ReplayedGame] = OrderedDict()
        self._turn = asyncio.Lock()  # loading holds the interpreter, so one at a time

    async def find(self, replay_id: str) -> ReplayedGame:
        """The one way to a replay, and so the one guard of a game in progress."""
        if replay_id not in self._recent:
            async with self._turn:
                if replay_id not in self._recent:
                    load = self._load_upload if is_upload(replay_id) else self._load_table
                    self._keep(await load(replay_id))
        self._recent.move_to_end(replay_id)
        return self._recent[replay_id]

    async def upload(self, content: bytes, device: str) -> str:
        """Check a record and keep it. Returns its id."""
        if not self._uploads.take():
            rate = self._limits.uploads_per_minute
            raise Refusal(429, f"Too many uploads: this server takes {rate} a minute.")
        async with self._turn:
            replay = await asyncio.to_thread(self._read, new_id(_UPLOAD_ID_LENGTH), content)
            standing = TableStanding(replay.seats, replay.record.result)
            row = await asyncio.to_thread(study.upload_row, replay.record, standing)
        limit = self._limits.uploads
        return await self._store.run(lambda c: study.add_upload(c, replay.id, device, row, limit))

    async def remove(self, upload_id: str, device: str) -> None:
        async with self._turn:
            await self._store.run(partial(study.remove_upload, upload_id=upload_id, device=device))
            self._recent.pop(upload_id, None)

    async def _load_table(self, table_id: str) -> ReplayedGame:
        table = await self._registry.find(table_id)
        position = table.position
        if not position.over:
            raise Refusal(
                409, "A replay shows every hand, so it is kept back until the game is over."
            )
        return await asyncio.to_thread(
            lambda: ReplayedGame(
                table.id, table.loaded, table.record(), position.seats, position.problem
            )
        )

    async def _load_upload(self, upload_id: str) -> ReplayedGame:
        try:
            content = await self._store.ask(partial(study.read_upload, upload_id=upload_id))
            if content is not None:
                return await asyncio.to_thread(self._read, upload_id, content)
        except ConjuryError:
            raise
        except Exception as error:
            log.error("Upload %s cannot be opened (%s)", upload_id, type(error).__name__)
            raise Refusal(500, "This record's stored data is damaged.") from None
        raise Refusal(404, "There is no such record on this server. It may have been removed.")

    def _read(self, upload_id: str, content: bytes) -> ReplayedGame:
        checked = check_record(content)
        seats = seats_in(checked.record, self._limits.name_length)
        return ReplayedGame(
            upload_id, loaded_game_of(checked.game), checked.record, seats, checked.problem
        )

    def _keep(self, replay: ReplayedGame) -> None:
        recent = self._recent
        recent[replay.id] = replay
        while len(recent) > 1 and (
            len(recent) > _KEPT or sum(kept.length for kept in recent.values()) > _MOVES_KEPT
        ):
            recent.popitem(last=False)
