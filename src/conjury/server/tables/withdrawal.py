"""Leaving a table for good, in such a way that nobody is left waiting."""

from conjury.server.model import TableStanding
from conjury.server.refusal import Refusal
from conjury.server.tables import challenges, play, seating
from conjury.server.tables.table import Table


async def withdraw(table: Table, person: str) -> None:
    mine = table.seats_held_by(person)
    if not mine:
        raise Refusal(403, "You have no seat at that table.")
    if table.is_challenge and (table.was_made_by(person) or table.setup.tournament):
        await challenges.call_off(table)
        return
    if table.is_challenge and set(mine) <= set(table.position.standing.invited):
        await challenges.decline(table, person)
    elif table.position.standing.waiting and not table.position.over:
        for seat in mine:
            await seating.leave(table, seat)
    elif not table.position.over:
        for seat in seats_to_resign(table.position.standing, mine, table.why_unrated is None):
            await play.resign(table, seat)
    await seating.retire_keys(table, person)


def seats_to_resign(standing: TableStanding, mine: list[int], is_rated: bool = False) -> list[int]:
    """Those that another person would wait for if their holder just left, or a rating would."""
    playing = {n for n, seat in enumerate(standing.seats) if not seat.bot and not seat.resigned}
    return sorted(playing.intersection(mine)) if is_rated or playing.difference(mine) else []
