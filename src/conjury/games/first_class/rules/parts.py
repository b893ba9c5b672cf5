"""The parts that actions are made of. Using one is one move."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from conjury.games.first_class.rules.board import LADDER, MOST_CARS, TOP_LEVEL, TRAINS
from conjury.games.first_class.rules.lists import include
from conjury.games.first_class.rules.moves import CAR, CONDUCTOR, LOCOMOTIVE, UPGRADE

if TYPE_CHECKING:
    from conjury.games.first_class.rules.state import FirstClassState

ANY: Final = -1
# How closely a part fits a move. A move spends the part that fits it best.
NO_FIT: Final = 0
LOOSE_FIT: Final = 2
CLOSE_FIT: Final = 4
_NOTHING: Final[list[Part]] = []
_UPGRADES: Final = [f"upgrade {value}" for value in LADDER]  # observations read them at each step


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Part:
    """One thing that an action lets a player do. It never changes."""

    @abstractmethod
    def notation(self) -> str:
        """The part alone, in the words of the card file."""
        raise NotImplementedError

    @abstractmethod
    def add_moves(self, state: FirstClassState, seat: int, moves: list[int]) -> None:
        """Include each way in which the seat can use it now."""
        raise NotImplementedError

    @abstractmethod
    def fit(self, state: FirstClassState, move: int) -> int:
        """Whether the move is of this part's sort, legal or not."""
        raise NotImplementedError

    @abstractmethod
    def use(self, state: FirstClassState, seat: int, move: int) -> None:
        raise NotImplementedError

    @abstractmethod
    def obstacle(self, state: FirstClassState, seat: int, move: int) -> str:
        """The rule against a move that fits, but that `add_moves` left out."""
        raise NotImplementedError

    def leaves(self, state: FirstClassState, move: int) -> list[Part]:
        """The parts that take its place once the move is made."""
        return _NOTHING


class NewCar(Part):
    def notation(self) -> str:
        return "car 1"

    def add_moves(self, state: FirstClassState, seat: int, moves: list[int]) -> None:
        board = state.boards[seat]
        for side in range(2):
            if board.train(side).cars < MOST_CARS:
                include(moves, CAR + side)

    def fit(self, state: FirstClassState, move: int) -> int:
        return CLOSE_FIT if CAR <= move < UPGRADE else NO_FIT

    def use(self, state: FirstClassState, seat: int, move: int) -> None:
        state.add_car(seat, move - CAR)

    def obstacle(self, state: FirstClassState, seat: int, move: int) -> str:
        return f"Your {TRAINS[move - CAR]} train is complete, so it takes no more cars."


class Upgrade(Part):
    """Raise a car of one level, or of `ANY`. One of a named level may leap several `steps`."""

    def __init__(self, level: int, steps: int = 1) -> None:
        self.level = level
        self.steps = steps

    def notation(self) -> str:
        if self.steps > 1:
            return f"upgrade {LADDER[self.level]} to {LADDER[self.level + self.steps]}"
        return "upgrade any" if self.level == ANY else _UPGRADES[self.level]

    def add_moves(self, state: FirstClassState, seat: int, moves: list[int]) -> None:
        board = state.boards[seat]
        lowest = 0 if self.level == ANY else self.level
        beyond = TOP_LEVEL if self.level == ANY else self.level + 1
        for side in range(2):
            train = board.train(side)
            for level in range(lowest, beyond):
                if train.cars_at(level) > 0:
                    include(moves, UPGRADE + side * TOP_LEVEL + level)

    def fit(self, state: FirstClassState, move: int) -> int:
        if not UPGRADE <= move < CONDUCTOR:
            return NO_FIT
        if self.level == ANY:
            return LOOSE_FIT
        if (move - UPGRADE) % TOP_LEVEL != self.level:
            return NO_FIT
        return CLOSE_FIT + 2 * (self.steps - 1)  # the longest leap is spent first

    def use(self, state: FirstClassState, seat: int, move: int) -> None:
        side, level = (move - UPGRADE) // TOP_LEVEL, (move - UPGRADE) % TOP_LEVEL
        state.upgrade(seat, side, level, self.steps)

    def obstacle(self, state: FirstClassState, seat: int, move: int) -> str:
        side, level = divmod(move - UPGRADE, TOP_LEVEL)
        return f"Your {TRAINS[side]} train has no car worth {LADDER[level]} to upgrade."


