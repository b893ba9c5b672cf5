"""What switches and mechanics are worth to the bots."""

from __future__ import annotations

from conjury.engine.core.assessor import FigureWriter
from conjury.games.first_class.bots.appraisal import UNKNOWN, Appraisal, ModuleValues
from conjury.games.first_class.modules.switches.rules import (
    GAPS,
    SWITCH,
    Beside,
    beside_of,
    switches_in,
)
from conjury.games.first_class.rules.board import LADDER, Train, place_of
from conjury.games.first_class.rules.cards import FirstClassCard
from conjury.games.first_class.rules.state import FirstClassState


class SwitchValues(ModuleValues):
    def card(self, appraisal: Appraisal, card: int) -> float:
        face, board = appraisal.state.rules.cards[card], appraisal.board
        if not isinstance(face.condition, Beside):
            return UNKNOWN
        gap = len(switches_in(appraisal.state).gaps[appraisal.seat])
        if gap == GAPS:
            return 0.0
        if face.kind == SWITCH:
            upper = _switch(appraisal, face, gap, board.upper)
            return upper + _switch(appraisal, face, gap, board.lower)
        return _mechanic(appraisal, face, gap, board.upper, board.lower)

    def move(self, appraisal: Appraisal, move: int) -> float:
        state = appraisal.state
        fulfil = switches_in(state).fulfil
        if not fulfil.has(move):
            return UNKNOWN
        effects = state.rules.cards[fulfil.card(move)].effects
        waste = appraisal.rough(effects) - appraisal.effects(effects, False)
        return 30.0 if appraisal.turns == 0.0 or state.phase == "scoring" else 5.0 - waste

    def minds_trains(self, state: FirstClassState, seat: int) -> bool:
        return len(switches_in(state).gaps[seat]) > 0

    def train(self, appraisal: Appraisal, train: Train, side: int) -> float:
        """Each train gets the whole of a mechanic's worth, since either may be what it lacks."""
        module, worth = switches_in(appraisal.state), 0.0
        for gap, card in enumerate(module.gaps[appraisal.seat]):
            face = appraisal.state.rules.cards[card]
            if face.kind == SWITCH:
                worth += _switch(appraisal, face, gap, train)
            elif module.is_open(appraisal.seat, gap):
                worth += _mechanic(appraisal, face, gap, train, appraisal.board.train(1 - side))
        return worth

    def total(self, appraisal: Appraisal, worth: float) -> float:
        """So the two trains have counted each mechanic twice."""
        module, board = switches_in(appraisal.state), appraisal.board
        for gap, card in enumerate(module.gaps[appraisal.seat]):
            if module.is_open(appraisal.seat, gap):
                face = appraisal.state.rules.cards[card]
                worth -= _mechanic(appraisal, face, gap, board.upper, board.lower)
        return worth

    def describe(self, appraisal: Appraisal, figures: FigureWriter) -> None:
        state, board = appraisal.state, appraisal.board
        gaps = switches_in(state).gaps[appraisal.seat]
        points = steps = 0
        for gap, card in enumerate(gaps):
            face = state.rules.cards[card]
            if face.kind == SWITCH:
                points += face.effects.points
            steps += _steps_lacking(face, gap, board.upper) + _steps_lacking(face, gap, board.lower)
        figures.put("gaps filled", float(len(gaps)))
        figures.put("points of switches", float(points))
        figures.put("steps lacking", float(steps))


def _hope(appraisal: Appraisal, steps: int) -> float:
    """The chance of so many more steps in one train, in good time."""
    budget = 1.0 + 0.75 * appraisal.turns
    return 1.0 if steps == 0 else 0.9 / (1.0 + (steps / budget) * (1.0 + steps / budget))


def _steps_lacking(card: FirstClassCard, gap: int, train: Train) -> int:
    """New cars and upgrades. Every car in front of the gap has to be as good."""
    steps = 0
    for level in range(beside_of(card).level + 1):
        steps += max(0, gap + 1 - train.cars_from(level))
    return steps


def _switch(appraisal: Appraisal, card: FirstClassCard, gap: int, train: Train) -> float:
    steps = _steps_lacking(card, gap, train) + max(0, place_of(gap) - train.conductor)
    hope = _hope(appraisal, steps)
    # The nearest scoring is the likeliest to be missed.
    return card.effects.points * hope * (appraisal.scorings - 1.0 + hope)


def _mechanic(
    appraisal: Appraisal, card: FirstClassCard, gap: int, one: Train, other: Train
) -> float:
    reward = 2.0 * LADDER[beside_of(card).level] + appraisal.rough(card.effects)
    hope = _hope(appraisal, _steps_lacking(card, gap, one))
    return reward * hope * _hope(appraisal, _steps_lacking(card, gap, other))
