"""Who sits where: joining, bots in open seats, moving to another device, and stand-ins."""

import math
from collections.abc import Sequence
from dataclasses import replace
from time import time

from conjury.engine.checks import whole_number
from conjury.server.agents import check_bot
from conjury.server.model import (
    STAND_IN_LEVEL,
    KeyKind,
    SeatKey,
    TableSeat,
    digest,
    new_secret,
    unique_name,
    without,
)
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.tables.catching_up import retried
from conjury.server.tables.plan import bot_seat
from conjury.server.tables.position import Position
from conjury.server.tables.table import Table


@retried
async def join(table: Table, wish: str, holder: str, kind: KeyKind) -> int:
    """Give the first open seat to `holder`: a person, or a token's digest."""
    async with table.lock:
        position = table.position
        if table.seats_held_by(holder):
            raise Refusal(409, "You already have a seat at this table.")
        number = next((n for n, seat in enumerate(position.seats) if seat.open), None)
        if number is None:
            raise Refusal(409, "Every seat is taken. You can still watch.")
        seat = TableSeat(unique_name(wish, number, position.names))
        after = replace(position.with_seat(number, seat), moved_at=time())
        keys = (*table.keys, SeatKey(holder, number, kind))
        table.note_request(number)
        if kind is KeyKind.TOKEN:
            table.programs.add(number)
        person = holder if kind is KeyKind.DEVICE else None
        try:
            await table.commit(after, keys=keys, news=f"{seat.name} sat down.", about=person)
        except Refusal:
            table.programs.discard(number)
            raise
        return number


@retried
async def accept_invitation(table: Table, seats: Sequence[int]) -> None:
    async with table.lock:
        position = table.position
        invited = without(position.standing.invited, seats)
        if invited != position.standing.invited:
            await table.commit(replace(position.with_standing(invited=invited), moved_at=time()))


@retried
async def leave(table: Table, number: int, why: str = "left", is_refusal: bool = False) -> None:
    """Give up a seat before the game begins. `is_refusal` if that answers a challenge."""
    async with table.lock:
        position = table.position
        if not position.standing.waiting:
            raise Refusal(409, "The game has begun. You can resign, or let a bot play for you.")
        _check_not_tournament(table)
        if not position.seats[number].open:
            keys = [key for key in table.keys if key.seat != number]
            news = f"{position.seats[number].name} {why}."
            after = _vacated(_with_others_curtained(table, number), number)
            if is_refusal:
                after = after.with_standing(declined=(*position.standing.declined, number))
            await table.commit(after, keys=keys, news=news, about=table.person_at(number))


async def free(table: Table, number: object, holder: str | None, name: object = None) -> None:
    """Whoever made the table opens a seat again. With `name`, only if that player still has it."""
    seats = table.position.seats
    if not table.was_made_by(holder):
        raise Refusal(403, "Only whoever made this table can free a seat.")
    seat = whole_number(number, "The seat", 0, len(seats) - 1)
    if not table.position.standing.waiting:
        raise Refusal(409, "The game has begun, so its seats cannot be freed.")
    if name not in (None, seats[seat].name):
        raise Refusal(409, "That seat has changed hands meanwhile.")
    await leave(table, seat, "was asked to give up the seat")


@retried
async def set_listed(table: Table, person: str | None, listed: bool) -> None:
    """Its link is the only key to a table, so only its maker may publish that."""
    async with table.lock:
        position = table.position
        if not table.was_made_by(person):
            raise Refusal(403, "Only whoever made this table can list it.")
        if not position.standing.waiting:
            raise Refusal(409, "Every seat is already taken.")
        await table.commit(replace(position.with_standing(listed=listed), moved_at=time()))


@retried
async def retire_keys(table: Table, person: str) -> None:
    """They open nothing from now on, but the table still knows who played."""
    async with table.lock:
        own = [key for key in table.keys if (key.digest, key.kind) == (person, KeyKind.DEVICE)]
        keys = [key._replace(kind=KeyKind.FORMER) if key in own else key for key in table.keys]
        await table.commit(table.position, keys=keys)


@retried
async def fill_with_bots(table: Table, level: object, agents: Sequence[str] = ()) -> None:
    """Bots take the open seats, and those of players who have not answered an invitation."""
    async with table.lock:
        position, invited = table.position, table.position.standing.invited
        if not position.standing.waiting:
            raise Refusal(409, "Every seat is already taken.")
        _check_not_tournament(table)
        for number, seat in enumerate(position.seats):
            if seat.open or number in invited:
                bot = bot_seat(check_bot(level, agents), position.names)
                position = _vacated(position, number).with_seat(number, bot)
        keys = [key for key in table.keys if key.seat not in invited]
        await table.commit(replace(position, moved_at=time()), keys=keys)


