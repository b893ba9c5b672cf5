"""Gradient descent on the latest lots, with JAX and Optax."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil, cos, pi
from typing import Any, TypeVar

import jax
import numpy as np
import optax
from numpy.typing import NDArray

from conjury.bots.master.model import Model
from conjury.bots.master.network import Weights, log_odds
from conjury.bots.master.policy import scores
from conjury.lab.training.lots import Lot

T = TypeVar("T")

_KEPT_POSITIONS = 150_000
_LOTS_A_STEP = 16
_ROWS_A_LOT = 16
_FIRST_RATE = 2e-3
_LAST_RATE = 5e-5
_WARM_STEPS = 100
# The dearer a position was to come by, the more often it is studied.
_STUDIES_A_LEAF = 0.5
_MOST_STUDIES = 4
_STUDIES_A_LESSON = 2
_TEMPERATURE = 0.015  # in shares of a win
_ILLEGAL = -1e4  # as a move's score

_OPTIMISER = optax.chain(optax.clip_by_global_norm(1.0), optax.adamw(1.0, weight_decay=0.01))


def _value_loss(weights: Any, inputs: Any, tags: Any, targets: Any) -> Any:
    found = log_odds(jax.numpy, weights, inputs.astype(np.float32), tags)
    return optax.softmax_cross_entropy(found, targets).mean()


def _policy_loss(weights: Any, inputs: Any, masks: Any, worths: Any) -> Any:
    """It is least when a move's odds grow by a factor of e for each `_TEMPERATURE` of worth."""
    found = scores(jax.numpy, weights, inputs.astype(np.float32), masks)
    logs = jax.nn.log_softmax(jax.numpy.where(masks > 0, found, _ILLEGAL))
    return (jax.numpy.exp(logs) * (logs - worths / _TEMPERATURE)).sum(axis=1).mean()


@partial(jax.jit, static_argnums=0)
def _step(loss: Any, weights: Any, memory: Any, rate: float, *batch: Any) -> Any:
    steps, memory = _OPTIMISER.update(jax.grad(loss)(weights, *batch), memory, weights)
    return optax.apply_updates(weights, jax.tree.map(lambda step: rate * step, steps)), memory


class _Descent:
    def __init__(self, weights: Weights, loss: Callable[..., Any]) -> None:
        self._weights: Any = jax.tree.map(jax.numpy.asarray, weights)
        self._memory = _OPTIMISER.init(self._weights)
        self._loss = loss
        self._steps = 0

    def step(self, rate: float, *batch: Any) -> None:
        self._steps += 1
        rate *= min(1.0, self._steps / _WARM_STEPS)
        self._weights, self._memory = _step(self._loss, self._weights, self._memory, rate, *batch)

    def weights(self) -> Weights:
        return {name: np.array(each) for name, each in self._weights.items()}


class Learner:
    def __init__(self, model: Model, seed: int) -> None:
        self._network = _Descent(model.weights, _value_loss)
        self._policy = _Descent(model.policy.weights, _policy_loss) if model.policy else None
        self._random = np.random.default_rng(seed)
        self._lots: deque[Lot] = deque()

    def learn(self, model: Model, fresh: list[Lot], progress: float) -> Model:
        """The model with new weights. The steps shrink as `progress` goes from 0 to 1."""
        self._lots.extend(lot for lot in fresh if len(lot.targets))
        while len(self._lots) > len(fresh) and _positions(self._lots) > _KEPT_POSITIONS:
            self._lots.popleft()
        rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 + cos(pi * min(1.0, progress))) / 2
        self._study_positions(fresh, rate)
        if model.policy is not None and self._policy is not None:
            self._study_lessons(self._policy, fresh, rate)
            model = replace(model, policy=replace(model.policy, weights=self._policy.weights()))
        return replace(model, weights=self._network.weights())

    def _study_positions(self, fresh: list[Lot], rate: float) -> None:
        alike: dict[tuple[int, ...], list[Lot]] = {}
        for lot in self._lots:
            alike.setdefault(lot.inputs.shape[1:], []).append(lot)
        positions, leaves = _positions(fresh), sum(lot.leaves for lot in fresh)
        studies = min(positions + _STUDIES_A_LEAF * leaves, _MOST_STUDIES * positions)
        for _ in range(_steps_for(studies)):
            lots = alike[self._lots[self._random.integers(len(self._lots))].inputs.shape[1:]]
            chosen = self._some(lots)
            tags = np.stack([lot.tags for lot in chosen])
            inputs, targets = self._rows([(lot.inputs, lot.targets) for lot in chosen])
            self._network.step(rate, inputs, tags, targets)

    def _study_lessons(self, policy: _Descent, fresh: list[Lot], rate: float) -> None:
        kept = [lot.lessons for lot in self._lots if lot.lessons]
        lessons = sum(len(lot.lessons.masks) for lot in fresh if lot.lessons)
        for _ in range(_steps_for(_STUDIES_A_LESSON * lessons) if kept else 0):
            rows = self._rows([(own.inputs, own.masks, own.worths) for own in self._some(kept)])
            policy.step(rate, *(each.reshape(-1, each.shape[-1]) for each in rows))

    def _some(self, lots: list[T]) -> list[T]:
        return [lots[place] for place in self._random.integers(len(lots), size=_LOTS_A_STEP)]

    def _rows(self, lots: list[tuple[NDArray[Any], ...]]) -> list[NDArray[Any]]:
        """Of each of a lot's arrays the same few rows, stacked by lot."""
        shares = self._random.random((len(lots), _ROWS_A_LOT))
        places = (shares * [[len(arrays[0])] for arrays in lots]).astype(np.intp)
        return [
            np.stack([array[own] for array, own in zip(alike, places, strict=True)])
            for alike in zip(*lots, strict=True)
        ]


def _steps_for(studies: float) -> int:
    return ceil(studies / (_LOTS_A_STEP * _ROWS_A_LOT))


def _positions(lots: list[Lot] | deque[Lot]) -> int:
    return sum(len(lot.targets) for lot in lots)
