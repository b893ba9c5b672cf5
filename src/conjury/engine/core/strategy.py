"""What a game tells the bots about itself."""

from __future__ import annotations

from abc import abstractmethod
from enum import Enum
from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import mypyc_attr

from conjury.engine.core.rng import Rng
from conjury.engine.pickling import reduced

if TYPE_CHECKING:
    from conjury.engine.core.state import State

TEXTBOOK_EXPLORATION: Final = 0.7


class Method(Enum):
    """How `hard` searches a decision."""

    TREE = "tree"  # ISMCTS, which learns the replies and so suits games of plans
    FLAT = "flat"  # every candidate on the same worlds, which suits games where luck drowns plans


@mypyc_attr(allow_interpreted_subclasses=True)
class Solver:
    """An exact search of one position, done in slices so that the bot can give up on it."""

    @abstractmethod
    def run(self, nodes: int) -> bool:
        """Look at about `nodes` more positions, and say whether the work is finished.

        A recursive solver may unwind and start again from the top, if it keeps a table of what
        it has proved.
        """
        raise NotImplementedError

    @abstractmethod
    def move(self) -> int | None:
        """Once finished, a move proved best. `None` leaves it to the search, as when all lose."""
        raise NotImplementedError

    def value(self) -> float | None:
        """The reward that `move` is proved to bring its seat, from 0 to 1, if that is known."""
        return None


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Strategy:
    """A game's advice to bots. As it stands it knows nothing, which is enough to play.

    Every state handed to it is a sample, so it cannot see a true secret even by mistake.
    """

    def rule_of_thumb(self, state: State, rng: Rng) -> int:
        """A sensible move, found without search. It leaves the state as it was."""
        return state.random_move(rng)

    def candidates(self, state: State) -> list[int]:
        """The legal moves worth searching: at least one. The caller must not change the list."""
        return state.current_moves()

    def playout(self, state: State, rng: Rng) -> list[float]:
        """Play on, using the state up, and say how each seat fares from 0 to 1."""
        state.use_up()
        while state.decision is not None:
            state.advance(self.rule_of_thumb(state, rng))
        return state.returns()

    def is_guess(self, state: State) -> bool:
        """Whether the decision is a pure guessing game, which bots must play at even odds."""
        return False

    def effort(self) -> float:
        """Scales the levels' default iterations, for a game whose playouts are long or short."""
        return 1.0

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self)

    def beginner_move(self, state: State, rng: Rng) -> int:
        """What `easy` plays: the rule of thumb, but now and then any of the candidates."""
        if rng.fraction() < self.lapse_rate():
            return rng.pick(self.candidates(state))
        return self.rule_of_thumb(state, rng)

    def lapse_rate(self) -> float:
        """How often the default `beginner_move` forgets the rule of thumb."""
        return 0.4

    def method(self, state: State) -> Method:
        """How to search the decision at hand."""
        return Method.TREE

    def exploration(self) -> float:
        """The tree search's exploration constant. Rewards that lie close together want less."""
        return TEXTBOOK_EXPLORATION

    def solver(self, state: State) -> Solver | None:
        """A solver to try before searching, if the hidden cards no longer matter. It may keep
        the state and use it up."""
        return None

    def nodes_per_iteration(self) -> int:
        """How many of the solver's positions take as long as one iteration of search."""
        return 20
