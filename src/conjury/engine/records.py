"""Records: whole games as self-contained JSON. docs/records.md describes the format."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from conjury.engine import Event, Json
from conjury.engine.core.events import event_from_json
from conjury.engine.errors import RecordError
from conjury.engine.wording import quoted

FORMAT = 1
# Guards against reading the wrong file whole. A record laid out as `dumps` does it may be larger.
MAX_BYTES = 32 * 1024 * 1024
_OUR_START = re.compile(rb'{\r?\n "format": ')
_OUR_END = re.compile(rb'"checksum": "\w{64}"\r?\n}\r?\n')

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode

_FIELDS: dict[str, type | tuple[type, ...]] = {
    "game": str,
    "rules_version": int,
    "options": dict,
    "cards": list,
    "arrange": (dict, type(None)),
    "seed": str,
    "seed_hash": str,
    "seats": list,
    "moves": list,
    "transcript": list,
    "result": (dict, type(None)),
    "notes": dict,
    "checksum": str,
}


def seed_hash(seed: int) -> str:
    """SHA-256 of the seed's decimal digits: a promise of the deal that does not give it away."""
    return sha256(str(seed).encode()).hexdigest()


@dataclass(kw_only=True)
class Record:
    """A game, finished or not.

    `transcript` has the events of the deal, then those of each move. Each of `seats` has a `name`
    and a `bot` (a level, or `None`). `result` has `winners`, `scores` and `ending`.
    """

    game: str
    rules_version: int
    options: Json
    cards: list[dict[str, str]]
    arrange: Json | None
    seed: int
    seats: list[Json]
    moves: list[str]
    transcript: list[list[Event]]
    result: Json | None
    notes: Json = field(default_factory=dict)

    def names(self) -> list[str]:
        """What to call the players. A record with no names of its own numbers its seats from 0."""
        names = [seat["name"] for seat in self.seats]
        if names == [f"Seat {number}" for number in range(len(names))]:
            return [f"Player {number + 1}" for number in range(len(names))]
        return names

    def to_json(self) -> Json:
        document = {
            "format": FORMAT,
            "game": self.game,
            "rules_version": self.rules_version,
            "options": self.options,
            "seed": str(self.seed),
            "seed_hash": seed_hash(self.seed),
            "seats": self.seats,
            "result": self.result,
            "notes": self.notes,
            "arrange": self.arrange,
            "moves": self.moves,
            "cards": self.cards,
            "transcript": [[event.to_json() for event in events] for events in self.transcript],
        }
        return {**document, "checksum": checksum(document)}

    def dumps(self) -> str:
        """JSON with a line for each card and each move's events, so that records diff well."""
        lines = []
        for key, value in self.to_json().items():
            if key in ("cards", "transcript") and value:
                rows = ",\n".join(f"  {json.dumps(row)}" for row in value)
                lines.append(f' "{key}": [\n{rows}\n ]')
            else:
                lines.append(f' "{key}": {json.dumps(value)}')
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def save(self, path: str | Path) -> None:
        """Write the record whole or not at all, so a full disk spares a file already there."""
        with _draft_for(path) as (draft, target):
            draft.write_text(self.dumps(), encoding="utf-8")
            draft.replace(target)


def check_savable(path: str | Path) -> None:
    """Raise what `Record.save` would, and leave the file as it is."""
    with _draft_for(path) as (draft, _):
        draft.touch()


@contextmanager
def _draft_for(path: str | Path) -> Iterator[tuple[Path, Path]]:
    """A scratch file, and the file beside it that it is to replace."""
    refusal = f"Cannot save {quoted(str(path))}"
    try:
        target = Path(os.path.realpath(os.path.expanduser(path)))
        if target.exists() and not target.is_file():
            raise RecordError(f"{refusal}: it is a folder or a device, not a file.")
        draft = target.with_name(f".conjury-{os.urandom(8).hex()}.part")
        try:
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RecordError(f"{refusal}: {error.strerror}.") from error


def checksum(document: Json) -> str:
    """Guards against slips and damage. It is no signature: anyone can work it out again."""
    fields = []
    for key in sorted(document.keys() - {"checksum"}):
        value = document[key]
        # Row by row, since one call for a long game would keep every other thread waiting.
        is_list = isinstance(value, list)
        text = f"[{','.join(map(_canonical, value))}]" if is_list else _canonical(value)
        fields.append(f"{_canonical(key)}:{text}")
    return sha256(f"{{{','.join(fields)}}}".encode()).hexdigest()


def read_record(path: str | Path) -> Record:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            content = file.read(MAX_BYTES + 1)
            return parse_record(content + file.read() if _OUR_START.match(content) else content)
    except OSError as error:
        raise RecordError(f"Cannot read {quoted(str(path))}: {error.strerror}.") from error


