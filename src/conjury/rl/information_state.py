"""A game in progress, with all that each seat has seen of it."""

import json
from copy import copy
from hashlib import blake2b
from typing import NamedTuple

from conjury.engine import Event, Game, State

_text = json.JSONEncoder(separators=(",", ":"), sort_keys=True).encode


class LogEntry(NamedTuple):
    """The deal or one move, as one viewer saw it. `events` has a line of JSON for each."""

    mover: int | None
    own_move: int | None
    heading: str
    events: str


Logs = dict[int | None, tuple[LogEntry, ...]]  # by viewer; `None` is a spectator


class LoggedGame:
    """`state` is the position now. The seats' logs are written only when one is asked for.

    Until then the moves are only noted, so a random playout builds no event. `_written` is the
    position up to which the logs go; copies share it, and never change it.
    """

    def __init__(self, state: State, logs: Logs) -> None:
        self.state = state
        self._written = state.clone()
        self._unwritten: list[int] = []
        self._logs = logs
        self._information: dict[int | None, str] = {}  # copies share it until they move

    def apply(self, move: int) -> None:
        self.state.apply(move)
        self._unwritten.append(move)
        self._information = {}

    def followed_by(self, move: int, state: State, events: list[Event]) -> "LoggedGame":
        """The game after a move that was played out elsewhere, with this result."""
        logs = self._current_logs()
        return LoggedGame(state, _extended(logs, _headings(self.state, move), events))

    def view_text(self, seat: int | None) -> str:
        """What the seat sees now. `None` is a spectator."""
        return _text(self.state.view(seat))

    def private_text(self, seat: int) -> str:
        """The parts of the seat's view that a spectator's lacks."""
        return _text(_beyond(self.state.view(seat), self.state.view(None)))

    def log(self, seat: int | None) -> tuple[LogEntry, ...]:
        return self._current_logs()[seat]

    def information(self, seat: int | None) -> str:
        """The seat's events and own moves, a line each, and then its view."""
        if seat not in self._information:
            lines = [entry.heading + entry.events for entry in self.log(seat)]
            self._information[seat] = "".join(lines) + self.view_text(seat)
        return self._information[seat]

    def resampled(self, seat: int, seed: int) -> "LoggedGame":
        """A world that the seat cannot tell from this one.

        The others' true memories would give their cards away, so they get a spectator's.
        """
        logs = {viewer: self.log(seat if viewer == seat else None) for viewer in self._logs}
        return LoggedGame(self.state.sample(seat, seed), logs)

    def _current_logs(self) -> Logs:
        if self._unwritten:
            state, logs = self._written.clone(), self._logs
            for move in self._unwritten:
                logs = _extended(logs, _headings(state, move), _events_of(state, move))
            self._written, self._unwritten, self._logs = state, [], logs
        return self._logs

    def __deepcopy__(self, memo: object) -> "LoggedGame":
        twin = copy(self)
        twin.state = self.state.clone()
        twin._unwritten = self._unwritten.copy()
        return twin


def begin(game: Game, seed: int) -> LoggedGame:
    events: list[Event] = []
    return opened(game.start(seed, None, lambda event, _: events.append(event)), events)


def opened(state: State, events: list[Event]) -> LoggedGame:
    """A game that has just been dealt, with these events."""
    deals = dict.fromkeys(_viewers(state), LogEntry(None, None, "", ""))
    return LoggedGame(state, _extended(dict.fromkeys(deals, ()), deals, events))


def _viewers(state: State) -> list[int | None]:
    return [*range(state.game.players), None]


def _events_of(state: State, move: int) -> list[Event]:
    """Make the move."""
    events: list[Event] = []
    state.apply(move, lambda event, _: events.append(event))
    return events


def _headings(state: State, move: int) -> dict[int | None, LogEntry]:
    """Each viewer's entry for a move that is about to be made, so far without its events."""
    seat = state.to_move()
    entries = dict.fromkeys(_viewers(state), LogEntry(seat, None, f"seat {seat} moved\n", ""))
    # A view may show what no event tells of, so a seat remembers the one that it chose in.
    sight = blake2b(_text(state.view(seat)).encode(), digest_size=8).hexdigest()
    entries[seat] = LogEntry(seat, move, f"saw {sight}, chose {state.game.move_name(move)}\n", "")
    return entries


def _extended(logs: Logs, headings: dict[int | None, LogEntry], events: list[Event]) -> Logs:
    lines: dict[int | None, list[str]] = {viewer: [] for viewer in logs}
    for event in events:
        public = f"{_text(event.seen_by(None))}\n"
        for viewer, own in lines.items():
            own.append(f"{_text(event.seen_by(viewer))}\n" if viewer in event.to else public)
    return {
        viewer: (*log, headings[viewer]._replace(events="".join(lines[viewer])))
        for viewer, log in logs.items()
    }


def _beyond(own: object, public: object) -> object:
    if isinstance(own, list) and isinstance(public, list) and len(own) == len(public):
        own, public = dict(enumerate(own)), dict(enumerate(public))
    if not (isinstance(own, dict) and isinstance(public, dict)):
        return own
    return {k: _beyond(value, public.get(k)) for k, value in own.items() if value != public.get(k)}
