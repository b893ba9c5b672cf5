"""Bradley-Terry strengths on Elo's scale, where 400 points are odds of 10 to 1."""

from collections.abc import Mapping
from math import log

import numpy as np
from choix import ilsr_pairwise_dense
from numpy.typing import NDArray

from conjury.engine.intervals import Estimate

_POINTS = 400 / log(10)
RESAMPLES = 1000

Wins = Mapping[tuple[int, int], Mapping[int, tuple[float, float]]]


def elo_gaps(bots: int, wins: Wins, games_a_deal: int, anchor: int) -> list[Estimate]:
    """How far each bot is above `anchor`. `wins` has both sides' wins, for every pair and seed.

    Each bot is also given one drawn deal, spread over its opponents, so that a clean sweep has a
    finite rating. The intervals are a Bayesian bootstrap's. It weighs a seed alike in all pairs,
    since those games are not independent.
    """
    seeds = sorted({seed for deals in wins.values() for seed in deals})
    won = np.array([[deals.get(seed, (0, 0)) for seed in seeds] for deals in wins.values()], float)
    ones, others = np.array(list(wins)).T

    def fit(weights: NDArray[np.float64], added: NDArray[np.float64]) -> NDArray[np.float64]:
        totals, matrix = weights @ won / games_a_deal + added, np.zeros((bots, bots))
        matrix[ones, others], matrix[others, ones] = totals.T
        strengths: NDArray[np.float64] = ilsr_pairwise_dense(matrix, max_iter=10_000, tol=1e-4)
        return np.asarray(_POINTS * (strengths - strengths[anchor]))

    drawn, rng = np.full((len(wins), 2), 0.5 / (bots - 1)), np.random.default_rng(0)
    fits = [fit(rng.exponential(size=len(seeds)), rng.gamma(drawn)) for _ in range(RESAMPLES)]
    lows, highs = np.quantile(fits, [0.025, 0.975], axis=0).tolist()
    gaps = fit(np.ones(len(seeds)), drawn).tolist()
    return [Estimate(*each) for each in zip(gaps, lows, highs, strict=True)]
