"""What contracts ask for."""

from __future__ import annotations

from conjury.engine.wording import counted, listed
from conjury.games.first_class.rules.board import LADDER, TILE_PLACE, Train
from conjury.games.first_class.rules.cards import NO_CARD, Condition
from conjury.games.first_class.rules.state import FirstClassState


class Always(Condition):
    def __init__(self) -> None:
        super().__init__(1)

    def progress(self, state: FirstClassState, seat: int) -> int:
        return 1

    def notation(self) -> str:
        return "always"

    def words(self) -> str:
        return "nothing"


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
        return max(_run_met(board.upper, self.levels), _run_met(board.lower, self.levels))

    def notation(self) -> str:
        return "run " + " ".join(_values(self.levels))

    def words(self) -> str:
        if self.goal == 1:
            return f"a car worth at least {LADDER[self.levels[0]]}"
        return f"neighbouring cars in one train worth at least {listed(_values(self.levels))}"


class RunInBothTrains(Condition):
    def __init__(self, levels: list[int]) -> None:
        super().__init__(2 * len(levels))
        self.levels = levels

    def progress(self, state: FirstClassState, seat: int) -> int:
        board = state.boards[seat]
        return _run_met(board.upper, self.levels) + _run_met(board.lower, self.levels)

    def notation(self) -> str:
        return "both run " + " ".join(_values(self.levels))

    def words(self) -> str:
        cars = "a car" if len(self.levels) == 1 else "neighbouring cars"
        return f"{cars} in each train worth at least {listed(_values(self.levels))}"


def _run_met(train: Train, levels: list[int]) -> int:
    met = 0
    for car in range(len(levels)):
        if train.cars_from(levels[car]) > car:
            met += 1
    return met


def _values(levels: list[int]) -> list[str]:
    return [str(LADDER[level]) for level in levels]


class ConductorAt(Condition):
    def progress(self, state: FirstClassState, seat: int) -> int:
        board = state.boards[seat]
        return max(board.upper.conductor, board.lower.conductor)

    def notation(self) -> str:
        return f"conductor {self.goal}"

    def words(self) -> str:
        return f"either conductor at place {self.goal}{_or_beyond(self.goal)}"


class ConductorsAt(Condition):
    def progress(self, state: FirstClassState, seat: int) -> int:
        board = state.boards[seat]
        return min(board.upper.conductor, board.lower.conductor)

    def notation(self) -> str:
        return f"conductors {self.goal}"

    def words(self) -> str:
        return f"both conductors at place {self.goal}{_or_beyond(self.goal)}"


def _or_beyond(place: int) -> str:
    return " or beyond" if place < TILE_PLACE else ""


class MailCars(Condition):
    def progress(self, state: FirstClassState, seat: int) -> int:
        board = state.boards[seat]
        return int(board.upper.mail != NO_CARD) + int(board.lower.mail != NO_CARD)

    def notation(self) -> str:
        return f"mail {self.goal}"

    def words(self) -> str:
        return "a mail car in either train" if self.goal == 1 else "a mail car in both trains"


class EngineTiles(Condition):
    def progress(self, state: FirstClassState, seat: int) -> int:
        return state.boards[seat].tiles()

    def notation(self) -> str:
        return f"tiles {self.goal}"

    def words(self) -> str:
        return f"an engine tile on {'either train' if self.goal == 1 else 'both trains'}"


class CitiesReached(Condition):
    def progress(self, state: FirstClassState, seat: int) -> int:
        return state.boards[seat].locomotive

    def notation(self) -> str:
        return f"cities {self.goal}"

    def words(self) -> str:
        return f"the locomotive at city {self.goal} or beyond"
