"""How bots use potions, Shapeshifters and artifacts, and what those add to their prospects."""

from __future__ import annotations

from typing import ClassVar, Final

from mypy_extensions import i64

from conjury.engine.core.assessor import FigureWriter
from conjury.games.claim.bots.advice import Advice
from conjury.games.claim.bots.card_values import waiting_bonus
from conjury.games.claim.bots.linear_model import LinearModel
from conjury.games.claim.expansions.magic.artifacts.catalog import ARTIFACTS
from conjury.games.claim.expansions.magic.artifacts.course import ReplaceCard
from conjury.games.claim.expansions.magic.artifacts.piles import DiscardForToken, ExchangeCard
from conjury.games.claim.expansions.magic.artifacts.tactics import (
    cheapest_winner,
    is_pointless,
    least_needed,
    merit,
    shortfall,
)
from conjury.games.claim.expansions.magic.artifacts.windows import WindowTurn, artifacts_of
from conjury.games.claim.expansions.magic.potions import potions_of
from conjury.games.claim.expansions.magic.powers import ChooseSwap
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.rules.model import BATTLE, BEFORE_VOTE, NONE
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.turn import Turn

# The features of its row of weights.
_POTIONS: Final = 0
_CHARMS: Final = 1
_ARTIFACT: Final = 2  # one for each, by its number

_ARTIFACT_IDS: Final[list[str]] = [kind.id for kind in ARTIFACTS]


class MagicAdvice(Advice):
    name: ClassVar[str] = "magic"
    features: ClassVar[int] = _ARTIFACT + len(ARTIFACTS)

    def choose(self, state: ClaimState, seat: int, moves: list[int]) -> int:
        values, first, decision = self.values, state.rules.moves.first, state.decision
        if isinstance(decision, Turn):
            use = self._best_use(state, seat, moves)
            return self._potion(state, seat, moves) if use == NONE else use
        if isinstance(decision, WindowTurn):
            use = self._best_use(state, seat, moves)
            return first["pass"] if use == NONE else use
        if isinstance(decision, ReplaceCard):
            winner = cheapest_winner(values, state, seat, state.trick[state.latest(seat)].marks)
            return values.worst(moves) if winner == NONE else winner
        if isinstance(decision, ExchangeCard):
            return first["give"] + values.worst(state.seats[seat].hand)
        if isinstance(decision, DiscardForToken):
            return first["discard"] + least_needed(state, seat, state.collecting(seat))
        if isinstance(decision, ChooseSwap):
            return first["swap"] + values.worst(state.prizes)
        return NONE

    def _best_use(self, state: ClaimState, seat: int, moves: list[int]) -> int:
        artifacts, best, best_merit = artifacts_of(state), NONE, 0.0
        for move in moves:
            if artifacts.moves.is_use(move):
                found = merit(self.values, state, artifacts, seat, move)
                if found > best_merit:
                    best, best_merit = move, found
        return best

    def _potion(self, state: ClaimState, seat: int, moves: list[int]) -> int:
        """It is drunk before it would be wasted, or when the trick is a rank or two away."""
        potions = potions_of(state)
        if state.phase != BATTLE or potions.held_by(seat) == 0 or potions.move not in moves:
            return NONE
        if state.seats[seat].held.size <= potions.held_by(seat) + 1:
            return potions.move
        if state.trick and 0 < shortfall(self.values, state, seat, False) <= 2:
            return potions.move
        return NONE

    def candidates(self, state: ClaimState, seat: int, moves: list[int]) -> list[int]:
        artifacts = artifacts_of(state)
        if artifacts.window == BEFORE_VOTE:
            best = self._best_use(state, seat, moves)
            return moves if best == NONE else [best]
        return [
            move
            for move in moves
            if not (artifacts.moves.is_use(move) and is_pointless(state, artifacts, seat, move))
        ]

    def add_prospects(
        self, model: LinearModel, state: ClaimState, seat: i64, score: float
    ) -> float:
        score += model.weigh(self.row, _POTIONS, float(potions_of(state).held_by(seat)))
        score += model.weigh(self.row, _CHARMS, 0.3 * float(waiting_bonus(state, seat)))
        for number in artifacts_of(state).held[seat]:
            score += model.weigh(self.row, _ARTIFACT + number, 1.0)
        return score

    def describe(self, state: ClaimState, seat: i64, figures: FigureWriter) -> None:
        figures.put("potions", float(potions_of(state).held_by(seat)))
        figures.put("charms", float(waiting_bonus(state, seat)))
        held: i64 = 0
        for number in artifacts_of(state).held[seat]:
            held |= 1 << number
        for name in _ARTIFACT_IDS:
            figures.flag(name, held & 1 == 1)
            held >>= 1

    def has_secret_moves(self, state: ClaimState) -> bool:
        return artifacts_of(state).count_held > 0

    def playout_length(self, game: Claim) -> float:
        """Every seat is asked in every window."""
        return 1 + game.players / 2 if game.options["artifacts"] else 1.0
