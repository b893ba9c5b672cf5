"""How strong `master` is, at equal processor time, on deals that it was not trained on.

python -m benchmarks.master [ROW ...] [--scale 0.1] [--seconds 0.01] [--seed N] [--keep FOLDER]

`duel` and `crowd` seat one `master` among `hard` bots. In Claim for four, one of those is its
partner, so `partners` also sets a side of two against a side of `hard`. `ceiling` seats it against
a `hard` that sees every hidden card, which exists nowhere but here.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from math import ceil
from time import process_time

import conjury
from benchmarks.kept_results import add_sample_flags, kept_results
from benchmarks.strength import SECONDS, Row, report
from benchmarks.tables import print_head, print_setup
from benchmarks.workloads import load
from conjury.bots import master_note
from conjury.engine import Knowledge, Perspective, Rng, State
from conjury.engine.core.rng import seeded
from conjury.games.claim.mixes import random_mix
from conjury.games.first_class.modules import MODULES
from conjury.lab import Standings
from conjury.lab.entrants import bot_seed, make_bot
from conjury.lab.standings import DealResult, standing

SEER = "hard, seeing all"
PAIRS = list(combinations(sorted(module.letter for module in MODULES), 2))
# For each setting: the games of the duel and its target, and the games of each crowd.
SETTINGS = {
    "first-class": (300, 0.70, 120),
    "magic": (600, 0.58, 600),
    "mixes": (600, 0.58, 600),
    "wands": (2000, 0.53, 2400),
    "revised": (2000, 0.53, 2400),
}
GROUPS = ("duel", "crowd", "partners", "ceiling")
WITH_PARTNERS = ("magic", "mixes")


class WholeTruth(Knowledge):
    """Every sample is the true position. Only the shuffles still to come are left to chance."""

    def __init__(self, state: State) -> None:
        self.state = state

    def sample(self, rng: Rng) -> State:
        world = self.state.clone()
        world.rng = rng.fork()
        return world


def rows() -> Iterator[Row]:
    for setting, (games, target, crowd) in SETTINGS.items():
        yield Row("duel", setting, 2, ("master", "hard"), games, target)
        for players in (3, 4):
            yield Row("crowd", setting, players, ("master", "hard"), crowd, None)
        if setting in WITH_PARTNERS:
            yield Row("partners", setting, 4, ("two masters", "two hards"), crowd, None)
        yield Row("ceiling", setting, 2, ("master", SEER), games, 0.0)


def sides(row: Row) -> int:
    """How many ways there are to seat `master`, and so how many games a deal makes."""
    return 2 if row.group == "partners" else row.players


def game_for(setting: str, players: int, seed: int) -> conjury.Game:
    """First Class takes the pairs of modules in turn. Every other mix has artifacts."""
    if setting == "first-class":
        modules = PAIRS[seed % len(PAIRS)]
        return conjury.load(setting, players=players, modules=modules, edition="box")
    if setting == "mixes":
        factions = random_mix(players, seeded(seed))
        return conjury.load("claim", players=players, factions=factions, artifacts=seed % 2 == 0)
    if setting == "revised":
        return conjury.load("wands", players=players, edition="revised")
    return load(setting, players)


def play_deal(row: Row, seconds: float, seed: int) -> list[list[float]]:
    """With `master` in each seat in turn: its wins, decisions and time, and then the others'."""
    game = game_for(row.setting, row.players, seed)
    if note := master_note(game):
        raise SystemExit(note)
    totals = [[0.0, 0, 0.0], [0.0, 0, 0.0]]
    for turn in range(sides(row)):
        is_hard = [seat % sides(row) != turn for seat in range(row.players)]
        bots = [
            make_bot("hard" if hard else "master", bot_seed(seed, turn, seat), seconds, None)
            for seat, hard in enumerate(is_hard)
        ]
        state = game.start(seed)
        while (seat := state.to_move()) is not None:
            seen, moves = state.seen_by(seat), state.legal_moves()
            if is_hard[seat] and row.bots[1] == SEER:
                seen = Perspective(game, seat, WholeTruth(state), moves)
            began = process_time()
            move = bots[seat].choose(seen)
            if len(moves) > 1:
                totals[is_hard[seat]][1] += 1
                totals[is_hard[seat]][2] += process_time() - began
            state.apply(move)
        for seat, share in enumerate(state.returns()):
            totals[is_hard[seat]][0] += share
    return totals


def play(row: Row, asked: argparse.Namespace) -> Standings:
    each, own = sides(row), row.players // sides(row)
    seeds = range(asked.seed, asked.seed + ceil(row.games * asked.scale / each))
    name = f"{row.group}-{row.setting}-{row.players}-{asked.seconds}.jsonl"
    job = partial(play_deal, row, asked.seconds)
    deals = kept_results(job, seeds, asked.workers, asked.keep and asked.keep / name)
    found = [
        standing(bot, seats, row.players, [DealResult(*deal[n]) for deal in deals], each)
        for n, (bot, seats) in enumerate(zip(row.bots, (own, row.players - own), strict=True))
    ]
    return Standings(each * len(deals), len(deals), found)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure master's strength.")
    choices = f"{', '.join(SETTINGS)} (default: all); {', '.join(GROUPS)} (default: duel)"
    parser.add_argument("rows", nargs="*", metavar="ROW", help=choices)
    parser.add_argument("--seconds", type=float, default=SECONDS, help="the time for a move")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), help="only the rows for so many")
    add_sample_flags(parser)
    asked = parser.parse_args()
    if strange := set(asked.rows) - {*SETTINGS, *GROUPS}:
        parser.error(f"no such row: {', '.join(sorted(strange))}")
    settings = [word for word in asked.rows if word in SETTINGS] or SETTINGS
    groups = [word for word in asked.rows if word in GROUPS] or ["duel"]
    print_setup(f"workers: {asked.workers}", f"{1000 * asked.seconds:g} ms a move")
    print_head("game", "players", "bots", "games", "wins", "95% interval", "ms a move", "target")
    met = [
        report(row, play(row, asked))
        for row in rows()
        if row.setting in settings and row.group in groups and asked.players in (None, row.players)
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
