"""Racing moves against each other on common random numbers."""

from __future__ import annotations

from abc import abstractmethod

from mypy_extensions import mypyc_attr

from conjury.engine import Knowledge, Rng, State


@mypyc_attr(allow_interpreted_subclasses=True)
class MoveRace:
    """Plays each contender out in the same world with the same luck, world after world.

    Luck that all of them share cancels out of the comparison. A world counts only once every
    contender has played it, or its luck would favour some. A subclass says how a move is played
    out, keeps the score, and drops the moves that fall behind.
    """

    def __init__(self, knowledge: Knowledge, rng: Rng, moves: list[int]) -> None:
        self.knowledge = knowledge
        self.rng = rng
        self.contenders = moves.copy()
        self.playouts = 0
        self._world: tuple[State, Rng] | None = None
        self._outcomes: list[list[float]] = []

    @abstractmethod
    def play_out(self, move: int, world: State, luck: Rng) -> list[float]:
        """How each seat fares after the move. It may use up the world and the generator."""
        raise NotImplementedError

    @abstractmethod
    def count_world(self, outcomes: list[list[float]]) -> None:
        """Score one world, given each contender's outcome. It may change the contenders."""
        raise NotImplementedError

    def run(self, playouts: int) -> None:
        for _ in range(playouts):
            world, luck = self.current_world()
            move = self.contenders[len(self._outcomes)]
            self._outcomes.append(self.play_out(move, world.clone(), luck.copy()))
            self.playouts += 1
            if len(self._outcomes) == len(self.contenders):
                outcomes, self._outcomes, self._world = self._outcomes, [], None
                self.count_world(outcomes)

    def current_world(self) -> tuple[State, Rng]:
        """The world and the luck that the contenders are meeting, sampled when first needed."""
        if self._world is None:
            self._world = self.knowledge.sample(self.rng), self.rng.fork()
        return self._world
