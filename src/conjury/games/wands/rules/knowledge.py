"""What a seat knows in Wands, and the worlds that fit it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conjury.engine import SPECTATOR, Knowledge, Rng, State
from conjury.engine.core.rng import blank
from conjury.games.wands.rules.memory import UNSEEN, card_of, deal_clues

if TYPE_CHECKING:
    from conjury.games.wands.rules.state import WandsState


class WandsKnowledge(Knowledge):
    """Everything but the other hands and the deck, whose cards are known only as one pool.

    Once the deck has been rebuilt from the face-up discards, an unseen card that was not among
    them can only be in a hand. Cards seen in other hands are not in the pool, but in `clues`.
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
        self.clues = known.clues_of(seat)
        if known.memory is not None:
            known.memory.keep_only(seat)
        for clue in self.clues:
            if card_of(clue) != UNSEEN:
                unseen.remove(card_of(clue))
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
        seen = deal_clues(self.clues, self.hand_sizes, rng) if self.clues else None
        start = 0
        for seat, size in enumerate(self.hand_sizes):
            if size > 0:
                end = start + size if seen is None else start + size - len(seen[seat])
                hand = held[start:end]
                if seen is not None:
                    hand.extend(seen[seat])
                hand.sort()
                world.hands[seat] = hand
                start = end
        return world
