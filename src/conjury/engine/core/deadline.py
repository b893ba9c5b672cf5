"""Limits on a search that hold inside any game's playouts."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from time import perf_counter
from typing import Final, final

from mypy_extensions import i64

from conjury.engine.errors import OutOfTime

_LOOK_EVERY: Final = 0.001  # seconds
_LEAST_STRIDE: Final = 8
_MOST_STRIDE: Final = 512


@final
class Deadline:
    """So many seconds or so many moves from now, whichever comes first.

    A state that has it as its `deadline` counts each move here, as do that state's clones. Past
    the limit a move raises `OutOfTime` instead, which unwinds whatever loop was making it.
    """

    def __init__(
        self, seconds: float = inf, moves: float = inf, clock: Callable[[], float] = perf_counter
    ) -> None:
        self.seconds: Final = seconds
        self._most_moves: Final = moves
        self._clock: Final = clock
        self._began: Final = clock()
        self._looked_at = 0.0
        self._moves: i64 = 0
        self._stride: i64 = _LEAST_STRIDE
        self._next_look: i64 = _LEAST_STRIDE

    def spent(self) -> float:
        return self._clock() - self._began

    def share_used(self) -> float:
        """1 or more once it has passed."""
        return max(self.spent() / self.seconds, float(self._moves) / self._most_moves)

    def postpone_look(self) -> None:
        """For a caller that reads the clock between playouts, so that only long ones read it."""
        self._next_look = self._moves + self._stride

    def count_move(self) -> None:
        self._moves += 1
        if float(self._moves) > self._most_moves:
            raise OutOfTime
        if self._moves >= self._next_look:
            self._look()

    def _look(self) -> None:
        """The clock costs as much as a quick game's move, so it is read as seldom as will do."""
        spent = self.spent()
        if spent >= self.seconds:
            raise OutOfTime
        if spent - self._looked_at < _LOOK_EVERY:
            self._stride = min(2 * self._stride, _MOST_STRIDE)
        else:
            self._stride = max(self._stride // 2, _LEAST_STRIDE)
        self._looked_at = spent
        self.postpone_look()
