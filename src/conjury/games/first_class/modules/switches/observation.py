"""Switches and mechanics, as numbers."""

from __future__ import annotations

from conjury.engine.core.observation import Axis, Observer, Sheet, numbered
from conjury.games.first_class.modules.switches.rules import (
    GAPS,
    MECHANIC,
    SWITCH,
    beside_of,
    switches_in,
)
from conjury.games.first_class.rules.board import TRAINS
from conjury.games.first_class.rules.game import FirstClass
from conjury.games.first_class.rules.observation import ModuleFields, axis_of_kinds
from conjury.games.first_class.rules.state import FirstClassState


class SwitchFields(ModuleFields):
    def __init__(self, observer: Observer, game: FirstClass) -> None:
        cards = self._cards = axis_of_kinds(game, "switch or mechanic", [SWITCH, MECHANIC])
        gaps, field = [observer.seats, numbered("gap", GAPS)], observer.field
        self._gaps = field("gaps", "The cards between the trains", [*gaps, cards.axis])
        self._met = field(
            "gaps_met", "Whether the car there is good enough", [*gaps, Axis("train", list(TRAINS))]
        )
        self._done = field("gaps_done", "Mechanics that have been fulfilled", gaps)

    def fill(self, state: FirstClassState, sheet: Sheet) -> None:
        module = switches_in(state)
        for seat in range(sheet.players):
            first = sheet.row(seat) * GAPS
            for gap, card in enumerate(module.gaps[seat]):
                self._cards.add(sheet, self._gaps, first + gap, card)
                for side in range(2):
                    train = state.boards[seat].train(side)
                    if beside_of(state.rules.cards[card]).holds(train, gap):
                        sheet.mark(self._met + 2 * (first + gap) + side)
            for gap in module.done[seat]:
                sheet.mark(self._done + first + gap)
