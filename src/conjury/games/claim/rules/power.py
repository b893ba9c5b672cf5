"""A faction, and the hooks through which its power acts."""

from __future__ import annotations

from copy import copy
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, Final, NamedTuple, final

from mypy_extensions import i64, mypyc_attr

from conjury.engine import Json
from conjury.engine.pickling import reduced
from conjury.games.claim.rules.model import NONE, STRAYS, Haul, Marks, PlayedCard

if TYPE_CHECKING:
    from conjury.games.claim.rules.observation import FieldLayout, FieldWriter
    from conjury.games.claim.rules.state import ClaimState


class Solvable(Enum):
    """When the bots' solver, which plays by a small copy of the rules, can be trusted."""

    NEVER = "never"
    ONCE_PLAYED = "once played"  # the power is over when the faction's last card has been played
    ALWAYS = "always"  # in phase 2, `standing` and the `Traits` are the whole power


class Traits(NamedTuple):
    """What bots and short cuts may take for granted of a power. By default, nothing."""

    goes_to_loser: bool = False  # in phase 2
    takes_lead: bool = False
    trades_with_prize: bool = False
    solvable: Solvable = Solvable.NEVER
    # It never reads the discards, the journal or the hauls, so playouts need not keep them.
    needs_no_history: bool = False


NO_PROMISES: Final = Traits()
NO_HISTORY: Final = Traits(needs_no_history=True)
SOLVABLE: Final = Traits(solvable=Solvable.ALWAYS, needs_no_history=True)
SOLVABLE_ONCE_PLAYED: Final = Traits(solvable=Solvable.ONCE_PLAYED, needs_no_history=True)


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Power:
    """What a faction does. This one does nothing, and the rules skip the hooks that are left so.

    A power never changes: what it must remember goes in a `Component`. Each deck has its own copy,
    in which `faction` is its faction's number. `verbs` are its moves that name a card, `decisions`
    the kinds that it asks, and `stage` its turn among the powers that share a hook.
    """

    verbs: ClassVar[tuple[str, ...]] = ()
    decisions: ClassVar[tuple[str, ...]] = ()
    stage: ClassVar[int] = 0

    def __init__(self, traits: Traits = NO_PROMISES) -> None:
        self.traits = traits
        self.faction: i64 = NONE
        self.acts_on_play = self.has("on_play")
        self.acts_on_verdict = self.has("on_verdict")
        self.acts_on_win = self.has("on_win")
        self.acts_on_discard = self.has("on_discard")
        self.acts_on_give = self.has("on_give")
        self.acts_on_score = self.has("on_score")

    def has(self, hook: str) -> bool:
        return getattr(type(self), hook) is not getattr(Power, hook)

    def parts(self) -> list[Power]:
        """The powers that it is made of."""
        return [self]

    def for_faction(self, number: int) -> Power:
        own = copy(self)
        own.faction = number
        return own

    def faction_id(self, state: ClaimState) -> str:
        return state.rules.cards.factions[self.faction].id

    def is_of(self, play: PlayedCard) -> bool:
        """Whether the card is of its faction, and still has the power."""
        return play.power.faction == self.faction

    # What its cards are.

    def standing(self, led: Faction) -> int:
        """How they stand on another faction's lead. Those that follow are always legal."""
        return STRAYS

    def calls_for_partner(self) -> bool:
        """Whether a lead of them is followed by the other half of their pair."""
        return False

    def shows(self, rank: int) -> str:
        """The word that a card shows in place of its rank until all have played, if it hides it."""
        return ""

    def is_led_face_down(self) -> bool:
        return False

    # Hooks for one of its cards, which are called only if the card still has its power.
    # `on_play` and `on_win` ask a question by running a `Decision`, and all others by pushing it.

    def on_prize(self, state: ClaimState, card: int) -> None:
        """The card has been turned up as a prize."""

    def on_play(self, state: ClaimState, play: PlayedCard) -> None:
        """The card has been played, and is the trick's latest."""

    def pre_empt(self, state: ClaimState, play: PlayedCard) -> None:
        """The card has won the trick, and no other card's power has acted on that yet."""

    def on_verdict(self, state: ClaimState, play: PlayedCard) -> None:
        """The trick is decided. Called for each of its cards in turn."""

    def on_win(self, state: ClaimState, play: PlayedCard) -> None:
        """The card has won the trick."""

    def on_discard(self, state: ClaimState, play: PlayedCard) -> None:
        """Phase 1: the card has just been discarded."""

    def before_giving(self, state: ClaimState, play: PlayedCard) -> None:
        """Phase 2: the card has won, and the trick's cards are about to be given."""

    def on_give(self, state: ClaimState, play: PlayedCard) -> None:
        """Phase 2: put the card somewhere, in place of giving it to the winner."""

    def on_score(self, state: ClaimState, haul: Haul) -> None:
        """Phase 2: the card, and all others of the trick, have reached a score pile."""

    # Hooks for the whole game, which are called wherever its cards are.

    def set_up(self, state: ClaimState) -> None:
        """The cards are dealt. Append to `state.components`, drawing on `state.rng`."""

    def frees_play(self, state: ClaimState) -> bool:
        """Whether any card may be played now."""
        return False

    def bars_lead(self, state: ClaimState) -> bool:
        """Whether its cards may be led now only by a player who holds nothing else."""
        return False

    def bonus(self, state: ClaimState, seat: i64, card: i64, marks: Marks) -> int:
        """What it adds to the rank of a card that is being played."""
        return 0

    def bonus_for_rank(self, state: ClaimState, seat: i64, rank: i64) -> int:
        """What it adds to a played card of that printed rank, as soon as the rank shows."""
        return 0

    def reorder(self, state: ClaimState, plays: list[PlayedCard]) -> None:
        """Replace those of a trick's plays that stand otherwise because of it."""

    def after_verdict(self, state: ClaimState) -> None:
        """A trick is decided."""

    def before_follower(self, state: ClaimState, seat: int) -> None:
        """Phase 1: the seat is next to take a prize, or to be left without one."""

    def before_scoring(self, state: ClaimState) -> None:
        """Phase 2: `state.hauls` are about to reach the score piles."""

    def after_scoring(self, state: ClaimState, hauls: list[Haul]) -> None:
        """Phase 2: these have reached the score piles."""

    def at_end(self, state: ClaimState) -> None:
        """The vote is next. It may change the score piles, and draw on chance."""

    # The vote. It is shown throughout the game, so these hooks must rest on public facts.

    def before_vote(self, state: ClaimState, piles: list[list[int]]) -> None:
        """Change the copies of the score piles that every faction's vote is counted from."""

    def weight(self, state: ClaimState, card: int, pile: list[int]) -> int:
        """How many times one of its cards counts, in the pile that holds it."""
        return 1

    def bid(self, state: ClaimState, side: int, count: int, ranks: list[int]) -> list[int]:
        """A side's bid for the vote, or none. `ranks` are of the cards that count, highest first.

        The greatest first number wins, and the others break a tie.
        """
        return [count, *ranks] if count > 0 else []

    def vote(self, state: ClaimState, bids: list[list[int]]) -> int:
        """The side that it votes for, or `NONE`."""
        best = max(bids)
        return bids.index(best) if bids.count(best) == 1 else NONE

    def vote_rule(self) -> str:
        """A word for how its bids are made, which views give."""
        return "most"

    # What a seat sees of it.

    def turn_refusal(self, state: ClaimState, seat: int, move: int) -> str:
        """Why one of its moves cannot be made on this turn, if it has anything to say."""
        return ""

    def describe(self, state: ClaimState, viewer: int, view: Json) -> None:
        """Add what the viewer may see to the view."""

    def field_writer(self, layout: FieldLayout) -> FieldWriter | None:
        """Its part of an observation."""
        return None

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self)


