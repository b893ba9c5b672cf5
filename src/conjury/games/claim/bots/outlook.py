"""Phase 2: how likely a side is to get each vote, counted by the rules' own functions."""

from __future__ import annotations

from math import sqrt
from typing import Final, final

from mypy_extensions import i64

from conjury.games.claim.bots.card_values import CardValues
from conjury.games.claim.rules.hand import NO_CARDS, without
from conjury.games.claim.rules.model import NONE, Haul
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.votes import as_counted, bids

NO_HAULS: Final[list[Haul]] = []

_TIE_BREAK: Final = 0.3  # of a card
_VARIANCE_A_CARD: Final = 1.5
_DISPLAY_SWING: Final = 5.0  # a card that may be displayed unsettles its vote like so many others
_RISK_OF_NONE: Final = 6.0  # where the fewest win, in cards, shared among the chances to get one
_UNKNOWN: Final = 1e9


@final
class VoteOutlook:
    """From the side of `seat`. The cards in hands, in the trick and in hauls are still to come."""

    def __init__(self, values: CardValues, state: ClaimState, seat: i64) -> None:
        self.shapes = values.shapes
        self.state = state
        self.side = state.side(seat)
        of, count = state.rules.cards.faction, len(state.rules.cards.factions)
        self._to_come = [0.0] * count
        for player in state.seats:
            for card in player.hand:
                self._to_come[i64(of[i64(card)])] += 1.0
        for play in state.trick:
            self._to_come[i64(of[play.card])] += 1.0
        for haul in state.hauls:
            self._to_come[i64(of[haul.card])] += 1.0
        self._counted = as_counted(state, state.piles)
        self._leads = [_UNKNOWN] * count

    def lead(self, faction: i64) -> float:
        """How far the side is ahead of its best rival, in cards or whatever the vote counts."""
        if self._leads[faction] == _UNKNOWN:
            self._leads[faction] = self._lead(faction, self._counted, self._open(faction, NO_CARDS))
        return self._leads[faction]

    def gain_from_lead(self, faction: i64, more: float, played: list[int]) -> float:
        """The votes that the side gains if that lead grows, and the `played` cards are gone."""
        lead = self.lead(faction)
        before = _chance(lead, self._open(faction, NO_CARDS))
        return _chance(lead + more, self._open(faction, played)) - before

    def gain(self, hauls: list[Haul], played: list[int], lost: list[int]) -> float:
        """The same, if the `hauls` are scored and the `lost` cards leave the side's pile."""
        counted, moved, total = self._counted_after(hauls, lost), played + lost, 0.0
        is_odd = self._touches_odd_vote(moved)
        for faction in range(i64(len(self._leads))):
            if (is_odd and self.shapes.odd_vote[faction]) or self._count(faction, moved) > 0.0:
                lead = self._lead(faction, counted, self._open(faction, played))
                total += self.gain_from_lead(faction, lead - self.lead(faction), played)
        return total

    def surprises(self, hauls: list[Haul], played: list[int]) -> list[float]:
        """By faction: how much more the side gains than if every card counted one. Empty if 0."""
        if not self._touches_odd_vote(played):
            return []
        state, counted = self.state, self._counted_after(hauls, NO_CARDS)
        found = [0.0] * len(self._leads)
        for faction in range(i64(len(found))):
            if self.shapes.odd_vote[faction]:
                plain = self.lead(faction)
                for haul in hauls:
                    if state.rules.cards.faction[haul.card] == faction:
                        plain += 1.0 if state.side(haul.seat) == self.side else -1.0
                left = self._open(faction, played)
                real = self._lead(faction, counted, left)
                found[faction] = _chance(real, left) - _chance(plain, left)
        return found

    def _counted_after(self, hauls: list[Haul], lost: list[int]) -> list[list[int]]:
        piles = self.state.piles.copy()
        for card in lost:
            piles[self.side] = without(piles[self.side], card)
        for haul in hauls:
            side = self.state.side(haul.seat)
            piles[side] = [*piles[side], haul.card]
        return as_counted(self.state, piles)

    def _touches_odd_vote(self, cards: list[int]) -> bool:
        of = self.state.rules.cards.faction
        return self.shapes.weighs_cards or any(self.shapes.odd_vote[of[card]] for card in cards)

    def _count(self, faction: i64, cards: list[int]) -> float:
        of, count = self.state.rules.cards.faction, 0.0
        for card in cards:
            if of[i64(card)] == faction:
                count += 1.0
        return count

    def _open(self, faction: i64, played: list[int]) -> float:
        """How many cards can still change the vote."""
        left = max(0.0, self._to_come[faction] - self._count(faction, played))
        if self.shapes.is_displayed[faction]:
            return _DISPLAY_SWING * left + float(self.state.seats[self.side].held.size)
        return left

    def _lead(self, faction: i64, counted: list[list[int]], left: float) -> float:
        state = self.state
        power = state.rules.cards.factions[faction].power
        made = bids(state, power, counted)
        ours, best_rival = 0.0, -_UNKNOWN
        for side in range(i64(len(made))):
            total = self._total(faction, made[side], counted[side], left)
            if side == self.side:
                ours = total
            else:
                best_rival = max(best_rival, total)
        if ours != best_rival:
            return ours - best_rival
        chosen = power.vote(state, made)
        return 0.0 if chosen == NONE else _TIE_BREAK if chosen == self.side else -_TIE_BREAK

    def _total(self, faction: i64, bid: list[int], pile: list[int], left: float) -> float:
        if self.shapes.is_displayed[faction]:
            cards = self.state.rules.cards
            own = [cards.rank[card] for card in cards.of_faction(pile, faction)]
            return float(max([NONE, *bid[:1], *own]))
        if bid:
            return float(bid[0])
        return -1.0 - _RISK_OF_NONE / (left + 0.1) if self.shapes.wants_fewest[faction] else 0.0


def _chance(lead: float, left: float) -> float:
    """Of getting the vote, with that lead and so many cards to come."""
    if lead == 0.0:
        return 0.5
    if abs(lead) > 2.0 * left:
        return float(lead > 0.0)
    return 0.5 + 0.5 * lead / sqrt(lead * lead + _VARIANCE_A_CARD * left)
