"""Passengers and luggage, as numbers."""

from __future__ import annotations

from conjury.engine.core.observation import MOST, Axis, Observer, Sheet
from conjury.games.first_class.modules.travellers.rules import (
    SIDES,
    TRAVELLER,
    ChooseSide,
    travellers_in,
)
from conjury.games.first_class.rules.board import MOST_CARS
from conjury.games.first_class.rules.game import FirstClass
from conjury.games.first_class.rules.observation import ModuleFields, axis_of_kinds
from conjury.games.first_class.rules.state import FirstClassState


class TravellerFields(ModuleFields):
    def __init__(self, observer: Observer, game: FirstClass) -> None:
        cards = self._cards = axis_of_kinds(game, "traveller", [TRAVELLER])
        seat, side, field = observer.seats, Axis("side", list(SIDES)), observer.field
        self._choice = field("traveller", "The card whose side is being chosen", [cards.axis])
        self._aboard = field("aboard", "Travellers on board", [seat, side], MOST_CARS)
        self._queued = field("waiting", "Those that wait for a car", [seat, side], MOST)
        self._next = field("next_to_board", "The oldest of those", [seat, side, cards.axis])
        self._unpaid = field(
            "unpaid", "Those that pay after this action", [side, cards.axis], MOST_CARS
        )

    def fill(self, state: FirstClassState, sheet: Sheet) -> None:
        module, decision = travellers_in(state), state.decision
        if isinstance(decision, ChooseSide):
            self._cards.add(sheet, self._choice, 0, decision.card)
        for seat in range(sheet.players):
            for side in range(2):
                row = 2 * sheet.row(seat) + side
                queue, riders = module.queue(seat, side), module.riders(seat, side)
                sheet.put(self._aboard + row, riders)
                sheet.put(self._queued + row, len(queue) - riders)
                if len(queue) > riders:
                    self._cards.add(sheet, self._next, row, queue[riders])
        if decision is not None:
            for side, number in module.unpaid:
                card = module.queue(decision.seat, side)[number - 1]
                self._cards.add(sheet, self._unpaid, side, card)
