"""`conjury.rl.batch_env` beside RLCard's `uno`, in one process. That is another game than ours."""

import random
from importlib.metadata import version
from operator import truediv
from statistics import median

import numpy as np

import conjury.rl
from benchmarks.speed_libraries import Work, rate, their_steps
from benchmarks.tables import print_head, print_row, verdict
from benchmarks.workloads import GAMES

SIZES = (32, 64, 256)  # the rate falls once the games no longer fit in the cache
WARM_UP = 300  # steps, after which the games are no longer all at the same stage
# Each of our games with its defaults, and the least ratio of our rate to theirs.
TARGETS = {"wands": ("wands", 10), "magic": ("claim", 7), "first-class": ("first-class", 5)}


def random_actions(masks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A legal action for each row, each as likely as the others."""
    rows, width = masks.shape
    (legal,) = masks.ravel().view(bool).nonzero()
    starts = legal.searchsorted(np.arange(0, (rows + 1) * width, width))
    first, counts = starts[:-1], starts[1:] - starts[:-1]
    return legal[first + (rng.random(rows) * counts).astype(int)] % width


def our_steps(name: str, size: int) -> Work:
    env, rng = conjury.rl.batch_env(name, size), np.random.default_rng(0)
    seen = env.reset(seed=0)

    def play() -> int:
        nonlocal seen
        seen = env.step(random_actions(seen.action_mask, rng))
        return size

    for _ in range(WARM_UP):
        play()
    return play


def run(games: list[str], rounds: int, seconds: float) -> bool:
    random.seed(0)
    print(
        f"\nBatches beside RLCard {version('rlcard')}, which plays one game at a time, "
        "and another game. On both sides a step is one move in one game, with its observation, "
        "its legal actions, a random choice among them and a share of the dealing."
    )
    print_head("batch_env", "size", "steps a second", "RLCard's uno", "ratio", "target")
    met = []
    for game in games:
        if game not in TARGETS:
            continue
        name, target = TARGETS[game]
        jobs = [their_steps("uno"), *(our_steps(name, size) for size in SIZES)]
        jobs[0]()  # the first call pays for imports and caches
        rates = [[rate(job, seconds) for job in jobs] for _ in range(rounds)]
        theirs, *by_size = zip(*rates, strict=True)
        for size, ours in zip(SIZES, by_size, strict=True):
            ratio = median(map(truediv, ours, theirs))
            met.append(ratio >= target)
            print_row(
                GAMES[game],
                size,
                f"{median(ours):,.0f}",
                f"{median(theirs):,.0f}",
                f"{ratio:.2f}",
                verdict(target, met[-1]),
            )
    return all(met)
