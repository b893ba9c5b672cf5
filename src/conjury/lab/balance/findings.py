"""The few things worth saying first: figures that are clear, and large enough to matter.

Figures of one table that go the same way make one finding, which ranks them only as far as their
intervals do. So a table's strong cards never crowd out its weak ones.
"""

from dataclasses import replace

from conjury.lab.balance.finding_text import ClearFigure, change_detail, detail, put_in_words
from conjury.lab.balance.measures import SPREADS, MeasureKey, Measures
from conjury.lab.balance.report import BalanceFinding
from conjury.lab.balance.significance import Significance

MOST_FINDINGS = 6
_ABOUT_WINNING = ("wins", "effect")
# What matters: a twenty-fifth of the fair share of wins, which is 2 points between two players.
OF_FAIR_SHARE = 0.04
_OF_MEAN = {**dict.fromkeys(SPREADS, 0.03), "uses": 0.10}
_LEAST_SHARE = 0.01


def findings(tests: Significance, which: int) -> list[BalanceFinding]:
    """Of one set by itself."""
    return _select(tests.measures[which], _standing_out(tests, which))


def differences(tests: Significance, other: str) -> list[BalanceFinding]:
    """How the second set, which is called `other`, differs from the first."""
    measures, usual = tests.measures[1], tests.usual
    # A card that only the second set has cannot change, but may be what matters most.
    found = [
        replace(each, detail=f"{each.detail} It is only in {other}.")
        for each in _standing_out(tests, 1)
        if each.key.measure == "effect" and each.key not in tests.measures[0].columns
    ]
    for key in tests.compared:
        change, before, after = usual.change(key), usual.of(0, key), usual.of(1, key)
        if not (change and before and after and (margin := tests.change_margin(key)) > 0):
            continue
        least = _least_size(measures, key, max(abs(before.value), abs(after.value)))
        if abs(change.value) >= least and _may_lead(measures, key):
            words = change_detail(measures, key, change, (before, after), other)
            weight = margin / (1 if key.measure in _ABOUT_WINNING else least)
            found.append(ClearFigure(key, change, change.value, weight, words, is_change=True))
    # When games get longer every card is used more, which is no news. So too when shorter.
    ways = [each.size > 0 for each in found if each.key.measure == "length"]
    news = [each for each in found if each.key.measure != "uses" or (each.size > 0) not in ways]
    return _select(measures, news)


def _standing_out(tests: Significance, which: int) -> list[ClearFigure]:
    measures, found = tests.measures[which], []
    estimates = {key: tests.usual.of(which, key) for key in tests.nulls[which]}
    for key, estimate in estimates.items():
        if not (estimate and (margin := tests.margin(which, key)) > 0):
            continue
        size = estimate.value - tests.nulls[which][key]
        is_slight = key.measure in _ABOUT_WINNING and abs(size) < _least_size(measures, key)
        if is_slight or not _may_lead(measures, key):
            continue
        is_extreme = key.measure == "effect" and all(
            rival and (rival.high < estimate.low if size > 0 else rival.low > estimate.high)
            for its_key, rival in estimates.items()
            if its_key[:2] == key[:2] and its_key != key
        )
        words = detail(measures, key, estimate)
        found.append(ClearFigure(key, estimate, size, margin, words, is_extreme=is_extreme))
    return found


def _may_lead(measures: Measures, key: MeasureKey) -> bool:
    """A group of one card would only repeat that card's finding."""
    if not key.family:
        return True
    family, item = measures.named[key.family, key.item]
    return family.may_lead and (len(item.numbers) > 1 or not _is_of_groups(measures, key))


def _is_of_groups(measures: Measures, key: MeasureKey) -> bool:
    family, _ = measures.named[key.family, key.item]
    return any(len(item.numbers) > 1 for item in family.items)


def _least_size(measures: Measures, key: MeasureKey, mean: float = 0.0) -> float:
    if key.measure in _ABOUT_WINNING:
        return OF_FAIR_SHARE / measures.survey.sides
    return _OF_MEAN[key.measure] * mean if key.measure in _OF_MEAN else _LEAST_SHARE


def _select(measures: Measures, found: list[ClearFigure]) -> list[BalanceFinding]:
    """Those about winning come first, and then those that are surely largest."""
    cards = [each for each in found if each.key.measure == "effect"]

    def order(each: ClearFigure) -> tuple[bool, float, bool]:
        # Seats are measured more sharply than cards, and would lead for that reason alone. So a
        # seat's edge follows any card that is large enough to be its cause.
        is_seat = each.key.measure == "wins"
        causes = [card.weight for card in cards if is_seat and abs(card.size) >= abs(each.size)]
        weight = min(each.weight, max(causes, default=each.weight))
        return each.key.measure not in _ABOUT_WINNING, -weight, is_seat

    groups: dict[object, list[ClearFigure]] = {}
    for each in sorted(found, key=order):
        measure, family, _ = each.key
        # In some games the highest score is also the gap, which would say the same twice.
        kind = each.estimate if measure in SPREADS else (measure, each.size > 0)
        table = "" if measure == "rate" else family  # all unused cards make one finding
        groups.setdefault((kind, table, each.is_change), []).append(each)
    ranked = list(groups.values())
    # Whatever else is found, a designer is told of strong and weak cards, seats and faults.
    sorts = [_essential_sort(measures, group[0]) for group in ranked]
    firsts = {sorts.index(sort) for sort in sorts if sort}
    kept = sorted(range(len(ranked)), key=lambda place: place not in firsts)[:MOST_FINDINGS]
    return [put_in_words(measures, ranked[place]) for place in sorted(kept)]


def _essential_sort(measures: Measures, figure: ClearFigure) -> str:
    if figure.key.measure == "effect" and not _is_of_groups(measures, figure.key):
        return "strong" if figure.size > 0 else "weak"
    return figure.key.measure if figure.key.measure in ("wins", "stalled", "rate") else ""
