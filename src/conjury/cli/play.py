"""`conjury play`: a game in the terminal, for people and bots."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from conjury.bots import LEVELS, bot
from conjury.cli.arguments import (
    Encoding,
    GameOptions,
    JsonFlag,
    open_for_seats,
    parse_options,
    parse_seats,
)
from conjury.cli.game_loop import TerminalGame
from conjury.cli.game_text import summary, tell_result
from conjury.cli.human_players import HumanPlayers, Quit
from conjury.cli.output import check_ending
from conjury.cli.screen import BAD_INPUT, INTERRUPTED, Screen, print_json
from conjury.engine.catalog import find_box, game_names
from conjury.engine.errors import OptionError, RecordError
from conjury.engine.match import open_record
from conjury.engine.records import Record, check_savable, seed_hash
from conjury.engine.wording import listed
from conjury.lab import BotError

_USUAL_BOT = "medium"


def play(
    game: Annotated[str | None, typer.Argument(help="The game's id, such as wands.")] = None,
    seats: Annotated[
        str | None,
        typer.Option(
            metavar="WHO,WHO",
            help=f"For each seat: human, {', '.join(LEVELS)} or your own module:factory.",
            show_default=f"human,{_USUAL_BOT}",
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Fix the deal and the bots' choices.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the record here, finished or not.")
    ] = None,
    options: GameOptions = None,
    seconds: Annotated[float | None, typer.Option(help="A search's time for a move.")] = None,
    iterations: Annotated[int | None, typer.Option(help="A search's iterations a move.")] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with an unfinished record.")
    ] = None,
    as_json: JsonFlag = False,
    hints: Annotated[
        bool | None,
        typer.Option(
            "--hints/--no-hints",
            help='Let people type "hint".',
            show_default="on for one person among bots",
        ),
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Play a game in the terminal."""
    bot("random", 0, seconds=seconds, iterations=iterations)  # a bad budget fails before the deal
    if resume is None:
        at_keyboard = not as_json and sys.stdin is not None and sys.stdin.isatty()
        session = _new_game(game, seats, seed, options or [], encoding, at_keyboard)
    elif game or options or seed is not None:
        raise OptionError("--resume takes the game, seed and options from its record.")
    else:
        session = TerminalGame.resumed(open_record(resume), parse_seats(seats) if seats else None)
    if save is not None:
        check_ending("--save", save, [".json"])
    if save := save or resume:
        check_savable(save)
    session.make_bots(seconds, iterations)

    screen = Screen(stderr=as_json, quiet=as_json and not session.humans)
    hints = len(session.humans) == 1 if hints is None else hints
    status = _run(session, screen, seconds, iterations, hints)
    record = session.record()
    if save is not None:
        _save(record, save)
    elif record.result is None and record.moves:
        save = _rescue(record)
    if save is not None:
        screen.say(f"Saved to {save}")
        if record.result is None:
            again = ["--seats", session.seats_to_repeat] if session.seats_to_repeat else []
            screen.say(f"To go on: conjury play {shlex.join(['--resume', str(save), *again])}")
        elif session.humans:
            screen.say(f"To see what decided it: conjury review {shlex.quote(str(save))}")
    if as_json:
        print_json({**summary(record), "saved": None if save is None else str(save)})
    raise typer.Exit(status)


def _new_game(
    name: str | None,
    seats: str | None,
    seed: int | None,
    pairs: list[str],
    encoding: str | None,
    at_keyboard: bool,
) -> TerminalGame:
    if name is None:
        raise OptionError(f"Name a game: {listed(game_names(), 'or')}.")
    box = find_box(name)
    options = parse_options(box, pairs, encoding)
    levels = None if seats is None else parse_seats(seats)
    # A script that names no edition must get the game that it always got.
    if at_keyboard and (levels is None or None in levels):
        options = box.for_people(options)
    if levels is None:
        game = box.open(options)
        return TerminalGame.new(game, [None, *[_USUAL_BOT] * (game.players - 1)], seed)
    return TerminalGame.new(open_for_seats(box, options, len(levels)), levels, seed)


def _run(
    session: TerminalGame,
    screen: Screen,
    seconds: float | None,
    iterations: int | None,
    hints: bool,
) -> int:
    """Play until the game or its input ends, and return the exit status."""
    box = find_box(session.match.game.name)
    presenter = box.presenter(session.match.game)
    people = HumanPlayers(session.match, presenter, session.names, session.humans, screen, hints)
    status, problem = 0, ""
    try:
        screen.say(f"{box.title}: {listed(session.names)}", style="bold")
        if hints and session.humans:
            screen.say('Hints are on: type "hint" for the best few moves.')
        session.play(people, seconds, iterations)
    except Quit:
        pass
    except EOFError:
        status, problem = BAD_INPUT, "The input ended before the game did."
    except BotError as error:
        status, problem = BAD_INPUT, str(error)
    except KeyboardInterrupt:
        session.drop_partial_move()
        people.match = session.match
        status = INTERRUPTED
    people.show_to_all()
    tell_result(screen, presenter, session.record(), session.match.state, people.cast)
    if session.match.state.is_over():
        screen.say(f"Seed: {session.match.seed}")
    if problem:
        Screen(stderr=True).say(*problem.split("\n"), style="red")
    return status


def _save(record: Record, path: Path) -> None:
    try:
        record.save(path)
    except RecordError as error:
        raise RecordError(f"{error} The record is in {_rescue(record)} instead.") from error


def _rescue(record: Record) -> Path:
    """Keep a record that has nowhere else to go in the user's data folder."""
    folder = user_data_path("conjury", appauthor=False) / "records"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RecordError(f"Cannot save the game in {folder}: {error.strerror}.") from error
    path = folder / f"{record.game}-{seed_hash(record.seed)[:8]}-{len(record.moves)}.json"
    record.save(path)
    return path
