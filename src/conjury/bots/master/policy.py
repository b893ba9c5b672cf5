"""A learned policy: from the mover's observation to a move, with no search.

Two layers give each move a score, and say how much the quick move's own is raised. Untrained, it
makes the quick move. As the network is, it is written once for NumPy and JAX.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conjury.bots.core.decisions import FAVOURITE, Decisions
from conjury.bots.master.network import Floats, Weights, in_small_groups


def shapes(cells: int, moves: int, width: int) -> dict[str, tuple[int, ...]]:
    """The last output is the quick move's bonus."""
    return {
        "first": (cells, width),
        "first_bias": (width,),
        "second": (width, width),
        "second_bias": (width,),
        "last": (width, moves + 1),
        "last_bias": (moves + 1,),
    }


def scores(xp: Any, weights: Mapping[str, Any], inputs: Any, masks: Any) -> Any:
    """Each move's log odds of being chosen, were it legal."""
    hidden = xp.maximum(inputs @ weights["first"] + weights["first_bias"], 0)
    hidden += xp.maximum(hidden @ weights["second"] + weights["second_bias"], 0)
    found = hidden @ weights["last"] + weights["last_bias"]
    return found[..., :-1] + (masks == FAVOURITE) * (1 + found[..., -1:])


@dataclass(frozen=True)
class Policy:
    """Each cell of an observation has its `mean` taken off, and is divided by its `spread`."""

    mean: Floats
    spread: Floats
    weights: Weights

    @property
    def moves(self) -> int:
        return len(self.weights["last_bias"]) - 1

    def read(self, decisions: Decisions) -> tuple[Floats, NDArray[np.int8]]:
        """The inputs and the masks, with a row for each decision."""
        inputs = (
            np.frombuffer(decisions.cells, "<i2").reshape(-1, len(self.mean)).astype(np.float32)
        )
        inputs -= self.mean
        inputs /= self.spread
        return inputs, np.frombuffer(decisions.masks, np.int8).reshape(-1, self.moves)

    def choose(self, decisions: Decisions) -> list[int]:
        """The best legal move in each."""
        work = self.weights["first"].size
        inputs, masks = (in_small_groups(rows, work) for rows in self.read(decisions))
        found = np.where(masks > 0, scores(np, self.weights, inputs, masks), -np.inf)
        moves: list[int] = found.argmax(axis=-1).ravel()[: decisions.count].tolist()
        return moves
