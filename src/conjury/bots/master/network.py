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
# Multiplications in one product of matrices. For more, OpenBLAS starts threads, which only cost.
_QUIET_PRODUCT = 250_000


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
    """By group, position and seat. `xp` is `numpy` or `jax.numpy`.

    `positions` is by group, position, seat, row and column, and `tags` by group, row and tag. One
    group's tags may stand for all.
    """
    groups, count, seats, rows, columns = positions.shape
    tags = _TAG_STRENGTH * tags
    hidden = positions.reshape(groups, -1, columns) @ weights["first"]
    hidden = hidden.reshape(groups, count * seats, rows, -1)
    hidden *= (1 + tags @ weights["tag_stretch"])[:, None]
    hidden += (weights["first_bias"] + tags @ weights["tag_shift"])[:, None]
    hidden = xp.maximum(hidden, 0).reshape(groups, count * seats * rows, -1) @ weights["second"]
    hidden = xp.maximum(hidden + weights["second_bias"], 0)
    own = hidden.reshape(groups, count, seats, rows, -1).sum(axis=3) / rows
    others = (own.sum(axis=2, keepdims=True) - own) / max(1, seats - 1)
    hidden = own.reshape(groups, count * seats, -1) @ weights["own"]
    hidden += others.reshape(groups, count * seats, -1) @ weights["others"] + weights["third_bias"]
    linear = (weights["linear"] + tags @ weights["tag_linear"]).reshape(-1, rows * columns, 1)
    direct = positions.reshape(groups, count * seats, -1) @ linear
    return (xp.maximum(hidden, 0) @ weights["last"] + direct[..., 0]).reshape(groups, count, seats)


def chances(weights: Weights, positions: Floats, tags: Floats) -> Floats:
    """Each seat's share of the win, by position."""
    (count, seats, rows, columns), width = positions.shape, len(weights["last"])
    groups = in_small_groups(positions, seats * rows * max(columns, width) * width)
    found = log_odds(np, weights, groups, tags[None]).reshape(-1, seats)[:count]
    odds: Floats = np.exp(found - found.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def in_small_groups(items: NDArray[Any], work: int) -> NDArray[Any]:
    """In equal groups, padded with zeros, for products with `work` multiplications an item."""
    groups = -(-len(items) // max(1, _QUIET_PRODUCT // work))
    padded = np.zeros((groups, -(-len(items) // groups), *items.shape[1:]), items.dtype)
    padded.reshape(-1, *items.shape[1:])[: len(items)] = items
    return padded
