"""The things on the table. All but `Player` never change once made, so clones share them."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

NONE: Final = -1  # no seat, card or faction

RECRUIT: Final = 1
BATTLE: Final = 2

# The moments at which an artifact may be used. They are bits, since some fit several.
TURN: Final = 1
TABLE: Final = 2
RESULT: Final = 4
COLLECTING: Final = 8
FINAL: Final = 16

# How a card stands to the lead. Rank counts only among cards that stand alike.
STRAYS: Final = 0
FOLLOWS: Final = 1
TRUMPS: Final = 2
STANDING_WORTH: Final = 1_000_000

# Who leads next: a claim gives way to a later one that is at least as strong.
BY_WINNING: Final = 0
BY_POWER: Final = 1
BY_DECREE: Final = 2
BY_RIGHT: Final = 3


@mypyc_attr(serializable=True)
class Marks:
    """What has been done to one played card.

    `changes` are its rank changes, each with its source, and `bonus` is their sum. A card with a
    `guise` counts as that faction and has no power. A `free` card follows whatever it is.
    """

    def __init__(
        self, changes: tuple[tuple[str, int], ...], bonus: int, guise: int, free: bool
    ) -> None:
        self.changes = changes
        self.bonus = bonus
        self.guise = guise
        self.free = free

    def changed(self, source: str, amount: int) -> Marks:
        return Marks((*self.changes, (source, amount)), self.bonus + amount, self.guise, self.free)

    def disguised(self, faction: int) -> Marks:
        return Marks(self.changes, self.bonus, faction, self.free)

    def freed(self) -> Marks:
        return Marks(self.changes, self.bonus, self.guise, True)

    def has(self, source: str) -> bool:
        return source in [change[0] for change in self.changes]


UNMARKED: Final = Marks((), 0, NONE, False)


@mypyc_attr(serializable=True)
class Charm:
    """A rank change that waits for a player's next `plays` cards. `card` lies there to show it."""

    def __init__(self, source: str, amount: int, plays: int, card: int = NONE) -> None:
        self.source = source
        self.amount = amount
        self.plays = plays
        self.card = card


@mypyc_attr(serializable=True)
class Play:
    """A card in a trick. The greater `strength` wins."""

    def __init__(self, seat: int, card: int, marks: Marks, standing: int, strength: int) -> None:
        self.seat = seat
        self.card = card
        self.marks = marks
        self.standing = standing
        self.strength = strength

    def has_power(self) -> bool:
        return self.marks.guise == NONE


@mypyc_attr(serializable=True)
class Verdict:
    """A decided trick. `best` is the place of the winning play.

    `ranking` packs the seats from first to last as digits in base 4, which saves a list a trick.
    """

    def __init__(self, plays: list[Play], led: int, ranking: int, best: int) -> None:
        self.plays = plays
        self.led = led
        self.ranking = ranking
        self.best = best

    def seat_at(self, place: int) -> int:
        ranking = self.ranking
        for _ in range(place):
            ranking //= 4
        return ranking % 4


@mypyc_attr(serializable=True)
class Haul:
    """A card that a seat is collecting, and has not yet scored."""

    def __init__(self, seat: int, card: int, has_power: bool) -> None:
        self.seat = seat
        self.card = card
        self.has_power = has_power


@mypyc_attr(serializable=True)
class Player:
    def __init__(self, hand: list[int], followers: list[int]) -> None:
        self.hand = hand  # in card order
        self.followers = followers  # in card order
        self.lacks = 0  # a bit for each faction that this hand has failed to follow
        self.artifacts: tuple[int, ...] = ()  # in order
        self.potions: tuple[int, ...] = ()  # places in the potion pile, oldest first
        self.charms: tuple[Charm, ...] = ()

    def copy(self) -> Player:
        twin = Player(self.hand.copy(), self.followers.copy())
        twin.lacks = self.lacks
        twin.artifacts = self.artifacts
        twin.potions = self.potions
        twin.charms = self.charms
        return twin


def put_in_order(cards: list[int], card: int) -> None:
    place = 0
    for other in cards:
        if other > card:
            break
        place += 1
    cards.insert(place, card)


def take_out(cards: list[int], card: int) -> None:
    """`cards.remove(card)`, which compiled is slower. The card must be there."""
    place = 0
    for other in cards:
        if other == card:
            break
        place += 1
    cards.pop(place)


def distinct(cards: list[int], offset: int = 0) -> list[int]:
    """Each card of a sorted list once, plus `offset`: the moves that name them."""
    if offset == 0 and not _has_repeats(cards):
        return cards.copy()
    moves: list[int] = []
    previous = NONE
    for card in cards:
        if card != previous:
            moves.append(card + offset)
            previous = card
    return moves


def _has_repeats(cards: list[int]) -> bool:
    previous = NONE
    for card in cards:
        if card == previous:
            return True
        previous = card
    return False


def all_alike(cards: list[int]) -> bool:
    first = cards[0]
    for card in cards:  # noqa: SIM110 - compiled, a loop beats `all`
        if card != first:
            return False
    return True
