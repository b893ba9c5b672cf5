"""A game in progress, with all that each seat has seen of it."""

import json
from copy import copy
from hashlib import blake2b

from conjury.engine import Event, Game, State

_text = json.JSONEncoder(separators=(",", ":"), sort_keys=True).encode


class LoggedGame:
    """`state` is the position now. The seats' logs are written only when one is asked for.

    Until then the moves are only noted, so a random playout builds no event. `_written` is the
    position up to which the logs go; copies share it, and never change it.
    """

    def __init__(self, state: State, logs: dict[int | None, str]) -> None:
        self.state = state
        self._written = state.clone()
        self._unwritten: list[int] = []
        self._logs = logs

    def apply(self, move: int) -> None:
        self.state.apply(move)
        self._unwritten.append(move)

    def view_text(self, seat: int | None) -> str:
        """What the seat sees now. `None` is a spectator."""
        return _text(self.state.view(seat))

    def private_text(self, seat: int) -> str:
        """The parts of the seat's view that a spectator's lacks."""
        return _text(_beyond(self.state.view(seat), self.state.view(None)))

    def information(self, seat: int | None) -> str:
        """The seat's events and own moves, a line each, and then its view."""
        if self._unwritten:
            self._update_logs()
        return self._logs[seat] + self.view_text(seat)

    def resampled(self, seat: int, seed: int) -> "LoggedGame":
        """A world that the seat cannot tell from this one.

        The others' true memories would give their cards away, so they get a spectator's.
        """
        if self._unwritten:
            self._update_logs()
        logs = {viewer: self._logs[seat if viewer == seat else None] for viewer in self._logs}
        return LoggedGame(self.state.sample(seat, seed), logs)

    def _update_logs(self) -> None:
        state = self._written.clone()
        lines: dict[int | None, list[str]] = {viewer: [log] for viewer, log in self._logs.items()}
        for move in self._unwritten:
            # A view may show what no event tells of, so a seat remembers the one that it chose in.
            seat = state.to_move()
            sight = blake2b(_text(state.view(seat)).encode(), digest_size=8).hexdigest()
            lines[seat].append(f"saw {sight}, chose {state.game.move_name(move)}\n")
            for viewer, own in lines.items():
                if viewer != seat:
                    own.append(f"seat {seat} moved\n")
            state.apply(move, lambda event, _: _note(event, lines))
        self._written, self._unwritten = state, []
        self._logs = {viewer: "".join(own) for viewer, own in lines.items()}

    def __deepcopy__(self, memo: object) -> "LoggedGame":
        twin = copy(self)
        twin.state = self.state.clone()
        twin._unwritten = self._unwritten.copy()
        return twin


def begin(game: Game, seed: int) -> LoggedGame:
    lines: dict[int | None, list[str]] = {viewer: [] for viewer in [*range(game.players), None]}
    state = game.start(seed, None, lambda event, _: _note(event, lines))
    return LoggedGame(state, {viewer: "".join(own) for viewer, own in lines.items()})


def _beyond(own: object, public: object) -> object:
    if isinstance(own, list) and isinstance(public, list) and len(own) == len(public):
        own, public = dict(enumerate(own)), dict(enumerate(public))
    if not (isinstance(own, dict) and isinstance(public, dict)):
        return own
    return {k: _beyond(value, public.get(k)) for k, value in own.items() if value != public.get(k)}


def _note(event: Event, lines: dict[int | None, list[str]]) -> None:
    public = f"{_text(event.seen_by(None))}\n"
    for viewer, own in lines.items():
        own.append(f"{_text(event.seen_by(viewer))}\n" if viewer in event.to else public)
