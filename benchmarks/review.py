"""Whether the review is right, on deals that nothing was tuned on, at its default settings.

python -m benchmarks.review [ROW ...] [--scale 0.5] [--keep FOLDER]
"""

import argparse
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import fsum
from pathlib import Path
from statistics import mean
from time import perf_counter, process_time

import conjury
from benchmarks.kept_results import add_sample_flags, kept_results
from benchmarks.tables import print_head, print_row, print_setup
from benchmarks.workloads import load
from conjury import coach
from conjury.engine import State
from conjury.engine.core.rng import seeded
from conjury.engine.intervals import SampleMean, mean_share
from conjury.engine.match import Match
from conjury.games.claim.bots.solver import Endgame

SETTINGS = ("wands", "magic", "claim", "first-class")
GAMES = {  # for each of the settings
    "blunders": (1200, 60, 120, 40),
    "chances": (200, 200, 280, 110),
    "hard": (8, 2, 3, 3),
    "luck": (100, 60, 60, 60),
    "time": (3, 3, 3, 3),
}

WON, THROWN_AWAY, LEAST_DROP = 0.8, 0.5, 0.4
REFEREE_GAMES = (4, 16, 400)  # two quick looks, and then the count that stands
REFEREE_NODES = 2_000_000
GLANCE, GLANCE_SLACK = 0.05, 0.04  # the effort that picks out positions to rate in full
NEAR_70 = (0.65, 0.75)
QUICK_HARD = {"wands": 250, "magic": 100, "claim": 150, "first-class": 40}  # iterations a move
LUCK_EFFORT = 0.02


def play(setting: str, seed: int, levels: tuple[str, str], iterations: int | None = None) -> Match:
    match = Match(load(setting), seed)
    bots = [
        conjury.bot(level, 2 * seed + n, iterations=iterations) for n, level in enumerate(levels)
    ]
    while (seat := match.state.to_move()) is not None:
        match.play(bots[seat].choose(match.state.seen_by(seat)))
    return match


def up_to(match: Match, ply: int) -> Match:
    shorter = Match(match.game, match.seed)
    for move in match.moves[:ply]:
        shorter.play(move)
    return shorter


def referee(state: State, move: int, games: int, seed: int) -> float:
    """How often the mover wins after the move, in whole games played on by `medium`'s rules.

    Its worlds are its own, and only real results count. But the coach's playouts follow much the
    same rules, so a blunder that only deeper play can punish is never planted.
    """
    seat, strategy, rng = state.to_move(), state.game.strategy(), seeded(seed)
    assert seat is not None
    known, wins = state.seen_by(seat).knowledge, 0.0
    for _ in range(games):
        world = known.sample(rng)
        world.advance(move)
        while not world.is_over():
            world.advance(strategy.rule_of_thumb(world, rng))
        wins += world.returns()[seat]
    return wins / games


def solved(state: State, move: int) -> float | None:
    """The mover's result after the move under perfect play, unless that is too hard to find."""
    seat, strategy, rng = state.to_move(), state.game.strategy(), seeded(0)
    assert seat is not None
    world = state.seen_by(seat).sample(0)
    world.advance(move)
    while not world.is_over():
        solver = strategy.solver(world.clone()) if len(world.current_moves()) > 1 else None
        if isinstance(solver, Endgame):
            solver.run(REFEREE_NODES)
            if solver.nodes_left <= 0:
                return None
        best = None if solver is None else solver.move()
        world.advance(strategy.rule_of_thumb(world, rng) if best is None else best)
    return world.returns()[seat]


def blunders_in(match: Match, dice: random.Random) -> Iterator[tuple[int, int]]:
    """Plies at which the game's move keeps a won game, each with a move that throws it away."""
    state, positions = match.game.start(match.seed), []
    for ply, name in enumerate(match.moves):
        if len(state.legal_moves()) > 1 and not match.game.strategy().is_guess(state):
            positions.append((ply, state.clone(), match.game.parse_move(name)))
        state.play(name)
    dice.shuffle(positions)
    for ply, state, good in positions:
        others = [move for move in state.legal_moves() if move != good]
        others = dice.sample(others, min(4, len(others)))
        for games in REFEREE_GAMES:
            seed, slack = dice.getrandbits(64), 0 if games == REFEREE_GAMES[-1] else 0.1
            kept = referee(state, good, games, seed)
            bar = min(THROWN_AWAY, kept - LEAST_DROP) + slack
            is_won = kept >= WON - slack
            others = [
                move for move in others if is_won and referee(state, move, games, seed) <= bar
            ]
            if not others:
                break
        if others and state.game.strategy().solver(state.clone()) is not None:
            # With no hidden card left, the referee's games are all the same one, and prove little.
            is_won = solved(state, good) == 1
            others = [move for move in others if is_won and solved(state, move) == 0]
        if others:
            yield ply, others[0]


def planted_blunder(setting: str, seed: int) -> bool | None:
    """Whether the review finds one blunder planted in this game, if the game has room for one."""
    match = play(setting, seed, ("medium", "medium"))
    for ply, move in blunders_in(match, random.Random(seed)):
        spoilt = up_to(match, ply)
        spoilt.play(move)
        return coach.ReviewPlan(spoilt.record()).mistake_at(ply) is not None
    return None


