"""What contracts are worth to the bots."""

from __future__ import annotations

from conjury.engine.core.assessor import FigureWriter
from conjury.games.first_class.bots.appraisal import NEVER, UNKNOWN, Appraisal, ModuleValues
from conjury.games.first_class.modules.contracts.rules.hooks import (
    condition_of,
    contracts_in,
    counts_fulfilled,
)
from conjury.games.first_class.rules.cards import NO_CARD, Effects
from conjury.games.first_class.rules.state import ROUNDS


class ContractValues(ModuleValues):
    def card(self, appraisal: Appraisal, card: int) -> float:
        is_contract = contracts_in(appraisal.state).fulfil.move(card) != NO_CARD
        return _open_contract(appraisal, card) if is_contract else UNKNOWN

    def move(self, appraisal: Appraisal, move: int) -> float:
        state = appraisal.state
        fulfil = contracts_in(state).fulfil
        if not fulfil.has(move):
            return UNKNOWN
        effects = state.rules.cards[fulfil.card(move)].effects
        if counts_fulfilled(effects):
            return NEVER if _gains_by_waiting(appraisal, effects) else 0.1  # after any other
        waste = appraisal.rough(effects) - appraisal.effects(effects, False)
        return 30.0 if appraisal.turns == 0.0 or state.phase == "scoring" else 5.0 - waste

    def total(self, appraisal: Appraisal, worth: float) -> float:
        for card in contracts_in(appraisal.state).unfulfilled[appraisal.seat]:
            worth += _open_contract(appraisal, card)
        return worth

    def describe(self, appraisal: Appraisal, figures: FigureWriter) -> None:
        state, seat = appraisal.state, appraisal.seat
        module = contracts_in(state)
        met = near = progress = rewards = 0.0
        for card in module.unfulfilled[seat]:
            condition = condition_of(state, card)
            reached = condition.progress(state, seat)
            reward = appraisal.rough(state.rules.cards[card].effects)
            met += reward if reached >= condition.goal else 0.0
            near += reward if reached == condition.goal - 1 else 0.0
            progress += reward * min(1.0, reached / condition.goal)
            rewards += reward
        figures.put("open contracts", float(len(module.unfulfilled[seat])))
        figures.put("fulfilled contracts", float(module.fulfilled[seat]))
        figures.put("rewards", rewards)
        figures.put("rewards by progress", progress)
        figures.put("rewards one step away", near)
        figures.put("rewards earned", met)


def _gains_by_waiting(appraisal: Appraisal, effects: Effects) -> bool:
    """Points lose nothing by waiting to the end. Parts and coins need time to work."""
    state = appraisal.state
    if all(not per.each.parts and per.each.coins == 0 for per in effects.per):
        return state.round < ROUNDS or state.phase != "scoring"
    others_are_open = len(contracts_in(state).unfulfilled[appraisal.seat]) > 1
    return others_are_open and appraisal.turns > 6.0


def _open_contract(appraisal: Appraisal, card: int) -> float:
    state = appraisal.state
    condition = condition_of(state, card)
    share = min(1.0, condition.progress(state, appraisal.seat) / condition.goal)
    hope = min(0.6, appraisal.turns / 17.0) * (0.3 + 0.5 * share) + 0.15 * share * share
    effects, weights = state.rules.cards[card].effects, appraisal.weights
    reward = appraisal.rough(effects)
    if weights.goal_now > 0.0 and not effects.per:
        reward += weights.goal_now * (appraisal.effects(effects, False) - reward)
    return reward * (1.0 if share == 1.0 else min(1.0, hope * weights.goal_hope))
