"""What an expansion has besides its factions: components of the state, and rules of its own."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar

from mypy_extensions import i64, mypyc_attr

from conjury.engine import Json, Rng, Step
from conjury.engine.arrange import Arrangement
from conjury.engine.pickling import reduced
from conjury.games.claim.rules.journal import Recall

if TYPE_CHECKING:
    from conjury.games.claim.rules.cards import Cards
    from conjury.games.claim.rules.game import Claim
    from conjury.games.claim.rules.observation import FieldLayout, FieldWriter
    from conjury.games.claim.rules.state import ClaimState


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Component:
    """An expansion's own part of a state, such as a side deck. `ClaimState.find` gives it."""

    @abstractmethod
    def copy(self) -> Component:
        raise NotImplementedError

    @abstractmethod
    def hide(self, state: ClaimState, viewer: int, recall: Recall) -> None:
        """In a copy of the state: wipe all that the viewer cannot know, down to a pile's order."""
        raise NotImplementedError

    def deal_hidden(self, state: ClaimState, viewer: int, rng: Rng) -> None:
        """In a copy of what `hide` left, with its hands dealt: deal the wiped things afresh."""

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

    A game has it only if one of the expansion's factions is in the deck, so that other decks keep
    their move numbers, views and observations, unless it is `in_every_game`. `decisions` are the
    kinds of decision that it asks.
    """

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
