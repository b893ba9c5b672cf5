"""The rules of thumb as one policy, and the moves that are worth a search."""

from __future__ import annotations

from typing import Final

from conjury.engine import Rng, State, Strategy
from conjury.games.claim.core.advice.judgement import Judgement
from conjury.games.claim.core.advice.tactics import (
    cheapest_winner,
    is_pointless,
    least_needed,
    merit,
    wants_potion,
)
from conjury.games.claim.core.artifacts.course import Remount
from conjury.games.claim.core.artifacts.piles import Carve, Exchange
from conjury.games.claim.core.factions import Foresee, Shift
from conjury.games.claim.core.model import FINAL, NONE
from conjury.games.claim.core.state import ClaimState
from conjury.games.claim.core.turn import Turn
from conjury.games.claim.core.votes import count_votes
from conjury.games.claim.core.windows import Ask

_STRAY_ODDS: Final = 8  # one card in this many is played at random in a playout
_MARGIN_SHARE: Final = 0.1  # of a playout's reward, so that a lost or won game is still played well


class ClaimStrategy(Strategy):
    def __init__(self, judge: Judgement, effort: float) -> None:
        self.judge = judge
        self._effort = effort

    def rule_of_thumb(self, state: State, rng: Rng) -> int:
        assert isinstance(state, ClaimState)
        moves, decision = state.options(), state.decision
        if len(moves) == 1:
            return moves[0]
        if isinstance(decision, Turn):
            return self._on_turn(state, decision.seat, moves)
        if isinstance(decision, Ask):
            use = self._best_use(state, decision.seat, moves)
            return state.rules.moves.pass_ if use == NONE else use
        return self._choose_detail(state, moves)

    def _on_turn(self, state: ClaimState, seat: int, moves: list[int]) -> int:
        potion = state.rules.moves.potion
        if moves[-1] >= potion:
            use = self._best_use(state, seat, moves)
            if use != NONE:
                return use
            if wants_potion(self.judge, state, seat) and potion in moves:
                return potion
        return self.judge.choose_card(state, seat, moves)

    def _best_use(self, state: ClaimState, seat: int, moves: list[int]) -> int:
        best, best_merit = NONE, 0.0
        for move in moves:
            if move >= state.rules.moves.use:
                found = merit(self.judge, state, seat, move)
                if found > best_merit:
                    best, best_merit = move, found
        return best

    def _choose_detail(self, state: ClaimState, moves: list[int]) -> int:
        judge, space, decision = self.judge, state.rules.moves, state.decision
        assert decision is not None
        seat = decision.seat
        if isinstance(decision, Remount):
            winner = cheapest_winner(judge, state, seat, state.trick[state.latest(seat)].marks)
            return judge.worst(moves) if winner == NONE else winner
        if isinstance(decision, Exchange):
            return space.give + judge.worst(state.seats[seat].hand)
        if isinstance(decision, Carve):
            return space.discard + least_needed(state, seat, state.collecting(seat))
        if isinstance(decision, Shift):
            return space.swap + judge.worst(state.prizes)
        if isinstance(decision, Foresee):
            prize = judge.best(state.prizes)
            is_better = judge.worth[state.deck[-1]] > judge.worth[prize]
            return space.take_blind if is_better else space.take + prize
        if space.take <= moves[0] and moves[-1] < space.take_blind:
            return space.take + judge.best([move - space.take for move in moves])
        return moves[0]

    def candidates(self, state: State) -> list[int]:
        assert isinstance(state, ClaimState)
        moves, decision, use = state.options(), state.decision, state.rules.moves.use
        if decision is None or moves[-1] < use:
            return moves
        if state.window == FINAL:
            best = self._best_use(state, decision.seat, moves)
            return moves if best == NONE else [best]
        return [m for m in moves if m < use or not is_pointless(state, decision.seat, m)]

    def playout(self, state: State, rng: Rng) -> list[float]:
        assert isinstance(state, ClaimState)
        potion = state.rules.moves.potion
        while state.decision is not None:
            move = rng.pick(state.options()) if rng.below(_STRAY_ODDS) == 0 else potion
            state.advance(move if move < potion else self.rule_of_thumb(state, rng))
        votes = count_votes(state.rules.cards, state.piles)
        win = (1.0 - _MARGIN_SHARE) / votes.count(max(votes))
        vote = _MARGIN_SHARE / len(state.rules.cards.factions)
        return [
            win * (seat in state.winners) + vote * votes[state.side(seat)]
            for seat in range(len(state.seats))
        ]

    def effort(self) -> float:
        return self._effort
