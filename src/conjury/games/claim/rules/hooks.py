"""What an expansion is written with: factions, components of the state, and rules of its own."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, Final

from mypy_extensions import i64, mypyc_attr

from conjury.engine import Json, Rng, Step
from conjury.engine.arrange import Arrangement
from conjury.engine.pickling import reduced
from conjury.games.claim.rules.model import NONE, STRAYS, Haul, PlayedCard

if TYPE_CHECKING:
    from conjury.games.claim.rules.cards import Cards
    from conjury.games.claim.rules.game import Claim
    from conjury.games.claim.rules.observation import FieldLayout, FieldWriter
    from conjury.games.claim.rules.state import ClaimState


class Solvable(Enum):
    """When the bots' solver, which plays by a small copy of the rules, can be trusted."""

    NEVER = "never"
    ONCE_PLAYED = "once played"  # the power is over when the faction's last card has been played
    ALWAYS = "always"  # in phase 2, `standing` and the `Traits` are the whole power


@dataclass(frozen=True)
class Traits:
    """What bots and short cuts may take for granted of a faction. By default, nothing."""

    appeal: float = 0.0  # what its power adds to a follower's worth, in ranks
    goes_to_loser: bool = False  # in phase 2
    takes_lead: bool = False
    trades_with_prize: bool = False
    solvable: Solvable = Solvable.NEVER
    # It never reads the discards, the journal or the hauls, so playouts need not keep them.
    needs_no_history: bool = False


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Faction:
    """A faction with no power. An `on_` hook is called only for a card that still has its power.

    `on_play` and `on_win` may ask a question by running a `Decision`. `partner` is set for the two
    halves of a pair, and `text` tells players of the power. A faction never changes: what its
    power must remember goes in a `Component`.
    """

    id: ClassVar[str] = ""
    name: ClassVar[str] = ""
    plural: ClassVar[str] = ""
    text: ClassVar[str] = ""
    partner: ClassVar[str] = ""
    traits: ClassVar[Traits] = Traits()

    def __init__(self, number: int) -> None:
        self.number: i64 = number
        # The rules skip the hooks that a faction leaves alone.
        self.acts_on_play = _overrides(type(self), "on_play")
        self.acts_on_verdict = _overrides(type(self), "on_verdict")
        self.acts_on_win = _overrides(type(self), "on_win")
        self.acts_on_discard = _overrides(type(self), "on_discard")
        self.acts_on_give = _overrides(type(self), "on_give")
        self.acts_on_score = _overrides(type(self), "on_score")
        self.acts_before_vote = _overrides(type(self), "before_vote")
        self.has_own_vote = _overrides(type(self), "vote")

    def standing(self, led: Faction) -> int:
        """How its cards stand on another faction's lead. Those that follow are always legal."""
        return STRAYS

    def on_play(self, state: ClaimState, play: PlayedCard) -> None:
        """The card has come from a hand, and is the trick's latest."""

    def on_verdict(self, state: ClaimState, play: PlayedCard) -> None:
        """The trick is decided. Called for each of its cards in turn."""

    def on_win(self, state: ClaimState, play: PlayedCard) -> None:
        """The card has won the trick."""

    def on_discard(self, state: ClaimState, play: PlayedCard) -> None:
        """Phase 1: the card has just been discarded."""

    def on_give(self, state: ClaimState, play: PlayedCard) -> None:
        """Phase 2: put the card somewhere, in place of giving it to the winner."""

    def on_score(self, state: ClaimState, haul: Haul) -> None:
        """Phase 2: the card, and all others of the trick, have reached a score pile."""

    def before_vote(self, state: ClaimState, piles: list[list[int]]) -> None:
        """Change the copies of the score piles that every faction's vote is counted from."""

    def vote(self, state: ClaimState, scored: list[list[int]]) -> int:
        """The side that it votes for, or `NONE`, given each side's cards of this faction.

        Most cards win. A tie goes to the highest card, and then to the next highest. Votes are
        shown throughout the game, so they must rest on public facts until it is over.
        """
        rank = state.rules.cards.rank
        claims = [[len(cards), *sorted([rank[card] for card in cards])[::-1]] for cards in scored]
        best = max(claims)
        return claims.index(best) if claims.count(best) == 1 else NONE

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self)


