"""The things on the table. All but `Player` never change once made, so clones share them.

`i64` marks the numbers of the hot path: compiled, they index a list without a call. The
classes that it reads most pickle by `__reduce__`, since `serializable` costs a check at each read.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64, mypyc_attr

from conjury.games.claim.rules import bitset
from conjury.games.claim.rules.bitset import EMPTY, BitSet
from conjury.games.claim.rules.hand import Hand

if TYPE_CHECKING:
    from conjury.games.claim.rules.power import Power

NONE: Final = -1  # no seat, card or faction

RECRUIT: Final = 1
BATTLE: Final = 2

# The moments at which a player may be asked for something other than a card.
ON_TURN: Final = 0
ALL_PLAYED: Final = 1
DECIDED: Final = 2  # the prizes are taken, but nobody has drawn blind or been given a card
COLLECTING: Final = 3  # phase 2: the cards are given, but not yet scored
BEFORE_VOTE: Final = 4

# How a card stands to the lead. Rank counts only among cards that stand alike.
STRAYS: Final = 0
FOLLOWS: Final = 1
TRUMPS: Final = 2
BEATS_ALL: Final = 3
FATED: Final = 4  # its player wins whatever is played, and so does not win with the card
STANDING_WORTH: Final = 1_000_000

# Who leads next: a claim gives way to a later one that is at least as strong.
BY_WINNING: Final = 0
BY_POWER: Final = 1
BY_DECREE: Final = 2
BY_RIGHT: Final = 3


@final
@mypyc_attr(acyclic=True)
class Marks:
    """What has been done to one played card.

    `changes` are its rank changes, each with its source, and `bonus` is their sum. A card with a
    `guise` counts as that faction and has no power. A `free` card follows whatever it is.
    """

    def __init__(
        self, changes: tuple[tuple[str, int], ...], bonus: i64, guise: i64, free: bool
    ) -> None:
        self.changes: Final = changes
        self.bonus: Final = bonus
        self.guise: Final = guise
        self.free: Final = free

    def changed(self, source: str, amount: int) -> Marks:
        return Marks((*self.changes, (source, amount)), self.bonus + amount, self.guise, self.free)

    def disguised(self, faction: int) -> Marks:
        return Marks(self.changes, self.bonus, faction, self.free)

    def freed(self) -> Marks:
        return Marks(self.changes, self.bonus, self.guise, True)

    def has(self, source: str) -> bool:
        return source in [change[0] for change in self.changes]

    def __reduce__(self) -> tuple[Any, ...]:
        return Marks, (self.changes, self.bonus, self.guise, self.free)


UNMARKED: Final = Marks((), 0, NONE, False)


@final
@mypyc_attr(serializable=True, acyclic=True)
class Charm:
    """A rank change that waits for a player's next `plays` cards. `card` lies there to show it."""

    def __init__(self, source: str, amount: int, plays: int, card: i64 = NONE) -> None:
        self.source = source
        self.amount = amount
        self.plays = plays
        self.card = card


@final
@mypyc_attr(acyclic=True)
class PlayedCard:
    """A card in a trick. The greater `strength` wins. Its `power` may have been lost.

    `cause` is the faction whose power has reordered it, or `NONE`. With `lowest_wins`, that has
    turned the order of ranks round.
    """

    def __init__(
        self,
        seat: i64,
        card: i64,
        marks: Marks,
        standing: i64,
        strength: i64,
        power: Power,
        cause: i64 = NONE,
        lowest_wins: bool = False,
    ) -> None:
        self.seat: Final = seat
        self.card: Final = card
        self.marks: Final = marks
        self.standing: Final = standing
        self.strength: Final = strength
        self.power: Final = power
        self.cause: Final = cause
        self.lowest_wins: Final = lowest_wins

    def restood(self, standing: i64, rank: i64, cause: i64, lowest_wins: bool) -> PlayedCard:
        """The same card, which has that rank, standing otherwise."""
        strength = standing * STANDING_WORTH + (-rank if lowest_wins else rank)
        return PlayedCard(
            self.seat, self.card, self.marks, standing, strength, self.power, cause, lowest_wins
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return PlayedCard, (
            self.seat,
            self.card,
            self.marks,
            self.standing,
            self.strength,
            self.power,
            self.cause,
            self.lowest_wins,
        )


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Verdict:
    """A decided trick: the seats from first to last, and the place of the `best` play."""

    def __init__(self, plays: list[PlayedCard], led: i64, ranking: list[int], best: i64) -> None:
        self.plays: Final = plays
        self.led: Final = led
        self.ranking: Final = ranking
        self.best: Final = best

    def __reduce__(self) -> tuple[Any, ...]:
        return Verdict, (self.plays, self.led, self.ranking, self.best)


@final
@mypyc_attr(serializable=True, acyclic=True)
class Capture:
    """A play that another has taken out of the trick, into a score pile."""

    def __init__(self, taken: PlayedCard, taker: PlayedCard, was_lead: bool) -> None:
        self.taken = taken
        self.taker = taker
        self.was_lead = was_lead


@final
@mypyc_attr(serializable=True, acyclic=True)
class Haul:
    """A card that a seat is collecting, and has not yet scored."""

    def __init__(self, seat: i64, card: i64, power: Power) -> None:
        self.seat = seat
        self.card = card
        self.power = power


@final
@mypyc_attr(acyclic=True)
class Player:
    def __init__(
        self,
        held: Hand,
        recruits: Hand,
        lacking: BitSet = EMPTY,
        extras: i64 = 0,
        charms: tuple[Charm, ...] = (),
    ) -> None:
        self.held = held
        self.recruits = recruits
        self.lacking = lacking  # the factions that this hand has failed to follow
        self.extras = extras  # how many things it holds, besides cards, that a turn may offer
        self.charms = charms

    @property
    def hand(self) -> list[int]:
        """`held` as a new list, in card order."""
        return self.held.cards()

    @property
    def followers(self) -> list[int]:
        """`recruits` as a new list, in card order."""
        return self.recruits.cards()

    def lacks(self, faction: i64) -> bool:
        return bitset.has(self.lacking, faction)

    def copy(self) -> Player:
        held, recruits = self.held.copy(), self.recruits.copy()
        return Player(held, recruits, self.lacking, self.extras, self.charms)

    def __reduce__(self) -> tuple[Any, ...]:
        return Player, (self.held, self.recruits, self.lacking, self.extras, self.charms)


def distinct(cards: list[int], offset: i64 = 0) -> list[int]:
    """Each card of a sorted list once, plus `offset`: the moves that name them."""
    moves: list[int] = []
    previous = NONE
    for card in cards:
        if card != previous:
            moves.append(card + offset)
            previous = card
    return moves


def all_alike(cards: list[int]) -> bool:
    for place in range(i64(1), i64(len(cards))):  # noqa: SIM110 - compiled, a loop beats `all`
        if cards[place] != cards[0]:
            return False
    return True
