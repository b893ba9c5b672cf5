"""One seat's side of a state."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Any, SupportsIndex

from mypy_extensions import mypyc_attr

from conjury.engine.core.events import Json
from conjury.engine.core.rng import Rng, seeded
from conjury.engine.pickling import reduced

if TYPE_CHECKING:
    from conjury.engine.core.game import Game
    from conjury.engine.core.state import State


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Knowledge:
    """What a seat knows: as a rule, a clone with the secrets wiped, and the unseen cards sorted.

    Two states that look alike to the seat give equal knowledge, field for field.
    """

    @abstractmethod
    def sample(self, rng: Rng) -> State:
        """A new state that fits all of it, whose own generator is forked from `rng`."""
        raise NotImplementedError

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self)


@mypyc_attr(serializable=True)
class Perspective:
    """A snapshot that holds nothing hidden from its seat, even when pickled."""

    def __init__(
        self, game: Game, seat: int | None, knowledge: Knowledge, moves: list[int]
    ) -> None:
        self.game = game
        self.seat = seat
        self.knowledge = knowledge
        self._moves = moves

    def legal_moves(self) -> list[int]:
        """Empty unless this seat is to move."""
        return self._moves.copy()

    def view(self) -> Json:
        # Every world that fits the seat's knowledge gives it the same view.
        return self.sample(0).view(self.seat)

    def sample(self, seed: SupportsIndex) -> State:
        return self.knowledge.sample(seeded(seed))
