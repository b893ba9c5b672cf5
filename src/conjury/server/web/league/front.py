"""The League page: challenges, open tables, tournaments, and each game's ratings."""

from collections.abc import Sequence
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from conjury.engine import Json
from conjury.server.league.ratings import PROVISIONAL_GAMES, bot_ratings
from conjury.server.store.league import history, tournaments, waiting
from conjury.server.store.league.history import RatingRow
from conjury.server.web.common.context import store_of
from conjury.server.web.common.responses import shelf
from conjury.server.web.common.visitor import visitor_of
from conjury.server.web.league.reading import ask_settled, league_page

router = APIRouter(prefix="/league")

_TOURNAMENTS_SHOWN = 5


class Rung(NamedTuple):
    """A line of a game's ratings: a member's, or else a bot's."""

    rating: int
    rank: int | None = None
    member: RatingRow | None = None
    bot: str = ""


def ladder(game: str, ratings: Sequence[RatingRow]) -> list[Rung]:
    """The highest first, with the bots in their places. Only settled ratings have a rank."""
    members = [row for row in ratings if row.game == game]
    settled = [round(row.mu) for row in members if not row.is_provisional]
    rungs = [
        Rung(round(row.mu), None if row.is_provisional else _rank(round(row.mu), settled), row)
        for row in members
    ]
    rungs += [Rung(round(rating.mu), bot=level) for level, rating in bot_ratings(game).items()]
    return sorted(rungs, key=lambda rung: -rung.rating)


@router.get("")
async def front_page(request: Request) -> Response:
    person, games = visitor_of(request).person, shelf()

    def read(connection: Connection) -> Json:
        ratings = history.members_ratings(connection)
        return {
            **_waiting(connection, person),
            "members": history.members(connection),
            "ladders": {box.name: ladder(box.name, ratings) for box in games},
            "tournaments": tournaments.latest(connection, _TOURNAMENTS_SHOWN + 1),
        }

    found = await ask_settled(request, read)
    limits = {"provisional_games": PROVISIONAL_GAMES, "tournaments_shown": _TOURNAMENTS_SHOWN}
    return league_page(request, "front.html", shelf=games, **limits, **found)


@router.get("/waiting")
async def waiting_part(request: Request) -> Response:
    """The part of the page that its script keeps fresh."""
    person = visitor_of(request).person
    found = await store_of(request).ask(lambda connection: _waiting(connection, person))
    return league_page(request, "waiting.html", shelf=shelf(), **found)


def _waiting(connection: Connection, person: str) -> Json:
    return {
        "challenges": waiting.challenges(connection, person),
        "open_tables": waiting.open_tables(connection),
    }


def _rank(rating: int, all_ratings: Sequence[int]) -> int:
    return 1 + sum(other > rating for other in all_ratings)
