"""The parts of what a table's page is sent. Each is built from one viewer's side alone."""

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.server.tables.table import Table
from conjury.server.web.board.log import Line, narrator, recent_lines
from conjury.server.web.board.offers import offer_in


def cast_for(table: Table, viewer: int | None) -> PlayerNames:
    position = table.position
    cast = PlayerNames(position.names, viewer)
    if position.over:
        return cast.for_result(position.standing.notes, table.loaded.presenter.teams)
    return cast


def whole_log(table: Table, cast: PlayerNames) -> list[Line]:
    if table.position.standing.waiting:
        return []
    try:
        return recent_lines(narrator(table.loaded.presenter, cast), table.position.entries)
    except (KeyError, IndexError, TypeError, ValueError):
        if not table.position.problem:
            raise
        return []  # events of other rules may be beyond today's words; the record keeps them


def offer_for(table: Table, view: Json, cast: PlayerNames, prefs: frozenset[str]) -> Json:
    """What the seat to move may do. `cast.me` is that seat."""
    position = table.position
    offer = offer_in(table.loaded, position.state, view, cast, prefs, len(position.people) > 1)
    if cast.me in position.standing.passing:
        offer["automatic"] = offer["automatic"] or offer["decline"]
    return offer


def status_line(table: Table, view: Json, cast: PlayerNames) -> str:
    position = table.position
    if position.standing.result is not None:
        return cast.victory(position.standing.result["winners"])
    if cast.me is not None and cast.me == position.to_move and position.seats[cast.me].played_by:
        return "Your bot is to move."
    return position.problem or table.loaded.presenter.waiting(view, cast)
