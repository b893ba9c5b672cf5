"""The few things worth saying first.

A finding must be clear: its interval, widened for every comparison in the report, must exclude
"nothing to see". It must be large enough to matter. Findings are then ranked by how large they
surely are, which is the near end of that wide interval, and those about winning come first.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from conjury.engine.intervals import Estimate
from conjury.engine.wording import listed
from conjury.lab.balance.batch_job import BatchJob, Totals
from conjury.lab.balance.estimates import RISK, Estimator
from conjury.lab.balance.measures import SPREADS, MeasureKey, Measures
from conjury.lab.balance.report import BalanceFinding
from conjury.lab.balance.wording import (
    seat_name,
    spread_title,
    spread_unit,
    unsigned,
    with_interval,
    written,
)

MOST_FINDINGS = 6
_MOST_NAMED = 4
_MOST_ALIKE = 2  # of one measure in one family
# What matters: a twenty-fifth of the fair share of wins, which is 2 points between two players.
_OF_FAIR_SHARE = 0.04
_RARELY_USED = 0.05
_OFTEN_STALLED = 0.01
_OF_MEAN = {**dict.fromkeys(SPREADS, 0.03), "uses": 0.10}
_LEAST_SHARE = 0.01


@dataclass(frozen=True)
class _Candidate:
    key: MeasureKey
    about_winning: bool
    weight: float
    headline: str
    detail: str
    estimate: Estimate
    size: float = 0.0


class Significance:
    """Decides what is clear. With nothing to find, at most `RISK` of reports find anything."""

    def __init__(self, job: BatchJob, totals: Totals) -> None:
        self._measures = job.measures
        self._tests = [dict(_tests(measures)) for measures in job.measures]
        self.compared = [] if totals.paired is None else list(filter(self._compares, job.shared))
        self.comparisons = sum(map(len, self._tests)) + len(self.compared)
        self.usual = Estimator(job.measures, job.shared, totals, RISK)
        self.strict = Estimator(job.measures, job.shared, totals, RISK / self.comparisons)

    def is_clear(self, which: int, key: MeasureKey) -> bool:
        return key in self._tests[which] and self._margin(which, key) > 0

    def is_clear_change(self, key: MeasureKey) -> bool:
        change = self.strict.change(key)
        return change is not None and change.beyond(0) > 0

    def findings(self, which: int) -> list[BalanceFinding]:
        return _best(self._measures[which], _causes_first(self._candidates(which)))

    def _candidates(self, which: int) -> list[_Candidate]:
        measures = self._measures[which]
        found, idle = [], []
        for key, null in self._tests[which].items():
            estimate, margin = self.usual.of(which, key), self._margin(which, key)
            if not (estimate and margin > 0 and _matters(measures, key, estimate.value - null)):
                continue
            if key.measure == "rate":
                idle.append((key, estimate))
            else:
                words = _words(measures, key, estimate)
                winning = key.measure in ("wins", "effect")
                size = abs(estimate.value - null)
                found.append(_Candidate(key, winning, margin, *words, estimate, size))
        return [*found, _hardly_used(measures, idle)] if idle else found

    def differences(self, other: str) -> list[BalanceFinding]:
        """How the second set, which is called `other`, differs from the first."""
        measures, found = self._measures[1], self._newcomers(other)
        for key in filter(self.is_clear_change, self.compared):
            change, wide = self.usual.change(key), self.strict.change(key)
            before, after = self.usual.of(0, key), self.usual.of(1, key)
            assert change and wide and before and after
            least = _least_change(measures, key, max(abs(before.value), abs(after.value)))
            if abs(change.value) >= least and _may_lead(measures, key):
                headline, size = _change_words(measures, key, change)
                values = [written(each, key.measure)[0] for each in (before, after)]
                detail = f"With {other}, {size}, from {values[0]} to {values[1]}."
                winning = key.measure in ("wins", "effect")
                weight = wide.beyond(0) / (1 if winning else least)
                found.append(
                    _Candidate(key, winning, weight, headline, detail, change, abs(change.value))
                )
        return _best(measures, _causes_first(_beyond_length(found)))

    def _newcomers(self, other: str) -> list[_Candidate]:
        """A card that only the second set has cannot change, but may be what matters most."""
        return [
            replace(each, detail=f"It is only in {other}. {each.detail}")
            for each in self._candidates(1)
            if each.key.measure == "effect" and each.key not in self._measures[0].columns
        ]

    def _margin(self, which: int, key: MeasureKey) -> float:
        wide, null = self.strict.of(which, key), self._tests[which][key]
        if wide is None:
            return 0.0
        if key.measure == "rate":
            return null - wide.high
        return wide.low - null if key.measure == "stalled" else wide.beyond(null)

    def _compares(self, key: MeasureKey) -> bool:
        if key.measure in ("wins", "effect", "stalled"):
            return key in self._tests[0]
        return key.measure in ("uses", "shared", *SPREADS)


def _tests(measures: Measures) -> Iterator[tuple[MeasureKey, float]]:
    """Each measure that is tested, with the value at which there is nothing to say."""
    survey = measures.survey
    for place in range(1 if survey.sides == 2 else survey.sides):
        yield MeasureKey("wins", item=str(place)), 1 / survey.sides
    if survey.stalled:
        yield MeasureKey("stalled"), _OFTEN_STALLED
    for family, item in measures.items:
        if family.getting:
            yield MeasureKey("effect", family.id, item.id), 0.0
        if family.should_be_used:
            yield MeasureKey("rate", family.id, item.id), _RARELY_USED


def _may_lead(measures: Measures, key: MeasureKey) -> bool:
    """A group of one card would only repeat that card's finding."""
    if not key.family:
        return True
    family, item = measures.named[key.family, key.item]
    is_group = any(len(each.numbers) > 1 for each in family.items)
    return family.may_lead and not (is_group and len(item.numbers) == 1)


