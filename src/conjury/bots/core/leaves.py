"""The positions that moves lead to, gathered so that a network can judge them all at once."""

from __future__ import annotations

from typing import Final, final

from conjury.engine import Rng, State
from conjury.engine.core.assessor import Assessor

UNFINISHED: Final = -1.0


@final
class Leaves:
    """Each leaf has the seat that it is judged for, and its outcome or `UNFINISHED`.

    `positions` describes the unfinished ones, in order.
    """

    def __init__(self, assessor: Assessor) -> None:
        self.assessor = assessor
        self.seats: list[int] = []
        self.outcomes: list[float] = []
        self.positions: list[bytearray] = []

    def look_ahead(self, world: State, moves: list[int], depths: list[int], luck: Rng) -> None:
        """Add a leaf for each move and depth. Every move meets the same world and luck."""
        assessor, decision = self.assessor, world.decision
        assert decision is not None
        assessor.prepare(world)
        for move in moves:
            state, rng = world.clone(), luck.copy()
            stage, passed = assessor.stage(state), 0
            state.advance(move)
            for depth in depths:
                while state.decision is not None:
                    now = assessor.stage(state)
                    if now != stage:
                        stage, passed = now, passed + 1
                    if passed >= depth:
                        break
                    state.advance(assessor.quick_move(state, rng))
                self._add(state, decision.seat)

    def _add(self, state: State, seat: int) -> None:
        self.seats.append(seat)
        if state.decision is None:
            self.outcomes.append(self.assessor.outcome(state)[seat])
        else:
            self.outcomes.append(UNFINISHED)
            self.positions.append(self.assessor.describe(state))
