"""Many games at once, as rows of NumPy arrays."""

from math import ceil
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from conjury.engine import Game, IllegalMove, MalformedMove, State
from conjury.engine.checks import whole_number
from conjury.engine.core.batch import BatchBuffer
from conjury.engine.errors import OptionError
from conjury.engine.observers import observer_for
from conjury.engine.wording import quoted
from conjury.rl.encoding import Encoder, Mask, Observation
from conjury.rl.episodes import DealSequence

MOST_GAMES = 65_536
_MOST_DEALS = 1000
_CELLS_A_BLOCK = 64_000


class BatchStep(NamedTuple):
    """A row for each game. Where `done`, `rewards` are the old game's, and the rest the next's."""

    observation: Observation  # of the seat to move
    action_mask: Mask
    seat: NDArray[np.int64]
    rewards: NDArray[np.float32]  # by seat: the shares of the win, or zeros while a game goes on
    done: NDArray[np.bool_]


class BatchEnv:
    """`size` games, in each of which the caller moves for every seat.

    A finished game is dealt again at once. Every array that it returns is new.
    """

    def __init__(self, game: Game, size: SupportsIndex) -> None:
        self.game = game
        self.size = rows = whole_number(size, "A batch's size", 1, MOST_GAMES)
        self.encoder = Encoder(game)
        self._states: list[State] = []
        self._deals = [DealSequence(game) for _ in range(rows)]
        observer = observer_for(game)
        blocks = ceil(rows * observer.size / _CELLS_A_BLOCK)
        self._buffer = buffer = BatchBuffer(observer, rows, ceil(rows / blocks))
        self._cell_bytes = np.frombuffer(buffer.cells, np.uint8)
        self._cells = self._cell_bytes.view("<i2").reshape(buffer.block, -1)
        self._masks = np.frombuffer(buffer.masks, np.int8).reshape(rows, -1)
        self._seats = np.frombuffer(buffer.seats, np.uint8)

    @property
    def positions(self) -> list[State]:
        """Copies of the engine's states, secrets and all."""
        return [state.clone() for state in self._states]

    def reset(self, seed: SupportsIndex | None = None) -> BatchStep:
        """Deal every game. Row `n` gets the games of a single environment seeded `seed + n`."""
        first = None if seed is None else whole_number(seed, "The seed", 0)
        self._states = []  # in case dealing fails
        states = [
            self._deal(row, None if first is None else first + row) for row in range(self.size)
        ]
        return self._show(states)

    def step(self, actions: ArrayLike) -> BatchStep:
        """Make one move in each game, or raise `IllegalMove` and change none of them."""
        states = self._states
        if not states:
            raise IllegalMove("No games are in play. Call reset() before step().")
        moves = self._read(actions)
        if (row := self._buffer.first_refused(moves)) is not None:
            raise self._refusal(row, moves[row])
        self._states = []  # after Ctrl-C in mid-step, the masks no longer vouch for any move
        self._masks.fill(0)
        observation, results, buffer = self._new_observation(), {}, self._buffer
        for first in range(0, self.size, buffer.block):
            self._cell_bytes.fill(0)  # NumPy fills bytes far faster than wider numbers
            for row in buffer.advance(states, moves, first):
                results[row] = states[row].returns()
                states[row] = self._deal(row, None)
                buffer.write(row, states[row])
            observation[first : first + buffer.block] = self._cells[: self.size - first]
        self._states = states
        seen = self._arrays(observation)
        for row, shares in results.items():
            seen.rewards[row], seen.done[row] = shares, True
        return seen

    def _show(self, states: list[State]) -> BatchStep:
        """Put these games in play."""
        self._masks.fill(0)
        observation = self._new_observation()
        for row, state in enumerate(states):
            cells = self._cells[row % self._buffer.block]
            cells.fill(0)
            self._buffer.write(row, state)
            observation[row] = cells
        self._states = states
        return self._arrays(observation)

    def _new_observation(self) -> Observation:
        return np.empty((self.size, self._cells.shape[1]), np.float32)

    def _read(self, actions: ArrayLike) -> list[int]:
        try:
            array = np.asarray(actions)
        except ValueError:  # rows of unequal length
            raise self._misshapen(quoted(actions)) from None
        if array.shape != (self.size,):
            raise self._misshapen(str(array.shape))
        if array.dtype.kind not in "iu":
            raise MalformedMove(f"Actions must have an integer type, not {array.dtype.name}.")
        moves: list[int] = array.tolist()
        return moves

    def _misshapen(self, given: str) -> MalformedMove:
        return MalformedMove(
            f"step() takes one action for each game, in the shape ({self.size},), not {given}."
        )

    def _refusal(self, row: int, move: int) -> IllegalMove:
        try:
            name, rule = self.game.move_name(move), self._states[row].why_not(move)
        except MalformedMove as error:
            return MalformedMove(f"Row {row}: {error}")
        return IllegalMove(f"Row {row}, action {move} ({name}): {rule}")

    def _deal(self, row: int, seed: int | None) -> State:
        """A game that ends before anyone moves cannot fill a row, so the next deal is taken."""
        for _ in range(_MOST_DEALS):
            state = self._deals[row].next(seed, None)
            if not state.is_over():
                return state
            seed = None
        raise OptionError(f"{_MOST_DEALS} deals in a row of {self.game!r} ended without a move.")

    def _arrays(self, observation: Observation) -> BatchStep:
        """The games as they stand, with no results."""
        return BatchStep(
            observation,
            self._masks.copy(),
            self._seats.astype(np.int64),
            np.zeros((self.size, self.game.players), np.float32),
            np.zeros(self.size, np.bool_),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return BatchEnv, (self.game, self.size), (self.positions, self._deals)

    def __setstate__(self, saved: tuple[list[State], list[DealSequence]]) -> None:
        states, self._deals = saved
        self._show(states)
