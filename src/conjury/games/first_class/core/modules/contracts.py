"""Module A: contracts, which pay once their condition holds."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from conjury.engine import Json
from conjury.engine.arrange import Arrangement
from conjury.engine.errors import OptionError
from conjury.engine.wording import listed, quoted
from conjury.games.first_class.core.actions import begin
from conjury.games.first_class.core.board import LADDER, Board, Train
from conjury.games.first_class.core.cards import NO_CARD
from conjury.games.first_class.core.lists import include, minus, plus
from conjury.games.first_class.core.module import Module
from conjury.games.first_class.core.moves import CardMoves
from conjury.games.first_class.core.state import FirstClassState

CONTRACT: Final = "contract"


@mypyc_attr(serializable=True)
class Condition:
    """It holds once `progress` reaches `goal`."""

    def __init__(self, goal: int) -> None:
        self.goal = goal

    def progress(self, board: Board) -> int:
        raise NotImplementedError

    def words(self) -> str:
        """What is needed, to follow "It needs"."""
        raise NotImplementedError

    def holds(self, board: Board) -> bool:
        return self.progress(board) >= self.goal


@mypyc_attr(serializable=True)
class Cars(Condition):
    def __init__(self, cars: int, level: int) -> None:
        super().__init__(cars)
        self.level = level

    def progress(self, board: Board) -> int:
        return board.upper.cars_from(self.level) + board.lower.cars_from(self.level)

    def words(self) -> str:
        cars = "1 car" if self.goal == 1 else f"{self.goal} cars"
        worth = f" worth {LADDER[self.level]} or more" if self.level > 0 else ""
        return f"{cars}{worth} in both trains together"


@mypyc_attr(serializable=True)
class Run(Condition):
    """Cars never rise in value, so if any neighbours will do, those at the front will."""

    def __init__(self, levels: list[int]) -> None:
        super().__init__(len(levels))
        self.levels = levels

    def progress(self, board: Board) -> int:
        return max(self._met(board.upper), self._met(board.lower))

    def _met(self, train: Train) -> int:
        met = 0
        for car in range(self.goal):
            if train.cars_from(self.levels[car]) > car:
                met += 1
        return met

    def words(self) -> str:
        values = listed([str(LADDER[level]) for level in self.levels])
        if self.goal == 1:
            return f"a car worth at least {values}"
        return f"neighbouring cars in one train worth at least {values}"


@mypyc_attr(serializable=True)
class Conductors(Condition):
    def progress(self, board: Board) -> int:
        return min(board.upper.conductor, board.lower.conductor)

    def words(self) -> str:
        return f"both conductors at place {self.goal} or beyond"


@mypyc_attr(serializable=True)
class Mail(Condition):
    def progress(self, board: Board) -> int:
        return int(board.upper.mail != NO_CARD) + int(board.lower.mail != NO_CARD)

    def words(self) -> str:
        return "a mail car in either train" if self.goal == 1 else "a mail car in both trains"


@mypyc_attr(serializable=True)
class Cities(Condition):
    def progress(self, board: Board) -> int:
        return board.locomotive

    def words(self) -> str:
        return f"the locomotive at city {self.goal} or beyond"


@mypyc_attr(serializable=True)
class Terms:
    """What never changes: the `fulfil` moves, and each contract's condition."""

    def __init__(self, fulfil: CardMoves, conditions: dict[int, Condition]) -> None:
        self.fulfil = fulfil
        self.conditions = conditions


class Contracts(Module):
    """`unfulfilled` lists each seat's open contracts. The cards themselves lie in its pile."""

    def __init__(self, terms: Terms, unfulfilled: list[list[int]]) -> None:
        self.terms = terms
        self.unfulfilled = unfulfilled

    def clone(self) -> Contracts:
        return Contracts(self.terms, self.unfulfilled.copy())

    def board_keys(self) -> list[str]:
        return ["contracts"]

    def arrange_board(
        self, state: FirstClassState, seat: int, given: Arrangement, pool: list[int]
    ) -> None:
        for card in given.cards("contracts", pool, state.rules.ids) or []:
            if not self.carry_out(state, seat, card):
                raise OptionError(f"arrange: {quoted(state.name(card))} is not a contract.")
            state.boards[seat].pile = plus(state.boards[seat].pile, card)

    def carry_out(self, state: FirstClassState, seat: int, card: int) -> bool:
        if self.terms.fulfil.move(card) == NO_CARD:
            return False
        self.unfulfilled[seat] = plus(self.unfulfilled[seat], card)
        if state.heard():
            state.tell("contract", {"seat": seat, "card": state.name(card)})
        return True

    def add_free_moves(self, state: FirstClassState, seat: int, moves: list[int]) -> None:
        for card in self.unfulfilled[seat]:
            if self.terms.conditions[card].holds(state.boards[seat]):
                include(moves, self.terms.fulfil.move(card))

    def apply_free_move(self, state: FirstClassState, seat: int, move: int) -> bool:
        if not self.terms.fulfil.has(move):
            return False
        card = self.terms.fulfil.card(move)
        self.unfulfilled[seat] = minus(self.unfulfilled[seat], card)
        if state.heard():
            state.tell("fulfil", {"seat": seat, "card": state.name(card)})
        begin(state, seat, state.rules.cards[card].effects, "contract", card)
        return True

    def why_not_free(self, state: FirstClassState, seat: int, move: int) -> str:
        if not self.terms.fulfil.has(move):
            return ""
        card = self.terms.fulfil.card(move)
        if card not in self.unfulfilled[seat]:
            return "You can fulfil only a contract that you have taken, and only once."
        return f"That contract needs {self.terms.conditions[card].words()}."

    def show(self, state: FirstClassState, seat: int, view: Json) -> None:
        for owner, board in enumerate(state.boards):
            shown: list[Json] = []
            for card in self.unfulfilled[owner]:
                condition = self.terms.conditions[card]
                have = min(condition.goal, condition.progress(board))
                shown.append({"card": state.name(card), "have": have, "need": condition.goal})
            view["boards"][owner]["contracts"] = shown
