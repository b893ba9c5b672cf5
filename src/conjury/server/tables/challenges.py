"""Answering and withdrawing a challenge: a table at which members have a seat kept for them."""

from functools import partial

from conjury.server.refusal import Refusal
from conjury.server.store.league import waiting
from conjury.server.tables import seating
from conjury.server.tables.table import Table


async def accept(table: Table, person: str) -> None:
    """Accepting twice does no harm."""
    await seating.accept_invitation(table, [_own_seat(table, person)])


async def decline(table: Table, person: str) -> None:
    """The seat is then open to anyone. A tournament's game only goes back on its schedule."""
    seat = _own_seat(table, person)
    if not table.is_challenge or seat not in table.position.standing.invited:
        raise Refusal(409, "You have no challenge to answer at this table.")
    if table.setup.tournament is None:
        await seating.leave(table, seat, "declined the challenge", is_refusal=True)
    else:
        await call_off(table)


async def withdraw(table: Table, person: str) -> None:
    if not table.was_made_by(person):
        raise Refusal(403, "Only whoever made a challenge can withdraw it.")
    if not table.is_challenge and not table.position.standing.was_declined:
        raise Refusal(409, "The challenge has been accepted, so it cannot be withdrawn.")
    await call_off(table)


async def call_off(table: Table) -> None:
    await table.store.run(partial(waiting.withdraw, table_id=table.id))


def _own_seat(table: Table, person: str) -> int:
    seats = table.seats_held_by(person)
    if not seats:
        raise Refusal(403, "You have no seat at that table.")
    return next((seat for seat in seats if seat in table.position.standing.invited), seats[0])
