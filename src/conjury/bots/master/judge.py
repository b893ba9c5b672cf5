"""A model at work on one game."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from conjury.bots.core.leaves import Leaves
from conjury.bots.master.model import Model
from conjury.bots.master.network import BY_COLUMN, Floats, chances
from conjury.bots.master.traits import mismatch, traits_of
from conjury.engine import Game, Knowledge, Rng
from conjury.engine.catalog import find_box
from conjury.engine.core.assessor import Assessor, ObservingAssessor
from conjury.engine.observers import observer_for


class Subject:
    """A game, with all that a model has to be matched against."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.traits = traits_of(game)
        own = find_box(game.name).assessor
        self.assessor: Assessor = own(game) if own else ObservingAssessor(game, observer_for(game))
        self.row_tags = [{*tags, *self.traits} for tags in self.assessor.row_tags]

    def misfit(self, model: Model) -> str:
        """Why the model cannot play this game, to follow "it". Empty if it can."""
        header = model.header
        if header.game != self.game.name:
            return f"was trained on {header.game}, not {self.game.name}"
        if reason := mismatch(self.traits, header.traits):
            return reason
        knows_columns = {*header.columns, *header.ignored}.issuperset(self.assessor.columns)
        if not knows_columns or not self._suits_policy(model):
            return "was trained when the game described its positions otherwise"
        return ""

    def _suits_policy(self, model: Model) -> bool:
        """A policy knows its inputs and moves by their places, and not by name."""
        policy, observer, names = model.policy, self.assessor.observer, {*model.header.columns}
        return policy is None or (
            observer is not None
            and (observer.size, observer.move_count) == (len(policy.mean), policy.moves)
            and [name for name in self.assessor.columns if name in names] == model.header.columns
        )

    def table(self, positions: Sequence[bytearray]) -> NDArray[np.int16]:
        """Described positions as one array, by position, seat, row and column."""
        shape = (len(positions), self.game.players, len(self.row_tags), len(self.assessor.columns))
        return np.frombuffer(b"".join(positions), "<i2").reshape(shape)


class Judge:
    """It keeps the weights of the columns that the game has, whose places are `columns`."""

    def __init__(self, subject: Subject, model: Model) -> None:
        self.subject = subject
        self.assessor = subject.assessor
        self.policy = model.policy
        header, places = model.header, {name: n for n, name in enumerate(self.assessor.columns)}
        self.columns = [n for n, name in enumerate(header.columns) if name in places]
        self._cells = np.array([places[header.columns[n]] for n in self.columns], np.intp)
        self._mean, self._scale = model.mean[self.columns], 1 / model.spread[self.columns]
        self.tags = np.array(
            [[tag in row for tag in header.tags] for row in subject.row_tags], np.float32
        )
        used = self.tags.any(axis=0)
        self._tags = self.tags[:, used]
        self._weights = {
            name: each[self.columns] if name in BY_COLUMN else each[used] if "tag" in name else each
            for name, each in model.weights.items()
        }
        self._weights["tag_linear"] = self._weights["tag_linear"][:, self.columns]

    def inputs(self, positions: Sequence[bytearray]) -> Floats:
        inputs = self.subject.table(positions).take(self._cells, axis=-1).astype(np.float32)
        inputs -= self._mean
        inputs *= self._scale
        return inputs

    def chances(self, inputs: Floats) -> Floats:
        return chances(self._weights, inputs, self._tags)

    def play_out(
        self, knowledge: Knowledge, moves: list[int], depths: list[int], worlds: int, rng: Rng
    ) -> tuple[int, NDArray[np.float64]]:
        """The seat to move, and each seat's share by world and move: its mean over the depths."""
        leaves = Leaves(self.assessor, self.policy is not None)
        for _ in range(worlds):
            leaves.look_ahead(knowledge.sample(rng), moves, depths, rng.fork())
        shares = self.shares(leaves).reshape(worlds, len(moves), len(depths), -1)
        return leaves.seats[0], shares.mean(axis=2)

    def shares(self, leaves: Leaves) -> NDArray[np.float64]:
        """How each seat fares, by leaf, once the policy has brought every playout to its end."""
        while self.policy is not None and (decisions := leaves.decisions()) is not None:
            leaves.choose(self.policy.choose(decisions))
        shares = np.empty((len(leaves.seats), self.subject.game.players))
        if leaves.finished:
            shares[leaves.finished] = leaves.outcomes
        if leaves.unfinished:
            shares[leaves.unfinished] = self.chances(self.inputs(leaves.positions))
        return shares

    def worths(self, leaves: Leaves) -> NDArray[np.float64]:
        """Each leaf's worth to the seat that was to move, from 0 to 1."""
        return self.shares(leaves)[np.arange(len(leaves.seats)), leaves.seats]