NO_POWER: Final = Power(SOLVABLE)
POWERLESS: Final = Power()  # of a card that has lost its own; it belongs to no faction


@final
@mypyc_attr(serializable=True)
class Faction:
    """`text` tells players of the power, and `appeal` what that adds to a follower, in ranks.

    A deck is built round one pair, whose halves name each other as `partner`, or round one faction
    that `is_large`. `side_pile` is the kind of row, in a card file, of its cards that are not
    dealt. A faction from a card file brings its own `colour`, and borrows an `emblem`.
    """

    def __init__(
        self,
        id: str,
        name: str,
        plural: str,
        text: str,
        power: Power = NO_POWER,
        *,
        partner: str = "",
        is_large: bool = False,
        side_pile: str = "",
        appeal: float = 0.0,
        colour: str = "",
        emblem: str = "",
    ) -> None:
        self.id = id
        self.name = name
        self.plural = plural
        self.text = text
        self.power = power
        self.partner = partner
        self.is_large = is_large
        self.side_pile = side_pile
        self.appeal = appeal
        self.colour = colour
        self.emblem = emblem or id
        self.number: i64 = NONE  # its place in a deck

    def numbered(self, number: int) -> Faction:
        """A copy for one deck."""
        own = copy(self)
        own.number = number
        own.power = self.power.for_faction(number)
        return own

    def __repr__(self) -> str:
        return f"<Faction {self.id}>"
