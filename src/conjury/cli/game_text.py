"""A game told in words or as JSON, in the same way by `play` and `replay`."""

from collections.abc import Iterable
from dataclasses import replace

from conjury.cli.screen import Screen
from conjury.engine import Json, State
from conjury.engine.match import RESIGNED
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter
from conjury.engine.records import Record, seed_hash
from conjury.engine.wording import counted, listed


def tell_events(
    screen: Screen, presenter: Presenter, events: Iterable[Json], cast: PlayerNames
) -> None:
    """The log. The game's end is left to `tell_result`."""
    for event in events:
        if event["kind"] == "over" or not (sentence := presenter.narrate(event, cast)):
            continue
        if presenter.is_heading(event):
            screen.say("", sentence, style="bold")
        else:
            screen.say(f"  {sentence}")


def tell_result(
    screen: Screen, presenter: Presenter, record: Record, state: State | None, cast: PlayerNames
) -> None:
    """How the game ended. Without a `state`, only what the record says of it."""
    result, cast = record.result, cast.for_result(record.notes, presenter.teams)
    if result is None:
        screen.say("", f"The game is unfinished, after {counted(len(record.moves), 'move')}.")
        screen.say(*cast.stand_ins())
        return
    screen.say("", cast.victory(result["winners"]), style="bold")
    screen.say(*cast.stand_ins())
    rows = []
    if state is not None and state.is_over():
        view = state.view(cast.me)
        # What a bot achieved in someone's seat is told of that seat, not of "you".
        reader = replace(cast, onlooker=True) if cast.stand_ins() else cast
        if outcome := presenter.outcome(view, reader):
            screen.say(outcome)
        rows = list(presenter.breakdown(view))
    elif result["ending"] == RESIGNED and not record.notes.get("resigned"):
        screen.say("The game ended by resignation.")
    rows.append((presenter.score_name, [str(score) for score in result["scores"]]))
    sides = presenter.teams or [[seat] for seat in range(len(cast.names))]
    screen.table(
        ["", *(listed(cast.names[seat] for seat in side) for side in sides)],
        [[label, *(cells[side[0]] for side in sides)] for label, cells in rows],
    )


def summary(record: Record) -> Json:
    """What `--json` says of a game. The result's fields are `None` until it is over."""
    result = record.result or {}
    winners = result.get("winners")
    seats = range(len(record.seats))
    return {
        "game": record.game,
        "rules_version": record.rules_version,
        "options": record.options,
        "seed": str(record.seed),
        "seed_hash": seed_hash(record.seed),
        "seats": record.seats,
        "over": record.result is not None,
        "winners": winners,
        "scores": result.get("scores"),
        "returns": [(seat in winners) / len(winners) for seat in seats] if winners else None,
        "ending": result.get("ending"),
        "notes": record.notes,
        "moves": record.moves,
    }
