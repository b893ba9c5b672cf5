"""Results by seed, kept in a file, so that a benchmark of hours can stop and go on."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from conjury.lab.pool import each_result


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
