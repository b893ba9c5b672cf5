"""What each seat remembers of the other hands, once it has seen cards in them or go into them.

A seat that has seen such a card keeps one *clue* for every card that the others hold: the card, or
`UNSEEN`, and the hands that it may be in. The clues can always be paired off with the true cards.
They are updated from what that seat witnesses alone, so they hold nothing hidden from it.

Clues may say a little less than a perfect reasoner could work out, and never more.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from conjury.engine import Rng

UNSEEN: Final = -1
_SEAT_BITS: Final = 8
_SEATS: Final = 255


def clue(card: int, seats: int) -> int:
    """`seats` has a bit for each hand. Sorted clues come by card, the unseen first."""
    return (card + 1) << _SEAT_BITS | seats


def card_of(clue: int) -> int:
    return (clue >> _SEAT_BITS) - 1


def seats_of(clue: int) -> list[int]:
    return [seat for seat in range(_SEAT_BITS) if _allows(clue, seat)]


def _allows(clue: int, seat: int) -> bool:
    return clue >> seat & 1 == 1


def _breadth(clue: int) -> int:
    """How many hands the card may be in."""
    seats, count = clue & _SEATS, 0
    while seats:
        seats &= seats - 1
        count += 1
    return count


@mypyc_attr(serializable=True)
class Memory:
    """`clues` has a sorted list for each seat, which is empty while it knows of no card. One more
    list, the last, is a spectator's.

    Those lists are replaced and never changed. Each method is told of `hands` as they are
    afterwards, and reads only their sizes and the cards that the seat in question holds or held.
    """

    def __init__(self, clues: list[list[int]]) -> None:
        self.clues = clues

    def clone(self) -> Memory:
        return Memory(self.clues.copy())

    def keep_only(self, viewer: int) -> None:
        kept = self.clues[viewer]
        self.clues = [[] for _ in self.clues]
        self.clues[viewer] = kept

    def after_draw(self, seat: int) -> None:
        for viewer, clues in enumerate(self.clues):
            if clues and viewer != seat:
                self.clues[viewer] = sorted([*clues, clue(UNSEEN, 1 << seat)])

    def after_showing(self, hands: list[list[int]], seat: int, cards: list[int]) -> None:
        """Everyone saw these cards leave the seat's hand."""
        for viewer, clues in enumerate(self.clues):
            if clues and viewer != seat:
                self.clues[viewer] = _settled(_without(clues, seat, cards), hands)

    def after_theft(
        self, hands: list[list[int]], thief: int, victim: int, cards: list[int]
    ) -> None:
        for viewer, clues in enumerate(self.clues):
            if viewer == victim:
                clues = _having_given(clues, hands, viewer, thief, cards)
            elif viewer == thief:
                clues = _without(clues, victim, cards)
            else:
                clues = _widened(clues, victim, 1 << thief, len(cards))
            self.clues[viewer] = _settled(clues, hands)

    def after_look(self, hands: list[list[int]], viewer: int, seat: int) -> None:
        elsewhere = [
            each & ~(1 << seat) for each in _without(self.clues[viewer], seat, hands[seat])
        ]
        clues = _having_given(elsewhere, hands, viewer, seat, hands[seat])
        self.clues[viewer] = _settled(clues, hands)

    def after_taking(self, hands: list[list[int]], seat: int, card: int) -> None:
        """Everyone saw this card go into the seat's hand."""
        for viewer, clues in enumerate(self.clues):
            if viewer != seat:
                self.clues[viewer] = sorted(_having_given(clues, hands, viewer, seat, [card]))

    def after_passing(self, hands: list[list[int]], ring: list[int]) -> None:
        for viewer, clues in enumerate(self.clues):
            if viewer in ring:
                place = ring.index(viewer)
                giver, taker = ring[place - 1], ring[(place + 1) % len(ring)]
                clues = _moved_on(_without(clues, giver, hands[viewer]), ring)
                clues = [each & ~(1 << viewer) for each in clues]
                clues = _having_given(clues, hands, viewer, taker, hands[taker])
            else:
                clues = _moved_on(clues, ring)
            self.clues[viewer] = _settled(clues, hands)


def _having_given(
    clues: list[int], hands: list[list[int]], viewer: int, taker: int, cards: list[int]
) -> list[int]:
    given = [clue(card, 1 << taker) for card in cards]
    if clues:
        return clues + given
    for seat, hand in enumerate(hands):
        if seat != viewer:
            given += [clue(UNSEEN, 1 << seat)] * (len(hand) - (len(cards) if seat == taker else 0))
    return given


