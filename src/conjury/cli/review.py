"""`conjury review`: the winning chances through a game, its mistakes, and play against luck."""

import shlex
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from conjury import coach
from conjury.cli.arguments import JsonFlag
from conjury.cli.chart import chart, sparkline
from conjury.cli.progress import progress_bar
from conjury.cli.retry import retry
from conjury.cli.screen import INTERRUPTED, Screen, print_json
from conjury.engine.catalog import find_box
from conjury.engine.checks import whole_number
from conjury.engine.errors import OptionError
from conjury.engine.match import open_record
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted, listed
from conjury.lab.pool import worker_count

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
    again: Annotated[
        int | None, typer.Option("--retry", metavar="MOVE", help="Try a listed mistake again.")
    ] = None,
    reveal: Annotated[
        bool, typer.Option("--reveal", help="Review an unfinished game, and so learn its cards.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Find a game's mistakes, judged by what each player could know."""
    record = open_record(file).record
    if seat is not None:
        whole_number(seat, "--seat", 0, len(record.seats) - 1)
    whole_number(top, "--top", 1)
    if record.result is None and not reveal:
        raise OptionError(
            "That game is unfinished, and a review tells of every player's cards. Add --reveal "
            "if nobody will play on."
        )
    if again is not None and as_json:
        raise OptionError("--retry asks you for moves, so it cannot go with --json.")
    plan = coach.ReviewPlan(record, seed, effort)
    try:
        if again is not None:
            retry(plan, whole_number(again, "--retry", 1))
            return
        with progress_bar(len(plan.jobs), label="Reviewing") as tell:
            found = plan.run(worker_count(workers), lambda done, _: tell(done))
    except KeyboardInterrupt:
        Screen(stderr=True).say("The review was stopped.")
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        document = found.to_json()
        document["mistakes"] = [m for m in document["mistakes"] if seat in (None, m["seat"])]
        print_json(document)
        return
    screen, cast = Screen(), PlayerNames(found.names)
    people = [number for number, entry in enumerate(record.seats) if entry["bot"] is None]
    screen.say(f"{find_box(found.game).title}: {listed(found.names)}", style="bold")
    if record.result is not None:
        teams = find_box(found.game).presenter(plan.game).teams
        screen.say(cast.for_result(record.notes, teams).victory(record.result["winners"]))
    screen.say(*found.notes, style="yellow")
    _show_chances(screen, found, [*people, 0][0] if seat is None else seat)
    _show_mistakes(screen, found, seat, top)
    _show_accounts(screen, found, seat)
    if worst := found.costliest(seat, 1):
        flags = f" --seed {seed}" * (seed != 0) + f" --effort {effort:g}" * (effort != 1)
        command = f"conjury review {shlex.quote(str(file))}{flags}{' --reveal' * reveal}"
        screen.say("", f"To try a decision again: {command} --retry {worst[0].ply + 1}")


def _show_chances(screen: Screen, found: coach.Review, focus: int) -> None:
    console, cast = Console(), PlayerNames(found.names)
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
    screen.say("", "The costliest decisions, with each move's chance of winning", style="bold")
    if not mistakes:
        screen.say("None: no move was worse than the best by more than the search's own noise.")
    for mistake in mistakes[:top]:
        # The cost is the gap between the two figures as they are printed.
        cost = round(100 * mistake.better_chance) - round(100 * mistake.chance)
        name = found.names[mistake.seat]
        screen.say(f"Move {mistake.ply + 1}: {mistake.grade} by {name}, costing {cost}%")
        if mistake.when:
            screen.say(f"          {mistake.when}", style="dim")
        screen.say(f"  Played  {mistake.label} ({coach.percent(mistake.chance)})", style="red")
        better = f"{mistake.better_label} ({coach.percent(mistake.better_chance)})"
        screen.say(f"  Better  {better}", style="green")
        screen.say(f"          {mistake.better_line}")
    if len(mistakes) > top:
        screen.say(f"And {counted(len(mistakes) - top, 'smaller one')}: raise --top to see more.")


def _show_accounts(screen: Screen, found: coach.Review, seat: int | None) -> None:
    accounts, cast = found.accounts, PlayerNames(found.names)
    screen.say("", "Play and luck", style="bold")
    header = ["", "Start", "Own play", "Others' play", "Luck", "End", "Mistakes"]
    rows = []
    for name, account in zip(found.names, accounts, strict=True):
        start, own, others, luck, end = account.in_percent()
        shares = [f"{start}%", f"{own:+}%", f"{others:+}%", f"{luck:+}%", f"{end}%"]
        rows.append([name, *shares, f"{account.mistakes} of {account.decisions}"])
    screen.table(header, rows)
    margin = max(account.margin for account in accounts)
    told = [seat] if seat is not None else range(len(accounts) if len(accounts) > 2 else 1)
    screen.say(*(found.verdict(number, cast) for number in told))
    screen.say(
        "Play is what the moves gained or lost beside those of a steady player, who errs too.",
        f"Luck is the rest. The split may be off by {max(margin, 0.01):.0%} either way.",
        style="dim",
    )
