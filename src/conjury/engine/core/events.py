"""What happened, and who may know it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from mypy_extensions import mypyc_attr

Json = dict[str, Any]


@mypyc_attr(serializable=True)
class Event:
    """One thing that happened. `data` is public; `secret` is for the seats in `to` alone.

    Both hold plain JSON without floats. `reveals` says that some seat learnt something that was
    hidden from it, and `chance` that the generator was used. Either one bars a take-back.
    """

    def __init__(
        self,
        kind: str,
        data: Json,
        secret: Json | None = None,
        to: tuple[int, ...] = (),
        reveals: bool = False,
        chance: bool = False,
    ) -> None:
        self.kind = kind
        self.data = data
        self.secret = secret
        self.to = to
        self.reveals = reveals
        self.chance = chance

    def seen_by(self, seat: int | None) -> Json:
        """The event as one seat sees it. `None` is a spectator."""
        if self.secret is not None and seat in self.to:
            return {"kind": self.kind, **self.data, **self.secret}
        return {"kind": self.kind, **self.data}

    def seen_openly(self) -> Json:
        """The event with its secret, for a game that is over."""
        return {"kind": self.kind, **self.data, **(self.secret or {})}

    def to_json(self) -> Json:
        stored: Json = {"kind": self.kind, "data": self.data}
        if self.secret is not None:
            stored["secret"] = self.secret
            stored["to"] = list(self.to)
        if self.reveals:
            stored["reveals"] = True
        if self.chance:
            stored["chance"] = True
        return stored

    def __repr__(self) -> str:
        return f"Event({self.to_json()!r})"


def event_from_json(stored: Json) -> Event:
    return Event(
        stored["kind"],
        stored["data"],
        stored.get("secret"),
        tuple(stored.get("to", ())),
        stored.get("reveals", False),
        stored.get("chance", False),
    )


# Called after each event with the state, which is then consistent enough to take a view of.
Listener = Callable[[Event, Any], None]
