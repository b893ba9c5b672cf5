"""`conjury tune`: search a card set's numbers for a few edits that make it fairer."""

import os
import sys
from contextlib import ExitStack, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from conjury.cardfiles import CardFile, format_of
from conjury.cardfiles.export import FILE_WRITERS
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
from conjury.engine import Game
from conjury.engine.catalog import find_box
from conjury.engine.errors import OptionError
from conjury.engine.intervals import Estimate
from conjury.lab.card_numbers import carried_over, free_numbers, left_free
from conjury.lab.output_file import OutputFile

if TYPE_CHECKING:
    from conjury.lab.fixes import Suggestion


def tune(
    game: Annotated[str, typer.Argument(help="The game's id, such as wands.")],
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A card file. It is never changed.")
    ] = None,
    free: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHAT",
            help="A card, column or number that may change, such as zap, copies or zap.effects.",
            show_default="all but printed cards",
        ),
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="WHAT", help="One that must not change.")
    ] = None,
    only_list: Annotated[
        bool, typer.Option("--list", help="List the free numbers, and play nothing.")
    ] = False,
    edits: Annotated[int, typer.Option(help="The most cards to change.")] = 3,
    games: Annotated[int, typer.Option(help="The most to play in all.")] = 100_000,
    seed: Annotated[int, typer.Option(help="The first game's seed.")] = 0,
    output: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the edited set, as .xlsx or .csv.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --output replace a file.")] = False,
    bots: Bots = "medium",
    seconds: Seconds = None,
    iterations: Iterations = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    options: GameOptions = None,
    as_json: JsonFlag = False,
    encoding: Encoding = None,
) -> None:
    """Suggest a few edits that make a card set fairer, and confirm them on fresh seeds."""
    from conjury.lab.fixes import suggest_fixes

    box = find_box(game)
    card_format, given = format_of(box), parse_options(box, options or [])
    if file is not None and "cards" in given:
        raise OptionError("The card file is the argument FILE, so leave out -o cards.")
    path = given.pop("cards", file)
    if path is not None:
        sheet = card_format.open(CardFile(path, encoding, on_note=Screen(stderr=True).say))
        card_format.read(sheet)
        given["cards"] = whole_set = sheet.check()
    rules = box.open(with_players_for_bots(box, given, len(bots.split(","))))
    if only_list:
        _list_free(rules, free, keep or [], as_json)
        return
    if scheduler is not None and workers is not None:
        Screen(stderr=True).say("With --scheduler the cluster's workers play, not --workers.")
    with ExitStack() as stack:
        if output is not None:
            check_apart({"--output": output}, [("the card file", path)])
            ending = check_ending("--output", output, FILE_WRITERS) if Path(output).suffix else ""
            if os.path.isfile(os.path.expanduser(output)) and not force:
                raise OptionError(
                    f"{output} is already there. Choose another --output, or add --force."
                )
            new_file = stack.enter_context(OutputFile(output, "the edited set"))
        try:
            with redirect_stdout(sys.stderr), progress_bar(games, logged=True) as progress:
                result = suggest_fixes(
                    rules,
                    games,
                    seed,
                    free=free,
                    keep=keep or [],
                    edits=edits,
                    bots=bots,
                    seconds=seconds,
                    iterations=iterations,
                    workers=workers,
                    scheduler=scheduler,
                    progress=lambda done, _: progress(done),
                )
        except KeyboardInterrupt:
            Screen(stderr=True).say("Stopped before any edit was confirmed.", style="yellow")
            raise typer.Exit(INTERRUPTED) from None
        if output is not None and result.cards is not None:
            rows = (
                result.cards
                if path is None
                else carried_over(whole_set, rules.card_rows, result.cards)
            )
            new_file.write_bytes(FILE_WRITERS[ending or ".csv"](rows, card_format.columns))
    if as_json:
        print_json({"game": box.name, **asdict(result), "output": output if result.found else None})
    else:
        _show(result, output)


def _list_free(game: Game, free: list[str] | None, keep: list[str], as_json: bool) -> None:
    numbers = left_free(free_numbers(game), free, keep)
    if as_json:
        print_json({"game": game.name, "free": [{"key": n.key, **asdict(n)} for n in numbers]})
    else:
        rows = [[n.key, n.label if n.place else str(n.value)] for n in numbers]
        Screen().table(["number", "now"], rows, figures=False)


def _show(result: "Suggestion", output: str | None) -> None:
    from conjury.lab.balance.wording import with_interval

    def effect(estimate: Estimate | None) -> str:
        return with_interval(estimate, "effect") if estimate else "unknown"

    screen = Screen()
    screen.say(result.message, style="bold")
    for edit in result.edits:
        screen.say(f'- {edit.name}, {edit.column}: "{edit.old}" becomes "{edit.new}".')
        if edit.before or edit.after:
            screen.say(f"  Its effect goes from {effect(edit.before)} to {effect(edit.after)}.")
    if not result.found:
        screen.say(*[f"{output} was not written."] * (output is not None))
        return
    screen.say("", "Figures are points of the chance of winning. Brackets hold 95% intervals.")
    screen.say(
        f"The edited set: {output}" if output else "Add --output FILE to write the edited set."
    )
