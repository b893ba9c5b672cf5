"""The network, written once for NumPy, which plays, and for JAX, which trains.

Each row of a seat's table goes through two layers, of which the row's tags shift and stretch the
first. The rows are summed, and a third layer sees that sum beside the other seats' average. A
linear term joins the result. So one network serves any number of seats and rows.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Weights = dict[str, Floats]

BY_COLUMN = ("first", "linear")  # the weights whose first axis is the columns
_TAG_STRENGTH = 0.3  # a row has many tags, whose steps in training add up


def shapes(columns: int, tags: int, width: int) -> dict[str, tuple[int, ...]]:
    return {
        "first": (columns, width),
        "first_bias": (width,),
        "tag_shift": (tags, width),
        "tag_stretch": (tags, width),
        "second": (width, width),
        "second_bias": (width,),
        "own": (width, width),
        "others": (width, width),
        "third_bias": (width,),
        "last": (width,),
        "linear": (columns,),
        "tag_linear": (tags, columns),
    }


def log_odds(xp: Any, weights: Mapping[str, Any], positions: Any, tags: Any) -> Any:
    """By position and seat. `xp` is `numpy` or `jax.numpy`.

    `positions` is by position, seat, row and column, and `tags` by row and tag. Products are taken
    position by position, which keeps BLAS from starting threads for so little work.
    """
    count, seats, rows, columns = positions.shape
    tags = _TAG_STRENGTH * tags
    lines = positions.reshape(count, seats * rows, columns)
    hidden = (lines @ weights["first"]).reshape(count, seats, rows, -1)
    hidden = hidden * (1 + tags @ weights["tag_stretch"])
    hidden = xp.maximum(hidden + (weights["first_bias"] + tags @ weights["tag_shift"]), 0)
    hidden = hidden.reshape(count, seats * rows, -1) @ weights["second"] + weights["second_bias"]
    own = xp.maximum(hidden, 0).reshape(count, seats, rows, -1).sum(axis=2) / rows
    others = (own.sum(axis=1, keepdims=True) - own) / max(1, seats - 1)
    hidden = own @ weights["own"] + others @ weights["others"] + weights["third_bias"]
    linear = (weights["linear"] + tags @ weights["tag_linear"]).reshape(-1)
    return xp.maximum(hidden, 0) @ weights["last"] + positions.reshape(count, seats, -1) @ linear


def chances(weights: Weights, positions: Floats, tags: Floats) -> Floats:
    """Each seat's share of the win, by position."""
    found = log_odds(np, weights, positions, tags)
    odds: Floats = np.exp(found - found.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds
