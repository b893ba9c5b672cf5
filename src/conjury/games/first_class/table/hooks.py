"""The hooks by which a module appears to people: its words, gestures and templates."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from conjury.cardfiles.design import Back
from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture, Shortcut
from conjury.games.first_class.rules.cards import Effects, FirstClassCard
from conjury.games.first_class.rules.state import FirstClassState

if TYPE_CHECKING:
    from conjury.games.first_class.table.explanations import MoveExplainer
    from conjury.games.first_class.table.gestures import GestureMaker
    from conjury.games.first_class.table.presenter import FirstClassPresenter

# A macro of any parts.html and its arguments, as `view_part` takes them.
MacroCall = tuple[object, ...]


@dataclass(frozen=True, kw_only=True)
class KindWords:
    """How a kind of card is shown. Whatever is left out is made from the kind's name.

    `describe` gets a card and its effects in words, and gives a face's `name` and `text`.
    `picture` is a template, drawn above the effects. `noun` is what `per` counts. `group` heads
    the kind in the gallery, if it is in no deck. `side` words one side of a card from its name and
    its effects in words, and `describe` then gets all of those. `pays` gives the effects to show,
    if the rules add to a card's own. A kind that `does_more` is worth taking without its effects.
    `back` is for a kind that is in no deck, and is shuffled in a pile of its own.
    """

    title: str = ""
    noun: str = ""
    group: str = ""
    picture: str = ""
    describe: Callable[[FirstClassCard, str], tuple[str, str]] | None = None
    side: Callable[[str, str], str] | None = None
    pays: Callable[[FirstClassCard], Effects] | None = None
    does_more: bool = False
    back: Callable[[FirstClassCard], Back] | None = None


@dataclass(frozen=True, kw_only=True)
class EffectWords:
    """An effect of one word: in a sentence, as the `name` of a card, and in the player aid."""

    phrase: str
    name: str
    aid: str


@dataclass(frozen=True)
class TallyWords:
    """What `per` counts, other than cards: `one` and `many` follow a number."""

    one: str
    many: str


@dataclass(frozen=True)
class DecisionWords:
    """`doing` follows "Ada is". A bot thinks longer about one that is `like_a_turn`.

    One that `is_secret` never plays itself, since the haste would show that there was no choice.
    """

    doing: str
    prompt: str = ""
    like_a_turn: bool = False
    is_secret: bool = False


@dataclass(frozen=True, kw_only=True)
class Lexicon:
    """The words of the base game or of one module."""

    kinds: Mapping[str, KindWords] = field(default_factory=dict)
    effects: Mapping[str, EffectWords] = field(default_factory=dict)
    tallies: Mapping[str, TallyWords] = field(default_factory=dict)
    decisions: Mapping[str, DecisionWords] = field(default_factory=dict)  # in observations' order
    origins: Mapping[str, str] = field(default_factory=dict)  # of an action: "The city gives you"
    targets: Mapping[str, str] = field(default_factory=dict)  # by a part's verb, after "Choose"
    extras: Mapping[str, str] = field(default_factory=dict)  # after "You may", by verb or by kind
    follow_ups: Mapping[str, str] = field(default_factory=dict)  # the prompt, by the thing picked
    final_lines: Mapping[str, str] = field(default_factory=dict)  # of the final score
    reducer: str = ""  # what reduces cards, after "a" or "the". Its icon has the same name


class Badge(NamedTuple):
    """A marker `on` a car or a city, counted from 0. `words` join that thing's description.

    It may be on a car that is still to come. The terminal shows its `mark` after a car's value.
    """

    on: int
    icon: str
    label: str
    words: str
    mark: str = "*"


@dataclass(frozen=True, kw_only=True)
class PrintedPiece:
    """A card that only a printed game has. `colour` is that of a kind of card.

    It shows its `emblem`, a `ladder` of values, or `columns` with their room.
    """

    title: str
    text: str
    copies: int = 1
    colour: str = "end"
    emblem: str = ""
    ladder: Sequence[int] = ()
    columns: Sequence[tuple[str, int]] = ()
    back: Back | None = None


class ModuleTable:
    """A hook that is asked about a move or a decision of others gives an empty answer.

    A `move` is its name, split into words. `aid` is a macro, for the player aid.
    """

    lexicon = Lexicon()
    events = EventCatalog()
    shortcuts: tuple[Shortcut, ...] = ()
    aid = ""

    def caution(self, options: Json) -> str:
        """What the set-up page should say about a game with these options."""
        return ""

    def printed_pieces(self, players: int) -> list[PrintedPiece]:
        """What it needs on paper beyond its card file."""
        return []

    # Asking for a move.

    def prompt(self, presenter: FirstClassPresenter, view: Json, verbs: list[str]) -> str:
        """For a decision whose prompt depends on the position."""
        return ""

    def label(self, presenter: FirstClassPresenter, move: list[str], cast: PlayerNames) -> str:
        return ""

    def gestures(self, maker: GestureMaker, move: list[str]) -> list[Gesture]:
        """A move that gets none is a button."""
        return []

    def reasons(self, maker: GestureMaker) -> dict[str, str]:
        """Why things are not lit."""
        return {}

    def automatic(self, world: FirstClassState, seat: int) -> list[str]:
        """The one sensible answer to a decision of its own."""
        return []

    def explain(self, explainer: MoveExplainer, move: list[str]) -> str:
        """What a hint says that the move does. Taking a display card comes as `take CARD`."""
        return ""

    # The board. `board` is one of `view["boards"]`.

    def stage(self, view: Json, event: Json, cast: PlayerNames) -> MacroCall:
        """A scene that covers the rows."""
        return ()

    def market(self, view: Json, seat: int, cast: PlayerNames) -> MacroCall:
        """What lies beside the rows, while the seat's board is shown."""
        return ()

    def desk(self, board: Json, own: bool, about: bool) -> MacroCall:
        """What lies beside the coins. With `about`, the decision is one between actions."""
        return ()

    def rival(self, board: Json) -> MacroCall:
        """The same, on one of the small boards."""
        return ()

    def beside_name(self, board: Json) -> MacroCall:
        """Something small for the top of any board."""
        return ()

    def between_trains(self, board: Json, own: bool) -> MacroCall:
        """A row between the two trains, on any board."""
        return ()

    def car_badges(self, board: Json, side: int) -> Sequence[Badge]:
        return ()

    def city_badges(self, board: Json) -> Sequence[Badge]:
        return ()

    def reduced_symbols(self, presenter: FirstClassPresenter, view: Json, seat: int) -> list[str]:
        """The kinds of display card that it would reduce for the seat."""
        return []

    def lay_open(self, views: Mapping[int | None, Json]) -> Json:
        """The parts of a view that show its secrets, in a replay. `views` has everyone's."""
        return {}

    # The result.

    def outcome(self, view: Json, cast: PlayerNames) -> str:
        """How it has decided who may win."""
        return ""

    def result_rows(self, view: Json) -> list[tuple[str, list[str]]]:
        """Rows to follow those that add up to the scores."""
        return []

    # The terminal.

    def text(self, presenter: FirstClassPresenter, view: Json, cast: PlayerNames) -> list[str]:
        return []

    def board_text(self, presenter: FirstClassPresenter, board: Json) -> list[str]:
        return []
