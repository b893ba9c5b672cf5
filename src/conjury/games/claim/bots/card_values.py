"""What cards and tricks are worth, judged from the card data so that any set is played well."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from conjury.games.claim.bots.shapes import FEWEST, DeckShapes, usefulness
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
            height = max(0.5, len([other for other in kin if other <= card]) - 0.5) / len(kin)
            self.height.append(height)
            faction = cards.factions[cards.faction[card]]
            self.worth.append(TOP_WORTH * usefulness(faction.power, height) + faction.appeal)
        self.shapes = DeckShapes(cards)
        self.goes_to_loser = [power.traits.goes_to_loser for power in cards.power]
        self.favours_loser = [
            self.goes_to_loser[card] != self.shapes.wants_fewest[cards.faction[card]]
            for card in range(cards.count)
        ]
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
        """Phase 2: how many more of the trick's cards, as it lies, help its winner than a loser."""
        stake = 0
        for play in state.trick:
            stake += -1 if self.favours_loser[play.card] else 1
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
    """How much one more card of the faction helps the seat's side, from -1 to 1."""
    of = state.rules.cards.faction
    counts = [len([card for card in pile if of[card] == faction]) for pile in state.piles]
    mine = counts.pop(state.side(seat))
    gap = abs(mine - max(counts))
    to_come = len([card for player in state.seats for card in player.hand if of[card] == faction])
    matters = 0.0 if gap > to_come + 2 else 1.0 / (1.0 + 0.5 * gap + 0.1 * to_come)
    hurts = mine > 0 and state.rules.cards.factions[faction].power.vote_rule() == FEWEST
    return -matters if hurts else matters
