"""Any installed game, for PettingZoo, Gymnasium and OpenSpiel.

Each function imports only the library that it is for, when it is called. The extra `rl` installs
all three, and each has a smaller extra of its own name.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from conjury.engine.catalog import load
from conjury.engine.extras import require

if TYPE_CHECKING:
    from conjury.bots import Bot
    from conjury.engine import Game
    from conjury.rl.aec import TableEnv
    from conjury.rl.encoding import Encoder
    from conjury.rl.openspiel import SpielGame
    from conjury.rl.seat import SeatEnv

__all__ = ["encoder", "env", "gym_env", "openspiel_game"]


def env(name: str, *, render_mode: str | None = None, **options: object) -> TableEnv:
    """A PettingZoo AEC environment, with an agent for each seat."""
    require("rl", "conjury.rl.env", "pettingzoo", "gymnasium", "numpy", smaller="pettingzoo")
    from conjury.rl.aec import TableEnv

    return TableEnv(load(name, **options), render_mode)


def gym_env(
    name: str,
    *,
    opponents: str | Bot | Sequence[str | Bot] = "medium",
    seat: int | None = None,
    iterations: int | None = None,
    skip_forced: bool = False,
    illegal: str = "forfeit",
    render_mode: str | None = None,
    **options: object,
) -> SeatEnv:
    """A Gymnasium environment of one seat, with bots in the others. See `SeatEnv`."""
    require("rl", "conjury.rl.gym_env", "gymnasium", "numpy", smaller="gymnasium")
    from conjury.rl.seat import bare_env

    return bare_env(
        name=name,
        opponents=opponents,
        seat=seat,
        iterations=iterations,
        skip_forced=skip_forced,
        illegal=illegal,
        render_mode=render_mode,
        **options,
    )


def openspiel_game(name: str, **options: object) -> SpielGame:
    """A `pyspiel.Game`. The first call also registers every game, as `conjury_NAME`."""
    require("rl", "conjury.rl.openspiel_game", "pyspiel", "numpy", smaller="openspiel")
    from conjury.rl.openspiel import wrap

    return wrap(load(name, **options))


def encoder(game: Game) -> Encoder:
    """What turns the game's states and perspectives into the environments' observations."""
    require("rl", "conjury.rl.encoder", "numpy", smaller="gymnasium")
    from conjury.rl.encoding import Encoder

    return Encoder(game)
