"""Taking cards back from the discard pile."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from conjury.engine import Decision
from conjury.games.wands.rules.cards import CardKind, Casting
from conjury.games.wands.rules.effects import PlayerEffect

if TYPE_CHECKING:
    from conjury.games.wands.rules.state import WandsState


class RecallCards(PlayerEffect):
    """The target picks the cards, of any kind or of `only` one."""

    word: ClassVar[str] = "recall"

    def __init__(self, amount: int, only: CardKind | None) -> None:
        self.amount = amount
        self.only = only

    def may_ask(self) -> bool:
        return True

    def resized(self, amount: int) -> PlayerEffect:
        return RecallCards(amount, self.only)

    def carry_out(self, state: WandsState, casting: Casting) -> None:
        for seat in reversed(state.targets(casting)):  # the last one pushed is asked first
            if state.is_alive(seat):
                self.fall_on(state, seat)

    def fall_on(self, state: WandsState, seat: int) -> None:
        state.push(PickRecall(seat, self.amount, self.only))

    def notation(self) -> str:
        if self.only is None:
            return f"recall {self.amount}"
        return f"recall {self.amount} {self.only.value}{'s' if self.amount > 1 else ''}"


def recallable(state: WandsState, only: CardKind | None) -> list[int]:
    """Every copy in the discards that may be taken. A card that recalls never may."""
    cards, barred = state.rules.cards, state.rules.recalls
    return [c for c in state.discards if not barred[c] and (only is None or cards[c].kind is only)]


class PickRecall(Decision["WandsState"]):
    kind: ClassVar[str] = "take"

    def __init__(self, seat: int, left: int, only: CardKind | None) -> None:
        self.seat = seat
        self.left = left
        self.only = only

    def run(self, state: WandsState) -> None:
        left = min(self.left, len(recallable(state, self.only)))
        if left > 0:
            state.ask(PickRecall(self.seat, left, self.only))
        elif state.heard():
            state.tell("take", {"seat": self.seat})

    def cards(self, state: WandsState) -> list[int]:
        return sorted(set(recallable(state, self.only)))

    def moves(self, state: WandsState) -> list[int]:
        first = state.rules.moves.first_take
        return [first + card for card in self.cards(state)]

    def apply(self, state: WandsState, move: int) -> None:
        card = move - state.rules.moves.first_take
        state.take_back(self.seat, card)
        if state.heard():
            state.tell("take", {"seat": self.seat, "card": state.rules.ids[card]})
        if self.left > 1:
            state.push(PickRecall(self.seat, self.left - 1, self.only))

    def refusal(self, state: WandsState, move: int) -> str:
        number = move - state.rules.moves.first_take
        if number < 0:
            return f"You must take a card back from the discards first: {self.left} more to go."
        card = state.rules.cards[number]
        if number not in state.discards:
            return f"There is no {card.name} among the discards."
        if self.only is not None and card.kind is not self.only:
            return f"Only a {self.only.value.capitalize()} can be taken back, so not {card.name}."
        return f"{card.name} takes cards back, so it cannot be taken back itself."
