"""What a game tells the bots about itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from conjury.engine.core.rng import Rng

if TYPE_CHECKING:
    from conjury.engine.core.state import State


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Strategy:
    """A game's advice to bots. As it stands it knows nothing, which is enough to play.

    Every state handed to it is a sample, so it cannot see a true secret even by mistake.
    """

    def rule_of_thumb(self, state: State, rng: Rng) -> int:
        """A sensible move, found without search. It leaves the state as it was."""
        return rng.pick(state.options())

    def candidates(self, state: State) -> list[int]:
        """The legal moves worth searching: at least one. The caller must not change the list."""
        return state.options()

    def playout(self, state: State, rng: Rng) -> list[float]:
        """Play on, using the state up, and say how each seat fares from 0 to 1."""
        while not state.is_over():
            state.advance(self.rule_of_thumb(state, rng))
        return state.returns()

    def is_guess(self, state: State) -> bool:
        """Whether the decision is a pure guessing game, which bots must play at even odds."""
        return False

    def effort(self) -> float:
        """Scales the levels' default iterations, for a game whose playouts are long or short."""
        return 1.0
