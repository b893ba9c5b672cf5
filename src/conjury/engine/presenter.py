"""How a game appears to people, in the browser and the terminal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from conjury.engine import Game, Json, Perspective, State
from conjury.engine.narration import EventCatalog, EventKind
from conjury.engine.player_names import PlayerNames

# A macro of `parts.html` by name, and then its arguments, which must be plain JSON or tuples.
PartCall = tuple[Any, ...]
# By a region's name, or its name and numbers: a part, a row of parts, or plain text.
Regions = dict[str | tuple[str | int, ...], PartCall | list[PartCall] | str]


@dataclass(frozen=True)
class Gesture:
    """Things to click, in order, and the moves that this makes, all by one seat.

    A thing is an element of the board with that `data-thing`. A gesture with no clicks is a button
    under the prompt, and so are gestures that share their clicks, once those are made. `tone`
    styles such a button: `main`, `quiet` or nothing. A `question` is asked before the moves are
    made, for a gesture that the player would hate to make by mistake.
    """

    label: str
    moves: Sequence[str]
    clicks: Sequence[str] = ()
    tone: str = ""
    question: str = ""


@dataclass(frozen=True)
class Offer:
    """What the seat to move may do.

    `reasons` says why a thing cannot be clicked, and `follow_ups` is the prompt once a thing is
    picked. The page sends `automatic` by itself, and `decline` too for a player who has asked to
    pass until their turn.
    """

    prompt: str
    gestures: Sequence[Gesture]
    reasons: dict[str, str] = field(default_factory=dict)
    follow_ups: dict[str, str] = field(default_factory=dict)
    automatic: Sequence[str] = ()
    decline: Sequence[str] = ()


class Moment(Enum):
    """The kind of decision at hand. It sets how long a bot seems to take, whatever it holds."""

    TURN = "turn"
    RESPONSE = "response"  # a chance to answer, where passing may be forced
    DETAIL = "detail"  # one of many small moves within a turn


@dataclass(frozen=True)
class Shortcut:
    """A table's option that has the server make one kind of decision at random, for everyone."""

    kind: str
    label: str
    help: str


