"""Results and standings as CSV."""

import asyncio
import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial

from fastapi import APIRouter, Request, Response

from conjury.cardfiles.formulas import guarded
from conjury.engine.catalog import find_box
from conjury.server.store.league import history
from conjury.server.store.league.history import PastGame, ResultFilter
from conjury.server.store.league.tournaments import Tournament
from conjury.server.web.league.players import player_called
from conjury.server.web.league.reading import ask_settled, viewer_of
from conjury.server.web.league.tournaments import tournament_of

router = APIRouter(prefix="/league")

Cells = Sequence[object]


@router.get("/results.csv")
async def results_file(request: Request) -> Response:
    handle, game = request.query_params.get("player"), request.query_params.get("game")
    person = (await player_called(request, handle)).id if handle else None
    wanted = ResultFilter(viewer_of(request), person, find_box(game).name if game else None)
    games = await ask_settled(request, partial(history.past_games, wanted=wanted))
    return await _download("results", _result_rows(games[::-1]))


@router.get("/tournaments/{tournament_id}/standings.csv")
async def standings_file(request: Request) -> Response:
    return await _download("standings", _standings_rows(await tournament_of(request)))


@router.get("/tournaments/{tournament_id}/games.csv")
async def fixtures_file(request: Request) -> Response:
    return await _download("games", _fixture_rows(await tournament_of(request)))


def _result_rows(games: Sequence[PastGame]) -> Iterator[Cells]:
    """A row for each seat. `result` numbers the games in this file: a table's id is its key."""
    yield (
        *("result", "ended_at", "game", "tournament", "rated", "why_unrated"),
        *("seat", "team", "player", "bot", "place", "outcome", "score"),
        *("rating_before", "rating_after"),
    )
    for number, game in enumerate(games, 1):
        rated = "no" if game.unrated else "yes"
        shared = (number, _time(game.ended_at), game.game, game.tournament, rated, game.unrated)
        for seat in sorted(game.seats, key=lambda seat: seat.seat):
            after = seat.mu if seat.bot else seat.new_mu
            ratings = [None if game.unrated or mu is None else round(mu) for mu in (seat.mu, after)]
            who = (seat.seat + 1, seat.side + 1, seat.name, seat.bot)
            yield (*shared, *who, seat.place, seat.outcome, seat.score, *ratings)


def _standings_rows(tournament: Tournament) -> Iterator[Cells]:
    yield (
        "rank",
        "player",
        "points",
        "won",
        "tied",
        "lost",
        "head_to_head",
        "sonneborn_berger",
        "left",
    )
    for row in tournament.standings:
        entrant = tournament.entrants[row.entrant]
        yield (row.rank, entrant.name, *row[2:], "no" if entrant.left_at is None else "yes")


def _fixture_rows(tournament: Tournament) -> Iterator[Cells]:
    yield ("round", "first", "second", "first_points", "second_points", "decided_by", "ended_at")
    for fixture, points in zip(tournament.fixtures, tournament.points, strict=True):
        how = "host" if fixture.ruling else "play" if fixture.played else "forfeit"
        pair = (fixture.round, fixture.first.name, fixture.second.name)
        yield (*pair, *(points or (None, None)), points and how, _time(fixture.ended_at))


def _time(moment: float | None) -> str:
    return "" if moment is None else f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%dT%H:%M:%SZ}"


async def _download(name: str, rows: Iterable[Cells]) -> Response:
    headers = {"content-disposition": f'attachment; filename="conjury-{name}.csv"'}
    return Response(await asyncio.to_thread(_encoded, rows), media_type="text/csv", headers=headers)


def _encoded(rows: Iterable[Cells]) -> bytes:
    """With the mark by which Excel knows UTF-8. All text is quoted, and none reads as a formula."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([guarded(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
