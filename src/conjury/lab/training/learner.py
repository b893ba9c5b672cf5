"""Gradient descent on the latest lots, with JAX and Optax."""

from collections import deque
from functools import partial
from math import cos, pi
from typing import Any

import jax
import numpy as np
import optax

from conjury.bots.master.network import Weights, log_odds
from conjury.lab.training.lots import Lot

_KEPT_POSITIONS = 150_000
_LOTS_A_STEP = 16
_POSITIONS_A_LOT = 16
_FIRST_RATE = 2e-3
_LAST_RATE = 5e-5
_WARM_STEPS = 100
# The dearer a position was to come by, the more often it is studied.
_STUDIES_A_LEAF = 0.5

_OPTIMISER = optax.chain(optax.clip_by_global_norm(1.0), optax.adamw(1.0, weight_decay=0.01))


def _loss(weights: Any, inputs: Any, tags: Any, targets: Any) -> Any:
    by_lot = jax.vmap(partial(log_odds, jax.numpy, weights))
    found = by_lot(inputs.astype(np.float32), tags)
    return optax.softmax_cross_entropy(found, targets).mean()


def _step(weights: Any, memory: Any, rate: float, *batch: Any) -> Any:
    steps, memory = _OPTIMISER.update(jax.grad(_loss)(weights, *batch), memory, weights)
    return optax.apply_updates(weights, jax.tree.map(lambda step: rate * step, steps)), memory


_compiled_step = jax.jit(_step)


class Learner:
    def __init__(self, weights: Weights, seed: int) -> None:
        self._weights: Any = jax.tree.map(jax.numpy.asarray, weights)
        self._memory = _OPTIMISER.init(self._weights)
        self._random = np.random.default_rng(seed)
        self._lots: deque[Lot] = deque()
        self._steps = 0

    def learn(self, fresh: list[Lot], progress: float) -> Weights:
        """The steps shrink as `progress` goes from 0 to 1."""
        self._lots.extend(lot for lot in fresh if len(lot.targets))
        while len(self._lots) > len(fresh) and _positions(self._lots) > _KEPT_POSITIONS:
            self._lots.popleft()
        alike: dict[tuple[int, ...], list[Lot]] = {}
        for lot in self._lots:
            alike.setdefault(lot.inputs.shape[1:], []).append(lot)
        studies = _positions(fresh) + _STUDIES_A_LEAF * sum(lot.leaves for lot in fresh)
        rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 + cos(pi * min(1.0, progress))) / 2
        for _ in range(-int(-studies // (_LOTS_A_STEP * _POSITIONS_A_LOT))):
            self._steps += 1
            shape = self._lots[self._random.integers(len(self._lots))].inputs.shape[1:]
            self._weights, self._memory = _compiled_step(
                self._weights,
                self._memory,
                rate * min(1.0, self._steps / _WARM_STEPS),
                *self._batch(alike[shape]),
            )
        return {name: np.array(each) for name, each in self._weights.items()}

    def _batch(self, lots: list[Lot]) -> tuple[Any, ...]:
        chosen = [lots[place] for place in self._random.integers(len(lots), size=_LOTS_A_STEP)]
        shares = self._random.random((_LOTS_A_STEP, _POSITIONS_A_LOT))
        places = (shares * [[len(lot.targets)] for lot in chosen]).astype(np.intp)
        return (
            np.stack([lot.inputs[own] for lot, own in zip(chosen, places, strict=True)]),
            np.stack([lot.tags for lot in chosen]),
            np.stack([lot.targets[own] for lot, own in zip(chosen, places, strict=True)]),
        )


def _positions(lots: list[Lot] | deque[Lot]) -> int:
    return sum(len(lot.targets) for lot in lots)
