"""The rules of thumb as one policy, and the moves that are worth a search."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from conjury.engine import Rng, State, Strategy
from conjury.engine.core.strategy import Method, Solver
from conjury.games.claim.bots.advice import Advice
from conjury.games.claim.bots.battle_choice import BattleChoice
from conjury.games.claim.bots.card_values import CardValues
from conjury.games.claim.bots.choice import CardChoice
from conjury.games.claim.bots.linear_model import LinearModel
from conjury.games.claim.bots.prospects import prospects
from conjury.games.claim.bots.recruit_choice import RecruitChoice
from conjury.games.claim.bots.solver import solver_for
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.rules.model import NONE, RECRUIT
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.turn import Turn
from conjury.games.claim.rules.votes import count_votes

_MARGIN_SHARE: Final = 0.1  # of a playout's reward, so that a lost or won game is still played well
_SHORTLIST: Final = 4  # cards searched in phase 1, where playouts are too few to tell more apart
_BEGINNER_ERROR: Final = 16.0
# Phase 2's playouts stay loose: sharper ones repeat the same mistakes in every world.
_RECRUIT_SHARPNESS: Final = 3.0
_BATTLE_SHARPNESS: Final = 1.0
_EXPLORATION: Final = 0.5
_NODES_A_PLAYOUT: Final = 120
_USUAL_DECK: Final = 52
_USUAL_EFFORT: Final = 1.5
# How many times longer a playout takes where powers bend tricks, and where they bend votes.
_PREVIEW_COST: Final = 1.5
_OUTLOOK_COST: Final = 3.0


class ClaimStrategy(Strategy):
    def __init__(self, game: Claim, model: LinearModel, advice: list[type[Advice]]) -> None:
        cards = game.cards
        self.values = CardValues(cards)
        self.model = model
        self.advice = [kind(self.values, len(cards.factions) + n) for n, kind in enumerate(advice)]
        # A playout takes as long as the deck is large.
        self._effort = _USUAL_EFFORT * _USUAL_DECK / max(_USUAL_DECK, len(cards.deck))
        for expansion in self.advice:
            self._effort /= expansion.playout_length(game)
        if self.values.shapes.bends_battle:
            self._effort /= _OUTLOOK_COST if self.values.shapes.has_odd_votes else _PREVIEW_COST

    def rule_of_thumb(self, state: State, rng: Rng) -> int:
        assert isinstance(state, ClaimState)
        return self._judged_move(state, 0.0, rng)

    def beginner_move(self, state: State, rng: Rng) -> int:
        assert isinstance(state, ClaimState)
        return self._judged_move(state, _BEGINNER_ERROR, rng)

    def _judged_move(self, state: ClaimState, error: float, rng: Rng) -> int:
        move = self.plain_move(state)
        return (
            self.choice_at_hand(state).best(state.current_moves(), error, rng)
            if move is None
            else move
        )

    def playout_move(self, state: ClaimState, sharpness: float, rng: Rng) -> int:
        move = self.plain_move(state)
        if move is not None:
            return move
        return self.choice_at_hand(state).choose(state.current_moves(), sharpness, rng)

    def choice_at_hand(self, state: ClaimState) -> CardChoice:
        assert state.decision is not None
        return card_choice(self.values, self.model, state, state.decision.seat)

    def plain_move(self, state: ClaimState) -> int | None:
        """The move, unless it is a choice among cards, which is for the fitted weights."""
        moves, decision = state.current_moves(), state.decision
        assert decision is not None
        if len(moves) == 1:
            return moves[0]
        is_turn, cards = isinstance(decision, Turn), state.rules.cards.count
        if is_turn and moves[-1] < cards:
            return None
        for expansion in self.advice:
            move = expansion.choose(state, decision.seat, moves)
            if move != NONE:
                return move
        if is_turn:
            return None
        take: int = state.rules.moves.take
        if take <= moves[0] and moves[-1] < take + cards:
            return take + self.values.best([move - take for move in moves])
        return moves[0]

    def candidates(self, state: State) -> list[int]:
        assert isinstance(state, ClaimState)
        moves, decision = state.current_moves(), state.decision
        if state.phase == RECRUIT and isinstance(decision, Turn):
            moves = self._shortlist(state, moves)
        if decision is not None and moves[-1] >= state.rules.cards.count:
            for expansion in self.advice:
                moves = expansion.candidates(state, decision.seat, moves)
        return moves

    def _shortlist(self, state: ClaimState, moves: list[int]) -> list[int]:
        """`moves` without the cards that score worst."""
        scores = self.choice_at_hand(state).scores(moves)
        if len(scores) <= _SHORTLIST:
            return moves
        bar = sorted(scores)[-_SHORTLIST]
        return [m for place, m in enumerate(moves) if place >= len(scores) or scores[place] >= bar]

    def playout(self, state: State, rng: Rng) -> list[float]:
        assert isinstance(state, ClaimState)
        state.use_up()
        if state.phase == RECRUIT:
            while state.phase == RECRUIT:
                state.advance(self.playout_move(state, _RECRUIT_SHARPNESS, rng))
            return _by_seat(state, prospects(self.values, self.model, self.advice, state))
        while state.decision is not None:
            state.advance(self.playout_move(state, _BATTLE_SHARPNESS, rng))
        return _by_seat(state, rewards(state))

    def method(self, state: State) -> Method:
        assert isinstance(state, ClaimState)
        is_open = (
            len(state.seats) == 2 and state.phase != RECRUIT and not self.has_secret_moves(state)
        )
        return Method.TREE if is_open else Method.FLAT

    def has_secret_moves(self, state: ClaimState) -> bool:
        return any(expansion.has_secret_moves(state) for expansion in self.advice)

    def exploration(self) -> float:
        return _EXPLORATION

    def solver(self, state: State) -> Solver | None:
        assert isinstance(state, ClaimState)
        return solver_for(state)

    def nodes_per_iteration(self) -> int:
        return _NODES_A_PLAYOUT

    def effort(self) -> float:
        return self._effort


def card_choice(values: CardValues, model: LinearModel, state: ClaimState, seat: i64) -> CardChoice:
    if state.phase == RECRUIT:
        return RecruitChoice(values, model, state, seat)
    return BattleChoice(values, model, state, seat)


def rewards(state: ClaimState) -> list[float]:
    """How each side has fared in a finished game, summing to 1."""
    votes = count_votes(state, state.piles)
    most = max(votes)
    win = (1.0 - _MARGIN_SHARE) / votes.count(most)
    vote = _MARGIN_SHARE / (sum(votes) + len(votes))
    return [win * (count == most) + vote * (count + 1) for count in votes]


def _by_seat(state: ClaimState, by_side: list[float]) -> list[float]:
    return [by_side[state.side(seat)] for seat in range(len(state.seats))]
