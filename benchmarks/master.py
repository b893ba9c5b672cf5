"""How strong `master` is, at equal processor time, on deals that it was not trained on.

python -m benchmarks.master [ROW ...] [--scale 0.1] [--seconds 0.01] [--keep FOLDER]

`duel` and `crowd` seat it against `hard`. `ceiling` seats it against a `hard` that sees every
hidden card, which exists nowhere but here.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from math import ceil
from pathlib import Path
from time import process_time

import conjury
from benchmarks.kept_results import kept_results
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
from conjury.lab.pool import usable_cores
from conjury.lab.standings import DealResult, standing
from conjury.lab.tuning import MEASURING_SEEDS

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
GROUPS = ("duel", "crowd", "ceiling")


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
        yield Row("ceiling", setting, 2, ("master", SEER), games, 0.0)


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
    for own in range(row.players):
        bots = [
            make_bot("master" if seat == own else "hard", bot_seed(seed, own, seat), seconds, None)
            for seat in range(row.players)
        ]
        state = game.start(seed)
        while (seat := state.to_move()) is not None:
            seen, moves = state.seen_by(seat), state.legal_moves()
            if seat != own and row.bots[1] == SEER:
                seen = Perspective(game, seat, WholeTruth(state), moves)
            began = process_time()
            move = bots[seat].choose(seen)
            if len(moves) > 1:
                totals[seat != own][1] += 1
                totals[seat != own][2] += process_time() - began
            state.apply(move)
        for seat, share in enumerate(state.returns()):
            totals[seat != own][0] += share
    return totals


def play(row: Row, scale: float, seconds: float, workers: int, folder: Path | None) -> Standings:
    seeds = range(MEASURING_SEEDS, MEASURING_SEEDS + ceil(row.games * scale / row.players))
    file = folder and folder / f"{row.group}-{row.setting}-{row.players}-{seconds}.jsonl"
    deals = kept_results(partial(play_deal, row, seconds), seeds, workers, file)
    found = [
        standing(bot, seats, row.players, [DealResult(*deal[n]) for deal in deals], row.players)
        for n, (bot, seats) in enumerate(zip(row.bots, (1, row.players - 1), strict=True))
    ]
    return Standings(row.players * len(deals), len(deals), found)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure master's strength.")
    choices = f"{', '.join(SETTINGS)} (default: all); {', '.join(GROUPS)} (default: duel)"
    parser.add_argument("rows", nargs="*", metavar="ROW", help=choices)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the games")
    parser.add_argument("--seconds", type=float, default=SECONDS, help="the time for a move")
    parser.add_argument("--workers", type=int, default=usable_cores())
    parser.add_argument("--keep", type=Path, help="a folder of results, from which a run goes on")
    asked = parser.parse_args()
    if strange := set(asked.rows) - {*SETTINGS, *GROUPS}:
        parser.error(f"no such row: {', '.join(sorted(strange))}")
    settings = [word for word in asked.rows if word in SETTINGS] or SETTINGS
    groups = [word for word in asked.rows if word in GROUPS] or ["duel"]
    print_setup(f"workers: {asked.workers}", f"{1000 * asked.seconds:g} ms a move")
    print_head("game", "players", "bots", "games", "wins", "95% interval", "ms a move", "target")
    met = [
        report(row, play(row, asked.scale, asked.seconds, asked.workers, asked.keep))
        for row in rows()
        if row.setting in settings and row.group in groups
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
