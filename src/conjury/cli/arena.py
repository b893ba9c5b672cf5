"""`conjury arena`: bots against each other, with intervals on their wins or their ratings."""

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
from conjury.lab import Arena, Ranking, RoundRobin, Standings


def arena(
    game: Annotated[str, typer.Argument(help="The game's id, such as wands.")],
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B",
            help="Levels, or your own as module:factory. Name one for each seat, or two for the "
            "first against a field of the second. hard@seconds=0.1 has a budget of its own.",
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
    round_robin: Annotated[
        bool, typer.Option("--round-robin", help="Every pair plays --games, and all are rated.")
    ] = False,
    records: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Save each game's record here.")
    ] = None,
    moves: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Save each move and its observation, as .parquet."),
    ] = None,
) -> None:
    """Compare bots, playing each deal from every seat."""
    names = bots.split(",")
    rules = open_for_bots(game, options or [], 2 if round_robin else len(names), encoding)
    with redirect_stdout(sys.stderr):  # someone's bot may print
        kind = RoundRobin if round_robin else Arena
        contest = kind(rules, names, games, seed, seconds=seconds, iterations=iterations)
        finished = _run(contest, workers, records, moves)
    found = contest.standings() if isinstance(contest, Arena) else contest.ranking()
    if as_json:
        setup = {"game": rules.name, "options": rules.options, "seed": seed}
        budget = {"seconds": seconds, "iterations": iterations}
        print_json({**setup, **budget, "interrupted": not finished, **asdict(found)})
    else:
        _show(rules, found, seed, contest.games, {"records": records, "moves": moves})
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


def _run(
    contest: Arena | RoundRobin, workers: int | None, records: str | None, moves: str | None
) -> bool:
    """Whether every game was played."""
    try:
        with progress_bar(contest.games) as progress:
            contest.run(workers, progress, records=records, moves=moves)
    except KeyboardInterrupt:
        return False
    return True


def _show(
    game: Game, found: Standings | Ranking, seed: int, planned: int, saved: dict[str, str | None]
) -> None:
    screen = Screen()
    if found.games < planned:
        screen.say(f"Stopped after {found.games} of {planned} games.", style="yellow")
    if not found.games:
        return
    deals = found.deals if isinstance(found, Standings) else max(m.deals for m in found.matches)
    screen.say(
        f"{find_box(game.name).title}, {game.players} players: {found.games} games, "
        f"{counted(deals, 'deal')} from seed {seed}",
        style="bold",
    )
    if isinstance(found, Standings):
        _show_standings(screen, found)
    else:
        _show_ratings(screen, found)
        _show_matches(screen, found.matches)
    screen.say(*(f"The {what} are in {place}" for what, place in saved.items() if place))


def _show_ratings(screen: Screen, ranking: Ranking) -> None:
    if not ranking.ratings:
        screen.say("There are no ratings, since not every pair has played.")
        return
    rows = [
        (
            each.bot,
            f"{each.rating:.0f}",
            "fixed" if each.bot == ranking.anchor else f"{each.low:.0f} to {each.high:.0f}",
            f"{each.share:.1%}",
            f"{1000 * each.seconds_per_move:.2f}",
        )
        for each in ranking.ratings
    ]
    screen.table(("bot", "rating", "95% interval", "share", "ms a move"), rows)
    screen.say("")


def _show_matches(screen: Screen, matches: list[Standings]) -> None:
    rows = []
    for match in filter(lambda match: match.games, matches):
        better, worse = sorted(match.bots, key=lambda each: -each.share)
        interval = f"{better.low:.1%} to {better.high:.1%}"
        rows.append((f"{better.bot} against {worse.bot}", f"{better.share:.1%}", interval))
    screen.table(("match", "share", "95% interval"), rows)


def _show_standings(screen: Screen, standings: Standings) -> None:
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
