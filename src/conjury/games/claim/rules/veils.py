"""What lies behind the veils: the cards whose ranks do not show."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from conjury.engine import Rng
from conjury.games.claim.rules.hooks import Component
from conjury.games.claim.rules.journal import Recall
from conjury.games.claim.rules.model import NONE

if TYPE_CHECKING:
    from conjury.games.claim.rules.state import ClaimState


@final
class Veils(Component):
    """Hands and piles hold only veils. Which card is behind one is settled as it is turned up.

    It is the first of the shuffled `cards` that fits. Nobody can tell like veils apart, so the odds
    are those of real cards, and nothing else in a state can give a rank away. `holders` has, for
    each card, the seat whose hand `arrange` put it in, or `NONE`. `face_down` is the card that has
    been led so. Copies share the lists, so they are replaced and never changed.
    """

    def __init__(self, cards: list[int], holders: list[int], face_down: int) -> None:
        self.cards = cards
        self.holders = holders
        self.face_down = face_down

    def copy(self) -> Component:
        return Veils(self.cards, self.holders, self.face_down)

    def hide(self, state: ClaimState, viewer: int, recall: Recall) -> None:
        """The face-down card is one of a hand's, so `ClaimKnowledge` sees to it."""
        self.cards = sorted(self.cards)
        self.holders = [NONE] * len(self.cards)

    def deal_hidden(self, state: ClaimState, viewer: int, rng: Rng) -> None:
        self.cards = self.cards.copy()
        rng.shuffle(self.cards)

    def lift(self, state: ClaimState, seat: int, veil: int) -> int:
        """The card behind a veil that the seat had, which is hidden no more."""
        cards = state.rules.cards
        if veil == cards.back[cards.faction[veil]]:
            card, self.face_down = self.face_down, NONE
            return card
        fitting = [place for place, card in enumerate(self.cards) if cards.veil_of[card] == veil]
        own = [place for place in fitting if self.holders[place] == seat]
        free = [place for place in fitting if self.holders[place] == NONE]
        place = (own + free + fitting)[0]
        self.cards, self.holders = self.cards.copy(), self.holders.copy()
        self.holders.pop(place)
        return self.cards.pop(place)
