"""Decisions that wait for a learned policy, gathered so that it can make them all at once."""

from __future__ import annotations

from typing import Final, final

from conjury.engine import Rng, State
from conjury.engine.core.assessor import Assessor

FAVOURITE: Final = 2  # marks the quick move in a mask


@final
class Decisions:
    """For each decision, the mover's observation in `cells`, and its legal moves in `masks`."""

    def __init__(self, assessor: Assessor) -> None:
        observer = assessor.observer
        assert observer is not None
        self._assessor = assessor
        self._observer = observer
        self.count = 0
        self.cells = bytearray()
        self.masks = bytearray()

    def add(self, state: State, rng: Rng) -> None:
        decision = state.decision
        assert decision is not None
        mask = self._observer.mask(state, decision.seat)
        mask[self._assessor.quick_move(state, rng)] = FAVOURITE
        self.cells.extend(self._observer.write(state, decision.seat))
        self.masks.extend(mask)
        self.count += 1


def is_real_choice(state: State, assessor: Assessor) -> bool:
    """Neither forced, nor a guess that has to be made at even odds."""
    return len(state.current_moves()) > 1 and not assessor.strategy.is_guess(state)
