"""Values and their intervals, from the totals."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate
from math import sqrt
from statistics import NormalDist

from conjury.engine.intervals import Estimate, wilson
from conjury.lab.balance.batch_job import BatchJob, SetTotals, Totals
from conjury.lab.balance.measures import MeasureKey
from conjury.lab.balance.sums import UNIT, Moments

RISK = 0.05
SHARES = ("wins", "shared", "stalled", "rate")
_NEVER_NEGATIVE = ("uses", "length", "gap")
# An effect is not estimated until the luck of about this many games bears on it.
_LEAST_DRAWS = 10


class Estimator:
    """Intervals that miss with the chance `risk`. What too few games bear on is `None`."""

    def __init__(self, job: BatchJob, totals: Totals, risk: float) -> None:
        from scipy.special import stdtrit  # type: ignore[import-untyped, unused-ignore]

        self._measures = job.measures
        self._shared = {key: column for column, key in enumerate(job.shared)}
        self._totals = totals
        self._z = NormalDist().inv_cdf(1 - risk / 2)
        self._t = float(stdtrit(max(1, totals.games - 1), 1 - risk / 2))

    def of(self, which: int, key: MeasureKey) -> Estimate | None:
        """A measure of one set."""
        totals, column = self._totals.sets[which], self._measures[which].columns[key]
        moments = totals.moments
        if moments.total(1, column) <= 0:
            return None
        value, variance = ratio(moments, column)
        if key.measure in SHARES:
            return self._share(value, variance, moments, column)
        if moments.games < 2:
            return None
        if key.measure == "effect":
            return self._effect(value, variance, totals, column)
        if key.measure == "uses" and not value:
            return Estimate(0.0, 0.0, self._z**2 / moments.games)
        margin = self._t * sqrt(variance)
        low = max(0.0, value - margin) if key.measure in _NEVER_NEGATIVE else value - margin
        return Estimate(value, low, value + margin)

    def change(self, key: MeasureKey) -> Estimate | None:
        """The second set's measure less the first's. Each seed's two games are one observation."""
        paired, column = self._totals.paired, self._shared[key]
        if paired is None or paired.games < 2 or not (self.of(0, key) and self.of(1, key)):
            return None
        value, variance = change_in_ratio(paired, column)
        return Estimate.around(value, self._t * sqrt(variance))

    def _share(self, share: float, variance: float, moments: Moments, column: int) -> Estimate:
        """Wilson's interval, for as many independent trials as the games' variance is worth."""
        bottom = moments.total(1, column)
        trials = bottom**2 / moments.squares([0, 1], column)  # about the games that had any
        if variance > 0 and 0 < share < 1:
            trials = min(share * (1 - share) / variance, bottom / UNIT)
        return wilson(min(1.0, share), trials, self._z)

    def _effect(
        self, value: float, variance: float, totals: SetTotals, col: int
    ) -> Estimate | None:
        """A rare card that happens never to win shows too little variance, hence the floor."""
        if not has_enough_draws(totals.moments, col):
            return None
        bottom = totals.moments.total(1, col)
        margin = self._t * sqrt(max(variance, int(totals.chance[col]) * UNIT / bottom**2))
        return Estimate.around(value, margin)


def ratio(moments: Moments, column: int) -> tuple[float, float]:
    """A measure whose bottom is above 0, and the variance of that estimate."""
    top, bottom = moments.total(0, column), moments.total(1, column)
    return top / bottom, _variance(moments, [bottom, -top], bottom**2, column)


def change_in_ratio(paired: Moments, column: int) -> tuple[float, float]:
    """As `ratio`, for the second set's measure less the first's."""
    a, b, c, d = (paired.total(variable, column) for variable in range(4))
    weights = [-b * d * d, a * d * d, d * b * b, -c * b * b]
    value = float(Fraction(c, d) - Fraction(a, b))
    return value, _variance(paired, weights, (b * d) ** 2, column)


def has_enough_draws(moments: Moments, column: int) -> bool:
    """Whether an effect can be estimated."""
    bottom = moments.total(1, column)
    return bottom > 0 and bottom**2 >= _LEAST_DRAWS * moments.squares([0, 1], column)


def _variance(moments: Moments, weights: list[int], divisor: int, column: int) -> float:
    """By the delta method: a game moves the figure by its mix of `weights`, over `divisor`."""
    games = moments.games
    return moments.squares(weights, column) * games / (divisor**2 * max(1, games - 1))


def quantile(counts: Counter[int], share: float) -> Estimate | None:
    """The value that `share` of the games do not pass, between the order statistics around it."""
    from scipy.special import bdtrik

    values, games = sorted(counts), counts.total()
    if max(share, 1 - share) ** games > RISK / 2:
        return None  # even the most extreme game would not bound it
    reached = list(accumulate(counts[value] for value in values))

    def at(rank: float) -> int:
        pairs = zip(values, reached, strict=True)
        return next((value for value, total in pairs if total >= rank), values[-1])

    low, high = (float(bdtrik(tail, games, share)) for tail in (RISK / 2, 1 - RISK / 2))
    return Estimate(at(share * games), at(low), at(high + 1))
