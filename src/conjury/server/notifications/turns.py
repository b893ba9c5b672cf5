"""Tells people that it is their turn. It only looks at what is stored, so no move waits for it."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from time import time

from conjury.engine.catalog import find_box
from conjury.engine.wording import listed
from conjury.server.notifications.message import Notification
from conjury.server.notifications.notifier import Notifier
from conjury.server.refusal import Refusal
from conjury.server.store.notifications import turns
from conjury.server.store.notifications.turns import WaitingSeat
from conjury.server.tables.registry import TableRegistry
from conjury.server.tables.table import Table

log = logging.getLogger("conjury")


class TurnNotifier:
    def __init__(self, registry: TableRegistry, notifier: Notifier) -> None:
        self._registry = registry
        self._notifier = notifier
        self._store = registry.store
        self._limits = registry.settings.limits

    async def run_forever(self) -> None:
        await self._store.run_alone("turn notifications", self._look_forever)

    async def _look_forever(self) -> None:
        while True:
            await asyncio.sleep(self._limits.notify_milliseconds / 1000)
            try:
                with suppress(Refusal):  # the database is away
                    for seat in await self._store.ask(turns.waiting):
                        await self._consider(seat)
            except Exception:
                log.exception("Could not look for turns to tell of")

    async def _consider(self, seat: WaitingSeat) -> None:
        try:
            table = await self._registry.find(seat.table_id)
        except Refusal as refusal:
            if refusal.status == 500:  # it is damaged
                await self._store.run(partial(turns.settle, seat=seat, turn=None))
            return
        if table.version != seat.version:
            return
        turn = _turn_of(table, seat)
        is_recent = time() < table.position.moved_at + self._limits.notify_open_page_seconds
        if turn is not None and is_recent and table.is_present(seat.seat):
            return  # the page tells them, unless they have left it open and gone
        if await self._store.run(partial(turns.settle, seat=seat, turn=turn)):

            async def still_holds() -> bool:
                return _turn_of(await self._registry.find(seat.table_id), seat) == turn

            self._notifier.tell(seat.person, _notification(table, seat), still_holds)


def _turn_of(table: Table, seat: WaitingSeat) -> int | None:
    """The number of the last move by someone else, if other people now wait for this person."""
    own, position = table.seats_held_by(seat.person), table.position
    if table.awaited not in own or set(position.people) <= set(own):
        return None
    numbers = reversed(range(len(position.entries)))
    return next(number for number in numbers if position.entries[number].seat not in own)


def _notification(table: Table, seat: WaitingSeat) -> Notification:
    """It has only what a spectator sees."""
    own = table.seats_held_by(seat.person)
    others = [name for number, name in enumerate(table.position.names) if number not in own]
    title = find_box(table.setup.game).title
    text = f"Your game with {listed(others)} is waiting for your move."
    return Notification(f"Your turn in {title}", text, f"/t/{table.id}")
