"""Flat Monte Carlo with sequential halving."""

from __future__ import annotations

from conjury.bots.core.halving import Halving
from conjury.bots.core.race import MoveRace
from conjury.engine import Knowledge, Rng, State, Strategy


class FlatSearch(MoveRace):
    """A race of whole playouts.

    An iteration is one playout. `iterations` is the whole budget, if it is known; under a clock
    the caller keeps `time_used` up to date.
    """

    def __init__(
        self,
        knowledge: Knowledge,
        strategy: Strategy,
        rng: Rng,
        moves: list[int],
        iterations: int | None,
    ) -> None:
        super().__init__(knowledge, rng, moves)
        self.strategy = strategy
        self.iterations = iterations
        self.tally = Halving(moves)
        self.time_used = 0.0  # as a share of the time allowed
        decision = self.current_world()[0].decision
        assert decision is not None
        self._seat = decision.seat

    def play_out(self, move: int, world: State, luck: Rng) -> list[float]:
        world.advance(move)
        return self.strategy.playout(world, luck)

    def count_world(self, outcomes: list[list[float]]) -> None:
        for place, move in enumerate(self.contenders):
            self.tally.rewards[move] += outcomes[place][self._seat]
            self.tally.visits[move] += 1
        self.contenders = self.tally.survivors(self.contenders, self._progress())
        self.current_world()  # even after the last world: a seeded bot's later moves rest on it

    def best_move(self) -> int:
        """The contender that fared best; of equals, the earliest."""
        return self.tally.ranked(self.contenders)[0]

    def _progress(self) -> float:
        if self.iterations is None:
            return self.time_used
        return max(self.time_used, self.playouts / self.iterations)
