"""What contracts are worth to the bots."""

from __future__ import annotations

from conjury.games.first_class.bots.appraisal import UNKNOWN, Appraisal, ModuleValues
from conjury.games.first_class.modules.contracts.rules.hooks import condition_of, contracts_in
from conjury.games.first_class.rules.cards import NO_CARD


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
        waste = appraisal.rough(effects) - appraisal.effects(effects, False)
        return 30.0 if appraisal.turns == 0.0 or state.phase == "scoring" else 5.0 - waste

    def total(self, appraisal: Appraisal, worth: float) -> float:
        for card in contracts_in(appraisal.state).unfulfilled[appraisal.seat]:
            worth += _open_contract(appraisal, card)
        return worth


def _open_contract(appraisal: Appraisal, card: int) -> float:
    state = appraisal.state
    condition = condition_of(state, card)
    share = min(1.0, condition.progress(state, appraisal.seat) / condition.goal)
    hope = min(0.6, appraisal.turns / 17.0) * (0.3 + 0.5 * share) + 0.15 * share * share
    return appraisal.rough(state.rules.cards[card].effects) * (1.0 if share == 1.0 else hope)
