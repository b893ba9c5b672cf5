"""Observations and action masks as NumPy arrays."""

from itertools import product
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from conjury.engine import Game, Perspective, State
from conjury.engine.checks import whole_number
from conjury.engine.core.observation import ObservationBuffer
from conjury.engine.errors import OptionError
from conjury.engine.observers import observer_for

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]

_CELL, _FLOAT, _FLAG = np.dtype("<i2"), np.dtype(np.float32), np.dtype(np.int8)


class Encoder:
    """One game's observations: `size` whole numbers as float32, between `low` and `high`.

    `fields` says what lies where. Every array that it returns is new. Give each thread its own.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self._observer = observer_for(game)
        self.fields = [field for field in self._observer.fields if field.size]
        self.size = self._observer.size
        sizes = [field.size for field in self.fields]
        self.low = np.repeat([field.low for field in self.fields], sizes).astype(_FLOAT)
        self.high = np.repeat([field.high for field in self.fields], sizes).astype(_FLOAT)
        self._seats = range(game.players)
        self._buffer = ObservationBuffer(self._observer)
        self._cells = np.frombuffer(self._buffer.cells, _CELL)
        self._flags = np.frombuffer(self._buffer.mask, _FLAG)

    def observe(self, state: State, seat: SupportsIndex) -> Observation:
        """What the seat knows of a state of this game."""
        cells = self._observer.write(state, self._check(state, seat))
        return np.frombuffer(cells, _CELL).astype(_FLOAT)

    def mask(self, state: State, seat: SupportsIndex) -> Mask:
        """1 for each move that the seat may make now."""
        return np.frombuffer(self._observer.mask(state, self._check(state, seat)), _FLAG)

    def unchecked(self, state: State, seat: int) -> dict[str, Any]:
        """Both, by PettingZoo's names. For speed, it trusts the state and the seat to be right."""
        self._buffer.write(state, seat)
        return {"observation": self._cells.astype(_FLOAT), "action_mask": self._flags.copy()}

    def see(self, perspective: Perspective) -> tuple[Observation, Mask]:
        """The observation and the mask, for a bot, which is never handed the state."""
        if perspective.seat is None:
            raise OptionError("An observation is a seat's, and this perspective is a spectator's.")
        world = perspective.sample(0)  # every world that fits it gives the same observation
        return self.observe(world, perspective.seat), self.mask(world, perspective.seat)

    def split(self, observation: Observation) -> dict[str, Observation]:
        """The fields by name, each in its own shape. A batch keeps its leading axes."""
        batch = observation.shape[:-1]
        return {
            field.name: observation[..., field.start : field.start + field.size].reshape(
                batch + field.shape
            )
            for field in self.fields
        }

    def names(self) -> list[str]:
        """A name for each number, such as `life[you]`."""
        return [
            f"{field.name}[{', '.join(labels)}]" if labels else field.name
            for field in self.fields
            for labels in product(*(axis.labels for axis in field.axes))
        ]

    def _check(self, state: State, seat: SupportsIndex) -> int:
        if state.game is not self.game and _identity(state.game) != _identity(self.game):
            raise OptionError(
                f"This encoder is for {self.game!r}, but the state's game, options or cards differ."
            )
        if type(seat) is int and seat in self._seats:
            return seat
        return whole_number(seat, "The seat", 0, self.game.players - 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder, (self.game,)


def _identity(game: Game) -> tuple[object, ...]:
    return game.name, game.options, game.card_rows
