"""How bots answer Ghosts, Minotaurs and Dark Elves."""

from __future__ import annotations

from typing import Final

from conjury.games.claim.bots.advice import Advice
from conjury.games.claim.bots.card_values import TOP_WORTH
from conjury.games.claim.bots.outlook import NO_HAULS, VoteOutlook
from conjury.games.claim.expansions.promos.powers import (
    DiscardFromPile,
    ForfeitPrize,
    KeepGhost,
    TakeBack,
)
from conjury.games.claim.rules.hand import NO_CARDS
from conjury.games.claim.rules.model import NONE, Haul
from conjury.games.claim.rules.recruit import next_in_line
from conjury.games.claim.rules.state import ClaimState

_BLIND_WORTH: Final = TOP_WORTH / 2
_SPARE_CARD: Final = 0.01  # in votes: what one more card to choose from is worth
_A_RANK: Final = 0.0001  # in votes: of cards that matter alike, the lowest goes


class PromosAdvice(Advice):
    def choose(self, state: ClaimState, seat: int, moves: list[int]) -> int:
        decision, first = state.decision, state.rules.moves.first
        if isinstance(decision, KeepGhost):
            ghost = self.values.best([play.card for play in decision.plays])
            return first["keep"] + ghost if self._beats_due(state, ghost) else first["pass"]
        if isinstance(decision, ForfeitPrize):
            return first["discard"] + self._forfeit(state, seat)
        if isinstance(decision, TakeBack):
            return self._take_back(state, decision)
        if isinstance(decision, DiscardFromPile):
            return self._least_missed(state, seat, moves)
        return NONE

    def _beats_due(self, state: ClaimState, ghost: int) -> bool:
        worth = self.values.worth
        due = worth[self.values.best(state.prizes)] if state.prizes else _BLIND_WORTH
        return worth[ghost] > due

    def _forfeit(self, state: ClaimState, seat: int) -> int:
        """The best prize goes, unless a partner picks next."""
        picker = next_in_line(state)
        if picker != NONE and state.side(picker) == state.side(seat):
            return self.values.worst(state.prizes)
        return self.values.best(state.prizes)

    def _take_back(self, state: ClaimState, decision: TakeBack) -> int:
        """A card stays only if it does more good where it would be scored."""
        first, outlook = state.rules.moves.first, VoteOutlook(self.values, state, decision.seat)
        best, least = first["pass"], _SPARE_CARD
        for play in decision.plays:
            goes_to_loser = play.power.traits.goes_to_loser
            collector = state.losers_worst_first()[0] if goes_to_loser else int(state.winner)
            gain = outlook.gain([Haul(collector, play.card, play.power)], [play.card], NO_CARDS)
            if gain < least:
                best, least = first["keep"] + int(play.card), gain
        return best

    def _least_missed(self, state: ClaimState, seat: int, moves: list[int]) -> int:
        outlook, rank = VoteOutlook(self.values, state, seat), state.rules.cards.rank
        cards = [move - state.rules.moves.first["discard"] for move in moves]
        gains = [outlook.gain(NO_HAULS, NO_CARDS, [card]) - _A_RANK * rank[card] for card in cards]
        return moves[gains.index(max(gains))]
