"""Each game's speed beside another revision's.

In a round both sides do the same work on the same seeds, each in a new process, and they take
turns to go first. A ratio is the median over the rounds.
"""

import json
import subprocess
import sys
from dataclasses import dataclass
from statistics import median, quantiles

from benchmarks import workloads
from benchmarks.peer import Peer
from benchmarks.tables import print_head, print_row, verdict

LEAST_RATIO = 0.9

_TRIAL_SEEDS = {"decisions": 200, "ismcts iterations": 2}


@dataclass(frozen=True)
class Sample:
    done: int
    seconds: float
    compiled: bool

    @property
    def rate(self) -> float:
        return self.done / self.seconds


def sample(game: str, work: str, first: int, count: int, peer: Peer | None = None) -> Sample:
    # -P keeps this folder off the path, where its modules could shadow a library.
    command = [sys.executable, "-P", workloads.__file__, game, work, str(first), str(count)]
    return Sample(**json.loads(subprocess.check_output(command, env=peer and peer.environment)))


def compare(game: str, work: str, peer: Peer, rounds: int, seconds: float) -> bool:
    """Prints the row, and says whether it met the target."""
    trial = sample(game, work, 0, _TRIAL_SEEDS[work])
    count = max(1, round(_TRIAL_SEEDS[work] * seconds / trial.seconds))
    pairs = []
    for number in range(rounds):
        order = (peer, None) if number % 2 else (None, peer)
        found = {side: sample(game, work, number * count, count, side) for side in order}
        pairs.append((found[None], found[peer]))
    ratios = [ours.rate / theirs.rate for ours, theirs in pairs]
    low, ratio, high = quantiles(ratios, method="inclusive") if rounds > 1 else ratios * 3
    remarks = [verdict(LEAST_RATIO, ratio >= LEAST_RATIO)]
    if any(ours.compiled != theirs.compiled for ours, theirs in pairs):
        remarks.append("ONLY ONE SIDE IS COMPILED")
    if any(ours.done != theirs.done for ours, theirs in pairs):
        remarks.append("the seeds gave other games")
    rates = (f"{median(each.rate for each in side):,.0f}" for side in zip(*pairs, strict=True))
    title = f"{workloads.GAMES[game]}, {work}"
    print_row(title, *rates, f"{ratio:.2f}", f"{low:.2f} to {high:.2f}", "; ".join(remarks))
    return ratio >= LEAST_RATIO


def run(games: list[str], peer: Peer, rounds: int, seconds: float) -> bool:
    print_head("work", "a second", peer.name, "ratio", "middle half of the rounds", "target")
    met = [compare(game, work, peer, rounds, seconds) for game in games for work in workloads.WORK]
    return all(met)
