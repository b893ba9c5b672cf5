"""Many games of one kind, moved and observed in one call."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from conjury.engine.core.observation import Observer
from conjury.engine.core.state import State


@final
class BatchBuffer:
    """A mask and a seat for each of `size` games, and observations for one `block` of them.

    Its user wipes the masks at each step, and the cells for each block. One block's cells fit in
    the processor's cache. A large batch's states do not, and fetching one costs more than its
    move. So moves are checked against the masks, and each game is visited only once a step.
    """

    def __init__(self, observer: Observer, size: int, block: int) -> None:
        self._observer: Final = observer
        self._moves: Final[i64] = observer.move_count
        self._width: Final[i64] = observer.size
        self.block: Final[i64] = block
        self.cells: Final = bytearray(2 * block * observer.size)
        self.masks: Final = bytearray(size * observer.move_count)
        self.seats: Final = bytearray(size)

    def first_refused(self, moves: list[int]) -> int | None:
        """The first row whose mask does not allow its move, if any."""
        count = int(self._moves)
        for row, move in enumerate(moves):
            if not 0 <= move < count or not self.masks[row * count + move]:
                return row
        return None

    def advance(self, states: list[State], moves: list[int], first: i64) -> list[int]:
        """Make a legal move in each game of the block that begins at `first`, and write its row.

        Returns the rows that ended instead.
        """
        ended: list[int] = []
        for row in range(first, min(first + self.block, i64(len(states)))):
            state = states[row]
            state.advance(moves[row])
            if state.decision is None:
                ended.append(row)
            else:
                self.write(row, state)
        return ended

    def write(self, row: i64, state: State) -> None:
        """A game that is not over, as its seat to move sees it."""
        decision, masks, first = state.decision, self.masks, row * self._moves
        assert decision is not None
        origin = row % self.block * self._width
        self._observer.write_on(self.cells, state, decision.seat, row, origin)
        self.seats[row] = decision.seat
        for move in state.current_moves():
            masks[first + move] = 1
