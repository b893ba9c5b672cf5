"""The rules of thumb as one policy, and the moves that are worth a search."""

from __future__ import annotations

from typing import Final

from conjury.engine import Rng, State, Strategy
from conjury.engine.core.strategy import Method, Solver
from conjury.games.claim.core.advice.choice import Outlook, outlook
from conjury.games.claim.core.advice.fitted import CROWD, DUEL
from conjury.games.claim.core.advice.judgement import Judgement
from conjury.games.claim.core.advice.prospects import prospects
from conjury.games.claim.core.advice.scales import Scales, read_table
from conjury.games.claim.core.advice.solver import solver_for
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
from conjury.games.claim.core.model import FINAL, NONE, RECRUIT
from conjury.games.claim.core.state import ClaimState
from conjury.games.claim.core.turn import Turn
from conjury.games.claim.core.votes import count_votes
from conjury.games.claim.core.windows import Ask

_MARGIN_SHARE: Final = 0.1  # of a playout's reward, so that a lost or won game is still played well
_SHORTLIST: Final = 4  # cards searched in phase 1, where playouts are too few to tell more apart
_BEGINNER_ERROR: Final = 16.0
# Phase 2's playouts stay loose: sharper ones repeat the same mistakes in every world.
_RECRUIT_SHARPNESS: Final = 3.0
_BATTLE_SHARPNESS: Final = 1.0
_EXPLORATION: Final = 0.5
_NODES_A_PLAYOUT: Final = 120
_PACE: Final = 0.5  # a factor on the effort, since these playouts weigh every card


class ClaimStrategy(Strategy):
    def __init__(self, judge: Judgement, effort: float) -> None:
        self.judge = judge
        self._effort = effort
        self._duel = Scales(read_table(DUEL, judge.factions))
        self._crowd = Scales(read_table(CROWD, judge.factions))

    def rule_of_thumb(self, state: State, rng: Rng) -> int:
        assert isinstance(state, ClaimState)
        return self._judged_move(state, 0.0, rng)

    def beginner_move(self, state: State, rng: Rng) -> int:
        assert isinstance(state, ClaimState)
        return self._judged_move(state, _BEGINNER_ERROR, rng)

    def _judged_move(self, state: ClaimState, error: float, rng: Rng) -> int:
        move = self.plain_move(state)
        return (
            self._outlook(state).best(state.current_moves(), error, rng) if move is None else move
        )

    def _playout_move(self, state: ClaimState, sharpness: float, rng: Rng) -> int:
        move = self.plain_move(state)
        if move is not None:
            return move
        return self._outlook(state).choose(state.current_moves(), sharpness, rng)

    def _scales(self, state: ClaimState) -> Scales:
        return self._duel if len(state.seats) == 2 else self._crowd

    def _outlook(self, state: ClaimState) -> Outlook:
        assert state.decision is not None
        return outlook(self.judge, self._scales(state), state, state.decision.seat)

    def plain_move(self, state: ClaimState) -> int | None:
        """The move, unless it is a choice among cards, which is for the fitted weights."""
        moves, decision = state.current_moves(), state.decision
        if len(moves) == 1:
            return moves[0]
        if isinstance(decision, Turn):
            return self._before_card(state, decision.seat, moves)
        if isinstance(decision, Ask):
            use = self._best_use(state, decision.seat, moves)
            return state.rules.moves.pass_ if use == NONE else use
        return self._choose_detail(state, moves)

    def _before_card(self, state: ClaimState, seat: int, moves: list[int]) -> int | None:
        potion = state.rules.moves.potion
        if moves[-1] >= potion:
            use = self._best_use(state, seat, moves)
            if use != NONE:
                return use
            if wants_potion(self.judge, state, seat) and potion in moves:
                return potion
        return None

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
        moves, decision, use = state.current_moves(), state.decision, state.rules.moves.use
        if state.phase == RECRUIT and isinstance(decision, Turn):
            moves = self._shortlist(state, moves)
        if decision is None or moves[-1] < use:
            return moves
        if state.window == FINAL:
            best = self._best_use(state, decision.seat, moves)
            return moves if best == NONE else [best]
        return [m for m in moves if m < use or not is_pointless(state, decision.seat, m)]

    def _shortlist(self, state: ClaimState, moves: list[int]) -> list[int]:
        """`moves` without the cards that score worst."""
        scores = self._outlook(state).scores(moves)
        if len(scores) <= _SHORTLIST:
            return moves
        bar = sorted(scores)[-_SHORTLIST]
        return [m for place, m in enumerate(moves) if place >= len(scores) or scores[place] >= bar]

    def playout(self, state: State, rng: Rng) -> list[float]:
        assert isinstance(state, ClaimState)
        state.use_up()
        if state.phase == RECRUIT:
            while state.phase == RECRUIT:
                state.advance(self._playout_move(state, _RECRUIT_SHARPNESS, rng))
            return _by_seat(state, prospects(self.judge, self._scales(state), state))
        while state.decision is not None:
            state.advance(self._playout_move(state, _BATTLE_SHARPNESS, rng))
        return _by_seat(state, rewards(state))

    def method(self, state: State) -> Method:
        assert isinstance(state, ClaimState)
        is_open = len(state.seats) == 2 and state.phase != RECRUIT and state.artifacts_held == 0
        return Method.TREE if is_open else Method.FLAT

    def exploration(self) -> float:
        return _EXPLORATION

    def solver(self, state: State) -> Solver | None:
        assert isinstance(state, ClaimState)
        return solver_for(state)

    def nodes_per_iteration(self) -> int:
        return _NODES_A_PLAYOUT

    def effort(self) -> float:
        return _PACE * self._effort


def rewards(state: ClaimState) -> list[float]:
    """How each side has fared in a finished game, summing to 1."""
    votes = count_votes(state.rules.cards, state.piles)
    most = max(votes)
    win = (1.0 - _MARGIN_SHARE) / votes.count(most)
    vote = _MARGIN_SHARE / (sum(votes) + len(votes))
    return [win * (count == most) + vote * (count + 1) for count in votes]


def _by_seat(state: ClaimState, by_side: list[float]) -> list[float]:
    return [by_side[state.side(seat)] for seat in range(len(state.seats))]
