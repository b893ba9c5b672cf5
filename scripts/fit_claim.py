"""Fits the weights of Claim's bots by self-play, and writes them to each folder's `weights.txt`.

python -m scripts.fit_claim [FOLDER ...] [--rounds 750] [--output ROOT]

Given expansions' folders, it fits their factions and leaves every other weight as it is. Given
none, it starts from nothing. Either takes a few minutes with the compiled engine.
"""

import argparse
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count, islice
from pathlib import Path
from random import Random

import conjury
from conjury.engine import Rng
from conjury.engine.core.rng import seeded
from conjury.games.claim import mixes
from conjury.games.claim.bots import features as f
from conjury.games.claim.bots.features import WIDTH
from conjury.games.claim.bots.strategy import ClaimStrategy
from conjury.games.claim.bots.training import SelfPlay
from conjury.games.claim.bots.weights import FILE_NAME, PACKAGE, USUAL, read_rows, table_for
from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions import EXPANSIONS
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.rules.state import ClaimState
from conjury.lab.tuning import MEASURING_SEEDS

OUTPUT = Path(__file__).parents[1] / "src"
FOLDERS = {each.package.rpartition(".")[2]: each for each in EXPANSIONS}
FACTIONS = [kind.id for kind in mixes.FACTIONS]
# How many weights each expansion has besides its factions'. They all belong to the prospects.
ADVICE = {e.advice.name: e.advice.features for e in EXPANSIONS if e.advice and e.advice.features}
DEALS_A_GAME = 40
GAMES_A_ROUND = 3
PACE = 0.05
# Prospects are learnt from every deal, and must hold still to teach phase 1.
PROSPECTS_PACE = 0.015
# Few factions have these features, so they start from a guess.
GUESSES = {f.TOKENS: 0.1, f.CAPTURES: 3.0, f.SURPRISE: 1.5, f.LASTING: 3.0, f.WASTED: 3.0}


class Column:
    """One weight for each feature, climbing by Adam."""

    def __init__(self, prospects: range) -> None:
        self.paces = [PROSPECTS_PACE if n in prospects else PACE for n in range(WIDTH)]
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
    """A faction's weights are the usual ones plus its own, so rare factions learn from all.

    The rows that are `kept` do not change.
    """

    def __init__(self, kept: Mapping[str, list[float]]) -> None:
        self.kept = kept
        prospects = range(f.FOLLOWERS, f.TOKENS + 1)
        self.columns = {name: Column(prospects) for name in [USUAL, *FACTIONS]}
        self.columns |= {name: Column(range(WIDTH)) for name in ADVICE}
        self.columns[USUAL].weights = [GUESSES.get(feature, 0.0) for feature in range(WIDTH)]

    def weights(self, name: str) -> list[float]:
        if name in self.kept:
            return self.kept[name]
        own = self.columns[name].weights if name in self.columns else [0.0] * WIDTH
        if name not in FACTIONS:
            return own
        return [a + b for a, b in zip(self.weights(USUAL), own, strict=True)]

    def take_after(self, other: "Table") -> None:
        """Start each faction halfway to how it differs from the usual in the other table."""
        for name in FACTIONS:
            self.columns[name].weights = [weight / 2 for weight in other.columns[name].weights]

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
                    own[feature] += 0.0 if feature == f.FIRST_LEAD else slope
        # A faction moves more slowly while the usual weights, which it adds to, move as well.
        own_pace = pace if USUAL in self.kept else 0.6 * pace
        for name in (slopes.keys() & self.columns.keys()) - self.kept.keys():
            self.columns[name].climb(slopes[name], own_pace if name in FACTIONS else pace)

    def line(self, name: str) -> str:
        weights = self.weights(name)[: ADVICE.get(name, WIDTH)]
        if name not in ADVICE:
            # Self-play lowers it for next to no gain, and then the bots seem blind to odd votes.
            weights[f.SURPRISE] = GUESSES[f.SURPRISE]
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


@lru_cache(maxsize=32)
def load(players: int, factions: tuple[str, ...], artifacts: bool) -> Claim:
    game = conjury.load("claim", players=players, factions=list(factions), artifacts=artifacts)
    assert isinstance(game, Claim)
    return game


def syllabus(tables: list[int], kept: Collection[str], rng: Rng) -> Iterator[Claim]:
    """The first boxes' mixes in turn with random ones, but none whose weights are all `kept`."""
    for number in count():
        players = tables[number % len(tables)]
        other = mixes.CLAIM_2 if number % 3 == 0 else mixes.random_mix(players, rng)
        for mix, artifacts in (
            (mixes.CLAIM, False),
            (mixes.MAGIC, number % 5 > 0),
            (other, number % 7 < 2),
        ):
            factions = mixes.sized(mix, players)
            if any(faction not in kept for faction in factions):
                yield load(players, tuple(factions), artifacts)


def rows_of(expansion: Expansion) -> list[str]:
    advice = [expansion.advice.name] if expansion.advice and expansion.advice.features else []
    return [kind.id for kind in expansion.factions] + advice


def start(players: int, chosen: Sequence[Expansion]) -> Table:
    """A table that keeps the shipped rows of all but the `chosen`, or none if none are."""
    others = [each.package for each in EXPANSIONS if each not in chosen]
    return Table(read_rows(table_for(players), *others) if chosen else {})


def fit(table: Table, tables: list[int], rounds: int) -> None:
    """`tables` are the numbers of players."""
    seeds, games = Random(0), syllabus(tables, table.kept, seeded(0))
    for done in range(rounds):
        # Steps shrink towards the end, so that the last weights hold little of the noise.
        table.learn(list(islice(games, GAMES_A_ROUND)), seeds, min(1, 2 * (1 - done / rounds)))


def write(tables: dict[str, Table], chosen: Sequence[Expansion], root: Path) -> None:
    rows = {each.package: rows_of(each) for each in chosen or EXPANSIONS}
    for package, names in (rows if chosen else {PACKAGE: [USUAL], **rows}).items():
        folder = root.joinpath(*package.split("."))
        folder.mkdir(parents=True, exist_ok=True)
        lines = [
            f"{title} {table.line(name)}\n" for title, table in tables.items() for name in names
        ]
        (folder / FILE_NAME).write_text("".join(lines), encoding="utf-8")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of Claim's bots.")
    parser.add_argument("folders", nargs="*", metavar="FOLDER", help=", ".join(FOLDERS))
    parser.add_argument("--rounds", type=int, default=750, help="for two players; more get a third")
    parser.add_argument("--output", type=Path, default=OUTPUT, help="the root of the source")
    asked = parser.parse_args(arguments)
    if strange := set(asked.folders) - FOLDERS.keys():
        parser.error(f"no such folder: {', '.join(sorted(strange))}")
    chosen = [FOLDERS[name] for name in asked.folders]
    duel, crowd = start(2, chosen), start(3, chosen)
    fit(duel, [2], asked.rounds)
    crowd.take_after(duel)
    fit(crowd, [3, 4], asked.rounds // 3)
    write({table_for(2): duel, table_for(3): crowd}, chosen, asked.output)


if __name__ == "__main__":
    main()
