"""Someone's own `Strategy`, with its answers checked before a search relies on them."""

from collections.abc import Iterable
from operator import index
from typing import SupportsIndex

from conjury.engine import ConjuryError, IllegalMove, Rng, State, Strategy
from conjury.engine.core.strategy import Method, Solver
from conjury.engine.wording import quoted

_ROUNDING = 1e-6


class CheckedStrategy(Strategy):
    """The searches trust a strategy, and compiled, take only Python's own lists and numbers.

    This lets one answer with NumPy's, and names the method that gives an illegal move.
    """

    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy

    def rule_of_thumb(self, state: State, rng: Rng) -> int:
        return self._legal("rule_of_thumb", state, [self.strategy.rule_of_thumb(state, rng)])[0]

    def beginner_move(self, state: State, rng: Rng) -> int:
        return self._legal("beginner_move", state, [self.strategy.beginner_move(state, rng)])[0]

    def candidates(self, state: State) -> list[int]:
        moves = self._legal("candidates", state, self.strategy.candidates(state))
        if not moves:
            raise ConjuryError(f"{self._name('candidates')} must give at least one move.")
        return list(dict.fromkeys(moves))

    def playout(self, state: State, rng: Rng) -> list[float]:
        seats = state.game.players
        answer = self.strategy.playout(state, rng)
        rewards = [float(reward) for reward in answer] if isinstance(answer, Iterable) else []
        if len(rewards) != seats or not all(-_ROUNDING <= r <= 1 + _ROUNDING for r in rewards):
            raise ConjuryError(
                f"{self._name('playout')} must give a number from 0 to 1 for each of the "
                f"{seats} seats, not {quoted(answer)}."
            )
        return rewards

    def is_guess(self, state: State) -> bool:
        """What is a guess to the game stays one, since any habit there can be exploited."""
        return bool(self.strategy.is_guess(state)) or state.game.strategy().is_guess(state)

    def effort(self) -> float:
        return float(self.strategy.effort())

    def method(self, state: State) -> Method:
        return Method(self.strategy.method(state))

    def exploration(self) -> float:
        return float(self.strategy.exploration())

    def solver(self, state: State) -> Solver | None:
        return self.strategy.solver(state)

    def nodes_per_iteration(self) -> int:
        return self.strategy.nodes_per_iteration()

    def _legal(self, method: str, state: State, answers: Iterable[object]) -> list[int]:
        legal, moves = state.current_moves(), []
        for move in answers:
            if not isinstance(move, SupportsIndex) or index(move) not in legal:
                raise IllegalMove(
                    f"{self._name(method)} gave {quoted(move)}, which is not one of "
                    "state.legal_moves()."
                )
            moves.append(index(move))
        return moves

    def _name(self, method: str) -> str:
        return f"{type(self.strategy).__name__}.{method}"
