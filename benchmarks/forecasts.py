"""Whether the coach foretells a game better with its playouts, or with `master`'s network.

python -m benchmarks.forecasts [GAME ...] [--scale 0.5] [--seed 0] [--keep FOLDER]

A forecast's error is its Brier score: the square of its distance from the result.
"""

import argparse
import random
from functools import partial
from statistics import mean
from time import process_time

from benchmarks.kept_results import add_sample_flags, kept_results
from benchmarks.review import QUICK_HARD, SETTINGS, play
from benchmarks.tables import print_head, print_row, print_setup
from conjury.bots.core.leaves import NO_MOVE
from conjury.bots.master.shelf import shipped_judge
from conjury.coach.comparison import MoveComparison
from conjury.coach.foresight import foresight_for
from conjury.coach.playouts import Playouts
from conjury.engine import State
from conjury.engine.core.deadline import Deadline
from conjury.engine.core.rng import seeded
from conjury.engine.intervals import SampleMean

GAMES = 100
POSITIONS = 4  # in each game
WORLDS = 200


def forecast(state: State, with_master: bool) -> tuple[float, float]:
    """The mover's chance, and the processor time that it took."""
    playouts = Playouts(state.seen_by(state.to_move()), seeded(0), 1.0, Deadline())
    playouts.foresight = foresight_for(playouts.world, partners=1) if with_master else None
    compared, began = MoveComparison(playouts, [NO_MOVE]), process_time()
    compared.add([NO_MOVE], WORLDS)
    return compared.chance(NO_MOVE).mean, process_time() - began


def forecasts_in(setting: str, seed: int) -> list[list[float]]:
    """For some positions that `master` would judge: the ply, the result, and both forecasts."""
    match = play(setting, seed, ("hard", "hard"), QUICK_HARD[setting])
    state, assessor, choices = match.game.start(seed), shipped_judge(match.game).assessor, []
    for ply, move in enumerate(match.moves):
        if len(state.legal_moves()) > 1 and assessor.depths(state):
            choices.append((ply, state.clone()))
        state.play(move)
    return [
        [ply, state.returns()[each.to_move()], *forecast(each, False), *forecast(each, True)]
        for ply, each in random.Random(seed).sample(choices, min(POSITIONS, len(choices)))
    ]


def report(setting: str, games: list[list[list[float]]]) -> None:
    def errors(column: int) -> list[float]:
        return [mean((row[column] - row[1]) ** 2 for row in game) for game in games]

    def milliseconds(column: int) -> str:
        return f"{1000 * mean(row[column] for game in games for row in game):.0f}"

    plain, learned = errors(2), errors(4)
    gain = SampleMean.of([a - b for a, b in zip(plain, learned, strict=True)])
    cells = f"{mean(plain):.3f}", f"{mean(learned):.3f}", f"{gain.mean:+.3f} ± {gain.margin:.3f}"
    print_row(setting, len(games), *cells, f"{milliseconds(3)} and {milliseconds(5)}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the coach's two ways to judge.")
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(SETTINGS))
    add_sample_flags(parser)
    asked = parser.parse_args()
    if strange := set(asked.games) - set(SETTINGS):
        parser.error(f"no such game: {', '.join(sorted(strange))}")
    print_setup(f"workers: {asked.workers}", "95% intervals")
    print_head("game", "games", "playouts' error", "master's", "master's gain", "ms a forecast")
    seeds = range(asked.seed, asked.seed + max(2, round(GAMES * asked.scale)))
    for setting in asked.games or SETTINGS:
        file = asked.keep and asked.keep / f"{setting}-forecasts.jsonl"
        report(setting, kept_results(partial(forecasts_in, setting), seeds, asked.workers, file))


if __name__ == "__main__":
    main()
