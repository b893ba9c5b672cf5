"""Which card bots pass on for a Sea Monster."""

from __future__ import annotations

from typing import Final

from conjury.games.claim.bots.advice import Advice
from conjury.games.claim.expansions.sea.powers import ChooseCardToSend
from conjury.games.claim.rules.model import NONE
from conjury.games.claim.rules.state import ClaimState

_SHORTLIST: Final = 3


class SeaAdvice(Advice):
    """The next player is always an opponent, and so gets the worst card."""

    def choose(self, state: ClaimState, seat: int, moves: list[int]) -> int:
        if not isinstance(state.decision, ChooseCardToSend):
            return NONE
        return state.rules.moves.first["send"] + self.values.worst(state.seats[seat].hand)

    def candidates(self, state: ClaimState, seat: int, moves: list[int]) -> list[int]:
        if not isinstance(state.decision, ChooseCardToSend):
            return moves
        send, worth = state.rules.moves.first["send"], self.values.worth
        return sorted(sorted(moves, key=lambda move: worth[move - send])[:_SHORTLIST])
