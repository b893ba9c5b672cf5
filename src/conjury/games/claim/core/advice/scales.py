"""A weighted sum of features, which can also say how each weight bears on it."""

from __future__ import annotations

from math import exp
from typing import final

from mypy_extensions import i64, mypyc_attr

from conjury.games.claim.core.advice.features import WIDTH


@final
@mypyc_attr(serializable=True)
class Scales:
    """While `pull` is not 0, every feature weighed is also added to `slopes`, that many times."""

    def __init__(self, weights: list[float]) -> None:
        self.weights = weights  # by faction, then by feature
        self.slopes: list[float] = []
        self.pull = 0.0

    def weigh(self, faction: i64, feature: i64, amount: float) -> float:
        place = faction * WIDTH + feature
        if self.pull != 0.0:
            self.slopes[place] += self.pull * amount
        return self.weights[place] * amount


def read_table(table: str, factions: list[str]) -> list[float]:
    """The weights of these factions. One that the table does not name gets the usual ones."""
    lines = [line.split() for line in table.strip().splitlines()]
    weights = [0.0] * (WIDTH * len(factions))
    for number, faction in enumerate(factions):
        column = lines[0].index(faction) if faction in lines[0] else 0
        for feature, cells in enumerate(lines[1:]):
            weights[number * WIDTH + feature] = int(cells[column]) / 100
    return weights


def shares(scores: list[float], sharpness: float) -> list[float]:
    """The scores as odds that sum to 1 (their softmax)."""
    top = scores[0]
    for score in scores:
        if score > top:
            top = score
    odds: list[float] = []
    total = 0.0
    for score in scores:
        part = exp(sharpness * (score - top))
        odds.append(part)
        total += part
    return [part / total for part in odds]
