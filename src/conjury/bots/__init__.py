"""Bots for any game. They are handed a perspective, never the state."""

import os
from typing import Literal, SupportsIndex, overload

from conjury.bots.checked_strategy import CheckedStrategy
from conjury.bots.master.player import MasterBot, PlaysAsHard, master_note
from conjury.bots.players import BeginnerBot, Bot, HeuristicBot, RandomBot, SearchBot
from conjury.bots.search_result import SearchResult
from conjury.engine import Strategy
from conjury.engine.checks import positive_number, whole_number
from conjury.engine.core.rng import seeded
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted, unknown

__all__ = ["LEVELS", "Bot", "PlaysAsHard", "SearchResult", "bot", "check_level", "master_note"]

LEVELS = ("random", "easy", "medium", "hard", "ismcts", "master")

_USUAL_ITERATIONS = {"hard": 5000, "ismcts": 1000}


def check_level(name: object) -> str:
    if not isinstance(name, str) or name not in LEVELS:
        raise OptionError(unknown(name, "a bot", LEVELS))
    return name


@overload
def bot(
    name: Literal["hard", "ismcts", "master"] = "hard",
    seed: SupportsIndex | None = None,
    *,
    seconds: float | None = None,
    iterations: SupportsIndex | None = None,
    strategy: Strategy | None = None,
    model: str | os.PathLike[str] | None = None,
) -> SearchBot: ...


@overload
def bot(
    name: str,
    seed: SupportsIndex | None = None,
    *,
    seconds: float | None = None,
    iterations: SupportsIndex | None = None,
    strategy: Strategy | None = None,
    model: str | os.PathLike[str] | None = None,
) -> Bot: ...


def bot(
    name: str = "hard",
    seed: SupportsIndex | None = None,
    *,
    seconds: float | None = None,
    iterations: SupportsIndex | None = None,
    strategy: Strategy | None = None,
    model: str | os.PathLike[str] | None = None,
) -> Bot:
    """A bot by its level. With a seed and no `seconds`, its moves repeat exactly.

    A search stops at `iterations` or `seconds`, whichever comes first. `random`, `easy` and
    `medium` do not search, and ignore both. A `strategy` takes the place of the game's, and
    a `model` file that of the one that ships for `master`.
    """
    check_level(name)
    rng = seeded(int.from_bytes(os.urandom(16)) if seed is None else seed)
    budget = None if iterations is None else whole_number(iterations, "iterations", 1)
    if seconds is not None:
        seconds = positive_number(seconds, "seconds")
    if strategy is not None:
        strategy = _checked(strategy, name)
    if model is not None and name != "master":
        raise OptionError(f"{name} takes no model. Give it to master.")
    if model is not None and not isinstance(model, str | os.PathLike):
        raise OptionError(f"model must be a file's path, not {quoted(model)}.")
    if name == "master":
        return MasterBot(rng, _USUAL_ITERATIONS["hard"], budget, seconds, model)
    if name == "random":
        return RandomBot(rng)
    if name == "easy":
        return BeginnerBot(rng, strategy)
    if name == "medium":
        return HeuristicBot(rng, strategy)
    return SearchBot(rng, name != "ismcts", _USUAL_ITERATIONS[name], budget, seconds, strategy)


def _checked(strategy: object, level: str) -> Strategy:
    if level not in ("easy", "medium", "hard"):
        raise OptionError(f"{level} takes no strategy. Give it to easy, medium or hard.")
    if not isinstance(strategy, Strategy):
        raise OptionError(
            f"strategy must be an instance of conjury.engine.Strategy, not {quoted(strategy)}."
        )
    return CheckedStrategy(strategy)
