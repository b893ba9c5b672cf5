"""What a balance report costs beside its games played bare, and whether its memory is flat.

python -m benchmarks.balance [cost] [memory] [--scale 0.1]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.tables import print_head, print_row, print_setup, verdict

MOST_COST = 1.5
MOST_GROWTH = 2.0
COST_ROWS = (
    ("wands", 2, "medium", 20_000),
    ("wands", 2, "random", 50_000),
    ("wands", 8, "medium", 5_000),
    ("claim", 2, "medium", 5_000),
    ("first-class", 2, "medium", 5_000),
)
MEMORY_GAMES = (100_000, 1_000_000)
MEMORY_WORKERS = 2

# The same games as the command's, with nothing noted but a sum that proves them the same.
BARE = """\
import sys

import conjury
from conjury.lab.entrants import bot_seed

game, highest = conjury.load(sys.argv[1], players=int(sys.argv[2])), 0
for seed in range(int(sys.argv[3])):
    bots = [conjury.bot(sys.argv[4], bot_seed(seed, 0, seat)) for seat in range(game.players)]
    state = game.start(seed)
    while (seat := state.to_move()) is not None:
        moves = state.current_moves()
        state.advance(moves[0] if len(moves) == 1 else bots[seat].choose(state.seen_by(seat)))
    highest += max(state.scores())
print(highest)
"""


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # As in an installed copy, both sides find their libraries' bytecode cached.
        self.env = {"PYTHONPYCACHEPREFIX": str(folder / "bytecode"), **os.environ}
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        rows = ["--rows", str(folder / "rows.parquet")]
        for game in dict.fromkeys(row[0] for row in COST_ROWS):
            self.finish(self.simulate("warm", game, 2, "--workers", "1", *rows), "warm")

    def start(self, name: str, *arguments: str) -> subprocess.Popen[bytes]:
        with (self.folder / name).open("w") as out, (self.folder / f"{name}.log").open("w") as log:
            command = [sys.executable, *arguments]
            return subprocess.Popen(command, stdout=out, stderr=log, env=self.env)

    def simulate(self, name: str, game: str, games: int, *flags: str) -> subprocess.Popen[bytes]:
        outputs = ["--report", str(self.folder / "report.html"), "--json"]
        command = ["-m", "conjury", "simulate", game, "--games", str(games), *outputs, *flags]
        return self.start(name, *command)

    def finish(self, process: subprocess.Popen[bytes], name: str) -> tuple[float, str]:
        """Its processor time, start-up included, and what it printed."""
        seconds = 0.0
        if process.returncode is None:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode, seconds = status, usage.ru_utime + usage.ru_stime
        if process.returncode:
            raise SystemExit((self.folder / f"{name}.log").read_text())
        return seconds, (self.folder / name).read_text()

    def cost(self, game: str, players: int, bots: str, games: int) -> bool:
        """Both run at once, so that both meet the machine in the same mood."""
        bare = self.start("bare", "-c", BARE, game, str(players), str(games), bots)
        flags = ["--workers", "1", "--bots", bots, "-o", f"players={players}"]
        full = self.simulate("full", game, games, *flags)
        bare_seconds, highest = self.finish(bare, "bare")
        full_seconds, report = self.finish(full, "full")
        spreads = {each["id"]: each for each in json.loads(report)["figures"]["spreads"]}
        if sum(value * count for value, count in spreads["highest"]["counts"]) != int(highest):
            raise SystemExit("The two sides did not play the same games.")
        ratio = full_seconds / bare_seconds
        times = (f"{bare_seconds:.1f}", f"{full_seconds:.1f}", f"{ratio:.2f}")
        print_row(game, players, bots, f"{games:,}", *times, verdict(MOST_COST, ratio <= MOST_COST))
        return ratio <= MOST_COST

    def peak_megabytes(self, games: int) -> float:
        """The resident memory of the command and its workers together, 20 times a second."""
        flags = ["--workers", str(MEMORY_WORKERS), "--rows", str(self.folder / "rows.parquet")]
        process = self.simulate("memory", "wands", games, *flags)
        parent, peak, family = psutil.Process(process.pid), 0, []
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                if len(family) <= MEMORY_WORKERS + 1:  # Python adds a process that tracks them
                    family = [parent, *parent.children(recursive=True)]
            peak = max(peak, sum(map(resident, family)))
            time.sleep(0.05)
        if json.loads(self.finish(process, "memory")[1])["games"] != games:
            raise SystemExit("Not every game was played.")
        return peak / 1e6


def resident(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.NoSuchProcess:
        return 0


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the balance report's cost and memory.")
    parser.add_argument("parts", nargs="*", metavar="PART", help="cost, memory (default: both)")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the games")
    asked = parser.parse_args()
    if strange := set(asked.parts) - {"cost", "memory"}:
        parser.error(f"no such part: {', '.join(sorted(strange))}")
    print_setup()
    met = []
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        if "cost" in (asked.parts or ["cost"]):
            print_head("game", "players", "bots", "games", "bare s", "report s", "ratio", "target")
            for game, players, bots, games in COST_ROWS:
                met.append(bench.cost(game, players, bots, max(1, round(games * asked.scale))))
        if "memory" in (asked.parts or ["memory"]):
            sizes = [max(1, round(games * asked.scale)) for games in MEMORY_GAMES]
            print_head(*(f"MB at {games:,} games" for games in sizes), "ratio", "target")
            small, large = map(bench.peak_megabytes, sizes)
            met.append(large / small < MOST_GROWTH)
            print_row(
                f"{small:.0f}",
                f"{large:.0f}",
                f"{large / small:.2f}",
                verdict(MOST_GROWTH, met[-1]),
            )
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
