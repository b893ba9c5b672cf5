"""Bots for any game. They are handed a perspective, never the state."""

import os
from typing import SupportsIndex

from conjury.bots.players import BeginnerBot, Bot, HeuristicBot, RandomBot, SearchBot
from conjury.engine.checks import positive_number, whole_number
from conjury.engine.core.rng import seeded
from conjury.engine.errors import OptionError
from conjury.engine.wording import unknown

__all__ = ["LEVELS", "Bot", "bot", "check_level"]

LEVELS = ("random", "easy", "medium", "hard", "ismcts")

_USUAL_ITERATIONS = {"hard": 5000, "ismcts": 1000}


def check_level(name: object) -> str:
    if not isinstance(name, str) or name not in LEVELS:
        raise OptionError(unknown(name, "a bot", LEVELS))
    return name


def bot(
    name: str,
    seed: SupportsIndex | None = None,
    *,
    seconds: float | None = None,
    iterations: SupportsIndex | None = None,
) -> Bot:
    """A bot by its level. With a seed and no `seconds`, its moves repeat exactly.

    A search stops at `iterations` or `seconds`, whichever comes first. `random`, `easy` and
    `medium` do not search, and ignore both.
    """
    check_level(name)
    rng = seeded(int.from_bytes(os.urandom(16)) if seed is None else seed)
    budget = None if iterations is None else whole_number(iterations, "iterations", 1)
    if seconds is not None:
        seconds = positive_number(seconds, "seconds")
    if name == "random":
        return RandomBot(rng)
    if name == "easy":
        return BeginnerBot(rng)
    if name == "medium":
        return HeuristicBot(rng)
    return SearchBot(rng, name != "ismcts", _USUAL_ITERATIONS[name], budget, seconds)
