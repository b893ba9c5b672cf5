"""What a page is told besides the game: who is here, the clock, and what else it may do."""

from time import time

from conjury.engine import Json
from conjury.engine.wording import listed
from conjury.server.model import TableSeat
from conjury.server.settings import Limits
from conjury.server.tables.seating import may_be_replaced_at
from conjury.server.tables.table import Table
from conjury.server.web.table.curtain import Curtain
from conjury.server.web.table.terms import rating_line


def room(table: Table, curtain: Curtain, limits: Limits) -> Json:
    position, seats, viewer = table.position, curtain.seats, curtain.viewer
    playing = position.to_move is not None
    own = [seat for seat in seats if not position.seats[seat].resigned] if playing else []
    undoers = [seat for seat in own if viewer in (None, seat) and position.may_take_back(seat)]
    if table.is_strict:
        undoers = []
    may_hide = playing and len(seats) > 1 and not curtain.switched_off
    may_look = playing and len(seats) > 1 and viewer is None and curtain.asked is None
    deadline = table.deadline(position)
    return {
        "badges": [_badge(table, seat, limits) for seat in range(len(position.seats))],
        "seat": viewer,
        "clock": None if deadline is None else max(0, round(deadline - time())),
        "trouble": table.trouble,
        "seated": bool(seats),
        "playing": viewer in own,
        "passing": viewer in position.standing.passing,
        "stoodIn": any(position.seats[seat].stand_in for seat in own),
        "standIns": _stand_ins(table, viewer) if playing else "",
        "botNote": table.bot_note,
        "mayTakeBack": _named(table, undoers[0]) if undoers else None,
        "hints": table.allows_hints,
        "rated": table.why_unrated is None,
        "rating": rating_line(table),
        "amongPeople": len(position.people) > 1,
        "sharing": len(seats) > 1,
        "mayHide": may_hide and viewer is not None,
        "mayLook": [_named(table, seat) for seat in seats if may_look],
        "absent": _absent(table, limits) if own else None,
    }


def _named(table: Table, seat: int) -> Json:
    return {"seat": seat, "name": table.position.seats[seat].name}


def _absent(table: Table, limits: Limits) -> Json | None:
    """Who has left on their move, and the seconds until a bot may be called in for them."""
    seat, when = table.awaited, may_be_replaced_at(table, limits)
    if seat is None or when is None:
        return None
    return {"name": table.position.seats[seat].name, "wait": max(0, round(when - time()))}


def _stand_ins(table: Table, viewer: int | None) -> str:
    """In words, since a small board has no room for badges."""
    names = [
        ("you" if number == viewer else seat.name) + _why_replaced(seat)
        for number, seat in enumerate(table.position.seats)
        if seat.stand_in or seat.resigned
    ]
    if not names:
        return "Master plays as hard. The menu says why." if table.bot_note else ""
    return f"{'Bots are' if names[1:] else 'A bot is'} playing for {listed(names)}."


def _why_replaced(seat: TableSeat) -> str:
    return f" ({seat.bot} is unavailable)" if seat.bot else " (resigned)" if seat.resigned else ""


def _badge(table: Table, number: int, limits: Limits) -> str:
    seat = table.position.seats[number]
    if seat.bot:
        return f"{seat.played_by} bot"
    if seat.resigned:
        return "resigned"
    if table.position.over or seat.open:
        return ""
    if seat.stand_in:
        return "bot stands in"
    if number in table.position.standing.invited:
        return "has not answered yet"
    polling = number in table.programs and time() < table.last_seen[number] + limits.away_seconds
    return "" if polling or table.is_present(number) else "away"