class Presenter:
    """Words and gestures for one game. As it stands, it gives any game a plain table.

    It is handed views, perspectives and events as one seat saw them, never the state. All the text
    that it returns is plain, and is escaped where it is shown.
    """

    shortcuts: tuple[Shortcut, ...] = ()
    score_name = "Score"
    teams: Sequence[Sequence[int]] = ()  # the seats that score and win together, if any do
    caution = ""  # what the set-up page says of a mix that is allowed, but plays badly
    has_responses = False  # whether to offer "pass for me until my turn"
    rules_first: Sequence[str] = ()  # the subfolders whose `rules.md` is in play, such as "a/b"
    events: EventCatalog | None = None
    # A game that declares no events may give these two, and override `narrate`.
    headings: tuple[str, ...] = ()  # the kinds of event that open a new part of the log
    paces: Mapping[str, float] | None = None  # by kind of event. One that is left out gets 0
    moments: Mapping[str, Moment] | None = None  # by kind of decision. The rest are details

    def __init__(self, game: Game) -> None:
        self.game = game

    def narrate(self, event: Json, cast: PlayerNames) -> str:
        """The event as a sentence for the log, or nothing."""
        if declared := self._declared(event):
            return declared.sentence(self, event, cast)
        if event["kind"] == "over":
            return cast.victory(event["winners"])
        kind, seat = spaced(event["kind"]), event.get("seat")
        if type(seat) is int:
            verb, _, rest = kind.partition(" ")
            details = _details(event, "kind", "seat")
            return " ".join(filter(None, (cast.does(seat, verb), rest, details))) + "."
        details = _details(event, "kind")
        return f"{kind.capitalize()}: {details}." if details else f"{kind.capitalize()}."

    def is_heading(self, event: Json) -> bool:
        """Whether the event opens a new part of the log, such as a turn."""
        declared = self._declared(event)
        return declared.heading if declared else event["kind"] in self.headings

    def pace(self, event: Json) -> float:
        """Seconds that the table lingers on an event, given its public part. 0 shows no frame."""
        if declared := self._declared(event):
            return declared.pace(self, event) if callable(declared.pace) else declared.pace
        if self.paces is None:
            return 0.0 if event["kind"] == "over" else 0.6
        return self.paces.get(event["kind"], 0.0)

    def moment(self, view: Json) -> Moment:
        """Judged from a spectator's view, so that timing gives nothing away."""
        if self.moments is None or not view["asked"]:
            return Moment.TURN
        return self.moments.get(view["asked"]["kind"], Moment.DETAIL)

    def waiting(self, view: Json, cast: PlayerNames) -> str:
        """What those who are not asked read while they wait."""
        return f"{cast.does(view['asked']['seat'], 'are')} to move."

    def label(self, move: str, view: Json, cast: PlayerNames) -> str:
        """A legal move in plain words."""
        return move.capitalize()

    def offer(
        self, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
    ) -> Offer:
        """Every legal move as a gesture. `prefs` are the ticked `data-pref` boxes of the page."""
        hand = view.get("hand")
        held = {str(card) for card in hand} if isinstance(hand, list) else set()
        gestures = []
        for name in map(self.game.move_name, seen.legal_moves()):
            clicks = [f"hand:{word}" for word in name.split()[1:2] if word in held]
            gestures.append(Gesture(self.label(name, view, cast), [name], clicks))
        by_card = any(gesture.clicks for gesture in gestures)
        return Offer("Your move: choose from your hand." if by_card else "Your move.", gestures)

    def lay_open(self, views: Mapping[int | None, Json], seat: int | None) -> Json:
        """One seat's view with all cards open, for a replay. `views` has everyone's.

        As it stands, it adds `open`: for each seat, the parts of its view that a spectator lacks.
        """
        public = views[None]
        secrets = [
            {
                key: part
                for key, part in views[n].items()
                if key != "seat" and part != public.get(key)
            }
            for n in range(self.game.players)
        ]
        return {**views[seat], "open": secrets}

    def disqualified(self, state: State) -> Sequence[int]:
        """The seats of a finished game that the rules bar from winning, whatever their score."""
        return ()

    def scene(self, view: Json, cast: PlayerNames, event: Json | None) -> Json:
        """More variables for `table/board.html`. `event` is set in a frame, and `None` at rest."""
        return {}

    def board_regions(self, view: Json, cast: PlayerNames, event: Json | None) -> Regions | None:
        """What fills each `region(...)` of the board, in place of `scene`: see docs/boards.md.

        `table/board.html` is then rendered once for a seat, and a region only when it changes.
        """
        return None

    def text(self, view: Json, cast: PlayerNames) -> list[str]:
        """The position as lines for a terminal."""
        hidden = ("seat", "asked", "winners")
        return [f"{key}: {value}" for key, value in view.items() if key not in hidden]

    def outcome(self, view: Json, cast: PlayerNames) -> str:
        """A sentence on how the finished game was decided."""
        return ""

    def breakdown(self, view: Json) -> list[tuple[str, list[str]]]:
        """Rows for the result screen, above the scores: a label and a cell for each seat.

        Partners share a column there, which shows the cell of the first of them.
        """
        return []

    def _declared(self, event: Json) -> EventKind | None:
        return None if self.events is None else self.events.kinds.get(event["kind"])


def spaced(key: object) -> str:
    return str(key).replace("_", " ")


def plain_words(value: object) -> str:
    """Any part of a view or an event, without JSON's punctuation."""
    if isinstance(value, dict):
        return _details(value)
    if isinstance(value, list):
        nested = any(isinstance(item, list | dict) for item in value)
        return ("; " if nested else ", ").join(map(plain_words, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else spaced(value)


def _details(parts: Json, *skipped: str) -> str:
    shown = (key for key in parts if key not in skipped)
    return ", ".join(f"{spaced(key)} {plain_words(parts[key])}" for key in shown)
