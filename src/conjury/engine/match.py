"""Playing a game while writing it down, and playing a record back."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import index
from pathlib import Path
from typing import Any

from conjury.engine import ConjuryError, Event, Game, IllegalMove, Json, Listener, State
from conjury.engine.catalog import find_box
from conjury.engine.checks import whole_number
from conjury.engine.errors import RecordError
from conjury.engine.records import AlteredRecord, Record, parse_record, read_record
from conjury.engine.wording import quoted

RESIGNED = "resigned"


def result_of(state: State) -> Json | None:
    if not state.is_over():
        return None
    return {"winners": list(state.winners), "scores": state.scores(), "ending": state.ending}


def resignation(state: State, seat: int) -> Json:
    """The result of a two-player game that `seat` gives up."""
    return {"winners": [1 - seat], "scores": state.scores(), "ending": RESIGNED}


def _plain(value: Any) -> object:
    return dict(value) if isinstance(value, Mapping) else index(value)


class Match:
    """A state, with the moves and events that led to it. `listener` also hears each event."""

    def __init__(
        self, game: Game, seed: int, arrange: Json | None = None, listener: Listener | None = None
    ) -> None:
        self.game = game
        self.seed = whole_number(seed, "The seed", 0)
        self.listener = listener
        self.moves: list[str] = []
        self._events: list[Event] = []
        self.state = game.start(seed, arrange, self._hear)
        self.transcript = [self._events]
        # A plain copy: the caller may change theirs, or have put NumPy's integers in it.
        self.arrange: Json | None = json.loads(json.dumps(arrange, default=_plain))

    def play(self, move: int | str) -> list[Event]:
        """Make a move, by number or by name, and return its events."""
        number = self.game.parse_move(move) if isinstance(move, str) else move
        self._events = []
        self.state.apply(number, self._hear)
        self.moves.append(self.game.move_name(number))
        self.transcript.append(self._events)
        return self._events

    def record(self, seats: Sequence[Json] = ()) -> Record:
        """The game so far. Each of `seats` has a `name` and a `bot` (a level, or `None`)."""
        game = self.game
        return Record(
            game=game.name,
            rules_version=game.rules_version,
            options=game.options,
            cards=game.card_rows,
            arrange=self.arrange,
            seed=self.seed,
            seats=list(seats) or [{"name": f"Seat {n}", "bot": None} for n in range(game.players)],
            moves=self.moves.copy(),
            transcript=self.transcript.copy(),
            result=result_of(self.state),
        )

    def _hear(self, event: Event, state: State) -> None:
        self._events.append(event)
        if self.listener is not None:
            self.listener(event, state)


@dataclass(frozen=True)
class Replay:
    """A checked record. If other rules made it and ours differ, `problem` says where.

    `state` is then `None`, and the record's transcript is all there is to show.
    """

    record: Record
    game: Game
    state: State | None
    problem: str = ""


def game_of(
    name: str, options: Json, cards: list[dict[str, str]], rules_version: int | None = None
) -> Game:
    """The game that a record or a stored table was played with."""
    return find_box(name).open({**options, "cards": cards} if cards else options, rules_version)


def open_record(path: str | Path) -> Replay:
    """Read a record and check it against the rules."""
    return _checked(lambda: read_record(path))


def check_record(content: str | bytes) -> Replay:
    """`open_record`, for a record that is not in a file, such as an upload."""
    return _checked(lambda: parse_record(content))


def _checked(read: Callable[[], Record]) -> Replay:
    try:
        return replay(read())
    except AlteredRecord as altered:
        replay(altered.record)  # names the changed move or result, if that is what it was
        raise


def replay(record: Record) -> Replay:
    try:
        game = game_of(record.game, record.options, record.cards, record.rules_version)
        match = Match(game, record.seed, record.arrange)
    except ConjuryError as error:
        raise RecordError(f"The record's game cannot be set up. {error}") from error
    if len(record.seats) != game.players:
        raise RecordError("The record was altered: its seats do not match its players.")
    difference = _first_difference(match, record)
    if not difference:
        return Replay(record, game, match.state)
    if record.rules_version == game.rules_version:
        raise RecordError(f"The record was altered: {difference}")
    problem = (
        f"The game was played under version {record.rules_version} of the rules, and under "
        f"version {game.rules_version} {difference} It is shown from its transcript."
    )
    return Replay(record, game, None, problem)


def _first_difference(match: Match, record: Record) -> str:
    def differs(ply: int) -> bool:
        stored = record.transcript[ply] if ply < len(record.transcript) else []
        return [e.to_json() for e in stored] != [e.to_json() for e in match.transcript[ply]]

    if differs(0):
        return "the seed does not give the recorded deal."
    for ply, move in enumerate(record.moves, 1):
        try:
            match.play(move)
        except IllegalMove as error:
            return f"move {ply}, {quoted(move)}, is illegal. {error}"
        if differs(ply):
            return f"move {ply}, {quoted(move)}, does not lead to the recorded events."
    if len(record.transcript) != len(match.transcript):
        return f"its moves are cut off after move {len(record.moves)}, but its events go on."
    results = [result_of(match.state)]
    if match.game.players == 2 and not match.state.is_over():
        results += [resignation(match.state, seat) for seat in range(2)]
    return "" if record.result in results else "the moves do not lead to the recorded result."
