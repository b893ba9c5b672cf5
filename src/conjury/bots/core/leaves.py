"""The positions that moves lead to, gathered so that a network can judge them all at once."""

from __future__ import annotations

from typing import Final, final

from conjury.bots.core.decisions import Decisions, is_real_choice
from conjury.engine import Rng, State
from conjury.engine.core.assessor import Assessor

NO_MOVE: Final = -1  # stands for the position as it is, where a move is expected


@final
class _Playout:
    """It has `reached` so many of its `depths`, whose leaves are numbered from `first_leaf`."""

    def __init__(
        self, state: State, rng: Rng, stage: int, depths: list[int], first_leaf: int
    ) -> None:
        self.state = state
        self.rng = rng
        self.stage = stage
        self.depths = depths
        self.first_leaf = first_leaf
        self.passed = 0  # stages
        self.reached = 0


@final
class Leaves:
    """Each leaf has, in `seats`, the seat that was to move.

    `finished` numbers those whose game is over, and `outcomes` has how each seat fared in them.
    `unfinished` numbers the others, which `positions` describes.

    The playouts make quick moves, unless they go `by_policy`. Then each waits at every real choice,
    and the leaves are complete only once `decisions` is empty.
    """

    def __init__(self, assessor: Assessor, by_policy: bool = False) -> None:
        self.assessor = assessor
        self.seats: list[int] = []
        self.finished: list[int] = []
        self.outcomes: list[list[float]] = []
        self.unfinished: list[int] = []
        self.positions: list[bytearray] = []
        self._by_policy = by_policy
        self._waiting: list[_Playout] = []

    def look_ahead(self, world: State, moves: list[int], depths: list[int], luck: Rng) -> None:
        """Add a leaf for each move and depth. Every move meets the same world and luck."""
        assessor, decision = self.assessor, world.decision
        assert decision is not None
        if not self._by_policy:  # a policy's observations may need what a playout would drop
            assessor.prepare(world)
        stage = assessor.stage(world)
        for move in moves:
            playout = _Playout(world.clone(), luck.copy(), stage, depths, len(self.seats))
            for _ in depths:
                self.seats.append(decision.seat)
            if move != NO_MOVE:
                playout.state.advance(move)
            self._play_on(playout)

    def decisions(self) -> Decisions | None:
        """The decisions at which playouts wait, if any do."""
        if not self._waiting:
            return None
        decisions = Decisions(self.assessor)
        for playout in self._waiting:
            decisions.add(playout.state, playout.rng)
        return decisions

    def choose(self, moves: list[int]) -> None:
        """Make a move in each of the `decisions`, and play on."""
        waiting, self._waiting = self._waiting, []
        for place, playout in enumerate(waiting):
            playout.state.advance(moves[place])
            self._play_on(playout)

    def _play_on(self, playout: _Playout) -> None:
        assessor, state = self.assessor, playout.state
        while playout.reached < len(playout.depths):
            leaf = playout.first_leaf + playout.reached
            if state.decision is None:
                self.finished.append(leaf)
                self.outcomes.append(assessor.outcome(state))
                playout.reached += 1
                continue
            stage = assessor.stage(state)
            if stage != playout.stage:
                playout.stage = stage
                playout.passed += 1
            if playout.passed >= playout.depths[playout.reached]:
                self.unfinished.append(leaf)
                self.positions.append(assessor.describe(state))
                playout.reached += 1
            elif self._by_policy and is_real_choice(state, assessor):
                self._waiting.append(playout)
                return
            else:
                state.advance(assessor.quick_move(state, playout.rng))
