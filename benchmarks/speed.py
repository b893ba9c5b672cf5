"""The engine's speed, beside another revision and beside other libraries. `make bench` runs it."""

import argparse
import subprocess
import sys
from statistics import median

from benchmarks import speed_revision
from benchmarks.peer import RELEASE, build_peer
from benchmarks.tables import print_setup, verdict
from benchmarks.workloads import GAMES

PARTS = ("revision", "libraries", "batch", "import")
MOST_IMPORT_MS = 100


def check_import(rounds: int) -> bool:
    """What `import conjury` takes by the wall clock, in a new process each time."""
    timed = "import time; t = time.perf_counter(); import conjury; print(time.perf_counter() - t)"
    runs = [subprocess.check_output([sys.executable, "-c", timed]) for _ in range(rounds)]
    took = 1000 * median(map(float, runs))
    print(
        f"\nimport conjury: {took:.0f} ms; target {verdict(MOST_IMPORT_MS, took < MOST_IMPORT_MS)}"
    )
    return took < MOST_IMPORT_MS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="measure this part only")
    parser.add_argument("--game", choices=GAMES, action="append", help="repeat it for more games")
    parser.add_argument(
        "--peer",
        default=RELEASE,
        metavar="REVISION",
        help="a git revision, or a folder with a built conjury/ (default: the release)",
    )
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--seconds", type=float, default=0.2, help="for each side in each round")
    parser.add_argument("--check", action="store_true", help="fail if a target is missed")
    asked = parser.parse_args()
    if asked.rounds < 1 or not asked.seconds > 0:
        parser.error("--rounds and --seconds must be above 0")
    parts, games = [asked.only] if asked.only else PARTS, asked.game or list(GAMES)
    print_setup(f"{asked.rounds} rounds of {asked.seconds:g} s")
    met = []
    if "revision" in parts:
        met.append(speed_revision.run(games, build_peer(asked.peer), asked.rounds, asked.seconds))
    if "libraries" in parts:
        from benchmarks import speed_libraries  # only this and the next need RLCard

        met.append(speed_libraries.run(games, asked.rounds, asked.seconds))
    if "batch" in parts:
        from benchmarks import speed_batch

        met.append(speed_batch.run(games, asked.rounds, asked.seconds))
    if "import" in parts:
        met.append(check_import(asked.rounds))
    return 1 if asked.check and not all(met) else 0


if __name__ == "__main__":
    raise SystemExit(main())
