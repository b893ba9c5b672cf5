"""What an expansion adds to the table: words, gestures, and things on the board."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from conjury.engine import Json, Perspective
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Offer
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.table.faces import FaceBook

# The name of a macro in the expansion's `parts.html`, and the parts of the view that it shows.
MacroCall = tuple[object, ...]


class Question(NamedTuple):
    """A kind of decision: what its seat is told, and what the others read that it is doing."""

    prompt: str
    waiting: str
    is_response: bool = False  # a chance to answer, where passing may be forced


class SidePile(NamedTuple):
    """Face-up cards beside the trick. A card is the thing `zone:CARD`, or if it `is_in_trick`,
    `table:CARD`, and the pile is then spread out to be picked from."""

    heading: str
    cards: list[str]
    zone: str
    tip: str
    is_in_trick: bool = False


class Keep(NamedTuple):
    """Something that a power keeps in sight: a badge, with any face-up `cards` after its label.

    `tip` says it in full, and is the terminal's line. `tone` is `boon`, `bane`, `absent` or empty.
    """

    icon: str
    label: str
    tip: str
    cards: tuple[str, ...] = ()
    tone: str = ""


class ExpansionTable:
    """A hook that gives words returns none for what is not the expansion's own."""

    name: ClassVar[str] = ""  # its macros find it as `presenter.named[name]`
    events: ClassVar[EventCatalog] = EventCatalog()
    questions: ClassVar[Mapping[str, Question]] = {}  # by kind of decision
    tokens: ClassVar[Mapping[str, str]] = {}  # the text of each that may lie in a score pile
    loud_events: ClassVar[tuple[str, ...]] = ()  # their caption stands out
    prize_events: ClassVar[tuple[str, ...]] = ()  # a prize joins the trick
    pile_zones: ClassVar[tuple[str, ...]] = ()  # of its `piles`
    # For hints: events that a card may bring its player, each as "will probably ..." goes on.
    outcomes: ClassVar[Mapping[str, str]] = {}
    # The names of its macros that take no argument.
    aid: ClassVar[str] = ""
    gallery: ClassVar[str] = ""

    def __init__(self, game: Claim, faces: FaceBook) -> None:
        self.game = game
        self.faces = faces
        self.has_responses = False

    def label(self, move: str, cast: PlayerNames) -> str:
        return ""

    def thing(self, move: str, view: Json) -> str:
        """What is clicked to make the move, if that is all there is to it."""
        return ""

    def amend_offer(
        self, offer: Offer, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
    ) -> Offer:
        """Add the gestures of its moves that have no `thing`."""
        return offer

    def moves_to_try(self, view: Json) -> dict[str, int]:
        """A move for each of the seat's things, whose refusal says why that thing is not lit."""
        return {}

    def hint(self, move: str, view: Json, cast: PlayerNames) -> str:
        """What the move does, for the seat of `view`, who may not be the reader."""
        return ""

    def dealt(self, event: Json) -> list[str]:
        """Its fields of a `deal` event, as things that the player is dealt."""
        return []

    def not_given(self, event: Json) -> str:
        """Its fields of a `given` event, as a sentence."""
        return ""

    def footnote(self, event: Json) -> tuple[str, str] | None:
        """An icon and more words for the caption of an event."""
        return None

    def piles(self, view: Json) -> list[SidePile]:
        return []

    def keeps(self, view: Json) -> list[Keep]:
        """What its powers keep for the whole table."""
        return []

    def keeps_at(self, view: Json, seat: int) -> list[Keep]:
        """What they keep for one player."""
        return []

    def tracked(self, view: Json) -> list[tuple[str, list[str]]]:
        """For the tracker: the cards that it keeps in sight, each list after its pips' class."""
        return []

    def tray(self, view: Json) -> list[str]:
        """Scored cards that the viewer must now choose from. Each is the thing `scored:CARD`."""
        return []

    def banner(self, view: Json) -> list[MacroCall]:
        """For the line above the table."""
        return []

    def badges(self, player: Json, own: bool) -> list[MacroCall]:
        """For a player's panel."""
        return []

    def kit(self, view: Json, cast: PlayerNames) -> list[MacroCall]:
        """For the place under the viewer's hand."""
        return []

    def holdings(self, player: Json) -> list[str]:
        """`badges`, for the terminal."""
        return []

    def kit_lines(self, view: Json, whose: str) -> list[str]:
        """`kit`, for the terminal. `whose` is `Your` or a player's name."""
        return []

    def lay_open(self, own_view: Json) -> Json:
        """What a replay with open cards adds to a player's panel."""
        return {}
