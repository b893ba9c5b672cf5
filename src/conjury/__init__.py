"""Conjury: Wands, Claim and First Class on one engine.

>>> import conjury
>>> state = conjury.load("wands", players=3).start(seed=7)
>>> state.is_over()
False
"""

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
