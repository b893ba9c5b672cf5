"""`conjury arena`: bots against each other, with intervals on their shares of the wins."""

import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import Annotated

import typer

from conjury.cli.arguments import Encoding, GameOptions, JsonFlag, parse_options
from conjury.cli.progress import progress_bar
from conjury.cli.screen import INTERRUPTED, Screen, print_json
from conjury.engine import Game
from conjury.engine.box import Box
from conjury.engine.catalog import find_box
from conjury.engine.errors import OptionError
from conjury.engine.wording import counted
from conjury.lab import Arena, Standings


def arena(
    game: Annotated[str, typer.Argument(help="The game's id, such as wands.")],
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B",
            help="Levels, or your own as module:factory. Name one for each seat, or two for the "
            "first against a field of the second.",
        ),
    ] = "hard,ismcts",
    games: Annotated[int, typer.Option(help="Rounded up to whole deals.")] = 100,
    seed: Annotated[int, typer.Option(help="The first deal's seed. The rest count up.")] = 0,
    seconds: Annotated[float | None, typer.Option(help="A search's time for a move.")] = None,
    iterations: Annotated[int | None, typer.Option(help="A search's iterations a move.")] = None,
    workers: Annotated[
        int | None, typer.Option(help="Processes to play on.", show_default="every core")
    ] = None,
    options: GameOptions = None,
    as_json: JsonFlag = False,
    encoding: Encoding = None,
) -> None:
    """Compare bots, playing each deal from every seat."""
    names = bots.split(",")
    rules = open_for_bots(game, options or [], len(names), encoding)
    with redirect_stdout(sys.stderr):  # someone's bot may print
        contest = Arena(rules, names, games, seed, seconds=seconds, iterations=iterations)
        finished = _run(contest, workers)
    standings = contest.standings()
    if as_json:
        setup = {"game": rules.name, "options": rules.options, "seed": seed}
        budget = {"seconds": seconds, "iterations": iterations}
        print_json({**setup, **budget, "interrupted": not finished, **asdict(standings)})
    else:
        _show(rules, standings, seed, contest.games)
    raise typer.Exit(0 if finished else INTERRUPTED)


def open_for_bots(name: str, pairs: list[str], bots: int, encoding: str | None) -> Game:
    box = find_box(name)
    return box.open(with_players_for_bots(box, parse_options(box, pairs, encoding), bots))


def with_players_for_bots(box: Box, options: dict[str, object], bots: int) -> dict[str, object]:
    """More than two bots set the number of players, unless an option does."""
    if bots <= 2 or "players" in options:
        return options
    low, high = box.players.low, box.players.high
    if not low <= bots <= high:
        raise OptionError(f"--bots names {bots}, but {box.title} is for {low} to {high}.")
    return {**options, "players": bots}


def _run(contest: Arena, workers: int | None) -> bool:
    """Whether every game was played."""
    try:
        with progress_bar(contest.games) as progress:
            contest.run(workers, progress)
    except KeyboardInterrupt:
        return False
    return True


def _show(game: Game, standings: Standings, seed: int, planned: int) -> None:
    screen = Screen()
    if standings.games < planned:
        screen.say(f"Stopped after {standings.games} of {planned} games.", style="yellow")
    if not standings.games:
        return
    screen.say(
        f"{find_box(game.name).title}, {game.players} players: {standings.games} games, "
        f"{counted(standings.deals, 'deal')} from seed {seed}",
        style="bold",
    )
    rows = [
        (
            each.bot,
            str(each.seats),
            f"{each.wins:.1f}",
            f"{each.share:.1%}",
            f"{each.low:.1%} to {each.high:.1%}",
            f"{each.fair_share:.1%}",
            f"{1000 * each.seconds_per_move:.2f}",
        )
        for each in standings.bots
    ]
    screen.table(("bot", "seats", "wins", "share", "95% interval", "fair share", "ms a move"), rows)
