"""What the league keeps of a game that has just ended."""

from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection

from conjury.engine.player_names import who_played
from conjury.server.league.eligibility import why_unrated
from conjury.server.league.places import placings
from conjury.server.league.ratings import bot_ratings
from conjury.server.model import PERSONAL_KINDS, SeatKey, Setup
from conjury.server.store.league import results
from conjury.server.store.league.results import GameResult, SeatResult
from conjury.server.tables.loaded_games import LoadedGame
from conjury.server.tables.position import Position


def result_writer(
    table_id: str, loaded: LoadedGame, setup: Setup, position: Position, keys: Sequence[SeatKey]
) -> Callable[[Connection], None] | None:
    """`None` if the game is in nobody's history. Of several seats on one device, none is."""
    held = [key for key in keys if key.kind in PERSONAL_KINDS]
    holders = [key.digest for key in held]
    people = {key.seat: key.digest for key in held if holders.count(key.digest) == 1}
    standing = position.standing
    if not people or standing.result is None:
        return None
    played_by = who_played(standing.notes, len(standing.seats))
    teams, disqualified = loaded.presenter.teams, loaded.presenter.disqualified(position.state)
    seats = []
    for number, placing in enumerate(placings(standing.result, played_by, teams, disqualified)):
        bot = loaded.playing_level(standing.seats[number].bot)
        score = standing.result["scores"][number]
        mu, sigma = bot_ratings(setup.game).get(bot or "", (None, None))
        seats.append(SeatResult(number, people.get(number), bot, *placing, score, mu, sigma))
    unrated = why_unrated(setup, standing, keys)
    result = GameResult(table_id, setup.game, position.moved_at, unrated, seats)
    return partial(results.add, result=result)
