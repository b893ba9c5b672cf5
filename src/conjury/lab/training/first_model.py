"""An untrained model, whose inputs and their scales come from a few games by the rules of thumb."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from conjury.bots.master.model import Header, Model
from conjury.bots.master.network import Weights, shapes
from conjury.engine.core.rng import seeded
from conjury.engine.errors import ModelError
from conjury.lab.training.lots import Syllabus, deal

WIDTH = 64
_SET_UPS = 500  # enough to meet every option that varied training draws
_GAMES = 60  # of a set-up that is not varied
_WIDEST = 6.0  # spreads from its mean, so that a rare figure does not swamp the rest


class _Column:
    def __init__(self) -> None:
        self.sums = np.zeros(3)  # of ones, values and squares
        self.low, self.high = np.inf, -np.inf

    def add(self, values: NDArray[np.float64]) -> None:
        self.sums += np.array([len(values), values.sum(), values @ values])
        self.low, self.high = min(self.low, values.min()), max(self.high, values.max())

    @property
    def mean(self) -> float:
        return float(self.sums[1] / self.sums[0])

    @property
    def spread(self) -> float:
        deviation = np.sqrt(max(0.0, self.sums[2] / self.sums[0] - self.mean**2))
        return float(max(deviation, max(self.high - self.mean, self.mean - self.low) / _WIDEST))


def first_model(syllabus: Syllabus, seed: int) -> Model:
    rng = seeded(seed << 64)
    found: defaultdict[str, _Column] = defaultdict(_Column)
    traits: set[str] = set()
    tags: list[set[str]] = []
    priors: dict[str, float] = {}
    for _ in range(_SET_UPS if syllabus.is_varied else 1):
        subject = syllabus.subject(rng)
        play = deal(subject, 1 if syllabus.is_varied else _GAMES, 0.0, rng)
        play.play_on()
        traits.update(subject.traits)
        tags += subject.row_tags
        priors |= subject.assessor.priors
        if positions := [each for game in play.games for each in game.positions]:
            names = subject.assessor.columns
            table = subject.table(positions).reshape(-1, len(names)).T.astype(float)
            for name, values in zip(names, table, strict=True):
                found[name].add(values)
    columns = {name: column for name, column in found.items() if column.low < column.high}
    if not columns:
        raise ModelError("These games are over before there is a position to learn from.")
    header = Header(
        game=syllabus.game,
        traits=sorted(traits),
        columns=list(columns),
        ignored=[name for name in found if name not in columns],
        tags=sorted(set.union(*tags) - set.intersection(*tags)),
    )
    mean = np.array([column.mean for column in columns.values()], np.float32)
    spread = np.array([column.spread for column in columns.values()], np.float32)
    weights = _random_weights(header, seed)
    weights["linear"] = spread * np.array([priors.get(name, 0) for name in columns], np.float32)
    return Model(header, mean, spread, weights)


def _random_weights(header: Header, seed: int) -> Weights:
    """The last layer starts at zero, so that the priors alone speak at first."""
    random = np.random.default_rng(seed)
    sizes = shapes(len(header.columns), len(header.tags), WIDTH)
    weights = {name: np.zeros(shape, np.float32) for name, shape in sizes.items()}
    for name in ("first", "second", "own", "others"):
        weights[name] += random.normal(0, sizes[name][0] ** -0.5, sizes[name]).astype(np.float32)
    return weights
