"""The `conjury` command. Each subcommand has a module of its own."""

from collections.abc import Sequence
from typing import Annotated

import typer

from conjury import COMPILED, ConjuryError
from conjury.cli import (
    admin,
    admin_lists,
    arena,
    backup,
    cards,
    play,
    replay,
    review,
    serve,
    simulate,
    train,
    tune,
)
from conjury.cli.notes import notes_in_plain_words
from conjury.cli.repeated_flags import RepeatCheckingCommand
from conjury.cli.screen import BAD_INPUT, Screen, replace_unencodable

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(serve.serve)
app.command()(play.play)
app.command()(replay.replay)
app.command()(review.review)
app.command()(arena.arena)
app.command()(simulate.simulate)
app.command()(tune.tune)
app.command()(train.train)
app.command()(backup.backup)
app.command()(backup.restore)
app.add_typer(cards.app, name="cards")
admin.app.command("list")(admin_lists.list_stored)
app.add_typer(admin.app, name="admin")
for _command in (c for group in (app, cards.app, admin.app) for c in group.registered_commands):
    _command.cls = RepeatCheckingCommand


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        Screen().say(f"Conjury {version('conjury')}, {'compiled' if COMPILED else 'plain'} engine")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, help="Show the version and the engine."),
    ] = False,
) -> None:
    """Play Wands, Claim and First Class, in the browser or the terminal."""
    if not COMPILED:
        Screen(stderr=True).say(
            "The engine is not compiled: games are the same, but bots think several times slower."
        )


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. Bad input ends it with status 2 and a message."""
    replace_unencodable()
    try:
        with notes_in_plain_words():
            app(arguments, prog_name="conjury")
    except ConjuryError as error:
        Screen(stderr=True).say(*str(error).split("\n"), style="red")
        raise SystemExit(BAD_INPUT) from None
