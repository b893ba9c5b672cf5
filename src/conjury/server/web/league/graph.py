"""A rating's graph, in percentages of its frame, so that it fits any width without a script."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from conjury.server.league.ratings import NEWCOMER, Rating
from conjury.server.store.league.history import RatingPoint

_MOST_LEVELS = 6
_MOST_DOTS = 40
_DATES = 3
_MARGIN = 20  # points of rating


class RatingGraph(NamedTuple):
    """Each game takes the same width, or a club's evenings would be a few vertical lines."""

    line: str
    dots: list[tuple[float, float, RatingPoint]]
    levels: list[tuple[int, float]]
    landmarks: list[tuple[str, float]]
    dates: list[tuple[float, float]]  # a moment, and how far across


def graph_of(points: Sequence[RatingPoint], bots: Mapping[str, Rating]) -> RatingGraph:
    """For one game or more. It reaches to the nearest bot on either side."""
    ratings = [NEWCOMER.mu, *(point.mu for point in points)]
    low, high = min(ratings), max(ratings)
    low = max((bot.mu for bot in bots.values() if bot.mu < low), default=low) - _MARGIN
    high = min((bot.mu for bot in bots.values() if bot.mu > high), default=high) + _MARGIN
    steps = (digit * size for size in (10, 100, 1000, 10_000) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= _MOST_LEVELS)

    def across(games: int) -> float:
        return round(100 * games / len(points), 2)

    def down(rating: float) -> float:
        return round(100 * (high - rating) / (high - low), 2)

    dated = sorted({max(1, round(len(points) * n / (_DATES - 1))) for n in range(_DATES)})
    dots = [(across(n), down(point.mu), point) for n, point in enumerate(points, 1)]
    return RatingGraph(
        " ".join(f"{across(games)},{down(rating)}" for games, rating in enumerate(ratings)),
        dots if len(dots) <= _MOST_DOTS else dots[-1:],
        [(n, down(n)) for n in range(step * (int(low // step) + 1), int(high) + 1, step)],
        [(level, down(bot.mu)) for level, bot in bots.items() if low <= bot.mu <= high],
        [(points[n - 1].ended_at, across(n)) for n in dated if len(points) > 3 or n == len(points)],
    )
