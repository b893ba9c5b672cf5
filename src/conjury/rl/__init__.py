"""Any installed game, in batches, or for PettingZoo, Gymnasium and OpenSpiel.

Each function imports only the library that it is for, when it is called. The extra `rl` installs
all three, and each has a smaller extra of its own name.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from conjury.engine.catalog import load
from conjury.engine.extras import require
from conjury.engine.options import Switch

if TYPE_CHECKING:
    from conjury.bots import Bot
    from conjury.engine import Game
    from conjury.rl.aec import TableEnv
    from conjury.rl.batch import BatchEnv
    from conjury.rl.encoding import Encoder
    from conjury.rl.openspiel import SpielGame
    from conjury.rl.seat import SeatEnv

__all__ = ["batch_env", "encoder", "env", "gym_env", "openspiel_game"]


def batch_env(name: str, size: int, **options: object) -> BatchEnv:
    """`size` games that step together, with a row of NumPy arrays for each. See `BatchEnv`."""
    from conjury.rl.batch import BatchEnv

    return BatchEnv(load(name, **options), size)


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


def openspiel_game(
    name: str, *, tiny: bool = False, recall: int | None = None, **options: object
) -> SpielGame:
    """A `pyspiel.Game`. The first call also registers every game, as `conjury_NAME`.

    `tiny` gives the game's small form, whose whole tree can be walked. `recall` is the number of
    past moves in the information-state tensor.
    """
    require("rl", "conjury.rl.openspiel_game", "pyspiel", "numpy", smaller="openspiel")
    from conjury.rl.openspiel import box_for, wrap

    tiny = Switch(name="tiny", label="Tiny form").check(tiny)
    return wrap(box_for(name, tiny).open(options), tiny, recall)


def encoder(game: Game) -> Encoder:
    """What turns the game's states and perspectives into the environments' observations."""
    require("rl", "conjury.rl.encoder", "numpy", smaller="gymnasium")
    from conjury.rl.encoding import Encoder

    return Encoder(game)
