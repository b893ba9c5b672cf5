"""A model at work on one game."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from conjury.bots.core.leaves import UNFINISHED, Leaves
from conjury.bots.master.model import Header, Model
from conjury.bots.master.network import BY_COLUMN, Floats, chances
from conjury.bots.master.traits import mismatch, traits_of
from conjury.engine import Game
from conjury.engine.catalog import find_box
from conjury.engine.core.assessor import Assessor, ObservingAssessor
from conjury.engine.observers import observer_for


class Subject:
    """A game, with all that a model has to be matched against."""

    def __init__(self, game: Game, is_shipped: bool = False) -> None:
        self.game = game
        self.traits = traits_of(game, is_shipped)
        own = find_box(game.name).assessor
        self.assessor: Assessor = own(game) if own else ObservingAssessor(game, observer_for(game))
        self.row_tags = [{*tags, *self.traits} for tags in self.assessor.row_tags]

    def misfit(self, header: Header) -> str:
        """Why the model cannot play this game, to follow "it". Empty if it can."""
        if header.game != self.game.name:
            return f"was trained on {header.game}, not {self.game.name}"
        if reason := mismatch(self.traits, header.traits):
            return reason
        if not {*header.columns, *header.ignored}.issuperset(self.assessor.columns):
            return "was trained when the game described its positions otherwise"
        return ""

    def table(self, positions: Sequence[bytearray]) -> NDArray[np.int16]:
        """Described positions as one array, by position, seat, row and column."""
        shape = (len(positions), self.game.players, len(self.row_tags), len(self.assessor.columns))
        return np.frombuffer(b"".join(positions), "<i2").reshape(shape)


class Judge:
    """It keeps the weights of the columns that the game has, whose places are `columns`."""

    def __init__(self, subject: Subject, model: Model) -> None:
        self.subject = subject
        self.assessor = subject.assessor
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

    def worths(self, leaves: Leaves) -> NDArray[np.float64]:
        """Each leaf's worth to the seat that it is judged for, from 0 to 1."""
        worths = np.array(leaves.outcomes)
        if leaves.positions:
            is_open = worths == UNFINISHED
            found = self.chances(self.inputs(leaves.positions))
            worths[is_open] = found[np.arange(len(found)), np.array(leaves.seats)[is_open]]
        return worths
