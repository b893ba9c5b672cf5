"""How bots use a Seer."""

from __future__ import annotations

from conjury.games.claim.bots.advice import Advice
from conjury.games.claim.expansions.claim_2.powers import Foresee
from conjury.games.claim.rules.model import NONE
from conjury.games.claim.rules.state import ClaimState


class Claim2Advice(Advice):
    def choose(self, state: ClaimState, seat: int, moves: list[int]) -> int:
        if not isinstance(state.decision, Foresee):
            return NONE
        prize, worth = self.values.best(state.prizes), self.values.worth
        if worth[state.deck[-1]] > worth[prize]:
            return state.rules.moves.first["take blind"]
        return state.rules.moves.take + prize
