"""The bots that can be named: a level or `module:factory`, and perhaps settings of its own."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from hashlib import blake2b
from time import process_time
from typing import Any

from conjury.bots import LEVELS, Bot, bot
from conjury.bots.master.player import MasterBot
from conjury.bots.players import SearchBot
from conjury.engine import Game, IllegalMove, Perspective, State
from conjury.engine.checks import positive_number, whole_number
from conjury.engine.errors import OptionError
from conjury.engine.wording import counted, quoted, unknown
from conjury.lab.factories import BotError, bot_from_factory, with_line

_SETTING = re.compile(r"@\s*(\w+)\s*=")


@dataclass(frozen=True)
class NamedBot:
    """What a name such as `hard@seconds=0.1` says. `maker` is a level, or `module:factory`."""

    maker: str
    seconds: float | None = None
    iterations: int | None = None
    model: str | None = None

    @property
    def settings(self) -> dict[str, Any]:
        return {k: value for k, value in asdict(self).items() if k != "maker" and value is not None}

    def __str__(self) -> str:
        return self.maker + "".join(f"@{key}={value}" for key, value in self.settings.items())


@lru_cache(maxsize=256)
def parse_entrant(name: str) -> NamedBot:
    """It imports nothing."""
    maker, *words = (word.strip() for word in _SETTING.split(name))
    if "@" in maker:
        raise OptionError(f"Write a bot's setting as in hard@seconds=0.1, not {quoted(name)}.")
    if ":" not in maker:
        if maker.lower() not in LEVELS:
            raise OptionError(f"{unknown(maker, 'a bot', LEVELS)} Name your own as module:factory.")
        maker = maker.lower()
    settings: dict[str, Any] = {}
    for key, text in zip(words[::2], words[1::2], strict=True):
        if key in settings:
            raise OptionError(f"{quoted(name)} sets {key} twice.")
        settings[key] = _setting(key, text, maker)
    return NamedBot(maker, **settings)


def _setting(key: str, text: str, maker: str) -> object:
    what = f"The {key} of {quoted(maker)}"
    if key == "seconds":
        return positive_number(_read(float, text), what)
    if key == "iterations":
        return whole_number(_read(int, text), what, 1)
    if key == "model":
        if not text:
            raise OptionError(f"{what} must be a file's path.")
        return text
    raise OptionError(unknown(key, "a bot's setting", ("seconds", "iterations", "model")))


def _read(kind: Callable[[str], float], text: str) -> float | str:
    """What is no such number stays text, for a check to quote."""
    try:
        return kind(text)
    except ValueError:
        return text


def normal_name(name: str) -> str:
    """One spelling for each entrant."""
    return str(parse_entrant(name))


def line_up(bots: Sequence[str], players: int) -> tuple[list[str], tuple[int, ...]]:
    """The entrants' names, and which entrant has each seat."""
    bots = [normal_name(name) for name in bots]
    if len(bots) == 2:
        return bots, (0, *[1] * (players - 1))
    if len(bots) != players:
        choices = "two bots" if players == 2 else f"{players} bots, or two for one against a field"
        raise OptionError(f"With {counted(players, 'player')}, name {choices}, not {len(bots)}.")
    names = list(dict.fromkeys(bots))
    if len(names) == 1:
        return bots, tuple(range(players))
    return names, tuple(names.index(name) for name in bots)


def bot_seed(deal: int, rotation: int, seat: int) -> int:
    """32 bits, which any library takes, hashed so that no bot shares the deal's generator."""
    return int.from_bytes(blake2b(f"{deal:x} {rotation} {seat}".encode(), digest_size=4).digest())


def make_bot(
    name: str,
    seed: int,
    seconds: float | None,
    iterations: int | None,
    clock: Callable[[], float] = process_time,  # a busy machine takes nothing from such a budget
) -> Bot:
    """A new bot. A budget in its name takes the place of both `seconds` and `iterations`."""
    entrant = parse_entrant(name)
    if entrant.seconds or entrant.iterations:
        seconds, iterations = entrant.seconds, entrant.iterations
    if entrant.maker not in LEVELS:
        offered = {
            "seed": seed,
            "seconds": seconds,
            "iterations": iterations,
            "model": entrant.model,
        }
        return bot_from_factory(entrant.maker, offered, entrant.settings)
    player = bot(entrant.maker, seed, seconds=seconds, iterations=iterations, model=entrant.model)
    if isinstance(player, SearchBot):
        player.clock = clock
    return player


def check_bots(
    names: Iterable[str], seconds: float | None, iterations: int | None, games: Sequence[Game] = ()
) -> None:
    """So that a bad budget, bot or model fails before any game. `random` checks the budget for all.

    This is also where `master` warns that it will play one of the `games` as `hard`.
    """
    for name in dict.fromkeys(["random", *names]):
        player = make_bot(name, 0, seconds, iterations)
        for game in games:
            prepare(player, game)


def prepare(player: Bot, game: Game) -> None:
    """Have `master` find its model, so that this is not timed as a part of its first move."""
    if isinstance(player, MasterBot):
        player.prepare(game)


def checked_move(player: Bot, seen: Perspective, state: State, name: str, seed: int | None) -> int:
    """The bot's move, legal and a plain int. Someone's bot may answer with NumPy's, or anything.

    With no `seed` a person is playing, so an error gives away neither the deal nor a hand.
    """
    try:
        move = player.choose(seen)
    except (Exception, SystemExit) as error:
        raise _bot_error(name, seen, seed, f"failed: {with_line(error)}") from error
    if type(move) is not int or move not in state.current_moves():
        try:
            state.clone().apply(move)
        except IllegalMove as error:
            fault = f"chose {quoted(move)}, which is not one of perspective.legal_moves()."
            raise _bot_error(
                name, seen, seed, fault if seed is None else f"{fault} {error}"
            ) from error
    return int(move)


def _bot_error(name: str, seen: Perspective, seed: int | None, fault: str) -> BotError:
    deal = "" if seed is None else f" of the deal with seed {seed}"
    return BotError(f"{quoted(name)}, in seat {seen.seat}{deal}, {fault}")
