"""A search for fixes, and what the Cards page shows of it."""

from collections.abc import Callable

from conjury.cardfiles import format_of
from conjury.engine import Json
from conjury.engine.box import Box
from conjury.engine.catalog import find_box
from conjury.engine.intervals import Estimate
from conjury.lab.balance import wording
from conjury.lab.card_numbers import places_in_file
from conjury.lab.fixes import suggest_fixes
from conjury.server.workshop.balance.job import RunOutcome, TimeToFinish
from conjury.server.workshop.balance.measuring import choices_in_play
from conjury.server.workshop.balance.request import BOTS, Rows, RunRequest
from conjury.server.workshop.checking import check_set, digest_of

# Far from a measurement's seeds, which begin at 0, so that one made after the fixes is a fair test.
_FIRST_SEED = 10**9


def find_fixes(request: RunRequest, progress: Callable[[int], None]) -> RunOutcome:
    """The result has the edits by their places in the page's set, and the digest they lead to."""
    box, players = find_box(request.game), request.players[0]
    *_, game = request.open(players).values()
    try:
        found = suggest_fixes(
            game,
            request.games,
            _FIRST_SEED,
            free=request.free,
            bots=request.bots,
            iterations=BOTS[request.bots],
            workers=1,
            progress=lambda done, _: progress(done),
        )
    except TimeToFinish as stop:
        why = "reached this server’s time limit" if stop.is_out_of_time else "was stopped"
        return RunOutcome(failure=f"The search {why} before its end. Try one with fewer games.")
    places, fixed = (
        places_in_file(request.rows, game.card_rows),
        [dict(row) for row in request.rows],
    )
    edits = []
    for edit in found.edits:
        place = places[edit.row]
        fixed[place][edit.column] = edit.new
        edits.append(
            {
                "place": place,
                "title": _title(box, request.rows, place),
                "column": edit.column,
                "old": edit.old,
                "new": edit.new,
                "before": _effect(edit.before),
                "after": _effect(edit.after),
            }
        )
    about = f"{wording.games(found.played)} of {players} players, between {request.bots} bots."
    result: Json = {
        "message": found.message,
        "about": f"{about} {choices_in_play(game)}".rstrip(),
        "edits": edits,
        "digest_after": digest_of(format_of(box), fixed),
    }
    return RunOutcome(result)


def _title(box: Box, rows: Rows, place: int) -> str:
    """Cards with no name share a title, so those have their id too."""
    title, cells = check_set(box, [*rows], place)["cards"][0]["title"], rows[place]
    return f"{title} ({cells['id']})" if cells.get("id") and not cells.get("name") else str(title)


def _effect(effect: Estimate | None) -> tuple[str, str] | None:
    return wording.written(effect, "effect") if effect else None