def _matters(measures: Measures, key: MeasureKey, size: float) -> bool:
    if key.measure in ("wins", "effect") and abs(size) < _OF_FAIR_SHARE / measures.survey.sides:
        return False
    return _may_lead(measures, key)


def _least_change(measures: Measures, key: MeasureKey, mean: float) -> float:
    if key.measure in ("wins", "effect"):
        return _OF_FAIR_SHARE / measures.survey.sides
    return _OF_MEAN[key.measure] * mean if key.measure in _OF_MEAN else _LEAST_SHARE


def _causes_first(found: list[_Candidate]) -> list[_Candidate]:
    """A card can be the cause of a seat's edge that is no larger than its own effect.

    Seats are measured more sharply than cards, and would otherwise lead for that reason alone.
    """
    cards = [each for each in found if each.key.measure == "effect"]

    def weight(seat: _Candidate) -> float:
        causes = [card.weight for card in cards if card.size >= seat.size]
        return min(seat.weight, max(causes, default=seat.weight))

    seats = [replace(each, weight=weight(each)) for each in found if each.key.measure == "wins"]
    return [each for each in found if each.key.measure != "wins"] + seats  # last among equals


def _beyond_length(found: list[_Candidate]) -> list[_Candidate]:
    """When games get longer every card is used more, which is no news. So too when shorter."""
    ways = [each.estimate.value > 0 for each in found if each.key.measure == "length"]
    return [c for c in found if c.key.measure != "uses" or (c.estimate.value > 0) not in ways]


def _best(measures: Measures, found: list[_Candidate]) -> list[BalanceFinding]:
    chosen: list[BalanceFinding] = []
    alike: Counter[tuple[str, str]] = Counter()
    for each in sorted(found, key=lambda each: (not each.about_winning, -each.weight)):
        # Changes in use are many and follow from the rest, so all families share their places.
        kind = (each.key.measure, "" if each.key.measure == "uses" else each.key.family)
        alike[kind] += 1
        is_repeat = each.key.measure in SPREADS and each.estimate in [c.estimate for c in chosen]
        if alike[kind] <= _MOST_ALIKE and not is_repeat:
            is_of_one = each.key.family and each.key.measure != "rate"
            text = measures.named[each.key.family, each.key.item][1].text if is_of_one else ""
            chosen.append(
                BalanceFinding(each.headline, each.detail, text, *each.key, each.estimate)
            )
    return chosen[:MOST_FINDINGS]


