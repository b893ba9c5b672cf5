"""Bots for any game. They are handed a perspective, never the state."""

import math
import os
from numbers import Real
from typing import SupportsIndex

from conjury.bots.players import BeginnerBot, Bot, RandomBot, SearchBot, ThumbBot
from conjury.engine.checks import whole_number
from conjury.engine.core.rng import seeded
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted, unknown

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
    if seconds is not None and not _is_duration(seconds):
        raise OptionError(f"seconds must be a number above 0, not {quoted(seconds)}.")
    if name == "random":
        return RandomBot(rng)
    if name == "easy":
        return BeginnerBot(rng)
    if name == "medium":
        return ThumbBot(rng)
    return SearchBot(rng, name != "ismcts", _USUAL_ITERATIONS[name], budget, seconds)


def _is_duration(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and 0 < float(value) < math.inf
