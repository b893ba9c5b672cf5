"""What `per` can count in the base game."""

from __future__ import annotations

from conjury.games.first_class.rules.cards import NO_CARD, Tally
from conjury.games.first_class.rules.state import FirstClassState


class CardsInPile(Tally):
    """Its `word` is a kind of card."""

    def count(self, state: FirstClassState, seat: int, taking: int) -> int:
        cards = state.rules.cards
        found = int(taking != NO_CARD and cards[taking].kind == self.word)
        for card in state.boards[seat].pile:
            if cards[card].kind == self.word:
                found += 1
        return found


class BonusCitiesReached(Tally):
    """The starting route's count too, and one that pays twice counts once."""

    def count(self, state: FirstClassState, seat: int, taking: int) -> int:
        board, found = state.boards[seat], 0
        for place in range(board.locomotive):
            if state.rules.cities[board.route[place]].bonus is not None:
                found += 1
        return found


class TilesHeld(Tally):
    def count(self, state: FirstClassState, seat: int, taking: int) -> int:
        return state.boards[seat].tiles()
