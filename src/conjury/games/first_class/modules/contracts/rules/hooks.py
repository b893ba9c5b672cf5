"""Open contracts, and fulfilling them."""

from __future__ import annotations

from typing import Final

from conjury.engine import Json
from conjury.engine.arrange import Arrangement
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted
from conjury.games.first_class.rules.actions import begin
from conjury.games.first_class.rules.cards import NO_CARD, Condition, Effects, Tally
from conjury.games.first_class.rules.lists import include, minus, plus
from conjury.games.first_class.rules.module import Module
from conjury.games.first_class.rules.moves import CardMoves, FirstClassMoves
from conjury.games.first_class.rules.state import ROUNDS, TURNS_EACH, FirstClassState

CONTRACT: Final = "contract"


class Contracts(Module):
    """`unfulfilled` lists each seat's open contracts. The cards themselves lie in its pile.

    `fulfilled` is a count for each seat, and is replaced, never changed. Nothing is hidden.
    """

    def __init__(
        self, fulfil: CardMoves, unfulfilled: list[list[int]], fulfilled: list[int]
    ) -> None:
        self.fulfil = fulfil
        self.unfulfilled = unfulfilled
        self.fulfilled = fulfilled

    def clone(self) -> Contracts:
        return Contracts(self.fulfil, self.unfulfilled.copy(), self.fulfilled)

    def board_keys(self) -> list[str]:
        """The ids of the open contracts, and how many are fulfilled."""
        return ["contracts", "fulfilled"]

    def arrange_board(
        self, state: FirstClassState, seat: int, given: Arrangement, pool: list[int]
    ) -> None:
        for card in given.cards("contracts", pool, state.rules.ids) or []:
            if not self.carry_out(state, seat, card):
                raise OptionError(f"arrange: {quoted(state.name(card))} is not a contract.")
            state.boards[seat].pile = plus(state.boards[seat].pile, card)
        self._count(seat, given.number("fulfilled", 0, ROUNDS * TURNS_EACH) or 0)

    def _count(self, seat: int, contracts: int) -> None:
        self.fulfilled = self.fulfilled.copy()
        self.fulfilled[seat] += contracts

    def carry_out(self, state: FirstClassState, seat: int, card: int) -> bool:
        if self.fulfil.move(card) == NO_CARD:
            return False
        self.unfulfilled[seat] = plus(self.unfulfilled[seat], card)
        if state.heard():
            state.tell("contract", {"seat": seat, "card": state.name(card)})
        return True

    def add_free_moves(self, state: FirstClassState, seat: int, moves: list[int]) -> None:
        for card in self.unfulfilled[seat]:
            condition = condition_of(state, card)
            if condition.progress(state, seat) >= condition.goal:
                include(moves, self.fulfil.move(card))

    def apply_free_move(self, state: FirstClassState, seat: int, move: int) -> bool:
        if not self.fulfil.has(move):
            return False
        card = self.fulfil.card(move)
        self.unfulfilled[seat] = minus(self.unfulfilled[seat], card)
        if state.heard():
            state.tell("fulfil", {"seat": seat, "card": state.name(card)})
        begin(state, seat, state.rules.cards[card].effects, "contract", card)
        self._count(seat, 1)  # only now, since a contract's own `Fulfilled` has counted it
        return True

    def why_not_free(self, state: FirstClassState, seat: int, move: int) -> str:
        if not self.fulfil.has(move):
            return ""
        card = self.fulfil.card(move)
        if card not in self.unfulfilled[seat]:
            return "You can fulfil only a contract that you have taken, and only once."
        return f"That contract needs {condition_of(state, card).words()}."

    def show(self, state: FirstClassState, seat: int, view: Json) -> None:
        for owner in range(len(state.boards)):
            shown: list[Json] = []
            for card in self.unfulfilled[owner]:
                condition = condition_of(state, card)
                have = min(condition.goal, condition.progress(state, owner))
                shown.append({"card": state.name(card), "have": have, "need": condition.goal})
            view["boards"][owner]["contracts"] = shown
            view["boards"][owner]["fulfilled"] = self.fulfilled[owner]


class Fulfilled(Tally):
    """`itself` is 1 on a contract, which counts in its own reward."""

    def __init__(self, itself: int) -> None:
        super().__init__("fulfilled")
        self.itself = itself

    def count(self, state: FirstClassState, seat: int, taking: int) -> int:
        return contracts_in(state).fulfilled[seat] + self.itself

    def printed_on(self, kind: str) -> Tally:
        return Fulfilled(int(kind == CONTRACT))


def counts_fulfilled(effects: Effects) -> bool:
    return any(isinstance(per.tally, Fulfilled) for per in effects.per)


def new_contracts(moves: FirstClassMoves, players: int) -> Contracts:
    return Contracts(
        moves.add_cards("fulfil", CONTRACT), [[] for _ in range(players)], [0] * players
    )


def contracts_in(state: FirstClassState) -> Contracts:
    for module in state.modules:
        if isinstance(module, Contracts):
            return module
    raise AssertionError("a contract brings module A into play")


def condition_of(state: FirstClassState, contract: int) -> Condition:
    condition = state.rules.cards[contract].condition
    assert condition is not None
    return condition