def _hardly_used(measures: Measures, idle: list[tuple[MeasureKey, Estimate]]) -> _Candidate:
    """All such cards make one finding, which rests on the least used."""
    idle = sorted(idle, key=lambda pair: (pair[1].value, pair[1].high))
    key, estimate = idle[0]
    family, item = measures.named[key.family, key.item]
    rate = f"{with_interval(estimate, 'rate')} of {family.of}"
    if len(idle) == 1:
        words = f"{_name(measures, key)} is hardly ever used", f"The bots use it on {rate}."
        return _Candidate(key, False, 0.0, *words, estimate)
    names = [measures.named[each.family, each.item][1].name for each, _ in idle]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    detail = (
        f"The bots use {listed(names)} on under {_RARELY_USED:.0%} of their chances, "
        f"and {item.name} on {rate}."
    )
    return _Candidate(key, False, 0.0, f"{len(idle)} cards are hardly ever used", detail, estimate)


def _words(measures: Measures, key: MeasureKey, estimate: Estimate) -> tuple[str, str]:
    survey, figure = measures.survey, with_interval(estimate, key.measure)
    if key.measure == "wins":
        fair, seat = 1 / survey.sides, _seat(measures, key)
        return (
            f"The {seat} {'has an edge' if estimate.value > fair else 'is at a disadvantage'}",
            f"The {seat} takes {figure} of the wins, where {100 * fair:.3g}% would be fair.",
        )
    if key.measure == "stalled":
        return "Games stall", f"The {survey.stalled} ends {figure} of games."
    family, item = measures.named[key.family, key.item]
    verdict, verb = ("strong", "raises") if estimate.value > 0 else ("weak", "lowers")
    return (
        f"{_name(measures, key)} is {verdict}",
        f"{family.getting.format(item.name)}, {family.instead}, {verb} the chance of winning by "
        f"{unsigned(estimate, 'effect', 'points')}.",
    )


def _change_words(measures: Measures, key: MeasureKey, change: Estimate) -> tuple[str, str]:
    """A headline, and a clause that gives the size."""
    up = change.value > 0
    unit = spread_unit(key.measure, measures.survey) if key.measure in SPREADS else "points"
    size = unsigned(change, key.measure, "" if key.measure == "uses" else unit)
    moves, more = f"{'rises' if up else 'falls'} by {size}", "more" if up else "less"
    if key.measure == "wins":
        seat = _seat(measures, key)
        return f"The {seat} wins {more} often", f"the {seat}’s share of the wins {moves}"
    if key.measure == "length":
        return f"Games are {'longer' if up else 'shorter'}", f"the mean length {moves}"
    if key.measure in SPREADS:
        title = spread_title(key.measure).lower()
        return f"The {title} {'rises' if up else 'falls'}", f"its mean {moves}"
    if key.measure in ("shared", "stalled"):
        what = "Wins are shared" if key.measure == "shared" else "Games stall"
        return f"{what} {more} often", f"the share of such games {moves}"
    family, item = measures.named[key.family, key.item]
    name = _name(measures, key)
    if key.measure == "uses":
        return f"{name} is used {more} often", f"the number of its uses in a game {moves}"
    getting = family.getting[0].lower() + family.getting[1:].format(item.name)
    return f"{name} is {'stronger' if up else 'weaker'}", f"the effect of {getting} {moves}"


def _seat(measures: Measures, key: MeasureKey) -> str:
    return seat_name(int(key.item), measures.survey, measures.game.players).lower()


def _name(measures: Measures, key: MeasureKey) -> str:
    family, item = measures.named[key.family, key.item]
    return family.subject.format(item.name)
