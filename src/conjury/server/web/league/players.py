"""A profile's ratings and history, and what one game did to its players' ratings."""

from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from sqlalchemy import Connection

from conjury.engine import Json
from conjury.engine.checks import whole_number
from conjury.server.league.ratings import bot_ratings
from conjury.server.refusal import Refusal
from conjury.server.store.league import history
from conjury.server.store.league.history import ResultFilter
from conjury.server.store.people import profiles
from conjury.server.store.people.profiles import Person
from conjury.server.web.common.context import number_in, store_of, table_of
from conjury.server.web.common.responses import boxes, shelf
from conjury.server.web.common.templates import render
from conjury.server.web.common.visitor import visitor_of
from conjury.server.web.league.graph import graph_of
from conjury.server.web.league.reading import ask_settled, league_page, viewer_of

router = APIRouter()

_PAGE_SIZE = 30
_LAST_PAGE = 1_000_000


async def player_called(request: Request, handle: str) -> Person:
    """Only they and the host see someone who has no name, or is barred."""
    player = await store_of(request).ask(partial(profiles.by_handle, handle=handle))
    if (not player.name or player.barred) and viewer_of(request) not in (None, player.id):
        raise Refusal(404, "There is no such person on this server.")
    return player


@router.get("/league/players/{handle}")
async def player_page(request: Request) -> Response:
    player = await player_called(request, request.path_params["handle"])
    number = whole_number(number_in(request, "page") or 1, "The page", 1, _LAST_PAGE)
    wanted, installed = ResultFilter(viewer_of(request), player.id), boxes()

    def read(connection: Connection) -> Json:
        ratings = [
            row for row in history.ratings_of(connection, player.id) if row.game in installed
        ]
        games = history.past_games(connection, wanted, (number - 1) * _PAGE_SIZE, _PAGE_SIZE + 1)
        points = {
            row.game: history.rating_points(connection, player.id, row.game) for row in ratings
        }
        return {
            "ratings": sorted(ratings, key=lambda row: -row.games),
            "graphs": {game: graph_of(points[game], bot_ratings(game)) for game in points},
            "games": games[:_PAGE_SIZE],
            "has_more": len(games) > _PAGE_SIZE,
            "replayable": history.replayable(connection, games, visitor_of(request).person),
        }

    found = await ask_settled(request, read)
    return league_page(request, "player.html", player=player, number=number, shelf=shelf(), **found)


@router.get("/t/{table_id}/rating")
async def rating_changes(request: Request) -> Response:
    """For the result's panel, with no `html` if the game has no rated result."""
    table = await table_of(request)
    wanted = ResultFilter(None, table_id=table.id)
    games = await ask_settled(request, partial(history.past_games, wanted=wanted))
    if not games or games[0].unrated:
        return JSONResponse({})
    html = render("league/changes.html", game=games[0], names=table.position.names)
    return JSONResponse({"html": html})