def flags_on_hard(setting: str, seed: int) -> tuple[int, int, float]:
    """The mistakes in a game of `hard` against itself, its decisions, and the review's time."""
    record = play(setting, seed, ("hard", "hard")).record()
    began = process_time()
    found = coach.review(record)
    return len(found.mistakes), sum(a.decisions for a in found.accounts), process_time() - began


def rating_near_70(setting: str, seed: int) -> float | None:
    """The result for the first seat that the graph rates near 70%, from a random move on.

    That move is drawn from another game's length, so that nothing later sways the choice.
    """
    match = play(setting, seed, ("hard", "hard"), QUICK_HARD[setting])
    start = random.Random(seed).randrange(len(play(setting, seed, ("medium", "easy")).moves))
    low, high = NEAR_70
    for job in coach.ReviewPlan(match.record()).jobs:
        if job.ply < start or not job.graphed:
            continue
        glance = replace(job, made=(), effort=GLANCE, seed=1)().chances
        if any(low - GLANCE_SLACK <= chance <= high + GLANCE_SLACK for chance in glance):
            for seat, chance in enumerate(job().chances):
                if low <= chance <= high:
                    return match.state.returns()[seat]
    return None


def luck_of_the_stronger(setting: str, seed: int) -> tuple[float, float]:
    """`medium`'s play and luck against `easy`. A low effort adds noise to both, and no bias."""
    seat = seed % 2
    record = play(setting, seed, ("easy", "medium") if seat else ("medium", "easy")).record()
    account = coach.review(record, effort=LUCK_EFFORT).accounts[seat]
    return account.own_play + account.others_play, account.luck


@dataclass(frozen=True)
class Run:
    setting: str
    games: int
    first_seed: int
    workers: int
    folder: Path | None

    def each(self, job: Callable[[str, int], object]) -> list:
        """The games' results, but for `None`. Those in `folder` are read, and the rest added."""
        seeds = range(self.first_seed, self.first_seed + self.games)
        file = self.folder and self.folder / f"{self.setting}-{job.__name__}.jsonl"
        found = kept_results(partial(job, self.setting), seeds, self.workers, file)
        return [result for result in found if result is not None]


def share(outcomes: list[float]) -> str:
    found = mean_share(outcomes)
    interval = f"{found.low:.1%} to {found.high:.1%}"
    return f"{fsum(outcomes):g} of {len(outcomes)}, {found.value:.1%} ({interval})"


def blunders(run: Run) -> tuple[str, bool]:
    found = run.each(planted_blunder)
    return f"found {share(found)}; target 90%", bool(found) and mean(found) >= 0.9


def hard(run: Run) -> tuple[str, bool]:
    games = run.each(flags_on_hard)
    flags = [number < flagged for flagged, decisions, _ in games for number in range(decisions)]
    seconds = [seconds for *_, seconds in games]
    return (
        f"flagged {share(flags)}; target under 5%. A review takes {mean(seconds):.0f} processor "
        f"seconds, at most {max(seconds):.0f}"
    ), mean(flags) < 0.05


def chances(run: Run) -> tuple[str, bool]:
    won = run.each(rating_near_70)
    return f"won {share(won)}; target 60% to 80%", bool(won) and 0.6 <= mean(won) <= 0.8


def luck(run: Run) -> tuple[str, bool]:
    plays, lucks = zip(*run.each(luck_of_the_stronger), strict=True)
    margin = SampleMean.of(lucks).margin
    said = f"play {mean(plays):+.0%}, luck {mean(lucks):+.0%} ± {margin:.0%}; luck should be 0"
    return said, abs(mean(lucks)) <= margin


def time(run: Run) -> tuple[str, bool]:
    """Two weak players, since every mistake costs the review more samples."""
    seconds = []
    for seed in range(run.first_seed, run.first_seed + run.games):
        record, began = play(run.setting, seed, ("easy", "random")).record(), perf_counter()
        coach.review(record, workers=run.workers)
        seconds.append(perf_counter() - began)
    return f"{mean(seconds):.0f} s, at most {max(seconds):.0f}; target 60", max(seconds) < 60


MEASURES = {measure.__name__: measure for measure in (blunders, chances, hard, luck, time)}


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the review.")
    choices = f"{', '.join(SETTINGS)} (default: all); {', '.join(MEASURES)} (default: all)"
    parser.add_argument("rows", nargs="*", metavar="ROW", help=choices)
    add_sample_flags(parser)
    asked = parser.parse_args()
    if strange := set(asked.rows) - {*SETTINGS, *MEASURES}:
        parser.error(f"no such row: {', '.join(sorted(strange))}")
    print_setup(f"workers: {asked.workers}", "95% intervals")
    print_head("game", "measure", "games", "result", "verdict")
    all_met = True
    for name in [word for word in asked.rows if word in MEASURES] or MEASURES:
        for setting in [word for word in asked.rows if word in SETTINGS] or SETTINGS:
            games = max(1, round(GAMES[name][SETTINGS.index(setting)] * asked.scale))
            said, met = MEASURES[name](Run(setting, games, asked.seed, asked.workers, asked.keep))
            print_row(setting, name, games, said, "met" if met else "MISSED")
            all_met &= met
    return 0 if all_met else 1


if __name__ == "__main__":
    raise SystemExit(main())
