"""Results by seed, kept in a file, so that a benchmark of hours can stop and go on."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from conjury.lab.pool import each_result, usable_cores
from conjury.lab.tuning import MEASURING_SEEDS


def kept_results(
    job: Callable[[int], object], seeds: range, workers: int, file: Path | None
) -> list:
    """Each seed's `job(seed)`, in order. Those in `file` are read, and the rest added to it."""
    lines = file.read_text().splitlines() if file and file.exists() else []
    found = dict(map(json.loads, lines))
    left = [seed for seed in seeds if seed not in found]
    for number, result in each_result(partial(_nth, job, left), range(len(left)), workers):
        found[left[number]] = result
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("a") as kept:
                print(json.dumps([left[number], result]), file=kept)
    return [found[seed] for seed in seeds]


def _nth(job: Callable[[int], object], seeds: list[int], number: int) -> object:
    return job(seeds[number])


def add_sample_flags(parser: argparse.ArgumentParser) -> None:
    """Which deals to play, on how many cores, and where to keep their results."""
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the games")
    parser.add_argument("--seed", type=int, default=MEASURING_SEEDS, help="the first deal's")
    parser.add_argument("--workers", type=int, default=usable_cores())
    parser.add_argument("--keep", type=Path, help="a folder of results, from which a run goes on")