def _overrides(kind: type[Faction], hook: str) -> bool:
    return getattr(kind, hook) is not getattr(Faction, hook)


POWERLESS: Final = Faction(NONE)  # the power of a card that has lost its own


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Component:
    """An expansion's own part of a state, such as a side deck. `ClaimState.find` gives it."""

    @abstractmethod
    def copy(self) -> Component:
        raise NotImplementedError

    @abstractmethod
    def hide(self, viewer: int) -> None:
        """In a copy: wipe all that the viewer cannot know, down to the order of a pile."""
        raise NotImplementedError

    def deal_hidden(self, viewer: int, rng: Rng) -> None:
        """In a copy of what `hide` left: deal the wiped things afresh."""

    def inventory(self, state: ClaimState) -> list[str]:
        """The ids of the cards and other things that lie in it."""
        return []

    def add_turn_moves(self, state: ClaimState, seat: i64, moves: list[int]) -> None:
        """Append, in order, what the seat may do before its card. It must count in `extras`."""

    def make_turn_move(self, state: ClaimState, seat: i64, move: i64) -> bool:
        """Make the move if it is one of those, and say whether it was."""
        return False

    def interrupt(self, state: ClaimState, moment: i64, sequel: Step[ClaimState]) -> None:
        """As the state's `interrupter`: ask the players what it likes, and then run `sequel`."""
        sequel.run(state)

    def on_given(self, state: ClaimState, silenced: bool) -> None:
        """Phase 2: the played cards are given. `silenced` bars the powers of collecting."""

    def cards_at_stake(self) -> int:
        """For bots: how many of its cards the winner of this trick will collect."""
        return 0

    def is_idle(self) -> bool:
        """Whether it can have no more effect by itself, so that the solver may ignore it."""
        return False

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self)


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class ExpansionRules:
    """An expansion's rules in one game. Like the game, it never changes once loaded.

    A game has it only if one of its `factions` is in the deck, so that other decks keep their move
    numbers, views and observations, unless it is `in_every_game`. `decisions` are the kinds of
    decision that it asks.
    """

    factions: ClassVar[tuple[type[Faction], ...]] = ()
    decisions: ClassVar[tuple[str, ...]] = ()
    arrange_keys: ClassVar[tuple[str, ...]] = ()
    in_every_game: ClassVar[bool] = False

    def tokens(self, options: Json) -> dict[str, int]:
        """The id and rank of each thing that may lie in a score pile as any faction's card."""
        return {}

    def moves(self, options: Json, cards: Cards) -> dict[str, list[str]]:
        """Its verbs, each with all the words that may follow it."""
        return {}

    def on_load(self, game: Claim, tiles: dict[str, list[int]]) -> None:
        """The moves are numbered. `tiles` has the values of the card file's other rows, by kind."""

    def set_up(self, state: ClaimState, arrange: Arrangement | None) -> None:
        """The cards are dealt. Append to `state.components`, drawing on `state.rng`."""

    def describe(self, state: ClaimState, viewer: int, view: Json) -> None:
        """Add what the viewer may see to the view."""

    def add_to_event(self, state: ClaimState, kind: str, told: Json, secret: Json) -> None:
        """Add its fields to a `deal` or a `given` event."""

    def field_writer(self, layout: FieldLayout) -> FieldWriter | None:
        """Its part of an observation."""
        return None

    def turn_refusal(self, state: ClaimState, seat: int, move: int) -> str:
        """Why one of its moves cannot be made on this turn, if it has anything to say."""
        return ""

    def explain_malformed(self, game: Claim, words: list[str]) -> str:
        """What to say of words that come near to one of its moves, if they do."""
        return ""

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self)
