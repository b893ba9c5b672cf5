"""What contracts ask for."""

from __future__ import annotations

from conjury.engine.wording import counted, listed
from conjury.games.first_class.rules.board import LADDER, Train
from conjury.games.first_class.rules.cards import NO_CARD, Condition
from conjury.games.first_class.rules.state import FirstClassState


class CarsWorth(Condition):
    def __init__(self, cars: int, level: int) -> None:
        super().__init__(cars)
        self.level = level

    def progress(self, state: FirstClassState, seat: int) -> int:
        board = state.boards[seat]
        return board.upper.cars_from(self.level) + board.lower.cars_from(self.level)

    def notation(self) -> str:
        return f"cars {self.goal} of {LADDER[self.level]}"

    def words(self) -> str:
        worth = f" worth {LADDER[self.level]} or more" if self.level > 0 else ""
        return f"{counted(self.goal, 'car')}{worth} in both trains together"


class RunOfCars(Condition):
    """Cars never rise in value, so if any neighbours will do, those at the front will."""

    def __init__(self, levels: list[int]) -> None:
        super().__init__(len(levels))
        self.levels = levels

    def progress(self, state: FirstClassState, seat: int) -> int:
        board = state.boards[seat]
        return max(self._met(board.upper), self._met(board.lower))

    def _met(self, train: Train) -> int:
        met = 0
        for car in range(self.goal):
            if train.cars_from(self.levels[car]) > car:
                met += 1
        return met

    def notation(self) -> str:
        return "run " + " ".join([str(LADDER[level]) for level in self.levels])

    def words(self) -> str:
        values = listed([str(LADDER[level]) for level in self.levels])
        if self.goal == 1:
            return f"a car worth at least {values}"
        return f"neighbouring cars in one train worth at least {values}"


class ConductorsAt(Condition):
    def progress(self, state: FirstClassState, seat: int) -> int:
        board = state.boards[seat]
        return min(board.upper.conductor, board.lower.conductor)

    def notation(self) -> str:
        return f"conductors {self.goal}"

    def words(self) -> str:
        return f"both conductors at place {self.goal} or beyond"


class MailCars(Condition):
    def progress(self, state: FirstClassState, seat: int) -> int:
        board = state.boards[seat]
        return int(board.upper.mail != NO_CARD) + int(board.lower.mail != NO_CARD)

    def notation(self) -> str:
        return f"mail {self.goal}"

    def words(self) -> str:
        return "a mail car in either train" if self.goal == 1 else "a mail car in both trains"


class CitiesReached(Condition):
    def progress(self, state: FirstClassState, seat: int) -> int:
        return state.boards[seat].locomotive

    def notation(self) -> str:
        return f"cities {self.goal}"

    def words(self) -> str:
        return f"the locomotive at city {self.goal} or beyond"