def _without(clues: list[int], seat: int, cards: list[int]) -> list[int]:
    """The clues once these cards have been seen to leave a hand.

    Several clues may fit a card. The likeliest goes; if another was the true one, that other now
    stands for the card of the one that went, so it takes on its seats.
    """
    if not clues:
        return clues
    rest = sorted(clues)
    for card in cards:
        gone = -1
        for each in rest:
            if _fits(each, seat, card) and (gone < 0 or _is_likelier(each, gone)):
                gone = each
        rest.remove(gone)
        if _breadth(gone) > 1:
            previous = -1
            for place, each in enumerate(rest):
                if each != previous and _fits(each, seat, card):  # equal clues can stand in
                    rest[place] = each | gone & _SEATS
                previous = each
            rest.sort()
    return rest


def _fits(clue: int, seat: int, card: int) -> bool:
    return _allows(clue, seat) and (card_of(clue) == card or card_of(clue) == UNSEEN)


def _is_likelier(one: int, other: int) -> bool:
    if card_of(one) != card_of(other):
        return card_of(other) == UNSEEN
    return _breadth(one) < _breadth(other)


def _widened(clues: list[int], seat: int, seats: int, count: int) -> list[int]:
    """Some cards went from one hand to others, unseen. Of equal clues, only `count` can have."""
    wider: list[int] = []
    for place, each in enumerate(clues):
        may_have_gone = _allows(each, seat) and (place < count or clues[place - count] != each)
        wider.append(each | seats if may_have_gone else each)
    return wider


def _moved_on(clues: list[int], ring: list[int]) -> list[int]:
    moved: list[int] = []
    for each in clues:
        after = each
        for place, seat in enumerate(ring):
            after = after | 1 << seat if _allows(each, ring[place - 1]) else after & ~(1 << seat)
        moved.append(after)
    return moved


def _settled(clues: list[int], hands: list[list[int]]) -> list[int]:
    """Draw what follows from the sizes of the hands, and sort."""
    if not clues or card_of(max(clues)) == UNSEEN:
        return []
    clues = clues.copy()
    changed = True
    while changed:
        changed = False
        for seat, hand in enumerate(hands):
            changed = _settle_hand(clues, seat, len(hand)) or changed
    clues.sort()
    return clues


def _settle_hand(clues: list[int], seat: int, size: int) -> bool:
    """If the certain cards fill a hand, no other is in it. If it needs all that fit, all are."""
    alone = 1 << seat
    certain = possible = 0
    for each in clues:
        if _allows(each, seat):
            possible += 1
            if each & _SEATS == alone:
                certain += 1
    if certain == possible or certain < size < possible:
        return False
    for place, each in enumerate(clues):
        if _allows(each, seat) and each & _SEATS != alone:
            clues[place] = each & ~alone if certain == size else each & ~_SEATS | alone
    return True


def deal_clues(clues: list[int], sizes: list[int], rng: Rng) -> list[list[int]]:
    """The seen cards in each hand, for one way to fill hands of these sizes that fits the clues."""
    placed: list[list[int]] = [[] for _ in sizes]
    doubtful: list[int] = []
    for each in clues:
        (doubtful if _breadth(each) > 1 else placed[seats_of(each)[0]]).append(each)
    rng.shuffle(doubtful)
    for each in doubtful:
        places: list[int] = []
        for seat in seats_of(each):
            places += [seat] * (sizes[seat] - len(placed[seat]))
        if places:
            placed[rng.pick(places)].append(each)
        else:
            _make_room(each, placed, sizes, [])
    return [[card_of(each) for each in hand if card_of(each) != UNSEEN] for hand in placed]


def _make_room(clue: int, placed: list[list[int]], sizes: list[int], tried: list[int]) -> bool:
    """Place a clue, moving others on as far as needed: an augmenting path."""
    for seat in seats_of(clue):
        if seat in tried:
            continue
        tried.append(seat)
        hand = placed[seat]
        if len(hand) < sizes[seat]:
            hand.append(clue)
            return True
        for place in range(len(hand) - 1, -1, -1):
            if _make_room(hand[place], placed, sizes, tried):
                hand[place] = clue
                return True
    return False
