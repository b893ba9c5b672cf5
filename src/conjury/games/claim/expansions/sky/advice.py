"""When bots spend scored Lightning Elementals."""

from __future__ import annotations

from typing import Final

from conjury.games.claim.bots.advice import Advice
from conjury.games.claim.bots.outlook import VoteOutlook
from conjury.games.claim.bots.power_effects import trick_gain
from conjury.games.claim.bots.preview import TrickPreview
from conjury.games.claim.expansions.sky.powers import LIGHTNING, Boosts
from conjury.games.claim.rules.model import BATTLE, NONE
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.turn import Turn, playable_cards

_MOST_SPENT: Final = 3  # on one card
_ENDGAME: Final = 2  # cards in hand; before that, an answer is too likely to outbid a boosted lead


class SkyAdvice(Advice):
    def choose(self, state: ClaimState, seat: int, moves: list[int]) -> int:
        """The lowest go, if that turns a lost trick and gains more votes than it costs."""
        spare = _spare(state, seat)
        if not spare or (not state.trick and state.seats[seat].held.size > _ENDGAME):
            return NONE
        preview, cards = TrickPreview(self.values, state, seat), playable_cards(state, seat)
        unaided = [preview.finished(card, preview.marks, True) for card in cards]
        if any(preview.is_ours(plays) for plays in unaided):
            return NONE
        for count in range(1, len(spare) + 1):
            marks = preview.marks.changed(LIGHTNING, count)
            tricks = [preview.finished(card, marks, True) for card in cards]
            if won := [plays for plays in tricks if preview.is_ours(plays)]:
                outlook = VoteOutlook(self.values, state, seat)
                gain = max([trick_gain(preview, outlook, plays, spare[:count]) for plays in won])
                pays = gain > max([trick_gain(preview, outlook, plays) for plays in unaided])
                return state.rules.moves.first["boost"] + spare[0] if pays else NONE
        return NONE

    def candidates(self, state: ClaimState, seat: int, moves: list[int]) -> list[int]:
        spare = _spare(state, seat)
        if not spare:
            return moves
        boost, count = state.rules.moves.first["boost"], state.rules.cards.count
        return [move for move in moves if not spare[0] < move - boost < count]


def _spare(state: ClaimState, seat: int) -> list[int]:
    """The first few that the seat would spend now, lowest first."""
    boosts = state.find(Boosts)
    if boosts is None or state.phase != BATTLE or not isinstance(state.decision, Turn):
        return []
    return sorted(state.rules.cards.of_faction(state.pile(seat), boosts.faction))[:_MOST_SPENT]
