"""Ratings by OpenSkill's Plackett-Luce model, on Elo's scale: 400 points are odds of 10 to 1."""

import math
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from openskill.models import PlackettLuce

from conjury.engine.catalog import find_box

PROVISIONAL_GAMES = 5  # with fewer, a rating has a question mark and no rank


class Rating(NamedTuple):
    """The estimate of a player's strength, and its standard deviation."""

    mu: float
    sigma: float


class RatedSeat(NamedTuple):
    side: int
    place: int
    rating: Rating


NEWCOMER = Rating(1500.0, 250.0)

# Between two known players, the model's odds are e to the power of their difference over beta·√2.
# Its usual gamma damps what each game teaches, and a rating would still jump by 70 after 20 games.
_MODEL = PlackettLuce(beta=400 / math.log(10) / math.sqrt(2), tau=8.0, gamma=lambda *_: 1.0)


def rating_after(seats: Sequence[RatedSeat], seat: int) -> Rating:
    """A team has its best member's place, except in the eyes of a member who forfeited."""
    own = seats[seat]
    partners = [other for n, other in enumerate(seats) if other.side == own.side and n != seat]
    rivals = sorted({other.side for other in seats} - {own.side})
    teams = [[own, *partners], *([s for s in seats if s.side == side] for side in rivals)]
    places = [own.place, *(min(member.place for member in team) for team in teams[1:])]
    after = _MODEL.rate(
        [[_MODEL.rating(*member.rating) for member in team] for team in teams],
        ranks=[float(place) for place in places],
    )
    return Rating(after[0][0].mu, after[0][0].sigma)


@cache
def bot_ratings(game: str) -> Mapping[str, Rating]:
    """By level, from the game's `bot-ratings.toml`. They were measured, and no game moves them."""
    package = find_box(game).package
    file = files(package) / "bot-ratings.toml" if package else None
    levels = tomllib.loads(file.read_text(encoding="utf-8")) if file and file.is_file() else {}
    return {level: Rating(float(mu), 0.0) for level, mu in levels.items()}
