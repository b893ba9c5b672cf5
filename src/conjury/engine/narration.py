"""The one list of a game's events: what each carries, how long it shows, and how it is told."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames

# It gets the game's presenter, the event as one seat saw it, and the players' names.
Sentence = Callable[[Any, Json, PlayerNames], str]
# Seconds, or a function of the presenter and the event's public part that gives them.
Pace = float | Callable[[Any, Json], float]

_S = TypeVar("_S", bound=Sentence)


@dataclass(frozen=True)
class EventKind:
    fields: frozenset[str]
    optional: frozenset[str]
    pace: Pace
    heading: bool
    sentence: Sentence


class EventCatalog:
    """The kinds of event that a game, or one of its expansions, tells.

    `EventCatalog(base, magic)` joins others, as they stand at that moment.
    """

    def __init__(self, *parts: "EventCatalog") -> None:
        self.kinds: dict[str, EventKind] = {}
        self._added: dict[str, set[str]] = {}
        for part in parts:
            for name, kind in part.kinds.items():
                self._enter(name, kind)
            for name, fields in part._added.items():
                self._added.setdefault(name, set()).update(fields)

    def declare(
        self,
        kind: str,
        fields: str = "",
        *,
        optional: str = "",
        pace: Pace = 0.0,
        heading: bool = False,
    ) -> Callable[[_S], _S]:
        """Decorates the function that words the event for the log.

        `fields` are always there, and `optional` ones sometimes, or only for some seats; both are
        names split by spaces. The table lingers on the event for `pace` seconds, and shows no
        frame for 0. A `heading` opens a new part of the log.
        """

        def enter(sentence: _S) -> _S:
            always, sometimes = frozenset(fields.split()), frozenset(optional.split())
            self._enter(kind, EventKind(always, sometimes, pace, heading, sentence))
            return sentence

        return enter

    def declare_silent(
        self, kind: str, fields: str = "", *, optional: str = "", pace: Pace = 0.0
    ) -> None:
        """An event that has no line in the log."""
        self.declare(kind, fields, optional=optional, pace=pace)(lambda *_: "")

    def add_fields(self, kind: str, optional: str) -> None:
        """Fields that an expansion adds to an event that is declared elsewhere."""
        self._added.setdefault(kind, set()).update(optional.split())

    def fault(self, event: Json) -> str:
        """How an event, with or without its secret, departs from its declaration, if it does."""
        name = event["kind"]
        kind = self.kinds.get(name)
        if kind is None:
            return "" if name == "over" else f"the event {name!r} is not declared"
        if missing := kind.fields - event.keys():
            return f"the event {name!r} lacks {sorted(missing)}"
        known = kind.fields | kind.optional | self._added.get(name, set()) | {"kind"}
        if extra := event.keys() - known:
            return f"the event {name!r} has the undeclared fields {sorted(extra)}"
        return ""

    def _enter(self, name: str, kind: EventKind) -> None:
        if self.kinds.setdefault(name, kind) is not kind:
            raise ValueError(f"The event {name!r} is declared twice.")
