"""Fits the weights of First Class's rules of thumb to the box's cards, by self-play.

python -m scripts.fit_first_class [--generations N] [--deals N]

Each deal is played by a random nudge of all the weights against the opposite nudge. The weights
then move towards the nudges that scored more. Points tell more than wins do, so few games suffice.
"""

import argparse
from dataclasses import asdict
from itertools import combinations
from random import Random

import conjury
from conjury.engine import Game
from conjury.engine.core.rng import seeded
from conjury.games.first_class.bots.strategy import FirstClassStrategy
from conjury.games.first_class.bots.weights import CHAINING_ROUTES, Weights
from conjury.games.first_class.modules import MODULES
from conjury.lab.tuning import MEASURING_SEEDS

PACE = 0.12  # nudges moved for each point of lead that goes with a nudge


def lead(game: Game, one: dict[str, float], other: dict[str, float], seed: int) -> float:
    """How many points more `one` scores in the even seats than `other` does in the odd ones."""
    usual = game.strategy()
    assert isinstance(usual, FirstClassStrategy)
    sides = [FirstClassStrategy(usual.modules, Weights(**weights)) for weights in (one, other)]
    state, rng = game.start(seed), seeded(seed).fork()
    while (decision := state.decision) is not None:
        state.advance(sides[decision.seat % 2].rule_of_thumb(state, rng))
    scores = state.scores()
    return (sum(scores[::2]) - sum(scores[1::2])) / (game.players // 2)


def generation(
    games: list[Game], weights: dict[str, float], deals: int, pace: float, rng: Random
) -> dict[str, float]:
    sizes = {name: 0.03 + 0.25 * value for name, value in weights.items()}
    slopes = dict.fromkeys(weights, 0.0)
    for _ in range(deals):
        nudge = {name: rng.choice((-1, 1)) for name in weights}
        up, down = (
            {name: max(0.0, weights[name] + way * nudge[name] * sizes[name]) for name in weights}
            for way in (1, -1)
        )
        points = lead(rng.choice(games), up, down, rng.randrange(MEASURING_SEEDS))
        for name in weights:
            slopes[name] += nudge[name] * points / deals
    return {name: max(0.0, weights[name] + pace * slopes[name] * sizes[name]) for name in weights}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=30)
    parser.add_argument("--deals", type=int, default=1000, help="in each generation")
    asked = parser.parse_args()
    games = [
        conjury.load("first-class", players=players, modules=pair, edition="box")
        for pair in combinations([module.letter for module in MODULES], 2)
        for players in (2, 2, 4)
    ]
    rng, weights = Random(0), asdict(CHAINING_ROUTES)
    for done in range(asked.generations):
        pace = PACE * (1 - done / asked.generations)  # so that the last weights hold little noise
        weights = generation(games, weights, asked.deals, pace, rng)
        print({name: round(value, 2) for name, value in weights.items()}, flush=True)


if __name__ == "__main__":
    main()
