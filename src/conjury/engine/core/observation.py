"""What a seat knows, as a row of whole numbers of fixed length, for programs that learn."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Any, Final, Generic, TypeVar, final

from mypy_extensions import i64, mypyc_attr

if TYPE_CHECKING:
    from conjury.engine.core.game import Game
    from conjury.engine.core.state import State

T = TypeVar("T")

# The bound of a number that the rules leave open, such as a score. It stops there.
MOST: Final = 32767
NO_PLACE: Final = -1
_WHOLE: Final = slice(None)
_ANY_BYTE: Final = (1 << 48) - 1
_FULL_BYTE: Final = 255


@final
class Axis:
    """One dimension of a field, with a label for each place along it."""

    def __init__(self, name: str, labels: list[str]) -> None:
        self.name = name
        self.labels = labels


def numbered(name: str, count: int) -> Axis:
    return Axis(name, [str(place) for place in range(count)])


@final
class Field:
    """A named stretch of an observation, from `start`, with its last axis running fastest."""

    def __init__(
        self, name: str, meaning: str, start: int, axes: list[Axis], low: int, high: int
    ) -> None:
        self.name = name
        self.meaning = meaning
        self.start = start
        self.axes = axes
        self.low = low
        self.high = high
        self.shape = tuple([len(axis.labels) for axis in axes])
        self.size = 1
        for length in self.shape:
            self.size *= length

    def __repr__(self) -> str:
        return f"<{self.name} {self.shape}, {self.low} to {self.high}: {self.meaning}>"


@final
class Places:
    """For each number from `first`, such as a card, its place along an axis, or `NO_PLACE`.

    Those that fit are kept as bytes too, which compiled code reads much faster than a list.
    """

    def __init__(self, places: list[int], first: i64 = 0) -> None:
        self._first: Final = first
        self._places: Final = places.copy()
        self._bytes: Final = bytes([min(place + 1, _FULL_BYTE) for place in places])

    def of(self, number: i64) -> i64:
        index = (number - self._first) & _ANY_BYTE
        byte = i64(self._bytes[index])
        return byte - 1 if byte != _FULL_BYTE else i64(self._places[index])


@final
@mypyc_attr(acyclic=True)
class Sheet:
    """One observation being written for `seat`. It starts as zeros.

    `cells` holds 16-bit numbers, low byte first. Compiled, a bytearray is written without a call
    into Python, and NumPy reads it as it is. The games of a batch share one, in which this
    observation begins at `origin`. `slot` is the game's place there, so that an observer that saves
    work from one step to the next can keep each game's apart.
    """

    def __init__(
        self, cells: bytearray, seat: i64, players: i64, slot: i64 = 0, origin: i64 = 0
    ) -> None:
        self._cells: Final = cells
        self.seat: Final = seat
        self.players: Final = players
        self.slot: Final = slot
        self._origin: Final = origin

    @property
    def cells(self) -> bytearray:
        if self._origin:
            raise TypeError("A batch's sheets share their cells. Write with put, add or mark.")
        return self._cells

    def row(self, seat: i64) -> i64:
        """A seat's place along the axis of seats, where the observer comes first."""
        return seat - self.seat if seat >= self.seat else seat - self.seat + self.players

    def get(self, place: i64) -> i64:
        byte = self._byte(place)
        value = i64(self._cells[byte]) + (i64(self._cells[byte + 1]) << 8)
        return value if value <= MOST else value - 2 * (MOST + 1)

    def put(self, place: i64, value: i64) -> None:
        if value > MOST:
            value = MOST
        elif value < -MOST:
            value = -MOST
        cells, byte = self._cells, self._byte(place)
        cells[byte] = value & 255
        cells[byte + 1] = (value >> 8) & 255

    def add(self, place: i64, amount: i64) -> None:
        cells, byte = self._cells, self._byte(place)
        low = i64(cells[byte]) + amount
        if 0 < low < 256:  # as a rule, the high byte stays as it is
            cells[byte] = low
        else:
            self.put(place, self.get(place) + amount)

    def mark(self, place: i64) -> None:
        """Put a 1, in a field of ones and zeros."""
        self._cells[self._byte(place)] = 1

    def count(self, start: i64, items: list[int]) -> None:
        """Add 1 for each item, at that many places from `start`."""
        cells = self._cells
        for item in items:
            self._add_one(cells, start + i64(item))

    def count_by(self, start: i64, places: Places, items: list[int]) -> None:
        """Add 1 for each item that has a place, that far from `start`."""
        cells = self._cells
        for item in items:
            if (place := places.of(i64(item))) != NO_PLACE:
                self._add_one(cells, start + place)

    def put_digits(self, start: i64, digits: i64, least: i64 = 0) -> None:
        """On zeros, a number's hexadecimal digits, the lowest first.

        Padding to `least` digits saves time, since the processor then foresees where they end.
        """
        cells, place = self._cells, start
        while place < start + least or digits > 0:
            cells[self._byte(place)] = digits & 15
            place, digits = place + 1, digits >> 4

    def copy(self, start: i64, end: i64) -> bytearray:
        """A stretch of cells, for an observer to `paste` at later steps while it holds."""
        return self._cells[int(self._byte(start)) : int(self._byte(end))]

    def paste(self, start: i64, copied: bytearray) -> None:
        byte = int(self._byte(start))
        self._cells[byte : byte + len(copied)] = copied

    def _add_one(self, cells: bytearray, place: i64) -> None:
        """It is handed the cells, since compiled code counts a reference at every fetch."""
        byte = self._byte(place)
        low = i64(cells[byte]) + 1
        if low < 256:
            cells[byte] = low
        else:
            self.add(place, 1)

    def _byte(self, place: i64) -> i64:
        """The mask changes no real place. It tells the C compiler that none needs a long `int`."""
        return (2 * (self._origin + place)) & _ANY_BYTE