def parse_record(content: str | bytes) -> Record:
    """A record from its JSON, in any Unicode encoding. `replay` checks it against the rules."""
    if len(content) > MAX_BYTES and not _is_laid_out_by_us(content):
        raise RecordError(
            f"The record is too large: over {MAX_BYTES >> 20} MB, it must be as Conjury saved it."
        )
    document = _decode(content)
    _check_outline(document)
    try:
        record = _build(document)
        intact = checksum(document) == document["checksum"]
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise RecordError("The record was altered: a part of it has the wrong form.") from error
    if seed_hash(record.seed) != document["seed_hash"]:
        raise RecordError("The record was altered: its seed does not match the seed's hash.")
    if not intact:
        raise AlteredRecord(record)
    return record


class AlteredRecord(RecordError):
    """The checksum fails. `record` is what the file now says, from which to find the change."""

    def __init__(self, record: Record) -> None:
        super().__init__("The record was altered: its content does not match its checksum.")
        self.record = record


def _is_laid_out_by_us(content: str | bytes) -> bool:
    start, end = (
        part.encode(errors="replace") if isinstance(part, str) else part
        for part in (content[:100], content[-100:])
    )
    return bool(_OUR_START.match(start) and _OUR_END.search(end))


def _decode(content: str | bytes) -> Any:
    if isinstance(content, bytes):
        content = content.decode(json.detect_encoding(content), errors="replace")
    text = content.lstrip("\ufeff").strip(" \t\r\n\0\x1a")
    if not text:
        raise RecordError("The record is empty.")
    try:
        # A hook in Python lets other threads run while a long record is read.
        return json.loads(text, object_hook=lambda part: part)
    except json.JSONDecodeError as error:
        if not text.startswith("{"):
            raise RecordError("This is not a Conjury record: it is not JSON.") from error
        rest = text[error.pos :]
        if (len(rest) <= len("false") and "}" not in rest) or error.msg.startswith("Unterminated"):
            raise RecordError("The record is cut off: it ends in mid-JSON.") from error
        raise RecordError(f"The record is damaged: bad JSON on line {error.lineno}.") from error
    except (RecursionError, ValueError) as error:
        raise RecordError("This is not a Conjury record: its JSON is out of bounds.") from error


def _check_outline(document: Any) -> None:
    if not isinstance(document, dict) or type(document.get("format")) is not int:
        raise RecordError("This is not a Conjury record: it has no format version.")
    if document["format"] > FORMAT:
        raise RecordError(
            f"The record is in a newer format ({quoted(document['format'])}) than this Conjury "
            f"reads ({FORMAT}). Upgrade Conjury to open it."
        )
    for key, kind in _FIELDS.items():
        if key not in document:
            raise RecordError(f'The record was altered: "{key}" is missing.')
        if not isinstance(document[key], kind):
            raise RecordError(f'The record was altered: "{key}" has the wrong form.')


def _build(document: Json) -> Record:
    seed, seats, result = document["seed"], document["seats"], document["result"]
    transcript = [[event_from_json(event) for event in events] for events in document["transcript"]]
    well_formed = (
        seed.isdecimal()
        and all(isinstance(move, str) for move in document["moves"])
        and all(isinstance(seat["name"], str) and "bot" in seat for seat in seats)
        and all(_is_event(event) for events in transcript for event in events)
        and "cards" not in document["options"]  # it would name a file on the reader's machine
        and _are_notes(document["notes"], len(seats))
        and (result is None or _is_result(result, len(seats)))
    )
    if not well_formed:
        raise ValueError("ill-formed")
    return Record(
        game=document["game"],
        rules_version=document["rules_version"],
        options=document["options"],
        cards=document["cards"],
        arrange=document["arrange"],
        seed=int(seed),
        seats=seats,
        moves=document["moves"],
        transcript=transcript,
        result=result,
        notes=document["notes"],
    )


def _is_event(event: Event) -> bool:
    return (
        isinstance(event.kind, str)
        and isinstance(event.data, dict)
        and isinstance(event.secret, dict | None)
        and isinstance(event.reveals, bool)
        and isinstance(event.chance, bool)
    )


def _is_result(result: Json, players: int) -> bool:
    return (
        isinstance(result["ending"], str)
        and [type(score) for score in result["scores"]] == [int] * players
        and _are_seats(result["winners"], players)
        and len(result["winners"]) > 0
    )


def _are_notes(notes: Json, players: int) -> bool:
    """Only the notes that we know are judged, so that a later Conjury may add others."""
    return (
        type(notes.get("take_backs", 0)) is int
        and type(notes.get("began_at", 0)) is int
        and type(notes.get("chosen_seed", False)) is bool
        and _are_seats(notes.get("resigned", []), players)
        and _are_seats(notes.get("stood_in", []), players)
        and _are_seats(notes.get("finished_by_bot", []), players)
    )


def _are_seats(seats: object, players: int) -> bool:
    return isinstance(seats, list) and all(type(s) is int and 0 <= s < players for s in seats)
