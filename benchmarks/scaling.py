"""How the arena scales with workers, and a search's memory with its budget.

python -m benchmarks.scaling [GAME ...] [--only workers|memory]
"""

import argparse
import multiprocessing
import resource
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from time import perf_counter

import conjury
from benchmarks.tables import print_head, print_row, print_setup, verdict
from benchmarks.workloads import GAMES, load
from conjury.engine import Perspective
from conjury.lab import Arena
from conjury.lab.tuning import MEASURING_SEEDS

LEAST_SPEED_UP = 1.8
MOST_GROWTH = 10.0
MOST_MEGABYTES = 100.0
ARENA_ITERATIONS = 50
FEW_ITERATIONS = 1000
ROUNDS = 5


def speed_ups(setting: str, seconds: float) -> list[float]:
    """One worker's time over two's, for the same games. Starting the workers is included.

    The two take turns for several rounds, since a shared machine's speed drifts.
    """
    game, games = load(setting), 4
    while True:
        arena = Arena(game, ["hard", "ismcts"], games, MEASURING_SEEDS, iterations=ARENA_ITERATIONS)
        alone = timed(arena, 1)
        if alone >= 0.7 * seconds:
            first = alone / timed(arena, 2)
            return [first, *(timed(arena, 1) / timed(arena, 2) for _ in range(ROUNDS - 1))]
        games = 4 * round(games * min(20, seconds / alone) / 4 + 0.5)


def timed(arena: Arena, workers: int) -> float:
    began = perf_counter()
    arena.run(workers)
    return perf_counter() - began


def open_position(setting: str) -> Perspective:
    """The first decision that `hard` has to search."""
    game = load(setting)
    state, strategy = game.start(MEASURING_SEEDS), game.strategy()
    while (seat := state.to_move()) is not None:
        if len(strategy.candidates(state)) > 2 and not strategy.is_guess(state):
            return state.seen_by(seat)
        state.apply(strategy.candidates(state)[0])
    raise RuntimeError(f"This game of {setting} had no decision to search.")


def peak_bytes(setting: str, level: str, iterations: int) -> int:
    """The most that one search holds at once. The interpreter's own memory would hide growth."""
    seen, player = open_position(setting), conjury.bot(level, 1, iterations=iterations)
    tracemalloc.start()
    player.choose(seen)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def megabytes_after_a_second(setting: str, level: str) -> float:
    """The whole process at its largest, so it must be a new one."""
    conjury.bot(level, 1, seconds=1).choose(open_position(setting))
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def report(setting: str, what: str, figure: str, target: str, is_met: bool) -> bool:
    print_row(setting, what, figure, verdict(target, is_met))
    return is_met


def check_workers(setting: str, seconds: float) -> bool:
    ratios = speed_ups(setting, seconds)
    figure = f"{median(ratios):.2f} times, from {min(ratios):.2f} to {max(ratios):.2f}"
    what, target = "two workers against one", f"at least {LEAST_SPEED_UP}"
    return report(setting, what, figure, target, median(ratios) >= LEAST_SPEED_UP)


def check_growth(setting: str, level: str) -> bool:
    few, many = (peak_bytes(setting, level, times * FEW_ITERATIONS) for times in (1, 10))
    what = f"`{level}`, {FEW_ITERATIONS:,} to {10 * FEW_ITERATIONS:,} iterations"
    figure = f"{few / 1e3:,.0f} to {many / 1e3:,.0f} kB, {many / few:.1f} times"
    return report(setting, what, figure, f"at most {MOST_GROWTH:g}", many <= MOST_GROWTH * few)


def check_size(setting: str, level: str) -> bool:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        size = fresh.submit(megabytes_after_a_second, setting, level).result()
    what, target = f"`{level}`, process after one second", f"under {MOST_MEGABYTES:g}"
    return report(setting, what, f"{size:.0f} MB", target, size < MOST_MEGABYTES)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure how the arena and the search scale.")
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"any of {', '.join(GAMES)}")
    parser.add_argument("--only", choices=("workers", "memory"))
    parser.add_argument("--seconds", type=float, default=20, help="about how long one worker plays")
    asked = parser.parse_args()
    if strange := set(asked.games) - set(GAMES):
        parser.error(f"no such game: {', '.join(sorted(strange))}")
    print_setup()
    print_head("game", "measure", "figure", "target")
    met = []
    for setting in asked.games or GAMES:
        if asked.only != "memory":
            met.append(check_workers(setting, asked.seconds))
        if asked.only != "workers":
            for level in ("hard", "ismcts"):
                met += [check_growth(setting, level), check_size(setting, level)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
