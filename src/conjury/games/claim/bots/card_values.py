"""What cards and tricks are worth, judged from the card data so that any set is played well."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from conjury.games.claim.rules.cards import Cards
from conjury.games.claim.rules.model import FOLLOWS, NONE, STRAYS, Marks
from conjury.games.claim.rules.state import ClaimState

# Worth is counted in the ranks of a faction that runs from 0 to 9.
TOP_WORTH: Final = 9.0


@mypyc_attr(serializable=True)
class CardValues:
    """Tables by card: `height` is the share of its faction that it beats or ties, from 0 to 1."""

    def __init__(self, cards: Cards) -> None:
        self.height: list[float] = []
        self.worth: list[float] = []
        for card in range(cards.count):
            kin = [other for other in cards.deck if cards.faction[other] == cards.faction[card]]
            height = (len([other for other in kin if other <= card]) - 0.5) / len(kin)
            self.height.append(height)
            self.worth.append(TOP_WORTH * height + cards.factions[cards.faction[card]].appeal)
        self.goes_to_loser = [power.traits.goes_to_loser for power in cards.power]
        self.trades_with_prize = [power.traits.trades_with_prize for power in cards.power]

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

    def stake(self, state: ClaimState) -> int:
        """Phase 2: how many more cards the winner of the trick, as it lies, gets than the loser."""
        stake = 0
        for play in state.trick:
            stake += -1 if self.goes_to_loser[play.card] else 1
        for component in state.components:
            stake += component.cards_at_stake()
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
