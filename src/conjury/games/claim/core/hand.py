"""Cards in no order, kept as bits so that to take, add or choose one needs no search.

Bit `n` stands for card `n`. Second copies, and cards of a deck too large for the bits, go in a
plain list beside them, so any set of cards can be played.
"""

from __future__ import annotations

from typing import Any, Final, cast, final

from mypy_extensions import i64, mypyc_attr

from conjury.engine import Rng

_BITS: Final = 62
NO_CARDS: Final[list[int]] = []
_BLANKS: Final = [0] * _BITS  # a slice of it is the quickest new list of a given length
# Each single bit leaves its own remainder when divided by 67, so a table can name it.
_PRIME: Final = 67
_REMAINDERS: Final = [(1 << card) % _PRIME for card in range(_PRIME - 1)]
_CARD_FOR: Final = bytes([0, *[_REMAINDERS.index(left) for left in range(1, _PRIME)]])
_BOXED_CARD_FOR: Final[list[object]] = list(_CARD_FOR)


@final
@mypyc_attr(acyclic=True)
class Group:
    """Some of a deck's cards, such as a faction's: what a hand can be asked about."""

    def __init__(self, cards: list[int]) -> None:
        self._cards: Final = cards
        self.bits: Final[i64] = sum([1 << card for card in cards if card < _BITS])
        self.beyond: Final = frozenset([card for card in cards if card >= _BITS])
        self.is_large: Final = len(self.beyond) > 0

    def has(self, card: i64) -> bool:
        return _has_bit(self.bits, card) if card < _BITS else card in self.beyond

    def __reduce__(self) -> tuple[Any, ...]:
        return Group, (self._cards,)


@final
@mypyc_attr(acyclic=True)
class Hand:
    """`rest` is in order. Copies of a hand share it, so it is replaced and never changed."""

    def __init__(self, bits: i64, rest: list[int], size: i64) -> None:
        self.bits = bits
        self.rest = rest
        self.size = size

    def copy(self) -> Hand:
        return Hand(self.bits, self.rest, self.size)

    def has(self, card: i64) -> bool:
        return _has_bit(self.bits, card) if card < _BITS else self._rest_has(card)

    def add(self, card: i64) -> None:
        self.size += 1
        if card < _BITS and not _has_bit(self.bits, card):
            self.bits |= 1 << card
        else:
            self.rest = _with(self.rest, card)

    def remove(self, card: i64) -> None:
        """The card must be there."""
        self.size -= 1
        if len(self.rest) > 0 and self._rest_has(card):
            self.rest = without(self.rest, card)
        else:
            self.bits ^= 1 << card

    def cards(self) -> list[int]:
        """A new list of them all, in order."""
        cards = _cards_of(self.bits)
        for card in self.rest:
            _put_in_order(cards, card)
        return cards

    def among(self, group: Group) -> list[int]:
        """A new list of its cards that are in the group: in order, without repeats."""
        cards = _cards_of(self.bits & group.bits)
        if group.is_large:
            for card in self.rest:
                if card in group.beyond and (not cards or cards[-1] != card):
                    cards.append(card)
        return cards

    def has_any(self, group: Group) -> bool:
        return self.bits & group.bits != 0 or (group.is_large and len(self.among(group)) > 0)

    def pick(self, group: Group, rng: Rng) -> i64:
        """`rng.pick(self.among(group))`, as a rule without the list."""
        if group.is_large and len(self.rest) > 0:
            return rng.pick(self.among(group))
        bits = self.bits & group.bits
        return _nth(bits, rng.below(_count(bits)))

    def _rest_has(self, card: i64) -> bool:
        return _place_of(self.rest, card) < len(self.rest)

    def __reduce__(self) -> tuple[Any, ...]:
        return Hand, (self.bits, self.rest, self.size)


def empty_hand() -> Hand:
    return Hand(0, NO_CARDS, 0)


def hand_of(cards: list[int]) -> Hand:
    hand = empty_hand()
    for card in cards:
        hand.add(card)
    return hand


def take_out(cards: list[int], card: i64) -> None:
    """`cards.remove(card)`, which compiled is slower. The card must be there."""
    if len(cards) == 1:
        cards.clear()  # popping a list empty makes Python move it to a slower allocator
    else:
        cards.pop(_place_of(cards, card))


def _place_of(cards: list[int], card: i64) -> i64:
    """Where the card first comes, or the list's length."""
    place: i64 = 0
    for other in cards:
        if i64(other) == card:
            break
        place += 1
    return place


def _put_in_order(cards: list[int], card: i64) -> None:
    place: i64 = 0
    while place < len(cards) and i64(cards[place]) <= card:
        place += 1
    cards.insert(place, card)


def _with(cards: list[int], card: i64) -> list[int]:
    if not cards:
        return [card]
    more = cards.copy()
    _put_in_order(more, card)
    return more


def without(cards: list[int], card: i64) -> list[int]:
    """The others, for a list that is shared and so must not change. The card must be there."""
    if len(cards) == 1:
        return NO_CARDS
    fewer = cards.copy()
    take_out(fewer, card)
    return fewer


def _cards_of(bits: i64) -> list[int]:
    count = _count(bits)
    cards = _BLANKS[: int(count)]
    boxed = cast("list[object]", cards)  # filled with ready-made numbers
    for place in range(count):
        boxed[place] = _BOXED_CARD_FOR[_sign_of_lowest(bits)]
        bits = _without_lowest(bits)
    return cards


def _has_bit(bits: i64, card: i64) -> bool:
    return (bits >> card) & 1 != 0


def _count(bits: i64) -> i64:
    """Adds up neighbouring bits, then pairs, and so on. Compiled, `bit_count` is a slow call."""
    bits -= (bits >> 1) & 0x1555_5555_5555_5555
    bits = (bits & 0x3333_3333_3333_3333) + ((bits >> 2) & 0x3333_3333_3333_3333)
    bits = (bits + (bits >> 4)) & 0x0F0F_0F0F_0F0F_0F0F
    bits += bits >> 8
    bits += bits >> 16
    return (bits + (bits >> 32)) & 0x7F


def _nth(bits: i64, place: i64) -> i64:
    while place > 0:
        bits = _without_lowest(bits)
        place -= 1
    return _CARD_FOR[_sign_of_lowest(bits)]


def _sign_of_lowest(bits: i64) -> i64:
    return (bits & -bits) % _PRIME


def _without_lowest(bits: i64) -> i64:
    return bits & (bits - 1)
