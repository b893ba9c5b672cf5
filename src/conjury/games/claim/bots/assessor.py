"""Claim as `master` sees it: for each seat a row for each faction, as a trick begins."""

from __future__ import annotations

from math import log
from typing import Final

from mypy_extensions import i64

from conjury.engine import Rng, State
from conjury.engine.core.assessor import STEPS_A_UNIT, Assessor, FigureWriter
from conjury.engine.core.strategy import Method
from conjury.games.claim.bots.holdings import PROSPECTS_SCALE, Holdings, describe_duel
from conjury.games.claim.bots.linear_model import shares
from conjury.games.claim.bots.shapes import shape_of
from conjury.games.claim.bots.strategy import ClaimStrategy, rewards
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.rules.model import NONE, RECRUIT
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.turn import Turn
from conjury.games.claim.rules.votes import ballots

_RECRUIT_SHARPNESS: Final = 3.0
_BATTLE_SHARPNESS: Final = 1.5
_ODDS_SHARPNESS: Final = 0.5
_ODDS_OF_NO_CARD: Final = 0.1
# Shares of a win for each factor of e in a move's odds. The network errs more amid secret moves.
_TRUST: Final = 0.002
_TRUST_AMID_SECRETS: Final = 0.008


class ClaimAssessor(Assessor):
    def __init__(self, game: Claim) -> None:
        super().__init__(game)
        strategy, state, names = game.strategy(), game.start(0), FigureWriter()
        assert isinstance(strategy, ClaimStrategy)
        assert isinstance(state, ClaimState)
        self._advice = strategy
        self.row_tags = [
            [faction.id, *[shape_of(part) for part in faction.power.parts()]]
            for faction in game.cards.factions
        ]
        self._write(state, names)
        self.columns = names.names[: len(names.names) // game.players // len(self.row_tags)]
        self.priors = {"army: prospects": 1.0 / PROSPECTS_SCALE / STEPS_A_UNIT}

    def stage(self, state: State) -> int:
        assert isinstance(state, ClaimState)
        return state.tricks_begun

    def outcome(self, state: State) -> list[float]:
        """Partners halve their side's share."""
        assert isinstance(state, ClaimState)
        by_side, seats = rewards(state), len(state.seats)
        return [by_side[state.side(seat)] * len(by_side) / seats for seat in range(seats)]

    def quick_move(self, state: State, rng: Rng) -> int:
        assert isinstance(state, ClaimState)
        sharpness = _RECRUIT_SHARPNESS if state.phase == RECRUIT else _BATTLE_SHARPNESS
        return self._advice.playout_move(state, sharpness, rng)

    def depths(self, state: State) -> list[int]:
        """With both hands known, a few tricks by the rules of thumb say too little."""
        return [] if self.wants_tree(state) else [1, 2, 4]

    def bonuses(self, state: State, moves: list[int]) -> dict[int, float]:
        """Four players get few playouts, so the rules of thumb settle a close race."""
        assert isinstance(state, ClaimState)
        if len(state.seats) < 4:
            return {}
        trust = _TRUST_AMID_SECRETS if self._advice.has_secret_moves(state) else _TRUST
        odds = self.odds(state, moves)
        return {move: trust * log(odds[place]) for place, move in enumerate(moves)}

    def wants_tree(self, state: State) -> bool:
        """While secret moves remain, a tree does no better than the flat search."""
        return self._advice.method(state) is Method.TREE

    def odds(self, state: State, moves: list[int]) -> list[float]:
        """Cards by their scores, and a little for each other move. A plain move gets about half."""
        assert isinstance(state, ClaimState)
        advice = self._advice
        odds: list[float] = []
        if isinstance(state.decision, Turn) and moves[0] < state.rules.cards.count:
            odds = shares(advice.choice_at_hand(state).scores(moves), _ODDS_SHARPNESS)
        odds += [_ODDS_OF_NO_CARD] * (len(moves) - len(odds))
        favourite = advice.plain_move(state)
        if favourite is not None and favourite in moves:
            odds[moves.index(favourite)] += 1.0
        total = sum(odds)
        return [each / total for each in odds]

    def practises(self, state: State) -> bool:
        """The rules of thumb play cards well enough, and far faster, but waste secret moves."""
        assert isinstance(state, ClaimState)
        return state.phase != RECRUIT and self._advice.has_secret_moves(state)

    def prepare(self, world: State) -> None:
        world.use_up()

    def describe(self, state: State) -> bytearray:
        assert isinstance(state, ClaimState)
        figures = FigureWriter(len(state.seats) * len(self.row_tags) * len(self.columns))
        self._write(state, figures)
        return figures.cells

    def _write(self, state: ClaimState, figures: FigureWriter) -> None:
        holdings = Holdings(state, self._advice.values, self._advice.model)
        votes = ballots(state, state.piles)
        for seat in range(i64(len(state.seats))):
            side = state.side(seat)
            lead = 0.0
            for vote in votes:
                lead += 0.0 if vote == NONE else 1.0 if vote == side else -1.0
            for faction in range(i64(len(votes))):
                figures.group = ""
                figures.flag("recruiting", state.phase == RECRUIT)
                figures.put("cards in hand", float(state.seats[seat].held.size))
                figures.flag("leads", state.leader == seat)
                figures.flag("side leads", state.side(state.leader) == side)
                figures.flag("has the vote", votes[faction] == side)
                figures.flag("nobody has the vote", votes[faction] == NONE)
                figures.put("votes ahead", lead)
                self._describe_own(state, seat, faction, figures)
                describe_duel(holdings, seat, faction, figures)

    def _describe_own(
        self, state: ClaimState, seat: i64, faction: i64, figures: FigureWriter
    ) -> None:
        tokens = 0
        for power in self._advice.values.shapes.tokens:
            if power.faction == faction:
                tokens += power.count(state, seat)
        figures.put("tokens", float(tokens))
        for expansion in self._advice.advice:
            expansion.describe(state, seat, figures)
