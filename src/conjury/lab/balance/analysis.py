"""From the totals to the report's figures."""

from statistics import median

from conjury.engine.intervals import wilson
from conjury.engine.survey import Family
from conjury.lab.balance.batch_job import BatchJob, Totals
from conjury.lab.balance.estimates import RISK, quantile
from conjury.lab.balance.fairness import imbalance, imbalance_change, verdict
from conjury.lab.balance.findings import differences, findings
from conjury.lab.balance.measures import SPREADS, MeasureKey, Measures
from conjury.lab.balance.report import (
    Comparison,
    FamilyFigures,
    FigureChange,
    Figures,
    ItemFigures,
    SeatFigures,
    Spread,
)
from conjury.lab.balance.significance import Significance
from conjury.lab.balance.wording import seat_name, spread_title, spread_unit

_SHARE_NAMES = {"shared": "Shared wins", "stalled": "Stalled games"}


class Analysis:
    def __init__(self, job: BatchJob, totals: Totals) -> None:
        self._job = job
        self._measures = job.measures
        self._totals = totals
        self.tests = Significance(job, totals)

    def figures(self, which: int, cards: str) -> Figures:
        measures, totals, of = (
            self._measures[which],
            self._totals.sets[which],
            self.tests.usual.of,
        )
        survey, games = measures.survey, self._totals.games
        endings = sorted(totals.endings.items(), key=lambda pair: (-pair[1], pair[0]))
        return Figures(
            cards=cards,
            fair_share=1 / survey.sides,
            resolution=self._resolution(which),
            seats=[self._seat(which, place) for place in range(survey.sides)],
            shared_wins=of(which, MeasureKey("shared")),
            endings={ending: wilson(count / games, games) for ending, count in endings},
            spreads=[self._spread(which, name) for name in SPREADS],
            families=[self._family(which, family) for family in survey.families if family.items],
            imbalance=imbalance(self._job, self._totals, which),
        )

    def comparison(self, other: str, verdicts: int) -> Comparison:
        """Its verdict is one of `verdicts`, which share the risk of a wrong one."""
        first, second = self._measures
        return Comparison(
            differences=differences(self.tests, other),
            added=_only_in(second, first),
            removed=_only_in(first, second),
            changes=[self._change(key) for key in self.tests.compared],
            findings=findings(self.tests, 1),
            figures=self.figures(1, other),
            imbalance_change=imbalance_change(self._job, self._totals),
            verdict=verdict(imbalance_change(self._job, self._totals, RISK / verdicts)),
        )

    def _seat(self, which: int, place: int) -> SeatFigures:
        measures, of = self._measures[which], self.tests.usual.of
        tested = 0 if measures.survey.sides == 2 else place  # two sides make one comparison
        return SeatFigures(
            seat_name(place, measures.survey, measures.game.players),
            of(which, MeasureKey("wins", item=str(place))),
            of(which, MeasureKey("score", item=str(place))),
            self.tests.margin(which, MeasureKey("wins", item=str(tested))) > 0,
        )

    def _spread(self, which: int, name: str) -> Spread:
        counts = self._totals.sets[which].spreads[name]
        return Spread(
            id=name,
            title=spread_title(name),
            unit=spread_unit(name, self._measures[which].survey),
            mean=self.tests.usual.of(which, MeasureKey(name)),
            tenth=quantile(counts, 0.1),
            median=quantile(counts, 0.5),
            ninetieth=quantile(counts, 0.9),
            counts=sorted(counts.items()),
        )

    def _family(self, which: int, family: Family) -> FamilyFigures:
        items = []
        for item in family.items:
            keys = [
                MeasureKey(measure, family.id, item.id) for measure in ("uses", "rate", "effect")
            ]
            uses, rate, effect = (self.tests.usual.of(which, key) for key in keys)
            clear = self.tests.margin(which, keys[-1]) > 0
            items.append(ItemFigures(item.id, item.name, item.text, uses, rate, effect, clear))
        items.sort(key=lambda item: -item.effect.value if item.effect else float("inf"))
        what = family.getting and f"{family.getting.format(items[0].name)}, {family.instead}"
        return FamilyFigures(family.id, family.title, family.used, family.of, what, items)

    def _resolution(self, which: int) -> float | None:
        wide = [
            self.tests.strict.of(which, MeasureKey("effect", family.id, item.id))
            for family, item in self._measures[which].items
        ]
        margins = [each.high - each.value for each in wide if each]
        return median(margins) if margins else None

    def _change(self, key: MeasureKey) -> FigureChange:
        measures, usual = self._measures[1], self.tests.usual
        if key.family:
            name = measures.named[key.family, key.item][1].name
        elif key.item:
            name = f"{seat_name(int(key.item), measures.survey, measures.game.players)}’s wins"
        elif key.measure in SPREADS:
            name = f"{spread_title(key.measure)}, in {spread_unit(key.measure, measures.survey)}"
        else:
            name = _SHARE_NAMES[key.measure]
        clear = self.tests.change_margin(key) > 0
        return FigureChange(
            *key, name, usual.of(0, key), usual.of(1, key), usual.change(key), clear
        )


def _only_in(these: Measures, those: Measures) -> list[str]:
    names = (item.name for key, (_, item) in these.named.items() if key not in those.named)
    return list(dict.fromkeys(names))
