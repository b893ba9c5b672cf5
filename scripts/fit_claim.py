"""Fits the weights of Claim's bots by self-play, and writes them to `advice/fitted.py`.

python -m scripts.fit_claim [--rounds 750] [--output PATH]

It starts from nothing and takes a few minutes with the compiled engine.
"""

import argparse
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random

import conjury
from conjury.engine import Rng
from conjury.engine.core.rng import seeded
from conjury.games.claim import mixes
from conjury.games.claim.core.advice.features import COMMON, FOLLOWERS, WIDTH
from conjury.games.claim.core.advice.lessons import Lessons
from conjury.games.claim.core.advice.strategy import ClaimStrategy
from conjury.games.claim.core.factions import FACTIONS
from conjury.games.claim.core.game import Claim
from conjury.games.claim.core.state import ClaimState
from conjury.lab.tuning import MEASURING_SEEDS

OUTPUT = Path(__file__).parents[1] / "src/conjury/games/claim/core/advice/fitted.py"
USUAL = "any"
COLUMNS = [USUAL, *(kind.id for kind in FACTIONS)]
DEALS_A_GAME = 40
GAMES_A_ROUND = 3
RANDOM_MIXES = 24
PACE = 0.05
# Prospects are learnt from every deal, and must hold still to teach phase 1.
PROSPECTS_PACE = 0.015
HEADER = '''\
"""Weights in hundredths, a line for each feature. `scripts.fit_claim` writes them."""

from typing import Final
'''


class Column:
    """One weight for each feature, climbing by Adam."""

    def __init__(self) -> None:
        self.weights = [0.0] * WIDTH
        self.drift = [0.0] * WIDTH
        self.spread = [0.0] * WIDTH
        self.steps = 0

    def climb(self, slopes: list[float], pace: float) -> None:
        self.steps += 1
        for feature, slope in enumerate(slopes):
            self.drift[feature] += 0.2 * (slope - self.drift[feature])
            self.spread[feature] += max(0.02, 1 / self.steps) * (slope**2 - self.spread[feature])
            step = self.drift[feature] / (self.spread[feature] ** 0.5 + 1e-6)
            self.weights[feature] += pace * step * (PACE if feature < FOLLOWERS else PROSPECTS_PACE)


class Table:
    """A faction's weights are the usual ones plus its own, so rare factions learn from all."""

    def __init__(self) -> None:
        self.columns = {name: Column() for name in COLUMNS}

    def weights(self, name: str) -> list[float]:
        usual = self.columns[USUAL].weights
        if name == USUAL:
            return usual
        return [a + b for a, b in zip(usual, self.columns[name].weights, strict=True)]

    def learn(self, games: list[Claim], seeds: Random, pace: float) -> None:
        slopes = {USUAL: [0.0] * WIDTH}
        for game in games:
            names = [faction.id for faction in game.cards.factions]
            found = slopes_of(game, [w for name in names for w in self.weights(name)], seeds)
            for number, name in enumerate(names):
                own = slopes.setdefault(name, [0.0] * WIDTH)
                for feature, slope in enumerate(found[number * WIDTH : (number + 1) * WIDTH]):
                    slopes[USUAL][feature] += slope
                    own[feature] += slope if feature < COMMON else 0.0
        for name, own in slopes.items():
            self.columns[name].climb(own, pace if name == USUAL else 0.6 * pace)

    def __str__(self) -> str:
        lines = zip(*(self.weights(name) for name in COLUMNS), strict=True)
        cells = ["".join(f" {round(100 * weight):5}" for weight in line) for line in lines]
        return "\n".join([" ".join(COLUMNS), *cells])


def slopes_of(game: Claim, weights: list[float], seeds: Random) -> list[float]:
    strategy = game.strategy()
    assert isinstance(strategy, ClaimStrategy)
    lessons = Lessons(strategy, weights, seeded(seeds.randrange(MEASURING_SEEDS)).fork())
    for seed in seeds.sample(range(MEASURING_SEEDS), DEALS_A_GAME):
        deal = game.start(seed)
        assert isinstance(deal, ClaimState)
        lessons.learn_from(deal)
    return lessons.scales.slopes


def syllabus(tables: list[int], rng: Rng) -> Iterator[Claim]:
    """The boxes' mixes, in turn with others. `tables` are the numbers of players."""
    games = []
    for number in range(RANDOM_MIXES):
        players = tables[number % len(tables)]
        other = mixes.CLAIM_2 if number % 3 == 0 else mixes.random_mix(players, rng)
        for mix, artifacts in (
            (mixes.CLAIM, False),
            (mixes.MAGIC, number % 5 > 0),
            (other, number % 4 == 1),
        ):
            factions = mixes.sized(mix, players)
            game = conjury.load("claim", players=players, factions=factions, artifacts=artifacts)
            assert isinstance(game, Claim)
            games.append(game)
    return cycle(games)


def fit(tables: list[int], rounds: int) -> Table:
    table, seeds, games = Table(), Random(0), syllabus(tables, seeded(0))
    for done in range(rounds):
        # Steps shrink towards the end, so that the last weights hold little of the noise.
        table.learn(list(islice(games, GAMES_A_ROUND)), seeds, min(1, 2 * (1 - done / rounds)))
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of Claim's bots.")
    parser.add_argument("--rounds", type=int, default=750, help="for two players; more get a third")
    parser.add_argument("--output", type=Path, default=OUTPUT)
    asked = parser.parse_args()
    tables = {"DUEL": fit([2], asked.rounds), "CROWD": fit([3, 4], asked.rounds // 3)}
    parts = [f'{name}: Final = """\n{table}\n"""\n' for name, table in tables.items()]
    asked.output.write_text("\n".join([HEADER, *parts]), encoding="utf-8")


if __name__ == "__main__":
    main()
