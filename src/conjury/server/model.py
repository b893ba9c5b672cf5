"""What is stored of a table."""

import json
import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from hashlib import sha256
from typing import Any, NamedTuple

from conjury.engine import Event, Json
from conjury.engine.core.events import event_from_json

STAND_IN_LEVEL = "medium"
_DAY = 86400
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily misread


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


class RatingMode(StrEnum):
    USUAL = "usual"  # rated, unless something happens that rules it out, such as a take-back
    STRICT = "strict"  # rated, and such things are refused
    CASUAL = "casual"


@dataclass(frozen=True)
class Setup:
    """All that is fixed when a table is made. `cards` is the digest of a stored card set."""

    game: str
    rules_version: int
    options: Json
    cards: str
    arrange: Json | None
    seed: str
    chosen_seed: bool
    bot_secret: str
    own_cards: bool
    clock: int | None
    patient: bool  # the others may not call a stand-in for someone who is away
    shortcuts: list[str]
    hints: bool | None = None  # unless the host chose: only for one person among bots
    began_at: int = 0  # the moves that came with it from another game
    server_passes: bool = False  # the server makes the moves that an open page would by itself
    first_move_timed: bool = False  # else its clock runs only from when the table is loaded
    rematch_of: str | None = None
    rating: str = RatingMode.CASUAL  # a table stored without it kept no note of its hints
    tournament: str | None = None  # the id of the one that it is a game of

    @property
    def is_over_days(self) -> bool:
        """Whether a player can be away for hours, and lose nothing by it."""
        return self.patient if self.clock is None else self.clock >= _DAY


@dataclass(frozen=True)
class TableSeat:
    """A person's seat has no `bot`. It is `open` until someone takes it.

    A `bot` is a level or the name of a host's agent. An agent that fails gets a `stand_in` too.
    """

    name: str
    bot: str | None = None
    open: bool = False
    stand_in: bool = False
    resigned: bool = False

    @property
    def played_by(self) -> str | None:
        """The level or agent that moves for this seat now, if one does."""
        return STAND_IN_LEVEL if self.stand_in or self.resigned else self.bot


@dataclass(frozen=True)
class TableStanding:
    """All that changes at a table, bar its moves. Each tuple of integers holds seats."""

    seats: tuple[TableSeat, ...]
    result: Json | None = None
    take_backs: int = 0
    stood_in: tuple[int, ...] = ()  # a stand-in has moved for them
    invited: tuple[int, ...] = ()  # the game waits for them to agree to it
    curtained: tuple[int, ...] = ()  # left on a device from which another seat has moved
    passing: tuple[int, ...] = ()  # they pass every chance to answer until their turn
    prefs: dict[str, list[str]] = field(default_factory=dict)  # by seat, for `server_passes`
    time_left: tuple[float, ...] = ()  # on the clock at each of the latest chosen moves
    rematch: str | None = None
    rematch_pending: tuple[int, ...] = ()
    rematch_declined: tuple[int, ...] = ()
    listed: bool = False  # among the league's open tables
    declined: tuple[int, ...] = ()  # whoever was challenged to them said no
    hinted: bool = False  # noted only while the game is rated
    changed_hands: bool = False  # a seat moved to another profile during the game

    @property
    def notes(self) -> Json:
        """What a record says of how the game was played."""
        notes = {
            "take_backs": self.take_backs,
            "resigned": [n for n, seat in enumerate(self.seats) if seat.resigned],
            "stood_in": list(self.stood_in),
            "finished_by_bot": [n for n in self.stood_in if self.seats[n].stand_in],
        }
        return {key: value for key, value in notes.items() if value}

    @property
    def waiting(self) -> bool:
        return bool(self.invited) or any(seat.open for seat in self.seats)

    @property
    def was_declined(self) -> bool:
        """Whether a seat is still open because a challenge to it was declined."""
        return any(self.seats[seat].open for seat in self.declined)

    def with_name(self, number: int, name: str) -> "TableStanding":
        seats = (replace(s, name=name) if n == number else s for n, s in enumerate(self.seats))
        return replace(self, seats=tuple(seats))

    @classmethod
    def from_json(cls, stored: Json) -> "TableStanding":
        seats = tuple(TableSeat(**seat) for seat in stored["seats"])
        fields: Json = {key: tuple(v) if isinstance(v, list) else v for key, v in stored.items()}
        fields["seats"] = seats
        return cls(**fields)


class MoveOrigin(StrEnum):
    """How a move came to be made. A take-back goes back to the seat's last `CHOSEN` move."""

    CHOSEN = "meant"
    FOLLOW_UP = "followed"  # the rest of a gesture, or a step that played itself
    SERVER = "served"  # by the server: the deal, a bot, a shortcut or a pass


class StoredMove(NamedTuple):
    """A move, or the deal. Its events stay as JSON text, which is small and costs no collector."""

    seat: int | None
    move: str
    how: str
    told: str

    @classmethod
    def of(
        cls, seat: int | None, move: str, how: MoveOrigin, events: Sequence[Event]
    ) -> "StoredMove":
        return cls(seat, move, how.value, compact([event.to_json() for event in events]))

    def events(self) -> list[Event]:
        return [event_from_json(event) for event in json.loads(self.told)]


class KeyKind(StrEnum):
    TOKEN = "token"  # handed out by the JSON routes
    LINK = "link"  # in the private link that moves a seat
    DEVICE = "device"  # a person's id, which any of their devices' cookies leads to
    FORMER = "former"  # the same once they have taken the table off their list: it opens nothing
    MAKER = "maker"  # the person, or a token, that made the table. It is for `NO_SEAT`


PERSONAL_KINDS = (KeyKind.DEVICE.value, KeyKind.FORMER.value)
NO_SEAT = -1


class SeatKey(NamedTuple):
    """Opens a seat. Only the secret's digest is ever stored."""

    digest: str
    seat: int
    kind: str


class ChatLine(NamedTuple):
    """`seat` is `None` for what the table itself announces."""

    seat: int | None
    name: str
    text: str


class Presence(NamedTuple):
    """Who is at a table on one server, and why that server cannot move there, if it cannot."""

    seats: tuple[int, ...] = ()
    has_pages: bool = False
    trouble: str = ""

    @classmethod
    def from_json(cls, stored: Sequence[Any]) -> "Presence":
        return cls(tuple(stored[0]), *stored[1:])


def without(seats: Iterable[int], others: Collection[int]) -> tuple[int, ...]:
    return tuple(seat for seat in seats if seat not in others)


def unique_name(wish: str, number: int, taken: Sequence[str]) -> str:
    """The name that a seat gets. No two may read alike, and none like the log's "You"."""
    name = wish or f"Player {number + 1}"
    used = {other.casefold() for other in taken} | {"you"}
    tries = (name if n == 1 else f"{name} {n}" for n in range(1, len(used) + 2))
    return next(attempt for attempt in tries if attempt.casefold() not in used)


def new_id(length: int) -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(length))


def fresh_seed() -> str:
    return str(secrets.randbits(128))


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest(text: str) -> str:
    """A secret has 256 random bits, so a plain hash needs no salt or stretching."""
    return sha256(text.encode(errors="replace")).hexdigest()
