"""Flat Monte Carlo with short playouts, whose last positions a network judges in batches."""

from math import inf

import numpy as np

from conjury.bots.core.leaves import Leaves
from conjury.bots.master.judge import Judge
from conjury.bots.search_result import MoveTotals
from conjury.engine import Knowledge, Rng
from conjury.engine.core.deadline import Deadline
from conjury.engine.errors import OutOfTime

_LEAVES_A_BATCH = 128


def race(
    judge: Judge,
    knowledge: Knowledge,
    moves: list[int],
    depths: list[int],
    rng: Rng,
    iterations: int | None,
    deadline: Deadline,
) -> tuple[int, MoveTotals]:
    """The best move, or of equals the earliest. An iteration is one playout.

    The budget is split into equal rounds, and the worse half of the moves is dropped after each.
    A playout is worth the mean of its judgements at each depth.
    """
    tally = MoveTotals(dict.fromkeys(moves, 0), dict.fromkeys(moves, 0.0))
    rounds, playouts = (len(moves) - 1).bit_length(), 0
    began = now = deadline.spent()
    for number in range(1, rounds + 1):
        last_playout = inf if iterations is None else iterations * number / rounds
        last_moment = began + (deadline.seconds - began) * number / rounds
        while playouts < last_playout and now < last_moment:
            fitting = min(_LEAVES_A_BATCH / len(depths), last_playout - playouts)
            if last_moment < inf:
                fitting = min(fitting, playouts * (last_moment - now) / max(now - began, 1e-9))
            worlds, leaves = max(1, int(fitting / len(moves))), Leaves(judge.assessor)
            try:
                for _ in range(worlds):
                    leaves.look_ahead(knowledge.sample(rng), moves, depths, rng.fork())
            except OutOfTime:
                return max(moves, key=tally.rewards.__getitem__), tally
            worths = judge.worths(leaves).reshape(worlds, len(moves), len(depths))
            for move, worth in zip(moves, np.sum(worths, (0, 2)).tolist(), strict=True):
                tally.visits[move] += worlds
                tally.rewards[move] += worth / len(depths)
            playouts, now = playouts + worlds * len(moves), deadline.spent()
        moves = sorted(moves, key=tally.rewards.__getitem__, reverse=True)[: (len(moves) + 1) // 2]
    return moves[0], tally
