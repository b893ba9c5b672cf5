"""Wands as `master` sees it: each seat's observation, as a turn begins."""

from __future__ import annotations

from conjury.engine import Rng, State
from conjury.engine.core.assessor import ObservingAssessor
from conjury.games.wands.bots.strategy import playout_move
from conjury.games.wands.observation import WandsObserver
from conjury.games.wands.rules.game import Wands
from conjury.games.wands.rules.state import WandsState


class WandsAssessor(ObservingAssessor):
    def __init__(self, game: Wands) -> None:
        super().__init__(game, WandsObserver(game))

    def stage(self, state: State) -> int:
        assert isinstance(state, WandsState)
        return state.turns_begun

    def quick_move(self, state: State, rng: Rng) -> int:
        assert isinstance(state, WandsState)
        return playout_move(state, rng)

    def practises(self, state: State) -> bool:
        """One sample of the other hands says too little to choose by."""
        return False
