"""A weighted sum of features, which can also say how each weight bears on it."""

from __future__ import annotations

from math import exp
from typing import final

from mypy_extensions import i64, mypyc_attr

from conjury.games.claim.bots.features import WIDTH


@final
@mypyc_attr(serializable=True)
class LinearModel:
    """It has a row of weights for each faction in the deck, and then one for each `Advice`.

    While `pull` is not 0, every feature weighed is also added to `slopes`, that many times.
    """

    def __init__(self, weights: list[float]) -> None:
        self.weights = weights  # by row, then by feature
        self.slopes: list[float] = []
        self.pull = 0.0

    def weigh(self, row: i64, feature: i64, amount: float) -> float:
        place = row * WIDTH + feature
        if self.pull != 0.0:
            self.slopes[place] += self.pull * amount
        return self.weights[place] * amount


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
