"""The pieces of work that a state keeps on its stack."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from conjury.engine.core.rng import Rng
    from conjury.engine.core.state import State

S = TypeVar("S", bound="State")


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Step(Generic[S]):
    """Something still to be done.

    A step never changes once made, so clones share it. It holds public facts only, so a
    perspective may keep it: whatever is secret lives in the state.
    """

    @abstractmethod
    def run(self, state: S) -> None:
        """Do the work. Steps pushed here run next, the last pushed first."""
        raise NotImplementedError


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Decision(Step[S]):
    """A step that waits for one seat's move. `kind` names it in every view."""

    kind: ClassVar[str] = "move"

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, state: S) -> None:
        """Ask the seat. An override may return without asking, on public facts alone."""
        state.decision = self

    @abstractmethod
    def moves(self, state: S) -> list[int]:
        """The legal moves: sorted, without repeats, and at least one."""
        raise NotImplementedError

    @abstractmethod
    def apply(self, state: S, move: int) -> None:
        """Carry out one of `moves`."""
        raise NotImplementedError

    @abstractmethod
    def refusal(self, state: S, move: int) -> str:
        """Which rule forbids any other move, told from what this seat knows."""
        raise NotImplementedError

    # Short cuts that a game's commonest decision may override. Each must agree with `moves`.

    def copy_of_moves(self, state: S) -> list[int]:
        """`moves`, in a list that the caller may change."""
        return state.current_moves().copy()

    def allows(self, state: S, move: int) -> bool:
        return is_among(move, state.current_moves())

    def random_move(self, state: S, rng: Rng) -> int:
        """The very move that `rng.pick` would draw from `moves`."""
        return rng.pick(state.current_moves())

    def play_randomly(self, state: S, rng: Rng) -> None:
        """Make `random_move`. An override may go on in that way for any number of decisions."""
        state.advance(self.random_move(state, rng))


def is_among(move: int, moves: list[int]) -> bool:
    for other in moves:  # noqa: SIM110 - compiled, a loop beats `in` and `any`
        if other == move:
            return True
    return False
