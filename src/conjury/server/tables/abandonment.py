"""Resigning for whoever has walked away from a rated game, so that their loss counts."""

import asyncio
import logging
from contextlib import suppress
from time import time

from conjury.server.refusal import Refusal
from conjury.server.store.league.abandoned import abandoned_seats
from conjury.server.tables import play
from conjury.server.tables.registry import TableRegistry

log = logging.getLogger("conjury")

_DAY = 86400
_DAYS_ALLOWED = 30


async def resign_abandoned_daily(registry: TableRegistry) -> None:
    """It waits first, so that nobody loses a game because the server was switched off."""
    while True:
        await asyncio.sleep(_DAY)
        try:
            await resign_abandoned(registry, time())
        except Exception:
            log.exception("Could not look for abandoned games")


async def resign_abandoned(registry: TableRegistry, now: float) -> None:
    since, why = now - _DAYS_ALLOWED * _DAY, f" by making no move for {_DAYS_ALLOWED} days"
    for table_id, seat, ply in await registry.store.ask(lambda c: list(abandoned_seats(c, since))):
        with suppress(Refusal):  # they have come back, or another server was first
            await play.resign(await registry.find(table_id), seat, why, ply)
