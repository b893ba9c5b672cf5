"""Flat Monte Carlo with short playouts, whose last positions a network judges in batches."""

from contextlib import suppress
from math import inf

import numpy as np
from numpy.typing import NDArray

from conjury.bots.core.halving import Halving
from conjury.bots.master.judge import Judge
from conjury.engine import Knowledge, Rng
from conjury.engine.core.deadline import Deadline
from conjury.engine.errors import OutOfTime

_PLAYOUTS_A_BATCH = 128
_FEWEST_WORLDS = 16
_SURE = 3.0  # standard errors
_TRIFLE = 0.002  # of a win: a gain that is not worth searching for
_SURPRISE = 0.1  # what one more world might swing, however well all have agreed so far


class _Spreads:
    """How far each two moves' worths differ from world to world."""

    def __init__(self, moves: list[int]) -> None:
        self._places = {move: place for place, move in enumerate(moves)}
        self._squares = np.zeros((len(moves), len(moves)))

    def add(self, moves: list[int], worths: NDArray[np.float64]) -> None:
        places = np.array([self._places[move] for move in moves])
        gaps = worths[:, :, None] - worths[:, None, :]
        self._squares[places[:, None], places] += np.square(gaps).sum(axis=0)

    def in_doubt(self, moves: list[int], tally: Halving) -> list[int]:
        """The leader, and the moves that may yet prove better by more than a trifle."""
        leader, *others = tally.ranked(moves)
        worlds, squares = tally.visits[leader], self._squares[self._places[leader]].tolist()
        if worlds < _FEWEST_WORLDS:
            return moves

        def may_be_better(move: int) -> bool:
            gap = (tally.rewards[leader] - tally.rewards[move]) / worlds
            variance: float = max(0.0, squares[self._places[move]] / worlds - gap * gap)
            lead = (tally.score(leader) - tally.score(move)) / worlds
            return bool(_SURE * ((variance / worlds) ** 0.5 + _SURPRISE / worlds) > lead + _TRIFLE)

        return [leader, *filter(may_be_better, others)]


def race(
    judge: Judge,
    knowledge: Knowledge,
    tally: Halving,
    depths: list[int],
    rng: Rng,
    iterations: int | None,
    deadline: Deadline,
) -> int:
    """The tally's best move, or of equals the earliest. It stops early once no other is in doubt.

    An iteration is one playout, which is worth the mean of its judgements at each depth.
    """
    moves = list(tally.visits)
    spreads = _Spreads(moves)
    allowed = inf if iterations is None else iterations
    playouts, progress, began = 0, 0.0, deadline.spent()
    with suppress(OutOfTime):
        while len(moves) > 1 and progress < 1:
            left = playouts * (tally.round_end() / progress - 1) if progress else 0  # at this pace
            worlds = max(1, int(min(_PLAYOUTS_A_BATCH, left) / len(moves)))
            seat, shares = judge.play_out(knowledge, moves, depths, worlds, rng)
            worths = shares[:, :, seat]
            for move, worth in zip(moves, worths.sum(axis=0).tolist(), strict=True):
                tally.visits[move] += worlds
                tally.rewards[move] += worth
            spreads.add(moves, worths)
            playouts += worlds * len(moves)
            by_clock = (deadline.spent() - began) / max(deadline.seconds - began, 1e-9)
            progress = max(playouts / allowed, by_clock)
            moves = tally.survivors(spreads.in_doubt(moves, tally), progress)
    return tally.ranked(moves)[0]
