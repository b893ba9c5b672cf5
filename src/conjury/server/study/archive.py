"""The games that may be looked into: tables that are over, and uploaded records."""

import asyncio
import logging
from collections import OrderedDict
from functools import partial

from conjury.engine import ConjuryError
from conjury.engine.match import check_record
from conjury.server.model import Standing, new_id
from conjury.server.rates import Bucket
from conjury.server.refusal import Refusal
from conjury.server.store import study
from conjury.server.study.reel import Reel, seats_in
from conjury.server.tables.hall import Hall
from conjury.server.tables.kits import kit_of

log = logging.getLogger("conjury")

_UPLOAD_ID_LENGTH = 14  # unlike a table's
_KEPT = 64
_MOVES_KEPT = 100_000  # each has its events in memory


def is_upload(reel_id: str) -> bool:
    return len(reel_id) == _UPLOAD_ID_LENGTH


class Archive:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._store = hall.store
        self._limits = hall.settings.limits
        rate = self._limits.uploads_per_minute
        self._uploads = Bucket(rate / 60, rate)
        self._recent: OrderedDict[str, Reel] = OrderedDict()
        self._turn = asyncio.Lock()  # loading holds the interpreter, so one at a time

    async def find(self, reel_id: str) -> Reel:
        """The one way to a reel, and so the one guard of a game in progress."""
        if reel_id not in self._recent:
            async with self._turn:
                if reel_id not in self._recent:
                    load = self._load_upload if is_upload(reel_id) else self._load_table
                    self._keep(await load(reel_id))
        self._recent.move_to_end(reel_id)
        return self._recent[reel_id]

    async def upload(self, content: bytes, device: str) -> str:
        """Check a record and keep it. Returns its id."""
        if not self._uploads.take():
            rate = self._limits.uploads_per_minute
            raise Refusal(429, f"Too many uploads: this server takes {rate} a minute.")
        async with self._turn:
            reel = await asyncio.to_thread(self._read, new_id(_UPLOAD_ID_LENGTH), content)
            standing = Standing(reel.seats, reel.record.result)
            row = await asyncio.to_thread(study.upload_row, reel.record, standing)
        limit = self._limits.uploads
        return await self._store.run(lambda c: study.add_upload(c, reel.id, device, row, limit))

    async def remove(self, upload_id: str, device: str) -> None:
        async with self._turn:
            await self._store.run(partial(study.remove_upload, upload_id=upload_id, device=device))
            self._recent.pop(upload_id, None)

    async def _load_table(self, table_id: str) -> Reel:
        table = await self._hall.find(table_id)
        position = table.position
        if not position.over:
            raise Refusal(
                409, "A replay shows every hand, so it is kept back until the game is over."
            )
        return await asyncio.to_thread(
            lambda: Reel(table.id, table.kit, table.record(), position.seats, position.problem)
        )

    async def _load_upload(self, upload_id: str) -> Reel:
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

    def _read(self, upload_id: str, content: bytes) -> Reel:
        replay = check_record(content)
        seats = seats_in(replay.record, self._limits.name_length)
        return Reel(upload_id, kit_of(replay.game), replay.record, seats, replay.problem)

    def _keep(self, reel: Reel) -> None:
        recent = self._recent
        recent[reel.id] = reel
        while len(recent) > 1 and (
            len(recent) > _KEPT or sum(kept.length for kept in recent.values()) > _MOVES_KEPT
        ):
            recent.popitem(last=False)
