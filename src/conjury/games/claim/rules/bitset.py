"""Sets of small numbers, kept as the bits of one machine word.

A `BitSet` is a value: `|` joins two, `&` keeps what they share, and `^` takes out a subset.
"""

from __future__ import annotations

from typing import Final, TypeAlias, cast

from mypy_extensions import i64

BitSet: TypeAlias = i64

EMPTY: Final = 0
CAPACITY: Final = 62  # members are below this

# Each single bit leaves its own remainder when divided by 67, so a table can name it.
SLOTS: Final = 67
_REMAINDERS: Final = [(1 << number) % SLOTS for number in range(SLOTS - 1)]
_NUMBER_IN: Final = bytes([0, *[_REMAINDERS.index(slot) for slot in range(1, SLOTS)]])
_BOXED_NUMBER_IN: Final[list[object]] = list(_NUMBER_IN)
_BLANKS: Final = [0] * CAPACITY  # a slice of it is the quickest new list of a given length


def only(number: i64) -> BitSet:
    return 1 << number


def set_of(numbers: list[int]) -> BitSet:
    bits: BitSet = EMPTY
    for number in numbers:
        bits |= only(number)
    return bits


def has(bits: BitSet, number: i64) -> bool:
    return (bits >> number) & 1 != 0


def size(bits: BitSet) -> i64:
    """Adds up neighbouring bits, then pairs, and so on. Compiled, `bit_count` is a slow call."""
    bits -= (bits >> 1) & 0x1555_5555_5555_5555
    bits = (bits & 0x3333_3333_3333_3333) + ((bits >> 2) & 0x3333_3333_3333_3333)
    bits = (bits + (bits >> 4)) & 0x0F0F_0F0F_0F0F_0F0F
    bits += bits >> 8
    bits += bits >> 16
    return (bits + (bits >> 32)) & 0x7F


def slot_of_lowest(bits: BitSet) -> i64:
    """A place below `SLOTS` that belongs to the lowest member alone, to index a table with."""
    return (bits & -bits) % SLOTS


def lowest(bits: BitSet) -> i64:
    return _NUMBER_IN[slot_of_lowest(bits)]


def nth(bits: BitSet, place: i64) -> i64:
    """The member at that place, counting from 0 and from the lowest."""
    while place > 0:
        bits = without_lowest(bits)
        place -= 1
    return lowest(bits)


def members(bits: BitSet) -> list[int]:
    """A new list, in order."""
    count = size(bits)
    numbers = _BLANKS[: int(count)]
    boxed = cast("list[object]", numbers)  # filled with ready-made numbers
    for place in range(count):
        boxed[place] = _BOXED_NUMBER_IN[slot_of_lowest(bits)]
        bits = without_lowest(bits)
    return numbers


def without_lowest(bits: BitSet) -> BitSet:
    return bits & (bits - 1)
