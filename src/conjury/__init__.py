"""Conjury: Wands, Claim and First Class on one engine.

>>> import conjury
>>> state = conjury.load("wands", players=3).start(seed=7)
>>> state.is_over()
False
"""

from typing import TYPE_CHECKING

from conjury import moved as _moved  # noqa: F401 - first, since it hooks into the imports below
from conjury.bots import Bot, bot
from conjury.engine import (
    COMPILED,
    ConjuryError,
    Event,
    Game,
    IllegalMove,
    MalformedMove,
    Perspective,
    State,
)
from conjury.engine.catalog import game_names, load

__all__ = [
    "COMPILED",
    "Bot",
    "ConjuryError",
    "Event",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "Perspective",
    "State",
    "bot",
    "game_names",
    "load",
]

if not TYPE_CHECKING:  # a type checker would take every slip for such an attribute

    def __getattr__(name):
        """`conjury.rl` needs no import of its own, and costs nothing until it is used."""
        if name != "rl":
            raise AttributeError(f"module 'conjury' has no attribute {name!r}")
        import conjury.rl

        return conjury.rl
