"""The arguments that several commands share, and how they are read."""

from collections.abc import Sequence
from typing import Annotated

import typer

from conjury.bots import LEVELS
from conjury.cardfiles import CardFile
from conjury.engine import Game
from conjury.engine.box import Box
from conjury.engine.errors import OptionError
from conjury.engine.wording import counted, quoted, unknown
from conjury.lab.entrants import normal_name

HUMAN = "human"

JsonFlag = Annotated[
    bool, typer.Option("--json", help="Print one JSON document on standard output.")
]
GameOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--option", "-o", metavar="KEY=VALUE", help="Set a game option. Lists take commas."
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="A CSV card file's, such as windows-1250.", show_default="detected"
    ),
]
Bots = Annotated[
    str,
    typer.Option(
        metavar="A[,B…]",
        help="One for all, or one for each seat. Each is a level, or module:factory.",
    ),
]
Seconds = Annotated[float | None, typer.Option(help="A search's time for a move.")]
Iterations = Annotated[int | None, typer.Option(help="A search's iterations a move.")]
Workers = Annotated[
    int | None, typer.Option(help="Processes to play on.", show_default="every core")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="URL", help="Play on this Dask cluster instead.")
]


def parse_options(box: Box, pairs: Sequence[str], encoding: str | None = None) -> dict[str, object]:
    """The values that `-o KEY=VALUE` pairs mean. Opening the box checks them."""
    options: dict[str, object] = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise OptionError(f"-o takes KEY=VALUE, such as players=3, not {quoted(pair)}.")
        option = box.option(key.strip())
        if option.name in options:
            raise OptionError(f"The option {option.name} is given twice.")
        options[option.name] = option.parse(text)
    if encoding and "cards" in options:
        options["cards"] = CardFile(options["cards"], encoding)
    return options


def parse_seats(text: str) -> list[str | None]:
    """Each seat's bot, as the arena names it, or `None` for a person."""
    words = [word.strip() for word in text.split(",")]
    for word in words:
        if word.lower() not in (HUMAN, *LEVELS) and ":" not in word and "@" not in word:
            problem = unknown(word.lower(), "a person or a bot", (HUMAN, *LEVELS))
            raise OptionError(f"--seats: {problem} Name your own as module:factory.")
    return [None if word.lower() == HUMAN else normal_name(word) for word in words]


def open_for_seats(box: Box, options: dict[str, object], seats: int) -> Game:
    """The game with one player for each seat."""
    named = f"--seats names {counted(seats, 'player')}"
    if options.get("players", seats) != seats:
        raise OptionError(f"{named}, but the option players is {quoted(options['players'])}.")
    low, high = box.players.low, box.players.high
    if not low <= seats <= high:
        raise OptionError(f"{named}, but {box.title} is for {low} to {high} players.")
    return box.open({**options, "players": seats})
