"""`conjury train`: `master` learns a game by self-play, and then meets `hard`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from conjury.cli.arguments import Encoding, GameOptions, parse_options
from conjury.cli.progress import progress_bar, share_bar
from conjury.cli.screen import INTERRUPTED, Screen
from conjury.engine import Game
from conjury.engine.catalog import find_box
from conjury.engine.checks import positive_number, whole_number
from conjury.engine.wording import counted
from conjury.lab import Arena

USUAL_MINUTES = 10.0


def train(
    game: Annotated[str, typer.Argument(help="The game's id, such as wands.")],
    output: Annotated[
        str, typer.Option(metavar="FILE", help="The model. If it exists, training goes on with it.")
    ],
    minutes: Annotated[
        float | None,
        typer.Option(help="How long, with earlier runs.", show_default=f"{USUAL_MINUTES:g}"),
    ] = None,
    games: Annotated[
        int | None, typer.Option(help="Stop after so many games, with earlier runs.")
    ] = None,
    varied: Annotated[
        bool, typer.Option("--varied", help="Draw by lot the players and the mix, unless set.")
    ] = False,
    seed: Annotated[int, typer.Option(help="For the deals and the first weights.")] = 0,
    workers: Annotated[
        int | None, typer.Option(help="Processes to play on.", show_default="every core")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="URL", help="Play on this Dask cluster instead.")
    ] = None,
    match: Annotated[int, typer.Option(help="Games against hard at the end. 0 for none.")] = 100,
    seconds: Annotated[float, typer.Option(help="The time for a move in that match.")] = 0.01,
    options: GameOptions = None,
    encoding: Encoding = None,
) -> None:
    """Teach the master bot a game, by self-play."""
    from conjury.lab.training import Training

    whole_number(match, "--match", 0)
    positive_number(seconds, "--seconds")
    if minutes is None and games is None:
        minutes = USUAL_MINUTES
    flags = {"--minutes": minutes, "--games": games, "--seed": seed or None, "--workers": workers}
    words = ["conjury", "train", game, *(["--varied"] if varied else [])]
    words += [word for pair in options or [] for word in ("-o", _without_folder(pair))]
    words += [str(word) for pair in flags.items() if pair[1] is not None for word in pair]
    training = Training(
        game,
        output,
        parse_options(find_box(game), options or [], encoding),
        minutes=minutes,
        games=games,
        varied=varied,
        seed=seed,
        command=shlex.join([*words, "--output", Path(output).name]),
    )
    screen = Screen()
    if training.progress >= 1:
        screen.say(f"{output} has had that much training. Ask for more to go on.")
    elif training.games:
        screen.say(f"Going on with {output}, after {training.games:,} games.")
    try:
        with share_bar("Training") as progress:
            training.run(workers, progress, scheduler=scheduler)
    except KeyboardInterrupt:
        kept = f"{output} has learned from {training.games:,} games. The same command goes on."
        screen.say(f"Stopped. {kept if training.games else 'Nothing was learned yet.'}")
        raise typer.Exit(INTERRUPTED) from None
    screen.say(f"{output} has learned from {training.games:,} games.")
    if match:
        screen.say(_match(training.game, training.output, match, seconds, workers))


def _without_folder(pair: str) -> str:
    """A model may be passed on, and should not tell where its maker keeps files."""
    name, _, value = pair.partition("=")
    return f"{name}={Path(value).name}" if name.strip() == "cards" else pair


def _match(game: Game, model: Path, games: int, seconds: float, workers: int | None) -> str:
    arena = Arena(game, [f"master@model={model}", "hard"], games, seconds=seconds)
    with progress_bar(arena.games, logged=True, label="Against hard") as progress:
        standings = arena.run(workers, progress)
    master = standings.bots[0]
    return (
        f"Against hard, at {1000 * seconds:g} ms a move, it won {master.share:.1%} of "
        f"{counted(standings.games, 'game')} (95% interval {master.low:.1%} to {master.high:.1%}). "
        f"An even share is {1 / game.players:.1%}."
    )