class ConductorStep(Part):
    """A step for the conductor of one train, or of `ANY`."""

    def __init__(self, side: int) -> None:
        self.side = side

    def notation(self) -> str:
        return "conductor 1" if self.side == ANY else f"conductor {TRAINS[self.side]}"

    def add_moves(self, state: FirstClassState, seat: int, moves: list[int]) -> None:
        board = state.boards[seat]
        for side in range(2):
            train = board.train(side)
            if self.side != 1 - side and train.conductor < train.last_place():
                include(moves, CONDUCTOR + side)

    def fit(self, state: FirstClassState, move: int) -> int:
        if not CONDUCTOR <= move < LOCOMOTIVE:
            return NO_FIT
        if self.side == ANY:
            return LOOSE_FIT
        return CLOSE_FIT if move - CONDUCTOR == self.side else NO_FIT

    def use(self, state: FirstClassState, seat: int, move: int) -> None:
        state.move_conductor(seat, move - CONDUCTOR)

    def obstacle(self, state: FirstClassState, seat: int, move: int) -> str:
        return f"Your {TRAINS[move - CONDUCTOR]} conductor stops at the train's last place."


class LocomotiveStep(Part):
    def notation(self) -> str:
        return "locomotive 1"

    def add_moves(self, state: FirstClassState, seat: int, moves: list[int]) -> None:
        board = state.boards[seat]
        if board.locomotive < len(board.route):
            include(moves, LOCOMOTIVE)

    def fit(self, state: FirstClassState, move: int) -> int:
        return CLOSE_FIT if move == LOCOMOTIVE else NO_FIT

    def use(self, state: FirstClassState, seat: int, move: int) -> None:
        state.move_locomotive(seat)

    def obstacle(self, state: FirstClassState, seat: int, move: int) -> str:
        return "Your locomotive is already in its last city. A route card would lengthen it."


class EndCard(Part):
    def notation(self) -> str:
        return "endcard"

    def add_moves(self, state: FirstClassState, seat: int, moves: list[int]) -> None:
        for card in state.offer:
            include(moves, state.rules.moves.end_card.move(card))

    def fit(self, state: FirstClassState, move: int) -> int:
        return CLOSE_FIT if state.rules.moves.end_card.has(move) else NO_FIT

    def use(self, state: FirstClassState, seat: int, move: int) -> None:
        state.take_end_card(seat, state.rules.moves.end_card.card(move))

    def obstacle(self, state: FirstClassState, seat: int, move: int) -> str:
        return "A game-end card must come from the offer, and that one is not there."


class Either(Part):
    """`A or B`. The first move settles which, and the rest of that effect takes its place."""

    def __init__(self, options: list[list[Part]], words: str) -> None:
        self.options = options
        self.words = words

    def notation(self) -> str:
        return self.words

    def add_moves(self, state: FirstClassState, seat: int, moves: list[int]) -> None:
        for option in self.options:
            for part in option:
                part.add_moves(state, seat, moves)

    def fit(self, state: FirstClassState, move: int) -> int:
        if not self._chosen(state, move):
            return NO_FIT
        # Just under a plain part of the same fit, so that the choice stays open for longer.
        return self.spent_by(state, move).fit(state, move) - 1

    def use(self, state: FirstClassState, seat: int, move: int) -> None:
        self.spent_by(state, move).use(state, seat, move)

    def obstacle(self, state: FirstClassState, seat: int, move: int) -> str:
        return self.spent_by(state, move).obstacle(state, seat, move)

    def spent_by(self, state: FirstClassState, move: int) -> Part:
        """The part, of one of its effects, that a fitting move uses."""
        option = self._chosen(state, move)
        return option[best_fit(state, option, move)]

    def leaves(self, state: FirstClassState, move: int) -> list[Part]:
        rest = self._chosen(state, move).copy()
        rest.pop(best_fit(state, rest, move))
        return rest

    def _chosen(self, state: FirstClassState, move: int) -> list[Part]:
        """Of the effects that the move could begin, the one with the most parts or longest leap."""
        chosen = _NOTHING
        most = 0
        for option in self.options:
            first = option[0]
            size = first.steps if isinstance(first, Upgrade) else len(option)
            if size > most and best_fit(state, option, move) >= 0:
                chosen, most = option, size
        return chosen


def longest_leap(parts: list[Part], level: int) -> int:
    """How many steps these parts would raise a car of this level in one move."""
    steps = 1
    for part in parts:
        if isinstance(part, Upgrade):
            if part.level == level and part.steps > steps:
                steps = part.steps
        elif isinstance(part, Either):
            for option in part.options:
                steps = max(steps, longest_leap(option, level))
    return steps


def best_fit(state: FirstClassState, parts: list[Part], move: int) -> int:
    """The place of the part that the move would spend, or -1."""
    best = -1
    closest = NO_FIT
    for place in range(len(parts)):
        fit = parts[place].fit(state, move)
        if fit > closest:
            best, closest = place, fit
    return best
