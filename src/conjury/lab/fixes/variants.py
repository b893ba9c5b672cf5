"""A set with some numbers changed, and what its games say of it."""

from collections.abc import Collection, Mapping
from math import fsum, inf

from conjury.cardfiles import format_of
from conjury.engine import Game
from conjury.engine.catalog import find_box
from conjury.engine.intervals import Estimate
from conjury.engine.options import CardSet
from conjury.lab.balance.batch_job import BatchJob
from conjury.lab.balance.estimates import RISK, Estimator
from conjury.lab.balance.fairness import imbalance, squared_terms
from conjury.lab.balance.measures import MeasureKey, Measures
from conjury.lab.balance.playing import Lineup
from conjury.lab.card_numbers import CardNumber, rows_with
from conjury.lab.fixes.trials import Trial


class Variant(Trial):
    """The `original` game with these `values`. It raises `ConjuryError` if that is no sound set."""

    def __init__(
        self, original: Game, values: Mapping[CardNumber, int], players: Lineup, seed: int
    ) -> None:
        box = find_box(original.name)
        self.values = {number: value for number, value in values.items() if value != number.value}
        self.game = original
        if self.values:
            option = next(option.name for option in box.options if isinstance(option, CardSet))
            rows = rows_with(original.card_rows, self.values)
            self.game = box.open({**original.options, option: rows})
        self._card_id = format_of(box).card_id
        super().__init__(BatchJob((self.game,), players), seed)

    def value_of(self, number: CardNumber) -> int:
        return self.values.get(number, number.value)

    def card(self, row: int) -> str:
        """A row's id, which in some games changes with its numbers."""
        return self._card_id(self.game.card_rows[row])

    def imbalance(self) -> Estimate:
        """Infinite until there are games enough."""
        found = self.totals and imbalance(self.job, self.totals, 0)
        return found or Estimate(inf, inf, inf)

    def part(self, cards: Collection[str]) -> float:
        """What these cards add to the square of the imbalance."""
        terms = squared_terms(self.job, self.totals, 0) if self.totals else {}
        return fsum(terms.get(key, 0.0) for key in term_keys(self.job.measures[0], cards))

    def effects(self, card: str) -> list[Estimate]:
        assert self.totals is not None
        return effects_of(card, self.job.measures[0], Estimator(self.job, self.totals, RISK), 0)


def effects_of(card: str, measures: Measures, estimator: Estimator, which: int) -> list[Estimate]:
    """One for each way in which chance can hand out the card, the largest first."""
    found = (estimator.of(which, key) for key in _keys(measures, card))
    return sorted(filter(None, found), key=lambda effect: -abs(effect.value))


def term_keys(measures: Measures, cards: Collection[str]) -> set[MeasureKey]:
    """Those of these cards' terms in the imbalance. A faction's id stands for all its cards."""
    items = (measures.named[k.family, k.item][1] for card in cards for k in _keys(measures, card))
    numbers = {number for item in items for number in item.numbers}
    return {
        MeasureKey("effect", family.id, item.id)
        for family in measures.card_families
        for item in family.items
        if item.numbers[0] in numbers
    }


def _keys(measures: Measures, card: str) -> list[MeasureKey]:
    """A card that has the id of a group, as a card "spell" may, is not taken for the group."""
    card, families = measures.survey.item_of(card), measures.card_families
    named = [
        (family, item) for family, item in measures.items if item.id == card and family.getting
    ]
    single = [(family, item) for family, item in named if family in families]
    return [MeasureKey("effect", family.id, item.id) for family, item in single or named]
