"""What cards and tricks are worth, judged from the card data so that any set is played well."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from conjury.games.claim.core.cards import Cards
from conjury.games.claim.core.factions import Dwarves, Shapeshifters, Undead
from conjury.games.claim.core.model import (
    FOLLOWS,
    NONE,
    RECRUIT,
    STANDING_WORTH,
    STRAYS,
    TRUMPS,
    Marks,
)
from conjury.games.claim.core.state import ClaimState
from conjury.games.claim.core.trick import strongest

# Worth is counted in the ranks of a faction that runs from 0 to 9.
TOP_WORTH: Final = 9.0
_SCORED_CARD: Final = 3.0
_RECRUIT_THRIFT: Final = 0.12
_BATTLE_THRIFT: Final = 0.3


@mypyc_attr(serializable=True)
class Judgement:
    """Tables by card: `height` is the share of its faction that it beats or ties, from 0 to 1."""

    def __init__(self, cards: Cards) -> None:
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

    def choose_card(self, state: ClaimState, seat: int, moves: list[int]) -> int:
        """Of the cards among `moves`, the one whose chance of the stake best repays its cost."""
        cards, trick = state.rules.cards, state.trick
        recruiting = state.phase == RECRUIT
        gain = self.recruit_gain if recruiting else self.battle_gain
        thrift = _RECRUIT_THRIFT if recruiting else _BATTLE_THRIFT
        stake, bonus = self.stake(state), waiting_bonus(state, seat)
        to_beat, is_ours = -STANDING_WORTH, False
        if trick:
            ahead = trick[strongest(trick, 0)]
            to_beat = ahead.strength
            is_ours = not recruiting and state.side(ahead.seat) == state.side(seat)
        is_last = len(trick) >= (len(state.seats) - 1) * state.cards_each
        chosen, chosen_value = NONE, 0.0
        for move in moves:
            if move >= cards.count:
                break
            card, prize = move, stake
            if recruiting and self.shifts[move] and state.marks.guise == NONE:
                card = self.worst(state.prizes)
                prize += self.worth[move] - self.worth[card]
            standing = standing_of(state, card, state.marks)
            chance = 0.6 if is_ours else 0.0
            if standing * STANDING_WORTH + cards.rank[card] + bonus > to_beat:
                sure = is_last or standing == TRUMPS
                chance = 1.0 if sure else max(chance, min(1.0, self.height[card] + 0.1 * bonus))
            if is_ours and is_last:
                chance = 1.0
            swing = gain[card] if trick else 2.0 * gain[card]
            value = (chance - 0.5) * (prize + swing) - thrift * self.worth[move]
            if chosen == NONE or value > chosen_value:
                chosen, chosen_value = move, value
        return chosen


def standing_of(state: ClaimState, card: int, marks: Marks) -> int:
    if state.led == NONE or marks.guise == state.led:
        return FOLLOWS
    standing = state.rules.cards.standing[state.led][card] if marks.guise == NONE else STRAYS
    return FOLLOWS if marks.free and standing == STRAYS else standing


def waiting_bonus(state: ClaimState, seat: int) -> int:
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
