"""The bots that the lab can seat: the levels, and people's own as `module:factory`."""

import inspect
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from hashlib import blake2b
from importlib import import_module, invalidate_caches
from time import process_time
from typing import Any

from conjury.bots import LEVELS, Bot, bot
from conjury.bots.players import SearchBot
from conjury.engine import IllegalMove, Perspective, State
from conjury.engine.errors import ConjuryError, OptionError
from conjury.engine.wording import counted, quoted, unknown


class BotError(ConjuryError):
    """Someone's bot cannot be loaded, or fails, or makes an illegal move."""


def _normal_name(name: str) -> str:
    """A level in lower case, or `module:factory` as it is."""
    name = name.strip()
    if ":" in name:
        return name
    if name.lower() not in LEVELS:
        raise OptionError(f"{unknown(name, 'a bot', LEVELS)} Name your own as module:factory.")
    return name.lower()


def line_up(bots: Sequence[str], players: int) -> tuple[list[str], tuple[int, ...]]:
    """The entrants' names, and which entrant has each seat."""
    bots = [_normal_name(name) for name in bots]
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


def make_bot(name: str, seed: int, seconds: float | None, iterations: int | None) -> Bot:
    """A new bot. A factory is given those of `seed`, `seconds` and `iterations` that it takes."""
    if name in LEVELS:
        player = bot(name, seed, seconds=seconds, iterations=iterations)
        if isinstance(player, SearchBot):
            player.clock = process_time  # so that a busy machine takes nothing from a budget
        return player
    factory = _find_factory(name)
    offered = {"seed": seed, "seconds": seconds, "iterations": iterations}
    try:
        arguments = _wanted(factory, offered)
        made: Bot = factory(**arguments)
    except (Exception, SystemExit) as error:
        raise BotError(
            f"{quoted(name)} made no bot: {_with_line(error)}\n"
            "A factory may take the keywords seed, seconds and iterations, and must need no others."
        ) from error
    if not callable(getattr(made, "choose", None)):
        raise BotError(f"{quoted(name)} gave {quoted(made)}, which has no choose(perspective).")
    return made


def check_bots(names: Iterable[str], seconds: float | None, iterations: int | None) -> None:
    """So that a bad budget or bot fails before any game. `random` checks the budget for all."""
    for name in dict.fromkeys(["random", *names]):
        make_bot(name, 0, seconds, iterations)


def checked_move(player: Bot, seen: Perspective, state: State, name: str, seed: int) -> int:
    """The bot's move, legal and a plain int. Someone's bot may answer with NumPy's, or anything."""
    try:
        move = player.choose(seen)
    except (Exception, SystemExit) as error:
        raise _bot_error(name, seen, seed, f"failed: {_with_line(error)}") from error
    if type(move) is not int or move not in state.current_moves():
        try:
            state.clone().apply(move)
        except IllegalMove as error:
            fault = f"chose {quoted(move)}, which is not one of perspective.legal_moves(). {error}"
            raise _bot_error(name, seen, seed, fault) from error
    return int(move)


def _bot_error(name: str, seen: Perspective, seed: int, fault: str) -> BotError:
    return BotError(f"{quoted(name)}, in seat {seen.seat} of the deal with seed {seed}, {fault}")


def _with_line(error: BaseException) -> str:
    """An exception from someone's code, and the line that raised it."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    below_ours = traceback.extract_tb(error.__traceback__)[1:]
    if not below_ours or below_ours[-1].filename.startswith("<"):
        return text
    return f"{text} ({below_ours[-1].filename}, line {below_ours[-1].lineno})"


def _wanted(factory: Callable[..., Any], offered: dict[str, Any]) -> dict[str, Any]:
    """A budget that was not set is left out, if the factory has a default for it."""
    parameters = inspect.signature(factory).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    required = {name for name, each in parameters.items() if each.default is each.empty}
    return {
        name: value
        for name, value in offered.items()
        if name in required or (value is not None and (takes_any or name in parameters))
    }


def _find_factory(name: str) -> Callable[..., Any]:
    module_name, _, path = name.partition(":")
    words = [*module_name.split("."), *path.split(".")]
    if not all(word.isidentifier() for word in words) or module_name.endswith(".py"):
        raise BotError(
            f"{quoted(name)} is not module:factory. For make() in mybot.py, write mybot:make."
        )
    module = sys.modules.get(module_name) or _import(module_name)
    try:
        factory: object = reduce(getattr, path.split("."), module)
    except AttributeError:
        public = [key for key, value in vars(module).items() if callable(value) and key[0] != "_"]
        raise BotError(unknown(path, f"in the module {module_name}", public)) from None
    if not callable(factory):
        raise BotError(f"{quoted(name)} is not a function or a class, so it cannot make a bot.")
    return factory


def _import(module_name: str) -> object:
    # An installed command does not look in the current folder. It comes last, to shadow nothing.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    invalidate_caches()
    try:
        return import_module(module_name)
    except (Exception, SystemExit) as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if missing and f"{module_name}.".startswith(f"{missing}."):
            raise BotError(
                f"There is no module {quoted(module_name)}, installed or in the current folder."
            ) from None
        raise BotError(f"Importing {module_name} failed: {_with_line(error)}") from error
