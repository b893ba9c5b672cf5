"""What a seat knows in Wands, and the worlds that fit it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conjury.engine import SPECTATOR, Knowledge, Rng, State
from conjury.engine.core.rng import blank

if TYPE_CHECKING:
    from conjury.games.wands.core.state import WandsState


class WandsKnowledge(Knowledge):
    """Everything but the other hands and the deck, whose cards are known only as one pool.

    Once the deck has been rebuilt from the face-up discards, an unseen card that was not among
    them can only be in a hand.
    """

    def __init__(self, state: WandsState, seat: int) -> None:
        known = state.clone()
        known.rng = blank()
        unseen = known.deck
        known.deck = []
        self.hand_sizes = [0] * len(known.hands)
        for other, hand in enumerate(known.hands):
            if other != seat:
                self.hand_sizes[other] = len(hand)
                unseen.extend(hand)
                known.hands[other] = []
                known.drawn_since[other] = ()
        unseen.sort()
        self.known = known
        self.deck_size = len(state.deck)
        self.anywhere = unseen
        self.in_hands: list[int] = []
        if known.rebuilt_from:
            self._rule_out_of_deck(() if seat == SPECTATOR else known.drawn_since[seat])

    def _rule_out_of_deck(self, drawn: tuple[int, ...]) -> None:
        room = [0] * len(self.known.rules.cards)
        for card in self.known.rebuilt_from:
            room[card] += 1
        for card in drawn:
            room[card] -= 1
        unseen, self.anywhere = self.anywhere, []
        for card in unseen:
            room[card] -= 1
            (self.anywhere if room[card] >= 0 else self.in_hands).append(card)

    def sample(self, rng: Rng) -> State:
        world = self.known.clone()
        world.rng = rng.fork()
        cards = self.anywhere.copy()
        rng.shuffle(cards)
        world.deck = cards[: self.deck_size]
        held = cards[self.deck_size :]
        if self.in_hands:
            held.extend(self.in_hands)
            rng.shuffle(held)
        start = 0
        for seat, size in enumerate(self.hand_sizes):
            if size > 0:
                world.hands[seat] = sorted(held[start : start + size])
                start += size
        return world
