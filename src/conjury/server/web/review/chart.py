"""A review's graph, in percentages of its frame, so that it fits any width without a script."""

from collections.abc import Sequence
from typing import NamedTuple

from conjury.coach import Mistake, Review

_SHOWN = 5
_MOST_TICKS = 6
_BADGE_WIDTH, _BADGE_HEIGHT = 8, 14  # on a phone


class Marker(NamedTuple):
    """Its badge is at `badge_y`, which is `y` unless a costlier mistake's is in the way."""

    number: int
    x: float
    y: float
    badge_y: float
    mistake: Mistake


class Bar(NamedTuple):
    """A step on the way from the fair share to the result. `left` and `width` place it."""

    label: str
    points: int
    left: float
    width: float
    kind: str


class Chart(NamedTuple):
    """`readings` has the seat's chance, in percent, after so many moves."""

    seat: int
    line: str
    other_lines: list[str]
    readings: list[tuple[int, int]]
    ticks: list[tuple[int, float]]
    markers: list[Marker]
    fair: float


def chart_of(review: Review, seat: int) -> Chart:
    seats, length = range(len(review.names)), max(review.plies, 1)

    def across(ply: int) -> float:
        return round(100 * ply / length, 2)

    def down(chance: float) -> float:
        return round(100 * (1 - chance), 1)

    def line(whose: int) -> str:
        return " ".join(f"{across(p.ply)},{down(p.chances[whose])}" for p in review.points)

    def chance_at(ply: int) -> float:
        return [point.chances[seat] for point in review.points if point.ply <= ply][-1]

    markers: list[Marker] = []
    for number, mistake in enumerate(review.costliest(seat, _SHOWN), 1):
        x, y = across(mistake.ply), down(chance_at(mistake.ply))
        markers.append(Marker(number, x, y, _free_height(x, y, markers), mistake))

    return Chart(
        seat,
        line(seat),
        [line(other) for other in seats if other != seat and len(seats) > 2],
        [(point.ply, round(100 * point.chances[seat])) for point in review.points],
        [(ply, across(ply)) for ply in range(0, length + 1, _tick_step(length))],
        markers,
        down(review.accounts[seat].start),
    )


def _free_height(x: float, y: float, placed: Sequence[Marker]) -> float:
    taken = [marker.badge_y for marker in placed if abs(marker.x - x) < _BADGE_WIDTH]
    free = [h for h in range(101) if all(abs(h - other) >= _BADGE_HEIGHT for other in taken)]
    return min(free, key=lambda height: abs(height - y), default=y)


def bars_of(review: Review, seat: int) -> list[Bar]:
    """The account as a waterfall."""
    start, own, others, _, end = review.accounts[seat].in_percent()
    levels = [start, start + own, start + own + others, end]
    steps = [
        ("A fair share", 0, start, "total"),
        ("Own play", levels[0], levels[1], "step"),
        ("The others' play", levels[1], levels[2], "step"),
        ("Luck", levels[2], end, "step"),
        ("The result" if review.over else "Where it stopped", 0, end, "total"),
    ]
    return [_bar(*step, scale=(0, 100, *levels)) for step in steps]


def _bar(label: str, before: int, after: int, kind: str, scale: Sequence[int]) -> Bar:
    unit = 100 / (max(scale) - min(scale))
    left, width = (min(before, after) - min(scale)) * unit, abs(after - before) * unit
    if kind == "step":
        kind = "loss" if after < before else "gain"
    return Bar(label, after - before, round(min(left, 99.5), 1), round(max(width, 0.5), 1), kind)


def _tick_step(length: int) -> int:
    steps = (digit * size for size in (1, 10, 100, 1000, 10_000) for digit in (1, 2, 5))
    return next((step for step in steps if length / step <= _MOST_TICKS), length)
