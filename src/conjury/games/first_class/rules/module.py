"""The hooks on which a module hangs. The base game calls them and knows no module by name."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from conjury.engine import Json, Rng
from conjury.engine.arrange import Arrangement

if TYPE_CHECKING:
    from conjury.games.first_class.rules.state import FirstClassState


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Module:
    """A module's rules, and its pieces in one game.

    The game builds one as it stands before the deal, and each state gets a clone of that. A module
    that hides anything says so in `show`, `forget` and `imagine`.
    """

    @abstractmethod
    def clone(self) -> Module:
        raise NotImplementedError

    # Setting up.

    def set_up(self, rng: Rng) -> None:
        """Shuffle whatever piles the module has."""

    def arrange_keys(self) -> list[str]:
        return []

    def board_keys(self) -> list[str]:
        """The keys that it reads in each of `arrange.boards`."""
        return []

    def arrange(self, state: FirstClassState, given: Arrangement) -> None:
        """Read `arrange_keys`."""

    def arrange_board(
        self, state: FirstClassState, seat: int, given: Arrangement, pool: list[int]
    ) -> None:
        """Read `board_keys`. Display cards that they name come out of `pool`."""

    # Play.

    def on_start(self, state: FirstClassState) -> None:
        """The game begins, and the draft is next."""

    def carry_out(self, state: FirstClassState, seat: int, card: int) -> bool:
        """Carry out a card taken from the display, if it is of this module's kind."""
        return False

    def reduces(self, state: FirstClassState, seat: int, card: int) -> bool:
        """Whether the seat would lose one part of this display card."""
        return False

    def on_reduced(self, state: FirstClassState, seat: int, card: int) -> None:
        """The card is about to be carried out. A step pushed here runs after its action."""

    def on_new_car(self, state: FirstClassState, seat: int, side: int) -> None:
        """A car is coupled, with any mail car or tile that it earned. Its action goes on."""

    def pay_bonus(self, state: FirstClassState, seat: int, card: int) -> bool:
        """Begin the action of a card that this module has put among `state.bonuses`."""
        return False

    def after_action(self, state: FirstClassState, seat: int) -> None:
        """An action is over, and no bonus waits. A step pushed here runs next."""

    def add_free_moves(self, state: FirstClassState, seat: int, moves: list[int]) -> None:
        """Include what the seat may do between actions."""

    def apply_free_move(self, state: FirstClassState, seat: int, move: int) -> bool:
        """Make the move, if it is one of this module's."""
        return False

    def why_not_free(self, state: FirstClassState, seat: int, move: int) -> str:
        """Between actions, the rule against one of this module's moves."""
        return ""

    # Scoring.

    def extra_payments(self, seat: int, city: int) -> int:
        """How many more times than once a bonus city pays in a scoring phase."""
        return 0

    def extra_train_points(self, state: FirstClassState, seat: int, side: int) -> int:
        return 0

    def before_final_score(self, state: FirstClassState) -> None:
        """The last scoring phase is over, and nobody moves again."""

    def final_points(self, seat: int) -> dict[str, int]:
        """Lines for the final score, by name."""
        return {}

    def may_win(self, seat: int) -> bool:
        """Asked once the game is over. Some seat must be left that may."""
        return True

    # Who knows what.

    def show(self, state: FirstClassState, seat: int, view: Json) -> None:
        """Add what the seat sees of the module to its view."""

    def inventory(self) -> list[int]:
        """The cards that the module keeps."""
        return []

    def forget(self, state: FirstClassState, seat: int) -> None:
        """Wipe what the seat does not know."""

    def imagine(self, state: FirstClassState, rng: Rng) -> None:
        """Fill in at random what `forget` wiped."""
