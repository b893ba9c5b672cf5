"""Many games of one kind, moved and observed in one call."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from conjury.engine.core.observation import Observer
from conjury.engine.core.state import State

_WHOLE: Final = slice(None)


@final
class BatchBuffer:
    """An observation, a mask and a seat for each of `size` games, which are written over in place.

    A large batch's states do not fit in the processor's cache, and fetching one costs more than
    its move. So moves are checked against the masks, and each game is visited only once a step.
    """

    def __init__(self, observer: Observer, size: int) -> None:
        self._observer: Final = observer
        self._moves: Final[i64] = observer.move_count
        self._sheet: Final = bytearray(2 * observer.size)
        self._no_cells: Final = self._sheet.copy()
        self._no_moves: Final = bytearray(observer.move_count)
        self._cell_rows: Final = _rows(size, len(self._sheet))
        self._mask_rows: Final = _rows(size, observer.move_count)
        self.cells: Final = bytearray(size * len(self._sheet))
        self.masks: Final = bytearray(size * observer.move_count)
        self.seats: Final = bytearray(size)

    def first_refused(self, moves: list[int]) -> int | None:
        """The first row whose mask does not allow its move, if any."""
        count = int(self._moves)
        for row, move in enumerate(moves):
            if not 0 <= move < count or not self.masks[row * count + move]:
                return row
        return None

    def advance(self, states: list[State], moves: list[int]) -> list[int]:
        """Make a legal move in each game and write its row. Returns the rows that ended instead."""
        ended: list[int] = []
        for row, state in enumerate(states):
            state.advance(moves[row])
            if state.decision is None:
                ended.append(row)
            else:
                self.write(row, state)
        return ended

    def write(self, row: i64, state: State) -> None:
        """A game that is not over, as its seat to move sees it."""
        decision, sheet, masks = state.decision, self._sheet, self.masks
        assert decision is not None
        sheet[_WHOLE] = self._no_cells
        self._observer.write_on(sheet, state, decision.seat, row)
        self.cells[self._cell_rows[row]] = sheet
        self.seats[row] = decision.seat
        masks[self._mask_rows[row]] = self._no_moves
        first = int(row * self._moves)
        for move in state.current_moves():
            masks[first + move] = 1


def _rows(count: int, width: int) -> list[slice]:
    return [slice(row * width, (row + 1) * width) for row in range(count)]
