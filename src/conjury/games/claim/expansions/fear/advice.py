"""How bots display Vampires, and what they tuck under them."""

from __future__ import annotations

from conjury.games.claim.bots.advice import Advice
from conjury.games.claim.bots.outlook import VoteOutlook
from conjury.games.claim.expansions.fear.powers import DisplayOrTuck, Displays
from conjury.games.claim.rules.hand import NO_CARDS
from conjury.games.claim.rules.model import NONE
from conjury.games.claim.rules.state import ClaimState


class FearAdvice(Advice):
    def choose(self, state: ClaimState, seat: int, moves: list[int]) -> int:
        decision = state.decision
        if not isinstance(decision, DisplayOrTuck):
            return NONE
        display = _better_display(state, seat, moves)
        return self._best_tuck(state, decision, moves) if display == NONE else display

    def _best_tuck(self, state: ClaimState, decision: DisplayOrTuck, moves: list[int]) -> int:
        """A card is tucked if it does more for the Vampires' vote than it would in the pile."""
        first, outlook = state.rules.moves.first, VoteOutlook(self.values, state, decision.seat)
        best, most = first["pass"], 0.0
        under_vampire = outlook.gain_from_lead(decision.faction, 1.0, NO_CARDS)
        own = [haul for haul in state.hauls if haul.seat == decision.seat]
        cards = [haul.card for haul in own]
        all_scored = outlook.gain(own, cards, NO_CARDS)
        for haul in own:
            move = first["tuck"] + int(haul.card)
            if move in moves:
                rest = [other for other in own if other is not haul]
                gain = under_vampire + outlook.gain(rest, cards, NO_CARDS) - all_scored
                if gain > most:
                    best, most = move, gain
        return best

    def candidates(self, state: ClaimState, seat: int, moves: list[int]) -> list[int]:
        if not isinstance(state.decision, DisplayOrTuck):
            return moves
        display = _better_display(state, seat, moves)
        if display != NONE:
            return [display]
        first = state.rules.moves.first
        return [move for move in moves if move == first["pass"] or move >= first["tuck"]]


def _better_display(state: ClaimState, seat: int, moves: list[int]) -> int:
    """The move that displays the highest Vampire, if that raises the side's bid, or `NONE`."""
    first, rank = state.rules.moves.first, state.rules.cards.rank
    offered = [move for move in moves if first["display"] <= move < first["tuck"]]
    if not offered:
        return NONE
    displays, side = state.component(Displays), state.side(seat)
    shown = displays.shown[side]
    bid = NONE if shown == NONE else rank[shown] + len(displays.tucked[side])
    return offered[-1] if rank[offered[-1] - first["display"]] > bid else NONE
