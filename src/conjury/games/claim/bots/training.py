"""Self-play that finds which way to move each weight. `scripts/fit_claim.py` moves them."""

from __future__ import annotations

from conjury.engine import Rng
from conjury.games.claim.bots.choice import draw
from conjury.games.claim.bots.linear_model import LinearModel, shares
from conjury.games.claim.bots.prospects import prospects, side_score
from conjury.games.claim.bots.strategy import ClaimStrategy, card_choice, rewards
from conjury.games.claim.rules.model import BATTLE, RECRUIT
from conjury.games.claim.rules.state import ClaimState


class SelfPlay:
    """Each phase is played twice from one position, and each seat leans to the way that paid more.

    Phase 1 is paid in prospects, which in turn lean to how phase 2 came out.
    """

    def __init__(self, strategy: ClaimStrategy, weights: list[float], rng: Rng) -> None:
        self.strategy = strategy
        self.model = LinearModel(weights)
        self.model.slopes = [0.0] * len(weights)
        self.rng = rng
        self.error = 0.0  # of the prospects, squared and summed

    def learn_from(self, deal: ClaimState) -> None:
        values, advice, model = self.strategy.values, self.strategy.advice, self.model
        mustered = self._compare(deal)[0]
        first, second = [rewards(end) for end in self._compare(mustered)]
        for side, expected in enumerate(prospects(values, model, advice, mustered)):
            model.pull = 0.5 * (first[side] + second[side]) - expected
            self.error += model.pull * model.pull
            side_score(values, model, advice, mustered, side)
        model.pull = 0.0

    def _compare(self, start: ClaimState) -> list[ClaimState]:
        lucks = [self.rng.fork(), self.rng.fork()]
        ends = [self._play(start, luck.copy(), []) for luck in lucks]
        first, second = [
            prospects(self.strategy.values, self.model, self.strategy.advice, end)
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
        state, model = start.clone(), self.model
        while state.decision is not None and (start.phase == BATTLE or state.phase == RECRUIT):
            move = self.strategy.plain_move(state)
            if move is None:
                seat, moves = state.decision.seat, state.current_moves()
                view = card_choice(self.strategy.values, model, state, seat)
                odds = shares(view.scores(moves), 1.0)
                move = moves[draw(odds, rng)]
                if gains:
                    for place, chance in enumerate(odds):
                        surprise = float(moves[place] == move) - chance
                        model.pull = gains[state.side(seat)] * surprise
                        view.score(moves[place])
                    model.pull = 0.0
            state.advance(move)
        return state