@final
class Kept(Generic[T]):
    """Work that an observer saves from one step to the next, apart for each slot.

    It is kept apart for each seat too, unless it `is_public`.
    """

    def __init__(self, is_public: bool = False) -> None:
        self._is_public: Final = is_public
        self._items: Final[list[T | None]] = []

    def get(self, sheet: Sheet) -> T | None:
        place = self._place(sheet)
        return self._items[place] if place < len(self._items) else None

    def put(self, sheet: Sheet, item: T) -> None:
        place = self._place(sheet)
        while len(self._items) <= place:
            self._items.append(None)
        self._items[place] = item

    def _place(self, sheet: Sheet) -> i64:
        return sheet.slot if self._is_public else sheet.slot * sheet.players + sheet.seat


@mypyc_attr(allow_interpreted_subclasses=True)
class Observer:
    """Lays out a game's observations, which its options and cards fix, and writes them.

    A game gives one through `Box.observer`. `kinds` are those of its decisions.
    """

    def __init__(self, game: Game, kinds: list[str]) -> None:
        self.fields: list[Field] = []
        self.size = 0
        self.seats = Axis("seat", ["you"] + [f"+{n}" for n in range(1, game.players)])
        self._players: i64 = game.players
        self._kinds = {kind: place for place, kind in enumerate(kinds)}
        self.move_count = game.move_count
        own = numbered("number", game.players)
        self._seat = self.field("seat", "Your seat's number, as moves name it", [own])
        self._asked = self.field("asked", "Who is to move", [self.seats])
        self._kind = self.field("kind", "The kind of decision at hand", [Axis("kind", kinds)])
        self._winners = self.field("winners", "Who won", [self.seats])

    def field(self, name: str, meaning: str, axes: list[Axis], high: int = 1, low: int = 0) -> i64:
        """Add a field, and return where it starts."""
        field = Field(name, meaning, self.size, axes, low, max(1, min(high, MOST)))
        self.fields.append(field)
        self.size += field.size
        return field.start

    @abstractmethod
    def fill(self, state: Any, sheet: Sheet) -> None:
        """Write the game's own fields, from what `sheet.seat` knows and nothing else."""
        raise NotImplementedError

    def write(self, state: State, seat: i64) -> bytearray:
        """The cells of the seat's observation."""
        cells = bytearray(2 * self.size)
        self.write_on(cells, state, seat)
        return cells

    def write_on(
        self, zeros: bytearray, state: State, seat: i64, slot: i64 = 0, origin: i64 = 0
    ) -> None:
        """`slot` and `origin` are for a batch, as `Sheet` explains."""
        sheet = Sheet(zeros, seat, self._players, slot, origin)
        sheet.mark(self._seat + seat)
        decision = state.decision
        if decision is not None:
            sheet.mark(self._asked + sheet.row(decision.seat))
            kind = self._kinds.get(decision.kind)
            if kind is not None:
                sheet.mark(self._kind + kind)
        for winner in state.winners:
            sheet.mark(self._winners + sheet.row(winner))
        self.fill(state, sheet)

    def mask(self, state: State, seat: i64) -> bytearray:
        """A byte for each move, which is 1 if the seat may make it now."""
        mask = bytearray(self.move_count)
        _mark_moves(mask, state, seat)
        return mask


@final
class ObservationBuffer:
    """An observation and a mask that are wiped and written again.

    They stay where they are, so NumPy need wrap them only once, and not at every step.
    """

    def __init__(self, observer: Observer) -> None:
        self._observer: Final = observer
        self.cells: Final = bytearray(2 * observer.size)
        self.mask: Final = bytearray(observer.move_count)
        self._no_cells: Final = self.cells.copy()
        self._no_moves: Final = self.mask.copy()

    def write(self, state: State, seat: i64) -> None:
        self.cells[_WHOLE] = self._no_cells
        self.mask[_WHOLE] = self._no_moves
        self._observer.write_on(self.cells, state, seat)
        _mark_moves(self.mask, state, seat)


def _mark_moves(mask: bytearray, state: State, seat: i64) -> None:
    decision = state.decision
    if decision is not None and decision.seat == seat:
        for move in state.current_moves():
            mask[move] = 1
