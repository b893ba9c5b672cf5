"""Games that are played side by side, so that one call to a network serves them all."""

from __future__ import annotations

from typing import Final, final

from conjury.bots.core.decisions import Decisions, is_real_choice
from conjury.bots.core.leaves import Leaves
from conjury.engine import Game, Rng, State
from conjury.engine.core.assessor import Assessor

_CURIOSITY: Final = 0.02  # how often any candidate is played, to learn where it leads
_ONE_STAGE: Final[list[int]] = [1]


@final
class PracticeGame:
    """It keeps the position at the start of each stage."""

    def __init__(self, state: State, assessor: Assessor) -> None:
        self.state = state
        self.assessor = assessor
        self.positions: list[bytearray] = []
        self.candidates: list[int] = []  # those that wait for the network
        self._stage = assessor.stage(state)

    def play(self, move: int) -> None:
        state = self.state
        state.advance(move)
        if state.decision is not None:
            stage = self.assessor.stage(state)
            if stage != self._stage:
                self._stage = stage
                self.positions.append(self.assessor.describe(state))


@final
class Practice:
    """`trust` is how often the network is asked, of the times that the assessor would ask it.

    It judges the moves in a sample, so that it does not learn from play that sees hidden cards.
    """

    def __init__(
        self, game: Game, assessor: Assessor, seeds: list[int], trust: float, rng: Rng
    ) -> None:
        self.games = [PracticeGame(game.start(seed), assessor) for seed in seeds]
        self._assessor = assessor
        self._trust = trust
        self._rng = rng

    def play_on(self) -> Leaves:
        """Until every game is over or waits for these leaves' worths. No leaves: all are over."""
        leaves = Leaves(self._assessor)
        for game in self.games:
            while game.state.decision is not None and not game.candidates:
                self._step(game, leaves)
        return leaves

    def choose(self, worths: list[float]) -> None:
        """Make the best of each game's waiting moves."""
        start = 0
        for game in self.games:
            if game.candidates:
                own = worths[start : start + len(game.candidates)]
                start += len(own)
                game.play(game.candidates[own.index(max(own))])
                game.candidates = []

    def _step(self, game: PracticeGame, leaves: Leaves) -> None:
        state, assessor, rng = game.state, self._assessor, self._rng
        moves, decision = state.current_moves(), state.decision
        assert decision is not None
        if not is_real_choice(state, assessor):
            game.play(rng.pick(moves))
        elif rng.fraction() < _CURIOSITY:
            game.play(rng.pick(assessor.candidates(state)))
        elif rng.fraction() < self._trust and assessor.practises(state):
            moves = assessor.candidates(state)
            if len(moves) == 1:
                game.play(moves[0])
            else:
                world = state.knowledge(decision.seat).sample(rng)
                leaves.look_ahead(world, moves, _ONE_STAGE, rng.fork())
                game.candidates = moves.copy()
        else:
            game.play(assessor.quick_move(state, rng))


@final
class PolicyPractice:
    """Games in which a policy chooses. A `share` of the decisions become its `lessons`.

    For a lesson, `leaves` has every legal move played on in the true position. The policy is given
    no hidden card, so from that it learns only what the others are likely to hold.
    """

    def __init__(
        self, game: Game, assessor: Assessor, seeds: list[int], share: float, rng: Rng
    ) -> None:
        self.games = [PracticeGame(game.start(seed), assessor) for seed in seeds]
        self.lessons = Decisions(assessor)
        self.leaves = Leaves(assessor, True)
        self._assessor = assessor
        self._share = share
        self._rng = rng

    def play_on(self) -> Decisions:
        """Until every game is over or waits for one of these decisions."""
        assessor, rng, decisions = self._assessor, self._rng, Decisions(self._assessor)
        for game in self.games:
            state = game.state
            while state.decision is not None:
                if not is_real_choice(state, assessor):
                    game.play(rng.pick(state.current_moves()))
                elif rng.fraction() < _CURIOSITY:
                    game.play(rng.pick(assessor.candidates(state)))
                else:
                    decisions.add(state, rng)
                    if rng.fraction() < self._share:
                        self.lessons.add(state, rng)
                        moves = sorted(state.current_moves())
                        self.leaves.look_ahead(state, moves, _ONE_STAGE, rng.fork())
                    break
        return decisions

    def choose(self, moves: list[int]) -> None:
        place = 0
        for game in self.games:
            if game.state.decision is not None:
                game.play(moves[place])
                place += 1
