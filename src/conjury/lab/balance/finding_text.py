"""A finding's headline and sentences."""

import re
from dataclasses import dataclass

from conjury.engine.intervals import Estimate
from conjury.engine.wording import listed
from conjury.lab.balance import wording
from conjury.lab.balance.measures import SPREADS, MeasureKey, Measures
from conjury.lab.balance.report import BalanceFinding
from conjury.lab.balance.significance import RARELY_USED

_MOST_NAMED = 8
_LONGEST_SUBJECT = 60
# By measure: what is said of a figure that is high, and of one that is low.
_VERDICTS = {
    "wins": ("has an edge", "is at a disadvantage"),
    "effect": ("is strong", "is weak"),
    "rate": ("", "is hardly ever used"),
    "stalled": ("Games stall", ""),
}
_CHANGES = {
    "wins": ("wins more often", "wins less often"),
    "effect": ("is stronger", "is weaker"),
    "uses": ("is used more often", "is used less often"),
    "length": ("Games are longer", "Games are shorter"),
    "highest": ("The highest score rises", "The highest score falls"),
    "lowest": ("The lowest score rises", "The lowest score falls"),
    "gap": ("The gap between the best two rises", "The gap between the best two falls"),
    "shared": ("Wins are shared more often", "Wins are shared less often"),
    "stalled": ("Games stall more often", "Games stall less often"),
}
_PLURALS = {"is": "are", "has": "have", "wins": "win"}


@dataclass(frozen=True)
class ClearFigure:
    """One that stands out by `size`, and surely by `weight`.

    It `is_extreme` if its interval lies beyond that of every other in its table.
    """

    key: MeasureKey
    estimate: Estimate
    size: float
    weight: float
    detail: str
    is_change: bool = False
    is_extreme: bool = False


def put_in_words(measures: Measures, group: list[ClearFigure]) -> BalanceFinding:
    """The headline names the largest figure, and every other whose interval overlaps its own."""
    top, *rest = sorted(group, key=lambda each: -abs(each.size))
    key, is_low = top.key, top.size < 0
    verdict = (_CHANGES if top.is_change else _VERDICTS)[key.measure][is_low]
    if not key.item:
        return BalanceFinding(verdict, top.detail, "", *key, top.estimate)

    def names(figures: list[ClearFigure]) -> list[str]:
        return [_name(measures, each.key) for each in figures]

    def saying(subjects: list[str], most: int = _MOST_NAMED) -> str:
        verb, _, complement = verdict.partition(" ")
        subject = re.sub("^the ", "The ", _some(subjects, most))
        return f"{subject} {_PLURALS[verb] if len(subjects) > 1 else verb} {complement}"

    if key.measure == "rate" and rest:
        others = f"{saying(names(rest))}: each on under {RARELY_USED:.0%} of its chances."
        headline, ids = f"{len(group)} cards are hardly ever used", _ids(rest)
        return BalanceFinding(headline, f"{top.detail} {others}", "", *key, top.estimate, ids)
    tied = [each for each in rest if each.estimate.overlaps(top.estimate)]
    extreme = f"the {'weakest' if is_low else 'strongest'}"
    sentences = [top.detail]
    if tied:
        is_effect = key.measure == "effect" and not top.is_change
        moral = (
            f"{'any' if len(tied) > 1 else 'either'} of them may be {extreme}"
            if is_effect
            else "they cannot be ranked"
        )
        intervals = "intervals" if len(tied) > 1 else "interval"
        sentences.append(f"That overlaps the {intervals} of {_some(names(tied))}, so {moral}.")
    elif top.is_extreme:
        sentences.append(f"It is {extreme} in its table.")
    if lesser := sorted(names([each for each in rest if each not in tied])):
        than = _name(measures, key)
        sentences.append(f"{saying(lesser)} too, but less so than {than}.")
    subjects = [_subject(measures, each.key) for each in (top, *tied)]
    headline = saying(subjects, _MOST_NAMED if len(listed(subjects)) <= _LONGEST_SUBJECT else 1)
    text = measures.named[key.family, key.item][1].text if key.family else ""
    text = f"{_name(measures, key)}: {text}" if text and tied else text
    return BalanceFinding(headline, " ".join(sentences), text, *key, top.estimate, _ids(tied))


def detail(measures: Measures, key: MeasureKey, estimate: Estimate) -> str:
    survey, figure = measures.survey, wording.with_interval(estimate, key.measure)
    if key.measure == "wins":
        seat, fair = _name(measures, key).capitalize(), 100 / survey.sides
        return f"{seat} takes {figure} of the wins, where {fair:.3g}% would be fair."
    if key.measure == "stalled":
        return f"The {survey.stalled} ends {figure} of games."
    family, item = measures.named[key.family, key.item]
    if key.measure == "rate":
        return f"The bots use {item.name} on {figure} of {family.of}."
    return (
        f"{family.getting.format(item.name)}, {family.instead}, "
        f"{'raises' if estimate.value > 0 else 'lowers'} the chance of winning by "
        f"{wording.unsigned(estimate, 'effect', 'points')}."
    )


def change_detail(
    measures: Measures, key: MeasureKey, change: Estimate, ends: tuple[Estimate, ...], other: str
) -> str:
    what, unit = "the share of such games", "points"
    if key.measure in SPREADS:
        what = "the mean length" if key.measure == "length" else "its mean"
        unit = wording.spread_unit(key.measure, measures.survey)
    elif key.measure == "wins":
        what = f"{_name(measures, key)}’s share of the wins"
    elif key.measure == "uses":
        what, unit = f"the number of uses of {_name(measures, key)} in a game", ""
    elif key.measure == "effect":
        family, item = measures.named[key.family, key.item]
        what = f"the effect of {family.getting[0].lower()}{family.getting[1:].format(item.name)}"
    before, after = (wording.written(each, key.measure)[0] for each in ends)
    return (
        f"With {other}, {what} {'rises' if change.value > 0 else 'falls'} by "
        f"{wording.unsigned(change, key.measure, unit)}, from {before} to {after}."
    )


def _name(measures: Measures, key: MeasureKey) -> str:
    if key.family:
        return measures.named[key.family, key.item][1].name
    return f"the {wording.seat_name(int(key.item), measures.survey, measures.game.players).lower()}"


def _subject(measures: Measures, key: MeasureKey) -> str:
    """As it stands inside a sentence."""
    pattern = measures.named[key.family, key.item][0].subject if key.family else "{}"
    return pattern.replace("The ", "the ").format(_name(measures, key))


def _ids(figures: list[ClearFigure]) -> tuple[str, ...]:
    return tuple(each.key.item for each in figures)


def _some(names: list[str], most: int = _MOST_NAMED) -> str:
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"])
