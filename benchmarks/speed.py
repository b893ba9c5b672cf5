"""Conjury beside OpenSpiel and RLCard, in one run. `make bench` sets it up and runs it.

The two sides of a comparison take turns in short rounds, so that whatever else the machine is doing
falls on both. A ratio is the median over the rounds.
"""

import argparse
import platform
import random
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from operator import truediv
from statistics import median
from time import process_time

import pyspiel
from rich.console import Console
from rich.table import Table

import conjury
from benchmarks import speed_rl
from benchmarks import speed_work as work
from benchmarks.speed_work import Work

CAVEAT = (
    "Loop figures are whole random games, dealing included, which OpenSpiel does through Python "
    "calls and Conjury does inside start(). The search figure has no such bias. 'Bare' is the "
    "ratio to an OpenSpiel loop that saves time by never asking whether a step is chance. "
    "An environment's step includes the observation and the legal actions on both sides."
)
MOST_IMPORT_MS = 100
CLAIM_BASE_FACTIONS = ["goblin", "knight", "undead", "dwarf", "doppelganger"]


@dataclass(frozen=True)
class Comparison:
    """`jobs` sets up our work, theirs, and any barer form of theirs.

    `target` is the least ratio of our rate to theirs.
    """

    game: str
    title: str
    against: str
    jobs: Callable[[], list[Work]]
    target: float


def oh_hell() -> pyspiel.Game:
    return pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 12})


def base_claim() -> conjury.Game:
    return conjury.load("claim", factions=CLAIM_BASE_FACTIONS, artifacts=False)


def loops(ours: conjury.Game, theirs: pyspiel.Game) -> list[Work]:
    return [work.our_games(ours), work.their_games(theirs), work.their_bare_games(theirs)]


def steps(game: str, title: str, target: float) -> Comparison:
    return Comparison(
        game,
        f"{title}, PettingZoo steps",
        "RLCard's uno",
        lambda: [speed_rl.our_steps(game), speed_rl.their_steps("uno")],
        target,
    )


COMPARISONS = [
    Comparison(
        "wands",
        "Wands, decisions",
        "crazy_eights",
        lambda: loops(conjury.load("wands"), pyspiel.load_game("crazy_eights")),
        1.5,
    ),
    Comparison(
        "claim", "Base Claim, decisions", "oh_hell", lambda: loops(base_claim(), oh_hell()), 3
    ),
    Comparison(
        "claim",
        "Claim with Magic and artifacts, decisions",
        "oh_hell",
        lambda: loops(conjury.load("claim", artifacts=True), oh_hell()),
        2,
    ),
    Comparison(
        "first-class",
        "First Class, decisions",
        "oh_hell",
        lambda: loops(conjury.load("first-class"), oh_hell()),
        1,
    ),
    Comparison(
        "first-class",
        "First Class, clones in mid-game",
        "ten of its moves",
        lambda: [job(conjury.load("first-class")) for job in (work.clones, work.tens_of_moves)],
        1,
    ),
    Comparison(
        "claim",
        "Base Claim, ismcts iterations",
        "ISMCTSBot, oh_hell",
        lambda: [work.our_search(base_claim()), work.their_search(oh_hell())],
        2,
    ),
    steps("wands", "Wands", 3),
    steps("claim", "Claim with Magic and artifacts", 3),
    steps("first-class", "First Class", 1),
]


def rate(job: Work, seconds: float) -> float:
    """Units of work for each second of this process's time on a core."""
    done, start = 0.0, process_time()
    while (spent := process_time() - start) < seconds:
        done += job()
    return done / spent


def measure(comparison: Comparison, rounds: int, seconds: float) -> tuple[list[str], bool]:
    """The comparison's row, and whether it meets its target."""
    jobs = comparison.jobs()
    for job in jobs:
        job()  # the first call pays for imports and caches
    ours, *others = zip(*([rate(job, seconds) for job in jobs] for _ in range(rounds)), strict=True)
    ratio, *bare = (median(map(truediv, ours, rates)) for rates in others)
    target = comparison.target
    met = ratio >= target
    row = [
        comparison.title,
        f"{median(ours):,.0f}",
        comparison.against,
        f"{median(others[0]):,.0f}",
        f"{ratio:.2f}×",
        f"{target:g}× {'met' if met else 'MISSED'}",
        f"{bare[0]:.2f}×" if bare else "",
    ]
    return row, met


def import_ms(rounds: int) -> float:
    """What `import conjury` takes by the wall clock, in a new process each time."""
    timed = "import time; t = time.perf_counter(); import conjury; print(time.perf_counter() - t)"
    runs = [subprocess.check_output([sys.executable, "-c", timed]) for _ in range(rounds)]
    return 1000 * median(map(float, runs))


def main() -> int:
    games = sorted({comparison.game for comparison in COMPARISONS})
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=games, help="measure this game only")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.2, help="for each side in each round")
    parser.add_argument("--check", action="store_true", help="fail if a target is missed")
    arguments = parser.parse_args()
    if arguments.rounds < 1 or not arguments.seconds > 0:
        parser.error("--rounds and --seconds must be above 0")

    random.seed(0)
    console = Console(highlight=False, width=140)
    console.print(
        f"Conjury ({'compiled' if conjury.COMPILED else 'NOT COMPILED'}) beside OpenSpiel "
        f"{version('open_spiel')} and RLCard {version('rlcard')}, "
        f"on Python {platform.python_version()}, {platform.machine()}"
    )
    table = Table("", "a second", "against", "a second", "ratio", "target", "bare", box=None)
    for column in (1, 3, 4):
        table.columns[column].justify = "right"
    all_met = True
    for comparison in COMPARISONS:
        if arguments.game in (None, comparison.game):
            row, met = measure(comparison, arguments.rounds, arguments.seconds)
            table.add_row(*row)
            all_met &= met
    console.print(table, CAVEAT)
    took = import_ms(arguments.rounds)
    met = took < MOST_IMPORT_MS
    all_met &= met
    console.print(
        f"import conjury: {took:.0f} ms, target {MOST_IMPORT_MS} {'met' if met else 'MISSED'}"
    )
    return 1 if arguments.check and not all_met else 0


if __name__ == "__main__":
    raise SystemExit(main())
