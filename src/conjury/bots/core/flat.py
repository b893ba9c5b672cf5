"""Flat Monte Carlo with common random numbers and sequential halving."""

from __future__ import annotations

from conjury.engine import Knowledge, Rng, State, Strategy


class Arm:
    """A candidate move, and its rewards over the worlds in which it has been compared."""

    def __init__(self, move: int) -> None:
        self.move = move
        self.visits = 0
        self.reward = 0.0
        self.latest = 0.0


class FlatSearch:
    """Plays each candidate out in the same world with the same luck, world after world.

    Luck that all of them share cancels out of the comparison. The budget is split into equal
    rounds, and the worse half is dropped after each. An iteration is one playout. `iterations` is
    the whole budget, if it is known; under a clock the caller keeps `time_used` up to date.
    """

    def __init__(
        self,
        knowledge: Knowledge,
        strategy: Strategy,
        rng: Rng,
        moves: list[int],
        iterations: int | None,
    ) -> None:
        self.knowledge = knowledge
        self.strategy = strategy
        self.rng = rng
        self.arms = [Arm(move) for move in moves]
        self.contenders = self.arms.copy()
        self.iterations = iterations
        self.time_used = 0.0  # as a share of the time allowed
        self._done = 0
        self._rounds = (len(moves) - 1).bit_length()
        self._round = 1
        self._turn = 0
        self._world: State = knowledge.sample(rng)
        self._luck = rng.fork()

    def run(self, iterations: int) -> None:
        for _ in range(iterations):
            self._try(self.contenders[self._turn])
            self._done += 1
            self._turn += 1
            if self._turn == len(self.contenders):
                self._next_world()

    def best_move(self) -> int:
        """The contender that fared best; of equals, the earliest."""
        return self._ranked()[0].move

    def _try(self, arm: Arm) -> None:
        state = self._world.clone()
        decision = state.decision
        assert decision is not None
        state.advance(arm.move)
        arm.latest = self.strategy.playout(state, self._luck.copy())[decision.seat]

    def _next_world(self) -> None:
        # A world counts only once every contender has played it, or its luck would favour some.
        for arm in self.contenders:
            arm.visits += 1
            arm.reward += arm.latest
        if self._round < self._rounds and self._progress() * self._rounds >= self._round:
            self._round += 1
            self.contenders = self._ranked()[: (len(self.contenders) + 1) // 2]
        self._turn = 0
        self._world = self.knowledge.sample(self.rng)
        self._luck = self.rng.fork()

    def _progress(self) -> float:
        if self.iterations is None:
            return self.time_used
        return max(self.time_used, self._done / self.iterations)

    def _ranked(self) -> list[Arm]:
        return sorted(self.contenders, key=_shortfall)


def _shortfall(arm: Arm) -> float:
    return -arm.reward
