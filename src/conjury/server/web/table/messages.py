"""The parts of what a table's page is sent. Each is built from one viewer's side alone."""

from collections.abc import Sequence
from time import time

from conjury.engine import Json
from conjury.engine.match import RESIGNED
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted
from conjury.server.settings import Limits
from conjury.server.tables.seating import may_be_replaced_at
from conjury.server.tables.table import Table
from conjury.server.web.board.log import Line, recent_lines, teller
from conjury.server.web.board.offers import offer_in
from conjury.server.web.common.templates import render

UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def cast_for(table: Table, viewer: int | None) -> PlayerNames:
    return PlayerNames([seat.name for seat in table.position.seats], viewer)


def whole_log(table: Table, cast: PlayerNames) -> list[Line]:
    if table.position.standing.waiting:
        return []
    try:
        return recent_lines(teller(table.loaded.presenter, cast), table.position.entries)
    except (KeyError, IndexError, TypeError, ValueError):
        if not table.position.problem:
            raise
        return []  # events of other rules may be beyond today's words; the record keeps them


def offer_for(table: Table, view: Json, cast: PlayerNames, prefs: frozenset[str]) -> Json:
    """What the seat to move may do. `cast.me` is that seat."""
    position = table.position
    return offer_in(table.loaded, position.state, view, cast, prefs, len(position.people) > 1)


def status_line(table: Table, view: Json, cast: PlayerNames) -> str:
    position = table.position
    if position.standing.result is not None:
        return cast.victory(position.standing.result["winners"])
    return position.problem or table.loaded.presenter.waiting(view, cast)


def result_panel(table: Table, view: Json, cast: PlayerNames, seated: bool) -> str:
    standing, presenter = table.position.standing, table.loaded.presenter
    result = standing.result
    how, rows = "", []
    if result is not None and result["ending"] == RESIGNED:
        how = f"{cast.who(1 - result['winners'][0])} resigned."
    elif not table.position.problem:
        how, rows = presenter.outcome(view, cast), presenter.breakdown(view)
    return render(
        "table/result.html",
        table=table,
        result=result,
        cast=cast,
        how=how,
        rows=rows,
        seated=seated,
    )


def room(table: Table, seats: Sequence[int], viewer: int | None, limits: Limits) -> Json:
    """Who is here, the clock, and what the page's holder may do besides moving."""
    position = table.position
    playing = position.to_move is not None
    own = [seat for seat in seats if not position.seats[seat].resigned] if playing else []
    deadline = table.deadline(position)
    absent = None
    if own and position.to_move is not None:
        since = may_be_replaced_at(table, position.to_move)
        if since is not None:
            wait = max(0, round(since + limits.away_seconds - time()))
            absent = {"name": position.seats[position.to_move].name, "wait": wait}
    return {
        "badges": [_badge(table, seat) for seat in range(len(position.seats))],
        "seat": viewer,
        "clock": None if deadline is None else max(0, round(deadline - time())),
        "trouble": table.trouble,
        "seated": bool(seats),
        "playing": viewer in own,
        "stoodIn": any(position.seats[seat].stand_in for seat in own),
        "mayTakeBack": any(isinstance(position.take_back_point(seat), int) for seat in own),
        "hints": table.allows_hints,
        "amongPeople": len(position.people) > 1,
        "sharing": len(seats) > 1,
        "absent": absent,
    }


def terms(table: Table) -> str:
    """The options that a player agrees to by sitting down."""
    loaded, setup = table.loaded, table.setup
    parts = [
        f"{option.label}: {option.describe(setup.options[option.name])}"
        for option in loaded.box.options
        if option.name in setup.options and option.name != "players"
    ]
    if setup.own_cards:
        parts.append("The cards are the host's own set")
    parts += [s.label for s in loaded.presenter.shortcuts if s.kind in setup.shortcuts]
    if len(table.position.people) > 1:
        parts.append("Anyone may ask for hints" if table.allows_hints else "No hints")
    if setup.began_at:
        parts.append(f"Played on from move {setup.began_at} of another game")
    if setup.clock is not None:
        parts.append(f"Clock: {duration(setup.clock)} a move")
    elif setup.patient:
        parts.append("No clock, and no stand-in unless you call one yourself")
    return "".join(f"{part}. " for part in parts).strip()


def duration(seconds: int) -> str:
    """In the largest unit that divides it."""
    return next(counted(seconds // size, unit) for unit, size in UNITS if seconds % size == 0)


def _badge(table: Table, number: int) -> str:
    seat = table.position.seats[number]
    if seat.bot:
        return f"{seat.bot} bot"
    if seat.resigned:
        return "resigned"
    if table.position.over or seat.open:
        return ""
    if seat.stand_in:
        return "bot stands in"
    return "" if table.is_present(number) else "away"
