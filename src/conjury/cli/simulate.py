"""`conjury simulate`: bots play many games, and a report says how well balanced they were."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from conjury.cardfiles import CardFile
from conjury.cli.arena import open_for_bots
from conjury.cli.arguments import Encoding, GameOptions, JsonFlag, parse_options
from conjury.cli.output import check_ending
from conjury.cli.progress import progress_bar
from conjury.cli.screen import INTERRUPTED, Screen, print_json
from conjury.engine.catalog import find_box
from conjury.engine.errors import ConjuryError, OptionError
from conjury.engine.wording import quoted

if TYPE_CHECKING:
    from conjury.lab.balance import Report, Simulation
    from conjury.lab.balance.report import BalanceFinding


def simulate(
    game: Annotated[str, typer.Argument(help="The game's id, such as wands.")],
    games: Annotated[int, typer.Option(help="How many, with each set.")] = 20_000,
    seed: Annotated[int, typer.Option(help="The first game's seed. The rest count up.")] = 0,
    against: Annotated[
        str | None, typer.Option(metavar="FILE", help="A card file to play on the same seeds.")
    ] = None,
    bots: Annotated[
        str,
        typer.Option(
            metavar="A[,B…]",
            help="One for all, or one for each seat. Each is a level, or module:factory.",
        ),
    ] = "medium",
    seconds: Annotated[float | None, typer.Option(help="A search's time for a move.")] = None,
    iterations: Annotated[int | None, typer.Option(help="A search's iterations a move.")] = None,
    workers: Annotated[
        int | None, typer.Option(help="Processes to play on.", show_default="every core")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="URL", help="Play on this Dask cluster instead.")
    ] = None,
    report: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The HTML report.", show_default="GAME-balance.html"),
    ] = None,
    rows: Annotated[
        str | None, typer.Option(metavar="FILE", help="A row a game, as .parquet or .csv.")
    ] = None,
    options: GameOptions = None,
    as_json: JsonFlag = False,
    encoding: Encoding = None,
) -> None:
    """Measure a game's balance: its seats, length, scores and cards."""
    from conjury.lab.balance import Simulation
    from conjury.lab.balance.simulation import sigint_deferred
    from conjury.lab.output_file import OutputFile

    rules = open_for_bots(game, options or [], len(bots.split(",")), encoding)
    cards = parse_options(find_box(game), options or []).get("cards")
    report = f"{game}-balance.html" if report is None else report
    _check_apart({"--report": report, "--rows": rows}, {"cards": cards, "--against": against})
    check_ending("--report", report, [".html", ".htm"])
    if scheduler is not None and workers is not None:
        Screen(stderr=True).say("With --scheduler the cluster's workers play, not --workers.")
    with OutputFile(report, "the report") as page, redirect_stdout(sys.stderr):  # a bot may print
        simulation = Simulation(
            rules,
            games,
            seed,
            bots=bots,
            against=CardFile(against, encoding) if against and encoding else against,
            seconds=seconds,
            iterations=iterations,
            cards_name=Path(cards).name if isinstance(cards, str) else None,
        )
        with _keeping_games(simulation) as faults, progress_bar(games, logged=True) as progress:
            simulation.play(workers, progress, scheduler=scheduler, rows=rows)
        with suppress(KeyboardInterrupt), sigint_deferred():
            found = simulation.report()
            if found.games:
                page.write_text(found.html())
    written = {"report": report if found.games else None, "rows": rows if found.games else None}
    if as_json:
        print_json({**asdict(found), **written})
    else:
        _show(found, written)
    if faults:
        raise faults[0]
    raise typer.Exit(INTERRUPTED if found.interrupted else 0)


def _check_apart(outputs: dict[str, str | None], inputs: dict[str, object]) -> None:
    """An output must not take the place of a card file, or of the other output."""
    taken = {flag: path for flag, path in inputs.items() if isinstance(path, str)}
    for flag, path in outputs.items():
        if path is None:
            continue
        for other, its_path in taken.items():
            if _is_same_file(path, its_path):
                raise OptionError(f"{flag} and {other} both name {quoted(path)}. Choose another.")
        taken[flag] = path


def _is_same_file(*paths: str) -> bool:
    one, other = map(os.path.expanduser, paths)
    try:
        return os.path.samefile(one, other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


@contextmanager
def _keeping_games(simulation: "Simulation") -> Iterator[list[ConjuryError]]:
    """After Ctrl-C or a failure, the games that were played still get their report."""
    faults: list[ConjuryError] = []
    try:
        yield faults
    except KeyboardInterrupt:
        pass
    except ConjuryError as error:
        if not simulation.played:
            raise
        faults.append(error)


def _show(report: "Report", written: dict[str, str | None]) -> None:
    from conjury.lab.balance import wording

    screen = Screen()
    if report.interrupted:
        planned = wording.games(report.planned)
        screen.say(f"Stopped after {report.games:,} of {planned}.", style="yellow")
    if report.figures is None:
        return
    screen.say(
        f"{find_box(report.game).title}, {report.options['players']} players: "
        f"{wording.games(report.games)} from seed {report.seed}, between {wording.bots(report)}",
        style="bold",
    )
    if against := report.against:
        title = f"From {report.figures.cards} to {against.figures.cards}"
        _list(screen, title, against.differences, wording.NO_DIFFERENCE)
    _list(screen, f"With {report.figures.cards}", report.findings, wording.NO_FINDING)
    if against:
        _list(screen, f"With {against.figures.cards}", against.findings, wording.NO_FINDING)
    screen.say("", wording.caution(report, report.figures))
    screen.say(*(f"{what.title()}: {path}" for what, path in written.items() if path))


def _list(screen: Screen, title: str, findings: "list[BalanceFinding]", otherwise: str) -> None:
    screen.say("", f"{title}:", style="bold")
    for finding in findings:
        screen.say(f"- {finding.headline}. ", style="bold", end="")
        screen.say(finding.detail)
    if not findings:
        screen.say(otherwise)
