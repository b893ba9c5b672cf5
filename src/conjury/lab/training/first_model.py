"""An untrained model, whose inputs and their scales come from a few games by the rules of thumb."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from conjury.bots.core.self_play import PolicyPractice
from conjury.bots.master import network, policy
from conjury.bots.master.judge import Subject
from conjury.bots.master.model import Header, Model
from conjury.bots.master.network import Weights
from conjury.bots.master.policy import Policy
from conjury.engine import Rng
from conjury.engine.core.rng import seeded
from conjury.engine.errors import ModelError
from conjury.lab.training.lots import Syllabus, deal, training_seeds

WIDTH = 64
_POLICY_WIDTH = 96
_LEAST_SPREAD = 0.3  # of a policy's inputs, most of which are rare flags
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
    traits: set[str] = set()
    tags: list[set[str]] = []
    priors: dict[str, float] = {}
    tables: defaultdict[tuple[str, ...], list[NDArray[np.int16]]] = defaultdict(list)
    for _ in range(_SET_UPS if syllabus.is_varied else 1):
        subject = syllabus.subject(rng)
        play = deal(subject, 1 if syllabus.is_varied else _GAMES, 0.0, rng)
        play.play_on()
        traits.update(subject.traits)
        tags += subject.row_tags
        priors |= subject.assessor.priors
        if positions := [each for game in play.games for each in game.positions]:
            names = tuple(subject.assessor.columns)
            tables[names].append(subject.table(positions).reshape(-1, len(names)))
    found: defaultdict[str, _Column] = defaultdict(_Column)
    for names, alike in tables.items():
        for name, values in zip(names, np.concatenate(alike).T, strict=True):
            found[name].add(values.astype(float))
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
    sizes = network.shapes(len(header.columns), len(header.tags), WIDTH)
    weights = _random_weights(sizes, ("first", "second", "own", "others"), seed)
    weights["linear"] = spread * np.array([priors.get(name, 0) for name in columns], np.float32)
    has_policy = not syllabus.is_varied and subject.assessor.observer is not None
    learned = _first_policy(subject, rng, seed) if has_policy else None
    return Model(header, mean, spread, weights, learned)


def _first_policy(subject: Subject, rng: Rng, seed: int) -> Policy | None:
    """None for a game that gives no real choice."""
    game, seen = subject.game, []
    play = PolicyPractice(game, subject.assessor, training_seeds(_GAMES, rng), 0.0, rng)
    while (decisions := play.play_on()).count:
        seen.append(np.frombuffer(decisions.cells, "<i2").reshape(decisions.count, -1))
        masks = np.frombuffer(decisions.masks, np.int8).reshape(decisions.count, -1)
        play.choose(masks.argmax(axis=1).tolist())
    if not seen:
        return None
    cells = np.concatenate(seen).astype(np.float32)
    sizes = policy.shapes(cells.shape[1], game.move_count, _POLICY_WIDTH)
    weights = _random_weights(sizes, ("first", "second"), seed)
    return Policy(cells.mean(axis=0), np.maximum(cells.std(axis=0), _LEAST_SPREAD), weights)


def _random_weights(
    sizes: dict[str, tuple[int, ...]], drawn: tuple[str, ...], seed: int
) -> Weights:
    """All but the `drawn` start at zero, so that only the rules of thumb speak at first."""
    random = np.random.default_rng(seed)
    weights = {name: np.zeros(shape, np.float32) for name, shape in sizes.items()}
    for name in drawn:
        weights[name] += random.normal(0, sizes[name][0] ** -0.5, sizes[name]).astype(np.float32)
    return weights
