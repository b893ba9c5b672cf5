"""Fits the weights of Claim's bots by self-play, and writes them to each folder's `weights.txt`.

python -m scripts.fit_claim [--rounds 750] [--output FOLDER]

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
from conjury.games.claim.bots.features import FIRST_LEAD, FOLLOWERS, WIDTH
from conjury.games.claim.bots.strategy import ClaimStrategy
from conjury.games.claim.bots.training import SelfPlay
from conjury.games.claim.bots.weights import FILE_NAME, PACKAGE, USUAL, table_for
from conjury.games.claim.expansions import EXPANSIONS
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.rules.state import ClaimState
from conjury.lab.tuning import MEASURING_SEEDS

OUTPUT = Path(__file__).parents[1] / "src"
FACTIONS = [kind.id for kind in mixes.FACTIONS]
# How many weights each expansion has besides its factions'. They all belong to the prospects.
ADVICE = {e.advice.name: e.advice.features for e in EXPANSIONS if e.advice and e.advice.features}
DEALS_A_GAME = 40
GAMES_A_ROUND = 3
RANDOM_MIXES = 24
PACE = 0.05
# Prospects are learnt from every deal, and must hold still to teach phase 1.
PROSPECTS_PACE = 0.015


class Column:
    """One weight for each feature, climbing by Adam."""

    def __init__(self, first_of_prospects: int) -> None:
        self.paces = [PACE if n < first_of_prospects else PROSPECTS_PACE for n in range(WIDTH)]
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
            self.weights[feature] += pace * step * self.paces[feature]


class Table:
    """A faction's weights are the usual ones plus its own, so rare factions learn from all."""

    def __init__(self) -> None:
        self.columns = {name: Column(FOLLOWERS) for name in [USUAL, *FACTIONS]}
        self.columns |= {name: Column(0) for name in ADVICE}

    def weights(self, name: str) -> list[float]:
        own = self.columns[name].weights if name in self.columns else [0.0] * WIDTH
        if name not in FACTIONS:
            return own
        return [a + b for a, b in zip(self.columns[USUAL].weights, own, strict=True)]

    def learn(self, games: list[Claim], seeds: Random, pace: float) -> None:
        slopes = {USUAL: [0.0] * WIDTH}
        for game in games:
            names = [faction.id for faction in game.cards.factions]
            names += [advice.name for advice in game.strategy().advice]
            found = slopes_of(game, [w for name in names for w in self.weights(name)], seeds)
            for number, name in enumerate(names):
                own = slopes.setdefault(name, [0.0] * WIDTH)
                for feature, slope in enumerate(found[number * WIDTH : (number + 1) * WIDTH]):
                    slopes[USUAL][feature] += slope if name in FACTIONS else 0.0
                    own[feature] += 0.0 if feature == FIRST_LEAD else slope
        for name in slopes.keys() & self.columns.keys():
            self.columns[name].climb(slopes[name], 0.6 * pace if name in FACTIONS else pace)

    def line(self, name: str) -> str:
        weights = self.weights(name)[: ADVICE.get(name, WIDTH)]
        return " ".join([name, *(str(round(100 * weight)) for weight in weights)])


def slopes_of(game: Claim, weights: list[float], seeds: Random) -> list[float]:
    strategy = game.strategy()
    assert isinstance(strategy, ClaimStrategy)
    self_play = SelfPlay(strategy, weights, seeded(seeds.randrange(MEASURING_SEEDS)).fork())
    for seed in seeds.sample(range(MEASURING_SEEDS), DEALS_A_GAME):
        deal = game.start(seed)
        assert isinstance(deal, ClaimState)
        self_play.learn_from(deal)
    return self_play.model.slopes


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


def write(tables: dict[str, Table], root: Path) -> None:
    rows = {PACKAGE: [USUAL]}
    for each in EXPANSIONS:
        rows[each.package] = [kind.id for kind in each.factions]
        rows[each.package] += [each.advice.name] if each.advice and each.advice.features else []
    for package, names in rows.items():
        folder = root.joinpath(*package.split("."))
        folder.mkdir(parents=True, exist_ok=True)
        lines = [
            f"{title} {table.line(name)}\n" for title, table in tables.items() for name in names
        ]
        (folder / FILE_NAME).write_text("".join(lines), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of Claim's bots.")
    parser.add_argument("--rounds", type=int, default=750, help="for two players; more get a third")
    parser.add_argument("--output", type=Path, default=OUTPUT, help="the root of the source")
    asked = parser.parse_args()
    duel, crowd = fit([2], asked.rounds), fit([3, 4], asked.rounds // 3)
    write({table_for(2): duel, table_for(3): crowd}, asked.output)


if __name__ == "__main__":
    main()
