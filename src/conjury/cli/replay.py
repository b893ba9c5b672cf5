"""`conjury replay`: check a record against the rules, and show its game."""

from pathlib import Path
from typing import Annotated

import typer

from conjury.cli.arguments import JsonFlag
from conjury.cli.game_text import summary, tell_events, tell_result
from conjury.cli.screen import Screen, print_json
from conjury.engine import Json
from conjury.engine.catalog import find_box
from conjury.engine.checks import whole_number
from conjury.engine.match import Replay, open_record
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter
from conjury.engine.records import Record, seed_hash
from conjury.engine.wording import counted, listed


def replay(
    file: Annotated[Path, typer.Argument(help="A record, as play --save or the table wrote it.")],
    seat: Annotated[int | None, typer.Option(help="Tell the game as this seat saw it.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check a record and show its game."""
    checked = open_record(file)
    record = checked.record
    if seat is not None:
        whole_number(seat, "--seat", 0, len(record.seats) - 1)
    events = _events(record, seat)
    if as_json:
        verdict = {"verified": checked.state is not None, "problem": checked.problem or None}
        print_json({**summary(record), **verdict, "events": events})
    else:
        _show(checked, events, PlayerNames([entry["name"] for entry in record.seats], seat))


def _events(record: Record, seat: int | None) -> list[Json]:
    """A finished game is shown with its secrets. An unfinished one may yet go on."""
    openly = seat is None and record.result is not None
    return [
        event.seen_openly() if openly else event.seen_by(seat)
        for events in record.transcript
        for event in events
    ]


def _show(checked: Replay, events: list[Json], cast: PlayerNames) -> None:
    record, state, screen = checked.record, checked.state, Screen()
    box = find_box(record.game)
    presenter = box.presenter(checked.game)
    screen.say(f"{box.title}: {listed(cast.names)}", style="bold")
    screen.say(
        f"Options: {', '.join(_option(key, value) for key, value in record.options.items())}",
        f"Seed: {record.seed}",
        f"It matches its hash: {seed_hash(record.seed)}",
        *_notes(record.notes),
    )
    if state is None:
        screen.say(checked.problem, style="yellow")
        for event in events:
            _tell_old_event(screen, presenter, event, cast)
    else:
        screen.say(f"Checked against the rules: {counted(len(record.moves), 'move')}.")
        tell_events(screen, presenter, events, cast)
        if record.result is None:
            screen.say("", *presenter.text(state.view(cast.me), cast))
    tell_result(screen, presenter, record, state, cast)


def _tell_old_event(screen: Screen, presenter: Presenter, event: Json, cast: PlayerNames) -> None:
    """Other rules may have written an event that today's words do not fit. It is shown raw."""
    try:
        if presenter.narrate(event, cast):
            tell_events(screen, presenter, [event], cast)
    except (LookupError, TypeError, ValueError, AttributeError):
        screen.say(f"  {', '.join(f'{key}: {value}' for key, value in event.items())}")


def _option(key: str, value: object) -> str:
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    return f"{key}={text.lower() if isinstance(value, bool) else text}"


def _notes(notes: Json) -> list[str]:
    lines = []
    if notes.get("chosen_seed"):
        lines.append("The seed was chosen, so the deal may have been known.")
    if take_backs := notes.get("take_backs"):
        lines.append(f"Played with {counted(take_backs, 'take-back')}.")
    if began := notes.get("began_at"):
        lines.append(f"Played on from move {began} of another game.")
    return lines
