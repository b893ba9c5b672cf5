"""What cards and tricks are worth, judged from the card data so that any set is played well."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from conjury.games.claim.core.cards import Cards
from conjury.games.claim.core.factions import Dwarves, Shapeshifters, Undead
from conjury.games.claim.core.model import (
    FOLLOWS,
    NONE,
    RECRUIT,
    STRAYS,
    Marks,
)
from conjury.games.claim.core.state import ClaimState

# Worth is counted in the ranks of a faction that runs from 0 to 9.
TOP_WORTH: Final = 9.0
_SCORED_CARD: Final = 3.0


@mypyc_attr(serializable=True)
class Judgement:
    """Tables by card: `height` is the share of its faction that it beats or ties, from 0 to 1."""

    def __init__(self, cards: Cards) -> None:
        self.factions = [faction.id for faction in cards.factions]
        self.height: list[float] = []
        self.worth: list[float] = []
        for card in range(cards.count):
            kin = [other for other in cards.deck if cards.faction[other] == cards.faction[card]]
            height = (len([other for other in kin if other <= card]) - 0.5) / len(kin)
            self.height.append(height)
            self.worth.append(TOP_WORTH * height + cards.power[card].appeal())
        self.blind_worth = sum([self.worth[card] for card in cards.deck]) / len(cards.deck)
        # What winning a trick with this card in it is worth to the winner, in each phase.
        self.recruit_gain = [_SCORED_CARD * isinstance(own, Undead) for own in cards.power]
        self.battle_gain = [
            -_SCORED_CARD if isinstance(own, Dwarves) else _SCORED_CARD for own in cards.power
        ]
        self.shifts = [isinstance(own, Shapeshifters) for own in cards.power]

    def best(self, cards: list[int]) -> int:
        best = cards[0]
        for card in cards:
            if self.worth[card] > self.worth[best]:
                best = card
        return best

    def worst(self, cards: list[int]) -> int:
        worst = cards[0]
        for card in cards:
            if self.worth[card] < self.worth[worst]:
                worst = card
        return worst

    def stake(self, state: ClaimState) -> float:
        """How much better it is to win the trick, as it lies, than to lose it."""
        stake = 0.0
        if state.phase == RECRUIT:
            prizes = state.prizes
            has_blind = len(prizes) < len(state.seats)
            consolation = self.blind_worth if has_blind else self.worth[self.worst(prizes)]
            stake = self.worth[self.best(prizes)] - consolation
        gain = self.recruit_gain if state.phase == RECRUIT else self.battle_gain
        for play in state.trick:
            stake += gain[play.card]
        if len(state.aside) + len(state.waiting) > 0:
            stake += _SCORED_CARD * (len(state.aside) + min(1, len(state.waiting)))
        return stake


def standing_of(state: ClaimState, card: i64, marks: Marks) -> i64:
    if state.led == NONE or marks.guise == state.led:
        return FOLLOWS
    standing: i64 = STRAYS
    if marks.guise == NONE:
        standing = state.rules.cards.standing[state.led][card]
    return FOLLOWS if marks.free and standing == STRAYS else standing


def waiting_bonus(state: ClaimState, seat: i64) -> i64:
    """The rank change that the seat's next card will get."""
    bonus = state.marks.bonus
    for charm in state.seats[seat].charms:
        bonus += charm.amount
    return bonus


def urgency(state: ClaimState, seat: int, faction: int) -> float:
    """How much one more card of the faction matters to the seat's side, from 0 to 1."""
    of = state.rules.cards.faction
    counts = [len([card for card in pile if of[card] == faction]) for pile in state.piles]
    mine = counts.pop(state.side(seat))
    gap = abs(mine - max(counts))
    to_come = len([card for player in state.seats for card in player.hand if of[card] == faction])
    return 0.0 if gap > to_come + 2 else 1.0 / (1.0 + 0.5 * gap + 0.1 * to_come)
