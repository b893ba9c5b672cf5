"""Cards in no order, kept so that to take, add or choose one needs no search.

Second copies, and cards of a deck too large for a `BitSet`, go in a plain list beside it, so any
set of cards can be played.
"""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from conjury.engine import Rng
from conjury.games.claim.rules import bitset
from conjury.games.claim.rules.bitset import CAPACITY, EMPTY, BitSet

NO_CARDS: Final[list[int]] = []


@final
@mypyc_attr(acyclic=True)
class CardGroup:
    """Some of a deck's cards, such as a faction's: what a hand can be asked about."""

    def __init__(self, cards: list[int]) -> None:
        self._cards: Final = cards
        self.bits: Final[BitSet] = bitset.set_of([card for card in cards if card < CAPACITY])
        self.beyond: Final = frozenset([card for card in cards if card >= CAPACITY])
        self.is_large: Final = len(self.beyond) > 0

    def has(self, card: i64) -> bool:
        return bitset.has(self.bits, card) if card < CAPACITY else card in self.beyond

    def __reduce__(self) -> tuple[Any, ...]:
        return CardGroup, (self._cards,)


@final
@mypyc_attr(acyclic=True)
class Hand:
    """`rest` is in order. Copies of a hand share it, so it is replaced and never changed."""

    def __init__(self, bits: BitSet, rest: list[int], size: i64) -> None:
        self.bits = bits
        self.rest = rest
        self.size = size

    def copy(self) -> Hand:
        return Hand(self.bits, self.rest, self.size)

    def has(self, card: i64) -> bool:
        return bitset.has(self.bits, card) if card < CAPACITY else self._rest_has(card)

    def add(self, card: i64) -> None:
        self.size += 1
        if card < CAPACITY and not bitset.has(self.bits, card):
            self.bits |= bitset.only(card)
        else:
            self.rest = _with(self.rest, card)

    def remove(self, card: i64) -> None:
        """The card must be there."""
        self.size -= 1
        if len(self.rest) > 0 and self._rest_has(card):
            self.rest = without(self.rest, card)
        else:
            self.bits ^= bitset.only(card)

    def cards(self) -> list[int]:
        """A new list of them all, in order."""
        cards = bitset.members(self.bits)
        for card in self.rest:
            _put_in_order(cards, card)
        return cards

    def among(self, group: CardGroup) -> list[int]:
        """A new list of its cards that are in the group: in order, without repeats."""
        cards = bitset.members(self.bits & group.bits)
        if group.is_large:
            for card in self.rest:
                if card in group.beyond and (not cards or cards[-1] != card):
                    cards.append(card)
        return cards

    def has_any(self, group: CardGroup) -> bool:
        return self.bits & group.bits != EMPTY or (group.is_large and len(self.among(group)) > 0)

    def pick(self, group: CardGroup, rng: Rng) -> i64:
        """`rng.pick(self.among(group))`, as a rule without the list."""
        if group.is_large and len(self.rest) > 0:
            return rng.pick(self.among(group))
        bits = self.bits & group.bits
        return bitset.nth(bits, rng.below(bitset.size(bits)))

    def _rest_has(self, card: i64) -> bool:
        return _place_of(self.rest, card) < len(self.rest)

    def __reduce__(self) -> tuple[Any, ...]:
        return Hand, (self.bits, self.rest, self.size)


def empty_hand() -> Hand:
    return Hand(EMPTY, NO_CARDS, 0)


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
