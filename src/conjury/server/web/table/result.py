"""The panel that a page shows when the game is over."""

from collections.abc import Sequence
from dataclasses import replace

from conjury.engine import Json
from conjury.engine.match import RESIGNED
from conjury.engine.player_names import PlayedBy, PlayerNames
from conjury.server.tables.table import Table
from conjury.server.web.common.templates import render
from conjury.server.web.table.terms import rating_line


def result_panel(table: Table, view: Json, cast: PlayerNames, seats: Sequence[int]) -> str:
    """`seats` are those of the page's device."""
    standing, presenter = table.position.standing, table.loaded.presenter
    result = standing.result
    played_out = result is not None and result["ending"] != RESIGNED and not table.position.problem
    winners = [] if result is None else result["winners"]
    # What a bot achieved in someone's seat is told of that seat, not of "you".
    reader = replace(cast, onlooker=True) if cast.stand_ins() else cast
    return render(
        "table/result.html",
        table=table,
        result=result,
        cast=cast,
        sides=presenter.teams or [[seat] for seat in range(len(cast.names))],
        how=[presenter.outcome(view, reader) if played_out else "", *cast.stand_ins()],
        rows=presenter.breakdown(view) if played_out else [],
        won=cast.me in winners and cast.played_by[cast.me or 0] is PlayedBy.PLAYER,
        rating=rating_line(table),
        seated=bool(seats),
        invited=any(seat in standing.rematch_pending for seat in seats),
        declined=any(seat in standing.rematch_declined for seat in seats),
    )
