"""People's own bots, which are named as `module:factory`. Finding one runs its module."""

import inspect
import os
import sys
import traceback
from collections.abc import Callable, Collection
from functools import reduce
from importlib import import_module, invalidate_caches
from typing import Any

from conjury.bots import Bot
from conjury.engine.errors import ConjuryError
from conjury.engine.wording import listed, quoted, unknown


class BotError(ConjuryError):
    """Someone's bot cannot be loaded, or fails, or makes an illegal move."""


def bot_from_factory(name: str, offered: dict[str, Any], insisted: Collection[str] = ()) -> Bot:
    """The factory is given what it takes of `offered`. It must take the `insisted` keywords."""
    factory = _find_factory(name)
    try:
        arguments = _wanted(factory, offered)
        made: Bot = factory(**arguments)
    except (Exception, SystemExit) as error:
        raise BotError(
            f"{quoted(name)} made no bot: {with_line(error)}\n"
            f"A factory may take the keywords {listed(offered)}, and must need no others."
        ) from error
    if unused := [keyword for keyword in insisted if keyword not in arguments]:
        raise BotError(f"{quoted(name)} takes no keyword {listed(unused, 'or')}.")
    if not callable(getattr(made, "choose", None)):
        raise BotError(f"{quoted(name)} gave {quoted(made)}, which has no choose(perspective).")
    return made


def with_line(error: BaseException) -> str:
    """An exception from someone's code, and the line that raised it."""
    return f"{type(error).__name__}: {error}".removesuffix(": ") + raised_at(error)


def raised_at(error: BaseException) -> str:
    """` (mybot.py, line 3)`, or nothing if the call itself was at fault."""
    below_ours = traceback.extract_tb(error.__traceback__)[1:]
    if not below_ours or below_ours[-1].filename.startswith("<"):
        return ""
    return f" ({below_ours[-1].filename}, line {below_ours[-1].lineno})"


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
        raise BotError(f"Importing {module_name} failed: {with_line(error)}") from error
