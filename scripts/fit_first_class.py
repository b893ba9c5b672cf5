"""Fits the weights with which First Class's bots weigh a board, to the box's cards.

python -m scripts.fit_first_class [--games N]

A game is played by beginners of various tastes up to the start of some round, so that positions
vary. Today's rules of thumb then finish it. The new weights are those whose estimates of the
positions best foretell the final scores, by least squares.

Fitting the rules of thumb for their own wins does not work: they learn to hoard conductor cards,
and their estimates become useless to the search.
"""

import argparse
from dataclasses import asdict, replace
from itertools import combinations
from random import Random

import numpy as np

import conjury
from conjury.engine import Game
from conjury.engine.core.rng import seeded
from conjury.games.first_class.bots.strategy import FirstClassStrategy
from conjury.games.first_class.bots.weights import CHAINING_ROUTES, FirstClassWeights
from conjury.games.first_class.rules.state import ROUNDS, FirstClassState

LETTERS = "ABDEG"  # in module C, points do not say who wins
# These set the scale, or only steer a choice, so no estimate tells of them.
NOT_FITTED = {
    *("part", "thrift", "end_card_price", "gamble", "refusal", "start_tile"),
    *("denial", "route_card", "waste", "last_turn_reach"),
}
STEPS = 6
CAUTION = 3000.0  # in squared points: the cost of doubling a weight, which steadies rare cases

Sample = tuple[FirstClassState, list[int]]  # a position, and the scores that it led to


def strategy(game: Game, weights: FirstClassWeights) -> FirstClassStrategy:
    usual = game.strategy()
    assert isinstance(usual, FirstClassStrategy)
    return FirstClassStrategy(usual.modules, weights)


def with_a_taste(weights: FirstClassWeights, luck: Random) -> FirstClassWeights:
    route_card, stride, hope = luck.uniform(0, 12), luck.uniform(0, 8), luck.uniform(0.5, 3)
    return replace(weights, route_card=route_card, stride=stride, goal_hope=hope)


def sample(game: Game, weights: FirstClassWeights, seed: int) -> Sample:
    luck, rng, state = Random(seed), seeded(seed).fork(), game.start(seed)
    assert isinstance(state, FirstClassState)
    tastes = [strategy(game, with_a_taste(weights, luck)) for _ in range(game.players)]
    stop, steady = luck.randint(2, ROUNDS), strategy(game, weights)
    while state.round < stop:
        assert state.decision is not None
        taste = tastes[state.decision.seat]
        state.advance(
            (taste.beginner_move if rng.below(3) == 0 else taste.rule_of_thumb)(state, rng)
        )
    position = state.clone()
    while not state.is_over():
        state.advance(steady.rule_of_thumb(state, rng))
    return position, state.scores()


def errors(samples: list[Sample], weights: FirstClassWeights) -> np.ndarray:
    """Of the estimated leads. What the remaining turns will add is the same for both seats."""
    strategies = {game: strategy(game, weights) for game in {state.game for state, _ in samples}}
    found = []
    for state, scores in samples:
        one, other = (strategies[state.game].appraisal(state, seat).total() for seat in range(2))
        found.append(one - other - (scores[0] - scores[1]))
    return np.array(found)


def fit(samples: list[Sample], start: FirstClassWeights) -> FirstClassWeights:
    """Damped Gauss-Newton steps on the logarithms of the weights, which keeps them positive."""
    names = [name for name in asdict(start) if name not in NOT_FITTED]

    def weights_at(logs: np.ndarray) -> FirstClassWeights:
        scaled = zip(names, np.exp(logs).tolist(), strict=True)
        return replace(start, **{name: getattr(start, name) * by for name, by in scaled})

    logs, axes = np.zeros(len(names)), np.eye(len(names))
    for _ in range(STEPS):
        now = errors(samples, weights_at(logs))
        slopes = np.array([errors(samples, weights_at(logs + 0.05 * a)) - now for a in axes]) / 0.05
        step = np.linalg.solve(slopes @ slopes.T + CAUTION * axes, slopes @ now + CAUTION * logs)
        logs -= np.clip(step, -0.5, 0.5)
    return weights_at(logs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    asked = parser.parse_args()
    pairs = combinations(LETTERS, 2)
    games = [conjury.load("first-class", modules=pair, edition="box") for pair in pairs]
    samples = [sample(games[n % len(games)], CHAINING_ROUTES, n) for n in range(asked.games)]
    fitted = fit(samples, CHAINING_ROUTES)
    for weights in (CHAINING_ROUTES, fitted):
        print(f"Off by {errors(samples, weights).std():.1f} points:")
        print({name: round(value, 2) for name, value in asdict(weights).items()})


if __name__ == "__main__":
    main()
