"""What a game tells the balance report: the things to count, and how to follow a game.

`Box.survey` makes a `Survey` of a game. The classes here know no game, and are enough for seats,
length and scores.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from conjury.engine import Game, State


@dataclass(frozen=True)
class Item:
    """A card, or a group of cards such as a faction. It is the sum of its `numbers`.

    The numbers are the survey's own, from 0 up: those by which a `Watch` names cards.
    """

    id: str
    name: str
    numbers: tuple[int, ...]
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Family:
    """Items that are measured alike, and share a table of the report.

    `used` heads the column of uses, as in "Played", and `of` says what a use is a share of, as in
    "copies drawn". `subject` opens a headline, as in "The {}". `getting` and `instead` make a
    sentence of an effect: "Being dealt {}", "in place of an average card". Without them, chance
    hands these items to nobody in particular.

    `may_lead` is off for effects that the rules intend, which are shown but make no finding.
    `should_be_used` is on where an item that is hardly ever used is a fault.
    """

    id: str
    title: str
    items: Sequence[Item]
    used: str
    of: str
    subject: str = "{}"
    getting: str = ""
    instead: str = ""
    may_lead: bool = True
    should_be_used: bool = False


class Draw(NamedTuple):
    seat: int
    cards: Sequence[int]
    pool: Sequence[int]
    whole: Sequence[int]


class Watch:
    """Follows one game from the deal, with no listener. It may read secrets: no bot sees it.

    `first` is the seat that starts. `had` gets a card's number whenever it could have been used,
    and `used` whenever it was.
    """

    def __init__(self, first: int) -> None:
        self.first = first
        self.length = 0
        self.had: list[int] = []
        self.used: list[int] = []
        self.draws: list[Draw] = []

    def draw(
        self, seat: int, cards: Sequence[int], pool: Sequence[int], whole: Sequence[int] = ()
    ) -> None:
        """Chance gave the seat `cards` out of `pool`, which lists every copy, theirs included.

        Effects rest on these draws alone. So each card of the pool must have been as likely as any
        other, whatever had been played, and which draws are noted must not depend on their cards.

        Where one seat may draw far more cards than another, give the `whole` deck as it began.
        Copies then count only beyond that deck's average, which steadies the effects of groups.
        """
        self.draws.append(Draw(seat, cards, pool, whole))

    def before(self, state: State, seat: int, move: int) -> None:
        """One of the survey's `watched` moves is about to be made."""

    def finish(self, state: State, moves: list[int]) -> None:
        """The game is over, after these moves."""
        self.length = len(moves)


class Survey:
    """`sides` is the number of teams, whose players sit in turn round the table.

    `size` is more than any card's number. Length is counted in `length_unit`, and a score in
    `score_unit`. `stalled` is the ending, if any, of a game that was cut short.
    """

    length_unit = "moves"
    score_unit = "points"
    stalled = ""

    def __init__(self, game: Game) -> None:
        self.sides = game.players
        self.size = 0
        self.families: list[Family] = []
        self.watched: frozenset[int] = frozenset()

    def item_of(self, card: str) -> str:
        """The id of the item that a card counts as, where the players cannot tell cards apart."""
        return card

    def watch(self, state: State) -> Watch:
        """Called with each game as `start` returns it."""
        return Watch(state.to_move() or 0)
