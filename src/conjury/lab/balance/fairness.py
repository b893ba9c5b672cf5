"""How fair a set is as a whole, in one figure: its imbalance.

That is the standard deviation of the chance of winning that seats and the luck of the cards give a
player. Its square is a sum with a term for each seat and each card: the square of its edge or
effect, times how much of it chance hands out. A squared estimate is too large by its variance on
average, so that is taken off, and more games make the figure sharper but no smaller.
"""

from collections.abc import Container, Iterator
from math import fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple

from conjury.engine.intervals import Estimate
from conjury.lab.balance.batch_job import BatchJob, Totals
from conjury.lab.balance.estimates import RISK, change_in_ratio, has_enough_draws, ratio
from conjury.lab.balance.measures import MeasureKey
from conjury.lab.balance.sums import UNIT

FAIRER, LESS_FAIR, UNCLEAR = "fairer", "less fair", "unclear"
LEAST_GAMES = 100


class _Term(NamedTuple):
    """`size` is an edge or an effect, and `variance` that of its estimate.

    The k figures of a table sum to nothing, so their errors count `overlap` = k/(k-1) times.
    """

    weight: float
    size: float
    variance: float
    overlap: float

    @property
    def square(self) -> float:
        return self.weight * (self.size**2 - self.variance)


_NO_TERM = _Term(0.0, 0.0, 0.0, 1.0)


def squared_terms(job: BatchJob, totals: Totals, which: int) -> dict[MeasureKey, float]:
    """Each seat's and card's part of the imbalance's square. By luck, some are below 0."""
    return {key: term.square for key, term in _terms(job, totals, which)}


def imbalance(job: BatchJob, totals: Totals, which: int) -> Estimate | None:
    if totals.games < LEAST_GAMES:
        return None
    terms = [term for _, term in _terms(job, totals, which)]
    square = fsum(term.square for term in terms)
    margin = _z(RISK) * _error([(term, _NO_TERM, 0.0) for term in terms])
    return Estimate(_root(square), _root(square - margin), _root(max(0.0, square) + margin))


def imbalance_change(
    job: BatchJob, totals: Totals, risk: float = RISK, only: Container[MeasureKey] | None = None
) -> Estimate | None:
    """The second set's imbalance less the first's, or that of `only` some of its terms.

    Each seed's two games are one observation.
    """
    if totals.paired is None or totals.games < LEAST_GAMES:
        return None
    first, second = (
        {key: term for key, term in _terms(job, totals, which) if only is None or key in only}
        for which in (0, 1)
    )
    columns = {key: column for column, key in enumerate(job.shared)}
    pairs = []
    for key in first | second:
        one, other, covariance = first.get(key, _NO_TERM), second.get(key, _NO_TERM), 0.0
        if key in first and key in second:
            _, apart = change_in_ratio(totals.paired, columns[key])
            covariance = (one.variance + other.variance - apart) / 2
        pairs.append((one, other, covariance))
    before, after = (_root(fsum(t.square for t in each.values())) for each in (first, second))
    # Two roots differ by the difference of their squares over their sum, and by its root at most.
    of_squares = _z(risk) * _error(pairs)
    margin = of_squares and of_squares / max(before + after, sqrt(of_squares))
    return Estimate.around(after - before, margin)


def verdict(change: Estimate | None) -> str:
    if change is None or not change.beyond(0):
        return UNCLEAR
    return FAIRER if change.value < 0 else LESS_FAIR


def _terms(job: BatchJob, totals: Totals, which: int) -> Iterator[tuple[MeasureKey, _Term]]:
    measures, moments = job.measures[which], totals.sets[which].moments
    sides = measures.survey.sides
    if sides < 2:
        return
    for place in range(sides):
        key = MeasureKey("wins", item=str(place))
        wins, variance = ratio(moments, measures.columns[key])
        yield key, _Term(1 / sides, wins - 1 / sides, variance, sides / (sides - 1))
    # From an effect's bottom to the variance of a side's copies, and its opponents' on top.
    scale = sides / ((sides - 1) ** 2 * UNIT * moments.games)
    for family in measures.card_families:
        cards = len(family.items)
        if not (family.getting and family.may_lead and cards > 1):
            continue
        overlap = cards / (cards - 1)  # a card's effect is partly that of those it stands in for
        for item in family.items:
            key = MeasureKey("effect", family.id, item.id)
            column = measures.columns[key]
            if has_enough_draws(moments, column):
                weight = scale * moments.total(1, column) / overlap
                yield key, _Term(weight, *ratio(moments, column), overlap)


def _error(pairs: list[tuple[_Term, _Term, float]]) -> float:
    """The standard error of the difference of two sums of terms, given each pair's covariance.

    Normal errors add a part in proportion to the sizes, and a part of their own. The estimated
    sizes hold the second part twice already.
    """
    by_sizes = own = 0.0
    for one, other, covariance in pairs:
        overlap = max(one.overlap, other.overlap)
        a, b = one.weight * one.size, other.weight * other.size
        by_sizes += 4 * overlap * (a * a * one.variance + b * b * other.variance)
        by_sizes -= 8 * overlap * a * b * covariance
        own += (
            2 * overlap * ((one.weight * one.variance) ** 2 + (other.weight * other.variance) ** 2)
        )
        own -= 4 * overlap * one.weight * other.weight * covariance**2
    return _root(max(own, by_sizes - own))


def _root(square: float) -> float:
    return sqrt(max(0.0, square))


def _z(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)
