"""Open contracts, as numbers."""

from __future__ import annotations

from conjury.engine.core.observation import MOST, Observer, Sheet
from conjury.games.first_class.modules.contracts.rules.hooks import (
    CONTRACT,
    condition_of,
    contracts_in,
    counts_fulfilled,
)
from conjury.games.first_class.rules.game import FirstClass
from conjury.games.first_class.rules.observation import ModuleFields, axis_of_kinds
from conjury.games.first_class.rules.state import FirstClassState


def _needs_the_count(game: FirstClass) -> bool:
    sources = [effects for card in game.cards for effects in card.all_effects()]
    return any(counts_fulfilled(effects) for effects in sources)


class ContractFields(ModuleFields):
    def __init__(self, observer: Observer, game: FirstClass) -> None:
        cards = self._cards = axis_of_kinds(game, "contract", [CONTRACT])
        axes = [observer.seats, cards.axis]
        self._open = observer.field("contracts", "Open contracts", axes, cards.copies)
        self._gaps = observer.field("contract_gaps", "How far each is from met", axes, MOST)
        self._fulfilled = -1
        if _needs_the_count(game):
            self._fulfilled = observer.field(
                "fulfilled", "Contracts fulfilled", [observer.seats], MOST
            )

    def fill(self, state: FirstClassState, sheet: Sheet) -> None:
        module = contracts_in(state)
        for seat, held in enumerate(module.unfulfilled):
            row = sheet.row(seat)
            if self._fulfilled >= 0:
                sheet.put(self._fulfilled + row, module.fulfilled[seat])
            for place, card in enumerate(held):
                self._cards.add(sheet, self._open, row, card)
                condition = condition_of(state, card)
                gap = condition.goal - condition.progress(state, seat)
                if gap > 0 and held.index(card) == place:
                    self._cards.add(sheet, self._gaps, row, card, gap)
