"""How strong the bots are, on deals that nothing was tuned on.

python -m benchmarks.strength [ROW ...] [--scale 0.1] [--by-faction]
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from benchmarks import random_mixes
from benchmarks.tables import print_head, print_row, print_setup, verdict
from benchmarks.workloads import load
from conjury.lab import Arena, BotStanding, Standings
from conjury.lab.pool import usable_cores
from conjury.lab.tuning import MEASURING_SEEDS

SECONDS = 0.05
LADDER_TARGET = 0.60
MIXES = "mixes"  # Claim, with a random mix of factions for every deal
MIXES_SECONDS = 0.005  # its many long games would take most of an hour at the usual time


@dataclass(frozen=True)
class Row:
    """`target` is the least share that the first bot must win. `None` asks for more than its
    fair share, by the whole interval, and 0 for nothing."""

    group: str
    setting: str
    players: int
    bots: tuple[str, str]
    games: int
    target: float | None

    def is_met(self, found: BotStanding) -> bool:
        return found.low > found.fair_share if self.target is None else found.share >= self.target


# For each setting: the games and the target against the textbook search.
DUELS = {
    "wands": (1000, 0.63),
    "claim": (1000, 0.62),
    "magic": (400, 0.60),
    MIXES: (800, 0.60),
    "first-class": (200, 0.80),
}
# The games with three players and with four. A narrow lead takes more games to show.
CROWDS = {
    "wands": (1800, 300),
    "claim": (300, 300),
    "magic": (60, 60),
    MIXES: (150, 200),
    "first-class": (24, 24),
}
GROUPS = ("duel", "ladder", "crowd")


def rows() -> Iterator[Row]:
    for setting, (games, target) in DUELS.items():
        yield Row("duel", setting, 2, ("hard", "ismcts"), games, target)
    for setting, (games, _) in DUELS.items():
        yield Row("ladder", setting, 2, ("easy", "random"), 2000, LADDER_TARGET)
        yield Row("ladder", setting, 2, ("medium", "easy"), 2000, LADDER_TARGET)
        yield Row("ladder", setting, 2, ("hard", "medium"), games, LADDER_TARGET)
    for setting, counts in CROWDS.items():
        for players, games in zip((3, 4), counts, strict=True):
            yield Row("crowd", setting, players, ("hard", "ismcts"), games, None)


def chosen_rows(words: list[str]) -> list[Row]:
    settings = [word for word in words if word in DUELS] or list(DUELS)
    groups = [word for word in words if word in GROUPS] or ["duel"]
    return [row for row in rows() if row.setting in settings and row.group in groups]


def play(
    row: Row, scale: float, seconds: float | None, workers: int
) -> tuple[Standings, list[random_mixes.PlayedMix]]:
    games = max(1, round(row.games * scale))
    if row.setting != MIXES:
        game = load(row.setting, row.players)
        arena = Arena(game, row.bots, games, MEASURING_SEEDS, seconds=seconds or SECONDS)
        return arena.run(workers), []
    seeds = range(MEASURING_SEEDS, MEASURING_SEEDS + ceil(games / row.players))
    mixes = random_mixes.play_mixes(row.bots, row.players, seconds or MIXES_SECONDS, seeds, workers)
    return random_mixes.standings(row.bots, row.players, mixes), mixes


def report(row: Row, standings: Standings) -> bool:
    """Prints the row as Markdown, and says whether it met its target."""
    ours, theirs = standings.bots
    target = f"over {ours.fair_share:.0%}" if row.target is None else f"{row.target:.0%}"
    cells = (
        row.setting,
        row.players,
        " against ".join(row.bots),
        standings.games,
        f"{ours.share:.1%}",
        f"{ours.low:.1%} to {ours.high:.1%}",
        f"{1000 * ours.seconds_per_move:.1f} and {1000 * theirs.seconds_per_move:.1f}",
        "none" if row.target == 0 else verdict(target, row.is_met(ours)),
    )
    print_row(*cells)
    return row.is_met(ours)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the bots' strength.")
    parser.add_argument(
        "rows",
        nargs="*",
        metavar="ROW",
        help=f"{', '.join(DUELS)} (default: all); {', '.join(GROUPS)} (default: duel)",
    )
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the games")
    parser.add_argument("--seconds", type=float, help="a search's time a move")
    parser.add_argument("--by-faction", action="store_true", help=f"break down each row of {MIXES}")
    parser.add_argument("--workers", type=int, default=usable_cores())
    asked = parser.parse_args()
    if strange := set(asked.rows) - {*DUELS, *GROUPS}:
        parser.error(f"no such row: {', '.join(sorted(strange))}")
    usual = f"{1000 * SECONDS:g} ms a move ({MIXES}: {1000 * MIXES_SECONDS:g} ms)"
    print_setup(
        f"workers: {asked.workers}",
        f"{1000 * asked.seconds:g} ms a move" if asked.seconds else usual,
    )
    print_head("game", "players", "bots", "games", "wins", "95% interval", "ms a move", "target")
    met, mixes = [], {}
    for row in chosen_rows(asked.rows):
        standings, mixes[row] = play(row, asked.scale, asked.seconds, asked.workers)
        met.append(report(row, standings))
    for row, played in mixes.items():
        if played and asked.by_faction:
            random_mixes.print_by_faction(row.bots, row.players, played)
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
