"""The rules of thumb for Wands, and its search."""

from __future__ import annotations

from math import exp
from typing import Final

from mypy_extensions import mypyc_attr

from conjury.engine import Rng, State, Strategy
from conjury.engine.core.strategy import Method
from conjury.games.wands.bots.move_values import KNOCKOUT, MoveValues
from conjury.games.wands.bots.weights import CROWD, FITTED, PLAIN, Weights
from conjury.games.wands.rules.cards import CardKind
from conjury.games.wands.rules.hands import PickDiscard
from conjury.games.wands.rules.recalling import PickRecall
from conjury.games.wands.rules.state import WandsState

NEVER: Final = -1e9
HORIZON: Final = 60  # turns, after which a playout is judged by life alone
LEAD_SCALE: Final = 6.0

# How far each kind of player may misjudge a worth.
PLAYOUT_NOISE: Final = 0.2
THUMB_NOISE: Final = 0.6
BEGINNER_NOISE: Final = 12.0
OVERLOOKED: Final = 0.4  # how often a beginner lets a card that is not deadly go unanswered


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class WandsStrategy(Strategy):
    """The rule of thumb goes by `weights`. The search plays out with the fitted ones."""

    def __init__(self, weights: Weights = PLAIN) -> None:
        self.weights = weights

    def rule_of_thumb(self, state: State, rng: Rng) -> int:
        assert isinstance(state, WandsState)
        return _best(state, state.current_moves(), self.weights, rng, THUMB_NOISE)

    def beginner_move(self, state: State, rng: Rng) -> int:
        """A beginner sees a knockout coming, but misjudges all else and forgets to counter."""
        assert isinstance(state, WandsState)
        moves, space = self.candidates(state), state.rules.moves
        idle, values = moves[-1], MoveValues(state, PLAIN)
        if idle == space.pass_:
            if abs(values.worth(idle)) < KNOCKOUT / 2 and rng.fraction() < OVERLOOKED:
                return idle
        elif idle == space.sacrifice:
            moves = [move for move in moves[:-1] if values.yield_of(move) >= 0.0] or moves
        return _best(state, moves, PLAIN, rng, BEGINNER_NOISE)

    def method(self, state: State) -> Method:
        return Method.FLAT

    def candidates(self, state: State) -> list[int]:
        """No counter that fails to better the stack, no sacrifice that a Blast would spare, and
        no card that only prolongs a run of idle turns."""
        assert isinstance(state, WandsState)
        moves = state.current_moves()
        if len(moves) == 1 or isinstance(state.decision, (PickDiscard, PickRecall)):
            return moves
        # Not the fitted weights, which may count a real effect as nothing.
        values = MoveValues(state, PLAIN)
        plays, idle = moves[:-1], moves[-1]
        if idle == state.rules.moves.pass_:
            floor = values.worth(idle)
            return [move for move in plays if values.yield_of(move) > floor] + [idle]
        if state.idle_turns > 0:
            best = max([values.worth(move) for move in moves])
            plays = [m for m in plays if values.impatience(m) == 0.0 or values.worth(m) == best]
        for move in plays:
            is_blast = state.rules.moves.card_played[move].kind is CardKind.BLAST
            if state.life[values.me] == 1 or (is_blast and values.yield_of(move) >= 0.0):
                return plays
        return [*plays, idle]

    def playout(self, state: State, rng: Rng) -> list[float]:
        assert isinstance(state, WandsState)
        state.use_up()
        horizon = state.turns_begun + HORIZON
        while state.decision is not None:
            if state.turns_begun > horizon:
                return chances_by_life(state, LEAD_SCALE)
            state.advance(playout_move(state, rng))
        return state.returns()


def playout_move(state: WandsState, rng: Rng) -> int:
    weights = CROWD if state.survivors > 2 else FITTED
    return _best(state, state.current_moves(), weights, rng, PLAYOUT_NOISE)


def _best(state: WandsState, moves: list[int], weights: Weights, rng: Rng, noise: float) -> int:
    """The move worth most, once each worth is misjudged by up to `noise`."""
    best = moves[0]
    if len(moves) == 1:
        return best
    values = MoveValues(state, weights)
    best_worth = NEVER
    for move in moves:
        worth = values.worth(move) + noise * rng.fraction()
        if worth > best_worth:
            best, best_worth = move, worth
    return best


def chances_by_life(state: WandsState, scale: float) -> list[float]:
    """A lead of `scale` life counts as 73% of a win."""
    most = max(state.life)
    odds = [exp((life - most) / scale) if life > 0 else 0.0 for life in state.life]
    whole = 0.0
    for each in odds:
        whole += each
    return [each / whole for each in odds]
