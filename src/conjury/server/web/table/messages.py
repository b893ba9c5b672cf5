"""The parts of what a table's page is sent. Each is built from one viewer's side alone."""

from collections.abc import Iterable, Sequence
from time import time

from conjury.coach import Hint, percent
from conjury.engine import Event, Json, State
from conjury.engine.match import RESIGNED
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Moment
from conjury.engine.wording import counted
from conjury.server.settings import Limits
from conjury.server.tables.loaded_games import LoadedGame
from conjury.server.tables.seating import may_be_replaced_at
from conjury.server.tables.table import Frame, Table
from conjury.server.web.board.renderer import renderer_of
from conjury.server.web.common.templates import render

_LOG_ENTRIES = 600  # the moves that a page's log starts with; the record has them all

UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))

Line = tuple[str, bool]  # a sentence, and whether it is a heading


def cast_for(table: Table, viewer: int | None) -> PlayerNames:
    return PlayerNames([seat.name for seat in table.position.seats], viewer)


def lines_of(table: Table, events: Iterable[Event], cast: PlayerNames) -> list[Line]:
    return lines_in(table.loaded, events, cast)


def lines_in(loaded: LoadedGame, events: Iterable[Event], cast: PlayerNames) -> list[Line]:
    presenter = loaded.presenter
    seen = (event.seen_by(cast.me) for event in events)
    return [(text, presenter.is_heading(e)) for e in seen if (text := presenter.narrate(e, cast))]


def whole_log(table: Table, cast: PlayerNames) -> list[Line]:
    if table.position.standing.waiting:
        return []
    entries = table.position.entries[-_LOG_ENTRIES:]
    events = (event for entry in entries for event in entry.events())
    try:
        return lines_of(table, events, cast)
    except (KeyError, IndexError, TypeError, ValueError):
        if not table.position.problem:
            raise
        return []  # events of other rules may be beyond today's words; the record keeps them


def film(table: Table, frames: Sequence[Frame], cast: PlayerNames) -> tuple[list[Json], list[Line]]:
    return film_in(table.loaded, frames, cast)


def film_in(
    loaded: LoadedGame, frames: Sequence[Frame], cast: PlayerNames
) -> tuple[list[Json], list[Line]]:
    """A move's frames, each with the log's lines up to it, and the lines left over."""
    renderer = renderer_of(loaded)
    shots: list[Json] = []
    lines: list[Line] = []
    for frame in frames:
        lines += lines_in(loaded, [frame.event], cast)
        if cast.me in frame.views:
            board = renderer.board(frame.views[cast.me], cast, frame.event.seen_by(cast.me))
            shots.append({"board": board, "log": lines, "pace": frame.pace})
            lines = []
    return shots, lines


def offer_for(table: Table, view: Json, cast: PlayerNames, prefs: frozenset[str]) -> Json:
    """What the seat to move may do. `cast.me` is that seat."""
    position = table.position
    return offer_in(table.loaded, position.state, view, cast, prefs, len(position.people) > 1)


def offer_in(
    loaded: LoadedGame,
    state: State,
    view: Json,
    cast: PlayerNames,
    prefs: frozenset[str] = frozenset(),
    among_people: bool = False,
) -> Json:
    offer = loaded.presenter.offer(state.seen_by(cast.me), view, cast, prefs)
    moment = loaded.presenter.moment(state.view(None))
    return {
        "seat": cast.me,
        "prompt": offer.prompt,
        "gestures": [vars(gesture) for gesture in offer.gestures],
        "reasons": offer.reasons,
        "followUps": offer.follow_ups,
        "automatic": offer.automatic,
        "decline": offer.decline,
        "ownTurn": moment is Moment.TURN,
        # Among people, a pass that came at once would show that it was forced.
        "pause": moment is Moment.RESPONSE and among_people,
    }


def hints_for(hints: Iterable[Hint]) -> list[Json]:
    return [{**hint.to_json(), "percent": percent(hint.chance)} for hint in hints]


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
