"""What an expansion tells the bots about its own moves and components."""

from __future__ import annotations

from typing import Any, ClassVar

from mypy_extensions import i64, mypyc_attr

from conjury.engine.core.assessor import FigureWriter
from conjury.engine.pickling import reduced
from conjury.games.claim.bots.card_values import CardValues
from conjury.games.claim.bots.linear_model import LinearModel
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.rules.model import NONE
from conjury.games.claim.rules.state import ClaimState


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Advice:
    """Without any, the rules of thumb make the first legal move, and leave the rest to search.

    `row` is its own row of the model, which has `features` fitted weights under its `name`.
    """

    name: ClassVar[str] = ""
    features: ClassVar[int] = 0

    def __init__(self, values: CardValues, row: int) -> None:
        self.values = values
        self.row: i64 = row

    def choose(self, state: ClaimState, seat: int, moves: list[int]) -> int:
        """The move to make at one of its decisions, or before a card. Otherwise `NONE`."""
        return NONE

    def candidates(self, state: ClaimState, seat: int, moves: list[int]) -> list[int]:
        """`moves`, which is left as it is, without those of its own that are not worth a search."""
        return moves

    def add_prospects(
        self, model: LinearModel, state: ClaimState, seat: i64, score: float
    ) -> float:
        """`score`, plus what the seat holds of this expansion as phase 2 begins."""
        return score

    def describe(self, state: ClaimState, seat: i64, figures: FigureWriter) -> None:
        """What `master` should know of the seat's holdings of this expansion."""

    def has_secret_moves(self, state: ClaimState) -> bool:
        """Whether a player may have moves that even open hands would not show."""
        return False

    def playout_length(self, game: Claim) -> float:
        """How many times longer it makes a playout."""
        return 1.0

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self)
