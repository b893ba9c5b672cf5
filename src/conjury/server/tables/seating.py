"""Who sits where: joining, bots in open seats, moving to another device, and stand-ins."""

import math
from dataclasses import replace
from time import time

from conjury.bots import check_level
from conjury.server.model import KeyKind, SeatKey, TableSeat, digest, new_secret
from conjury.server.refusal import Refusal
from conjury.server.tables.plan import bot_seat, unique_name
from conjury.server.tables.position import Position
from conjury.server.tables.table import Table


async def join(table: Table, wish: str, secret: str, kind: KeyKind) -> int:
    """Give the first open seat to whoever holds `secret`."""
    async with table.lock:
        position = table.position
        if table.seats_of(secret, kind):
            raise Refusal(409, "You already have a seat at this table.")
        number = next((n for n, seat in enumerate(position.seats) if seat.open), None)
        if number is None:
            raise Refusal(409, "Every seat is taken. You can still watch.")
        seat = TableSeat(unique_name(wish, number, _names(position)))
        after = replace(position.with_seat(number, seat), moved_at=time())
        keys = (*table.keys, SeatKey(digest(secret), number, kind))
        await table.commit(after, keys=keys, news=f"{seat.name} sat down.")
        return number


async def leave(table: Table, number: int) -> None:
    """Give up a seat before the game begins."""
    async with table.lock:
        position = table.position
        if not position.standing.waiting:
            raise Refusal(409, "The game has begun. You can resign, or let a bot play for you.")
        keys = [key for key in table.keys if key.seat != number]
        news = f"{position.seats[number].name} left."
        await table.commit(
            position.with_seat(number, TableSeat("", open=True)), keys=keys, news=news
        )


async def fill_with_bots(table: Table, level: object) -> None:
    async with table.lock:
        position = table.position
        if not position.standing.waiting:
            raise Refusal(409, "Every seat is already taken.")
        for number, seat in enumerate(position.seats):
            if seat.open:
                position = position.with_seat(
                    number, bot_seat(check_level(level), _names(position))
                )
        await table.commit(replace(position, moved_at=time()))


async def private_link(table: Table, seat: int) -> str:
    """A new secret that opens the seat. The seat's earlier link stops working."""
    secret = new_secret()
    async with table.lock:
        await _replace_key(table, SeatKey(digest(secret), seat, KeyKind.LINK))
    return secret


async def claim(table: Table, token: str, device: str) -> None:
    """Move the token's seat to this device, and so away from any other. A link is used up."""
    async with table.lock:
        seats = table.seats_of(token, KeyKind.LINK, KeyKind.TOKEN)
        if not seats:
            raise Refusal(403, "This private link opens no seat: it was used, or replaced.")
        await _replace_key(table, SeatKey(digest(device), seats[0], KeyKind.DEVICE))


def may_be_replaced_at(table: Table, seat: int) -> float | None:
    """From when the others may have a bot stand in for a person who has left on their move.

    While a clock runs only the clock does that, and at a patient table nothing does.
    """
    position = table.position
    waited_for = position.to_move == seat and position.seats[seat].played_by is None
    if not waited_for or table.setup.patient or table.deadline(position) or table.is_present(seat):
        return None
    return max(table.last_seen[seat], position.moved_at)


async def stand_in(table: Table, seat: int, why: str, ply: int | None = None) -> None:
    """Have a bot play for a person until they return. With `ply`, only if nobody moved since."""
    async with table.lock:
        position = table.position
        sitter = position.seats[seat]
        if position.to_move is None or sitter.played_by or ply not in (None, position.ply):
            return
        after = position.with_seat(seat, replace(sitter, stand_in=True))
        stood_in = tuple(sorted({*position.standing.stood_in, seat}))
        after = replace(after, standing=replace(after.standing, stood_in=stood_in))
        await table.commit(after, news=f"{sitter.name} {why}. A bot stands in until they return.")


async def come_back(table: Table, seat: int) -> None:
    async with table.lock:
        position = table.position
        sitter = position.seats[seat]
        if not sitter.stand_in or position.over:
            return
        after = position.with_seat(seat, replace(sitter, stand_in=False))
        if position.to_move == seat:  # so that the stand-in's move comes too late
            after = replace(after, ply=position.ply + 1)
            if (table.deadline(after) or math.inf) <= time():
                after = replace(after, moved_at=time())
        await table.commit(after, news=f"{sitter.name} is back.")


def _names(position: Position) -> list[str]:
    return [seat.name for seat in position.seats]


async def _replace_key(table: Table, new: SeatKey) -> None:
    outdated = (new.kind, KeyKind.LINK)
    keys = [key for key in table.keys if key.seat != new.seat or key.kind not in outdated]
    await table.commit(table.position, keys=[*keys, new])
