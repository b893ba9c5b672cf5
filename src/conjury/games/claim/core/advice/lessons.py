"""Self-play that finds which way to move each weight. `scripts/fit_claim.py` moves them."""

from __future__ import annotations

from conjury.engine import Rng
from conjury.games.claim.core.advice.choice import draw, outlook
from conjury.games.claim.core.advice.prospects import might, prospects
from conjury.games.claim.core.advice.scales import Scales, shares
from conjury.games.claim.core.advice.strategy import ClaimStrategy, rewards
from conjury.games.claim.core.model import BATTLE, RECRUIT
from conjury.games.claim.core.state import ClaimState


class Lessons:
    """Each phase is played twice from one position, and each seat leans to the way that paid more.

    Phase 1 is paid in prospects, which in turn lean to how phase 2 came out.
    """

    def __init__(self, strategy: ClaimStrategy, weights: list[float], rng: Rng) -> None:
        self.strategy = strategy
        self.scales = Scales(weights)
        self.scales.slopes = [0.0] * len(weights)
        self.rng = rng
        self.error = 0.0  # of the prospects, squared and summed

    def learn_from(self, deal: ClaimState) -> None:
        judge, scales = self.strategy.judge, self.scales
        mustered = self._compare(deal)[0]
        first, second = [rewards(end) for end in self._compare(mustered)]
        for side, expected in enumerate(prospects(judge, scales, mustered)):
            scales.pull = 0.5 * (first[side] + second[side]) - expected
            self.error += scales.pull * scales.pull
            might(judge, scales, mustered, side)
        scales.pull = 0.0

    def _compare(self, start: ClaimState) -> list[ClaimState]:
        lucks = [self.rng.fork(), self.rng.fork()]
        ends = [self._play(start, luck.copy(), []) for luck in lucks]
        first, second = [
            prospects(self.strategy.judge, self.scales, end)
            if start.phase == RECRUIT
            else rewards(end)
            for end in ends
        ]
        gains = [first[side] - second[side] for side in range(len(first))]
        if first != second:
            self._play(start, lucks[0], gains)
            self._play(start, lucks[1], [-gain for gain in gains])
        return ends

    def _play(self, start: ClaimState, rng: Rng, gains: list[float]) -> ClaimState:
        """To the end of the phase. Given each side's gain, its choices pull on the weights."""
        state, scales = start.clone(), self.scales
        while state.decision is not None and (start.phase == BATTLE or state.phase == RECRUIT):
            move = self.strategy.plain_move(state)
            if move is None:
                seat, moves = state.decision.seat, state.current_moves()
                view = outlook(self.strategy.judge, scales, state, seat)
                odds = shares(view.scores(moves), 1.0)
                move = moves[draw(odds, rng)]
                if gains:
                    for place, chance in enumerate(odds):
                        surprise = float(moves[place] == move) - chance
                        scales.pull = gains[state.side(seat)] * surprise
                        view.score(moves[place])
                    scales.pull = 0.0
            state.advance(move)
        return state