@retried
async def private_link(table: Table, seat: int) -> str:
    """A new secret that opens the seat. The seat's earlier link stops working."""
    secret = new_secret()
    async with table.lock:
        _check_seats_may_move(table)
        link = SeatKey(digest(secret), seat, KeyKind.LINK)
        await table.commit(table.position, keys=_keys_with(table, link))
    return secret


@retried
async def claim(table: Table, token: str, person: str) -> int:
    """Move the token's seat to this person. A link is used up."""
    async with table.lock:
        seats = table.seats_of(token, KeyKind.LINK, KeyKind.TOKEN)
        if not seats:
            raise Refusal(403, "This private link opens no seat: it was used, or replaced.")
        await hand_over(table, seats[0], person)
        return seats[0]


async def hand_over(table: Table, seat: int, person: str) -> None:
    """Move a seat to this person, and so away from any other. Call it with the lock held."""
    new = SeatKey(person, seat, KeyKind.DEVICE)
    after = table.position
    if new not in table.keys:
        _check_seats_may_move(table)
        after = _with_others_curtained(table, seat)
        if after.to_move is not None:
            after = after.with_standing(changed_hands=True)
    await table.commit(after, keys=_keys_with(table, new))


@retried
async def uncurtain(table: Table, seat: int) -> None:
    """The seat's player has their device again."""
    async with table.lock:
        position = table.position
        if seat in position.standing.curtained:
            after = position.with_standing(curtained=without(position.standing.curtained, [seat]))
            await table.commit(after, only_for=[seat])


def may_be_replaced_at(table: Table, limits: Limits) -> float | None:
    """From when the others may have a bot stand in for a person who has left on their move.

    At a table with a clock only the clock does that, and at a patient table nothing does.
    """
    seat, setup = table.awaited, table.setup
    if seat is None or setup.patient or setup.clock is not None or table.is_present(seat):
        return None
    return max(table.last_seen[seat], table.position.moved_at) + limits.away_seconds


@retried
async def stand_in(table: Table, seat: int, why: str, ply: int | None = None) -> None:
    """Have a bot play for a person until they return. With `ply`, only if nobody moved since."""
    async with table.lock:
        position = table.position
        player = position.seats[seat]
        if position.to_move is None or player.played_by or ply not in (None, position.ply):
            return
        after = position.with_seat(seat, replace(player, stand_in=True))
        await table.commit(after, news=f"{player.name} {why}. A bot stands in until they return.")


@retried
async def stand_in_for_agent(table: Table, seat: int, why: str) -> None:
    async with table.lock:
        position = table.position
        player = position.seats[seat]
        if position.to_move is not None and not player.stand_in:
            news = f"{player.name}, the {player.bot} bot, {why}. A {STAND_IN_LEVEL} bot stands in."
            await table.commit(position.with_seat(seat, replace(player, stand_in=True)), news=news)


@retried
async def come_back(table: Table, seat: int) -> None:
    async with table.lock:
        position = table.position
        player = position.seats[seat]
        if not player.stand_in or position.over:
            return
        after = position.with_seat(seat, replace(player, stand_in=False))
        if position.to_move == seat:  # so that the stand-in's move comes too late
            after = replace(after, ply=position.ply + 1)
            if (table.deadline(after) or math.inf) <= time():
                after = replace(after, moved_at=time())
        await table.commit(after, news=f"{player.name} is back.")


def _check_not_tournament(table: Table) -> None:
    if table.setup.tournament is not None:
        raise Refusal(409, "Nobody else can take a seat in a tournament's game.")


def _check_seats_may_move(table: Table) -> None:
    if table.is_strict:
        raise Refusal(
            409,
            "In a strictly rated game a seat stays with its profile. "
            "To play it elsewhere, use “Add a device” on your profile's page.",
        )


def _vacated(position: Position, seat: int) -> Position:
    invited = without(position.standing.invited, [seat])
    return position.with_seat(seat, TableSeat("", open=True)).with_standing(invited=invited)


def _with_others_curtained(table: Table, seat: int) -> Position:
    """A player whose seat leaves a shared device may still be holding that device."""
    devices = {key.seat: key.digest for key in table.keys if key.kind == KeyKind.DEVICE}
    sharing = [other for other in devices if devices[other] == devices.get(seat)]
    curtained = sorted({*table.position.standing.curtained, *sharing})
    return table.position.with_standing(curtained=without(curtained, [seat]))


def _keys_with(table: Table, new: SeatKey) -> list[SeatKey]:
    """The table's keys, with `new` in place of its seat's link and its seat's key of that kind."""
    outdated = (new.kind, KeyKind.LINK, KeyKind.FORMER)
    return [*(key for key in table.keys if key.seat != new.seat or key.kind not in outdated), new]
