"""`conjury simulate`: bots play many games, and a report says how well balanced they were."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from conjury.cardfiles import CardFile
from conjury.cli.arena import with_players_for_bots
from conjury.cli.arguments import (
    Bots,
    Encoding,
    GameOptions,
    Iterations,
    JsonFlag,
    Scheduler,
    Seconds,
    Workers,
    parse_options,
)
from conjury.cli.output import check_apart, check_ending
from conjury.cli.progress import progress_bar
from conjury.cli.screen import INTERRUPTED, Screen, print_json
from conjury.engine.box import Box
from conjury.engine.catalog import find_box
from conjury.engine.errors import ConjuryError, OptionError
from conjury.engine.wording import quoted

if TYPE_CHECKING:
    from conjury.lab.balance import Sweep


def simulate(
    game: Annotated[str, typer.Argument(help="The game's id, such as wands.")],
    games: Annotated[int, typer.Option(help="How many, with each set.")] = 20_000,
    seed: Annotated[int, typer.Option(help="The first game's seed. The rest count up.")] = 0,
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="A card file to play on the same seeds. Repeatable."),
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="N[,M…]", help="Numbers of players to sweep: 2,4 or 2-5 or all."),
    ] = None,
    bots: Bots = "medium",
    seconds: Seconds = None,
    iterations: Iterations = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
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
    from conjury.lab.balance import Sweep
    from conjury.lab.interrupts import sigint_deferred
    from conjury.lab.output_file import OutputFile

    box, variants = find_box(game), against or []
    given, counts = parse_options(box, options or [], encoding), _player_counts(box, players)
    if not counts:
        given = with_players_for_bots(box, given, len(bots.split(",")))
    cards = parse_options(box, options or []).get("cards")
    report = f"{game}-balance.html" if report is None else report
    inputs = [("cards", cards), *(("--against", path) for path in variants)]
    check_apart({"--report": report, "--rows": rows}, inputs)
    check_ending("--report", report, [".html", ".htm"])
    if scheduler is not None and workers is not None:
        Screen(stderr=True).say("With --scheduler the cluster's workers play, not --workers.")
    with OutputFile(report, "the report") as page, redirect_stdout(sys.stderr):  # a bot may print
        sweep = Sweep.over(
            game,
            games,
            seed,
            players=counts,
            against=[CardFile(path, encoding) if encoding else path for path in variants],
            options=given,
            bots=bots,
            seconds=seconds,
            iterations=iterations,
            cards_name=Path(cards).name if isinstance(cards, str) else None,
        )
        simulation = sweep if len(sweep.simulations) > 1 else sweep.simulations[0]
        with _keeping_games(sweep) as faults, progress_bar(games, logged=True) as progress:
            simulation.play(workers, progress, scheduler=scheduler, rows=rows)
        with suppress(KeyboardInterrupt), sigint_deferred():
            found = simulation.report()
            if found.games:
                page.write_text(found.html())
    written = {"report": report if found.games else None, "rows": rows if found.games else None}
    if as_json:
        print_json({**asdict(found), **written})
    else:
        from conjury.cli.balance_text import show

        show(found, written)
    if faults:
        raise faults[0]
    raise typer.Exit(INTERRUPTED if found.interrupted else 0)


def _player_counts(box: Box, text: str | None) -> list[int]:
    if text is None:
        return []
    if text.strip().lower() == "all":
        return list(range(box.players.low, box.players.high + 1))
    counts: list[int] = []
    for part in text.split(","):
        found = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part.replace(" ", ""))
        if found is None:
            raise OptionError(f"--players takes 2,4 or 2-5 or all, not {quoted(text)}.")
        low, high = sorted(box.players.check(int(end)) for end in (found[1], found[2] or found[1]))
        counts += range(low, high + 1)
    return counts


@contextmanager
def _keeping_games(sweep: "Sweep") -> Iterator[list[ConjuryError]]:
    """After Ctrl-C or a failure, the games that were played still get their report."""
    faults: list[ConjuryError] = []
    try:
        yield faults
    except KeyboardInterrupt:
        pass
    except ConjuryError as error:
        if not sweep.played:
            raise
        faults.append(error)
