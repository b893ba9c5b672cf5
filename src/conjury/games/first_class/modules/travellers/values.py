"""What passengers and luggage are worth to the bots."""

from __future__ import annotations

from typing import Final

from conjury.engine.core.assessor import FigureWriter
from conjury.games.first_class.bots.appraisal import UNKNOWN, Appraisal, ModuleValues
from conjury.games.first_class.modules.travellers.rules import (
    POINTS_PER_LUGGAGE,
    SIDES,
    TRAVELLER,
    ChooseSide,
    travellers_in,
)
from conjury.games.first_class.rules.board import MOST_CARS, Train
from conjury.games.first_class.rules.state import FirstClassState

# The share of a player's turns that bring one more traveller of the kind that they collect.
LATER_SHARE: Final = 0.14


class TravellerValues(ModuleValues):
    def card(self, appraisal: Appraisal, card: int) -> float:
        face = appraisal.state.rules.cards[card]
        if face.kind != TRAVELLER:
            return UNKNOWN
        return max([_choice(appraisal, card, n) for n in range(2) if SIDES[n] in face.sides])

    def move(self, appraisal: Appraisal, move: int) -> float:
        decision = appraisal.state.decision
        if not isinstance(decision, ChooseSide):
            return UNKNOWN
        return _choice(appraisal, decision.card, move - travellers_in(appraisal.state).first_move)

    def minds_trains(self, state: FirstClassState, seat: int) -> bool:
        module = travellers_in(state)
        return module.is_waiting(seat, 0) or module.is_waiting(seat, 1)

    def train(self, appraisal: Appraisal, train: Train, side: int) -> float:
        """Those that wait make each new car worth more."""
        module, worth = travellers_in(appraisal.state), 0.0
        queue = module.queue(appraisal.seat, side)
        for car in range(module.riders(appraisal.seat, side), len(queue)):
            worth += _future_fare(appraisal, queue[car], side, car + 1, train)
        return worth

    def total(self, appraisal: Appraisal, worth: float) -> float:
        module = travellers_in(appraisal.state)
        for side in range(2):
            worth += len(module.queue(appraisal.seat, side)) * _raise(appraisal, side)
        return worth

    def describe(self, appraisal: Appraisal, figures: FigureWriter) -> None:
        module, seat = travellers_in(appraisal.state), appraisal.seat
        for side, name in enumerate(("passengers", "luggage")):
            figures.put(name, float(len(module.queue(seat, side))))
        waiting = 0
        for side in range(2):
            waiting += len(module.queue(seat, side)) - module.riders(seat, side)
        figures.put("travellers waiting", float(waiting))


def _each(appraisal: Appraisal, side: int) -> float:
    """What a traveller pays for each of its kind on board."""
    return appraisal.coin() if side == 0 else float(POINTS_PER_LUGGAGE)


def _raise(appraisal: Appraisal, side: int) -> float:
    """What one more traveller adds to the pay of those that are still to come."""
    return _each(appraisal, side) * LATER_SHARE * appraisal.turns


def _future_fare(appraisal: Appraisal, card: int, side: int, number: int, train: Train) -> float:
    if number > MOST_CARS:
        return 0.0
    effects = appraisal.state.rules.cards[card].sides[SIDES[side]]
    worth = number * _each(appraisal, side) + appraisal.rough(effects)
    for _ in range(number - train.cars):
        worth *= 0.75 * appraisal.reach
    return worth


def _choice(appraisal: Appraisal, card: int, side: int) -> float:
    train = appraisal.board.train(side)
    number = len(travellers_in(appraisal.state).queue(appraisal.seat, side)) + 1
    later = _raise(appraisal, side) if number < MOST_CARS else 0.0
    if number > train.cars:
        return later + _future_fare(appraisal, card, side, number, train)
    effects = appraisal.state.rules.cards[card].sides[SIDES[side]]
    return later + number * _each(appraisal, side) + appraisal.effects(effects, False)
