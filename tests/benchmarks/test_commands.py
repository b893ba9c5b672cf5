"""A part of each benchmark runs to its end, on a tiny sample. What it measures is not tested."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
QUICK = "--seconds 0.001 --workers 1"

# A command, and something that it prints last.
COMMANDS = {
    "against_openspiel --game wands --deals 1 --seconds 0.002": r"\| wands \| 2 \|",
    "answers claim --bot master --moves 2": r"\| claim \|",
    "balance cost --scale 0.0001": r"\| first-class \| 2 \| medium \| 1 \|",
    f"bot_ratings wands --scale 0.01 {QUICK}": r"\| master over hard \| 2 \|",
    "first_class_bots routes --scale 0.001": r"homemade cards' weights \| 30 \|",
    "fixes --games 1000 --only zap --workers 1": r"\d of 1 repaired",
    "forecasts wands --scale 0.02 --workers 1": r"\| wands \| 2 \|",
    "hand_overs --games 1": r"slow_game, server_passes=True: mean \d",
    "load pages --game wands --tables 2 --seconds 4 --peer none": r"\| wands \| page sockets \|",
    f"master magic duel crowd partners ceiling --scale 0.001 {QUICK}": r"seeing all \| 2 \|",
    "review wands blunders chances --scale 0.001 --workers 1": r"\| wands \| chances \| 1 \|",
    "scaling wands --seconds 0.1": r"`ismcts`, process after one second \| \d+ MB",
    "speed --only import --rounds 1": r"import conjury: \d+ ms",
    f"strength wands --scale 0.001 {QUICK}": r"\| hard against ismcts \| 2 \|",
}
STARTED_BY_OTHERS = {"load_server", "peer", "workloads"}


def name_of(command):
    return command.split()[0]


@pytest.mark.long
@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS, ids=name_of)
def test_it_runs_to_its_end(command):
    """Its status is not asked for, since a sample so small misses most targets."""
    line = [sys.executable, "-m", *f"benchmarks.{command}".split()]

    ended = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, timeout=600)

    assert "Traceback" not in ended.stderr
    assert re.search(COMMANDS[command], ended.stdout), ended.stdout + ended.stderr


def test_no_benchmark_is_left_out():
    files = (ROOT / "benchmarks").glob("*.py")
    scripts = {file.stem for file in files if '"__main__"' in file.read_text("utf-8")}

    assert scripts - STARTED_BY_OTHERS == set(map(name_of, COMMANDS))
