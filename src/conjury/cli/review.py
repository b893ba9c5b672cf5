"""`conjury review`: the winning chances through a game, its mistakes, and play against luck."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from conjury import coach
from conjury.cli.arguments import JsonFlag
from conjury.cli.chart import chart, sparkline
from conjury.cli.screen import INTERRUPTED, Screen, print_json
from conjury.engine.catalog import find_box
from conjury.engine.errors import counted, listed, whole_number
from conjury.engine.match import open_record
from conjury.engine.records import Record
from conjury.engine.words import Cast
from conjury.lab.pool import usable_cores

_WIDEST = 100
_AXIS = 6  # columns that the chart's scale takes
_LONGEST_NAME = 16


def review(
    file: Annotated[Path, typer.Argument(help="A record, as play --save or the table wrote it.")],
    seat: Annotated[
        int | None, typer.Option(help="Graph this seat, and list only its mistakes.")
    ] = None,
    top: Annotated[int, typer.Option(help="How many mistakes to list. JSON has them all.")] = 5,
    seed: Annotated[int, typer.Option(help="Seeds the search. A seed repeats exactly.")] = 0,
    effort: Annotated[float, typer.Option(help="Scales the search, and so its time.")] = 1.0,
    workers: Annotated[
        int | None, typer.Option(help="Processes to search on.", show_default="every core")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Find a game's mistakes, judged by what each player could know."""
    record = open_record(file).record
    if seat is not None:
        whole_number(seat, "--seat", 0, len(record.seats) - 1)
    whole_number(top, "--top", 1)
    found = _search(record, seed, effort, usable_cores() if workers is None else workers)
    if as_json:
        document = found.to_json()
        document["mistakes"] = [m for m in document["mistakes"] if seat in (None, m["seat"])]
        print_json(document)
        return
    screen, cast = Screen(), Cast(found.names)
    people = [number for number, entry in enumerate(record.seats) if entry["bot"] is None]
    screen.say(f"{find_box(found.game).title}: {listed(found.names)}", style="bold")
    if record.result is not None:
        screen.say(cast.victory(record.result["winners"]))
    screen.say(*found.notes, style="yellow")
    _show_chances(screen, found, [*people, 0][0] if seat is None else seat)
    _show_mistakes(screen, found, seat, top)
    _show_accounts(screen, found, seat)


def _search(record: Record, seed: int, effort: float, workers: int) -> coach.Review:
    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Reviewing", total=None)
            return coach.review(
                record,
                seed,
                workers=workers,
                effort=effort,
                progress=lambda done, total: bar.update(task, completed=done, total=total),
            )
    except KeyboardInterrupt:
        Screen(stderr=True).say("The review was stopped.")
        raise typer.Exit(INTERRUPTED) from None


def _show_chances(screen: Screen, found: coach.Review, focus: int) -> None:
    console, cast = Console(), Cast(found.names)
    width = max(10, min(_WIDEST, console.width) - _AXIS - 1)
    plain = not console.encoding.startswith("utf")

    def line(seat: int) -> list[tuple[int, float]]:
        return [(point.ply, point.chances[seat]) for point in found.points]

    marks = [mistake.ply for mistake in found.mistakes if mistake.seat == focus]
    screen.say("", f"{cast.whose(focus)} chance of winning, by what they could know", style="bold")
    screen.say(*chart(line(focus), marks, width, plain))
    if len(found.names) > 2:
        for seat, name in enumerate(found.names):
            drawn = sparkline(line(seat), max(10, width + _AXIS - _LONGEST_NAME - 1), plain)
            screen.say(f"{name[:_LONGEST_NAME]:>{_LONGEST_NAME}} {drawn}")


def _show_mistakes(screen: Screen, found: coach.Review, seat: int | None, top: int) -> None:
    mistakes = found.costliest(seat, len(found.mistakes))
    screen.say("", "The costliest decisions", style="bold")
    if not mistakes:
        screen.say("None: no move was worse than the best by more than the search's own noise.")
    for mistake in mistakes[:top]:
        where = ", ".join(filter(None, [f"Move {mistake.ply + 1}", mistake.when]))
        cost = f"{mistake.loss:.0%}"
        screen.say(f"{where}: {mistake.grade} by {found.names[mistake.seat]}, costing {cost}")
        screen.say(f"  Played  {mistake.label} ({coach.percent(mistake.chance)})", style="red")
        better = f"{mistake.better_label} ({coach.percent(mistake.better_chance)})"
        screen.say(f"  Better  {better}", style="green")
        screen.say(f"          {mistake.better_line}")
    if len(mistakes) > top:
        screen.say(f"And {counted(len(mistakes) - top, 'smaller one')}: raise --top to see more.")


def _show_accounts(screen: Screen, found: coach.Review, seat: int | None) -> None:
    accounts, cast = found.accounts, Cast(found.names)
    screen.say("", "Play and luck", style="bold")
    header = ["", "Start", "Own play", "Others'", "Luck", "End", "Mistakes"]
    rows = []
    for name, account in zip(found.names, accounts, strict=True):
        start, own, others, luck, end = account.in_percent()
        shares = [f"{start}%", f"{own:+}%", f"{others:+}%", f"{luck:+}%", f"{end}%"]
        rows.append([name, *shares, f"{account.mistakes} of {account.decisions}"])
    screen.table(header, rows)
    margin = max(account.margin for account in accounts)
    screen.say(f"Play is measured against a steady player's, to within {max(margin, 0.01):.0%}.")
    told = [seat] if seat is not None else range(len(accounts) if len(accounts) > 2 else 1)
    screen.say(*(found.verdict(number, cast) for number in told))
