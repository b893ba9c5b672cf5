"""What a game tells a bot that learns: how to describe a position, and when to judge one."""

from __future__ import annotations

from abc import abstractmethod
from itertools import product
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from conjury.engine.core.game import Game
from conjury.engine.core.observation import MOST, Observer
from conjury.engine.core.rng import Rng
from conjury.engine.core.state import State

STEPS_A_UNIT: Final = 32.0  # how finely `FigureWriter` keeps a number


@mypyc_attr(allow_interpreted_subclasses=True)
class Assessor:
    """Describes positions to a network that estimates each seat's chance of winning.

    A position is a table of numbers for each seat, with the same `columns` and rows. The network
    reads every row alike but for its tags, and `row_tags` has a list of those for each row. It
    starts out trusting the columns in `priors`, each unit of which adds so much to a seat's log
    odds.

    With an `observer`, a model of one fixed set-up also learns a policy, which reads the mover's
    observation and takes the place of the quick moves.

    Every state handed to it in play is a sample, so it may describe hidden cards too.
    """

    def __init__(self, game: Game) -> None:
        self.strategy = game.strategy()
        self.columns: list[str] = []
        self.row_tags: list[list[str]] = [[]]
        self.priors: dict[str, float] = {}
        self.observer: Observer | None = None

    @abstractmethod
    def describe(self, state: State) -> bytearray:
        """By seat, row and column: 16-bit numbers, low byte first."""
        raise NotImplementedError

    def stage(self, state: State) -> int:
        """Positions are described only as this number changes, such as when a turn begins."""
        decision = state.decision
        return -1 if decision is None else decision.seat

    def outcome(self, state: State) -> list[float]:
        """How each seat has fared in a finished game, summing to 1."""
        return state.returns()

    def quick_move(self, state: State, rng: Rng) -> int:
        """How play goes on between a move and the position that it is judged by."""
        return self.strategy.rule_of_thumb(state, rng)

    def candidates(self, state: State) -> list[int]:
        """The moves worth judging. The caller must not change the list."""
        return self.strategy.candidates(state)

    def depths(self, state: State) -> list[int]:
        """How many stages ahead the flat search judges each move, rising.

        With none, and no wish for a tree, the position is left to `hard`.
        """
        return [1, 2, 4]

    def bonuses(self, state: State, moves: list[int]) -> dict[int, float]:
        """What the flat search adds to the network's worth of a candidate, in shares of a win."""
        return {}

    def wants_tree(self, state: State) -> bool:
        """Whether to search a tree, whatever the `depths`. Only a game for two is asked.

        That suits positions with nothing hidden, where a move's worth rests on the best reply.
        """
        return False

    def odds(self, state: State, moves: list[int]) -> list[float]:
        """How likely each of the candidates is to be the best, summing to 1. A tree follows it."""
        return [1 / len(moves)] * len(moves)

    def practises(self, state: State) -> bool:
        """Whether self-play with no policy asks the network here, or makes the quick move."""
        return True

    def prepare(self, world: State) -> None:
        """Told of each sample before it is played on, so that it may `use_up` that."""


@mypyc_attr(allow_interpreted_subclasses=True)
class ObservingAssessor(Assessor):
    """Each seat has one row, which is its observation. That is enough for any game."""

    def __init__(self, game: Game, observer: Observer) -> None:
        super().__init__(game)
        self.observer = observer
        for field in observer.fields:
            for labels in product(*[axis.labels for axis in field.axes]):
                self.columns.append(" ".join([field.name, *labels]))

    def describe(self, state: State) -> bytearray:
        observer = self.observer
        assert observer is not None
        cells = observer.write(state, 0)
        for seat in range(1, state.game.players):
            cells.extend(observer.write(state, seat))
        return cells


@final
class FigureWriter:
    """Named numbers, written one after another, for an assessor that makes up its own.

    Made with no `size`, it only collects their `names`, each after the `group` that it is in.
    So one piece of code both lays out the columns and fills them.
    """

    def __init__(self, size: i64 = 0) -> None:
        self.cells: Final = bytearray(2 * int(size))
        self.names: Final[list[str]] = []
        self.group = ""
        self._is_naming: Final = size == 0
        self._byte = 0

    def put(self, name: str, value: float) -> None:
        if self._is_naming:
            self.names.append(f"{self.group}: {name}" if self.group else name)
            return
        byte = self._byte
        self._byte = byte + 2
        if value != 0.0:
            scaled, most = value * STEPS_A_UNIT, float(MOST)
            steps = i64(int(most if scaled > most else -most if scaled < -most else scaled))
            self.cells[byte] = steps & 255
            self.cells[byte + 1] = (steps >> 8) & 255

    def flag(self, name: str, is_set: bool) -> None:
        self.put(name, 1.0 if is_set else 0.0)
