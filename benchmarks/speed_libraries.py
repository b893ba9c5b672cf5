"""Conjury beside OpenSpiel and RLCard, in one process. They play other games than ours.

The sides of a comparison take turns in short rounds, so that whatever else the machine is doing
falls on both. A ratio is the median over the rounds.
"""

import random
from collections.abc import Callable, Iterator
from importlib.metadata import version
from itertools import combinations, count, cycle
from operator import truediv
from random import choice
from statistics import median
from time import process_time

import pyspiel
import rlcard

import conjury
from benchmarks.tables import print_head, print_row, verdict
from benchmarks.workloads import GAMES, ITERATIONS, load, random_games, searches
from conjury.bots.core.ismcts import EXPLORATION
from conjury.engine.catalog import find_box
from conjury.testing import random_match

Work = Callable[[], float]  # does a little, and says how much

GAMES_AT_A_TIME = 10
POSITIONS = 20
# The least ratios of our rate to theirs.
LOOP_TARGETS = {"wands": 1.5, "claim": 3, "magic": 2, "first-class": 1}
BOX_EDITION_TARGET = 1.5
STEP_TARGETS = {"wands": 3, "magic": 3, "first-class": 1}
CAVEAT = (
    "The games differ, so a ratio compares one engine on its game with the other on a game of a "
    "similar kind. Decisions are counted over whole random games, which OpenSpiel deals through "
    "Python calls and Conjury inside start(). 'Bare' is the ratio to an OpenSpiel loop that never "
    "asks whether a step is chance. An environment's step includes the observation and the legal "
    "actions on both sides."
)


def our_games(game: conjury.Game) -> Work:
    firsts = count(0, GAMES_AT_A_TIME)
    return lambda: random_games(game, range(first := next(firsts), first + GAMES_AT_A_TIME), choice)


def their_games(game: pyspiel.Game) -> Work:
    """The same loop, with the branch for chance nodes through which OpenSpiel deals.

    Both of its games here deal at even odds, so the draw is spared the cost of weights.
    """

    def play() -> int:
        decisions = 0
        for _ in range(GAMES_AT_A_TIME):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(choice(state.chance_outcomes())[0])
                else:
                    state.apply_action(choice(state.legal_actions()))
                    decisions += 1
        return decisions

    return play


def their_bare_games(game: pyspiel.Game) -> Work:
    """OpenSpiel at its quickest from Python: a loop that does not tell chance from a decision.

    The share of its steps that are decisions is found beforehand, off the clock.
    """
    share = _share_of_decisions(game)

    def play() -> float:
        steps = 0
        for _ in range(GAMES_AT_A_TIME):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
                steps += 1
        return steps * share

    return play


def _share_of_decisions(game: pyspiel.Game) -> float:
    decided = []
    for _ in range(500):
        state = game.new_initial_state()
        while not state.is_terminal():
            decided.append(not state.is_chance_node())
            state.apply_action(choice(state.legal_actions()))
    return sum(decided) / len(decided)


def clones(game: conjury.Game) -> Work:
    """Clones of positions halfway through random games."""
    positions = []
    for seed in range(POSITIONS):
        moves, state = random_match(game, seed).moves, game.start(seed)
        for move in moves[: len(moves) // 2]:
            state.play(move)
        positions.append(state)
    positions *= 50

    def clone() -> int:
        for state in positions:
            state.clone()
        return len(positions)

    return clone


def tens_of_moves(game: conjury.Game) -> Work:
    """Moves chosen beforehand, so that the cost of choosing does not flatter the clone."""
    matches = [random_match(game, seed) for seed in range(POSITIONS)]
    scripts = cycle([(game.start(m.seed), list(map(game.parse_move, m.moves))) for m in matches])

    def play() -> float:
        start, moves = next(scripts)
        state = start.clone()
        for move in moves:
            state.apply(move)
        return len(moves) / 10

    return play


def our_search(game: conjury.Game) -> Work:
    seeds = cycle(range(POSITIONS))
    return lambda: searches(game, range(seed := next(seeds), seed + 1))


def their_search(game: pyspiel.Game) -> Work:
    """OpenSpiel's C++ ISMCTS, likewise with one random playout an iteration."""
    openings = cycle([_first_decision(game) for _ in range(POSITIONS)])
    evaluator = pyspiel.RandomRolloutEvaluator(1, 0)
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    new_world_each_time = -1
    bot = pyspiel.ISMCTSBot(
        0, evaluator, EXPLORATION, ITERATIONS, new_world_each_time, policy, False, False
    )

    def search() -> int:
        bot.step(next(openings))
        return ITERATIONS

    return search


def _first_decision(game: pyspiel.Game) -> pyspiel.State:
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(choice(state.legal_actions()))
    return state


def our_steps(name: str) -> Work:
    """The steps that retire the agents at the end take time, but are not counted."""
    env = conjury.rl.env(name)
    env.reset(seed=0)

    def play() -> int:
        steps = 0
        for _ in range(GAMES_AT_A_TIME):
            env.reset()
            for _agent in env.agent_iter():
                seen, _reward, terminated, truncated, _info = env.last()
                if terminated or truncated:
                    env.step(None)
                else:
                    env.step(choice(seen["action_mask"].nonzero()[0]))
                    steps += 1
        return steps

    return play


def their_steps(name: str) -> Work:
    env = rlcard.make(name, {"seed": 0})

    def play() -> int:
        steps = 0
        for _ in range(GAMES_AT_A_TIME):
            seen, _player = env.reset()
            while not env.is_over():
                seen, _player = env.step(choice(list(seen["legal_actions"])))
                steps += 1
        return steps

    return play


def comparisons(name: str) -> Iterator[tuple[str, str, float, list[Work]]]:
    """A title, the other side's name, a target, and our work, theirs and any barer form of it."""
    game, oh_hell = load(name), pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 12})
    theirs = pyspiel.load_game("crazy_eights") if name == "wands" else oh_hell
    loops = [our_games(game), their_games(theirs), their_bare_games(theirs)]
    yield "decisions", theirs.get_type().short_name, LOOP_TARGETS[name], loops
    if name == "claim":
        yield (
            "ismcts iterations",
            "ISMCTSBot, oh_hell",
            2,
            [our_search(game), their_search(oh_hell)],
        )
    if name == "first-class":
        pairs = combinations(find_box(name).option("modules").choices, 2)
        boxes = [our_games(conjury.load(name, modules=pair, edition="box")) for pair in pairs]
        loops = [lambda: sum(play() for play in boxes), *loops[1:]]
        yield "box edition's decisions, all pairs", "oh_hell", BOX_EDITION_TARGET, loops
        yield "clones in mid-game", "ten of its moves", 1, [clones(game), tens_of_moves(game)]
    if name in STEP_TARGETS:
        steps = [our_steps(game.name), their_steps("uno")]
        yield "PettingZoo steps", "RLCard's uno", STEP_TARGETS[name], steps


def rate(job: Work, seconds: float) -> float:
    """Units of work for each second of this process's time on a core."""
    done, start = 0.0, process_time()
    while (spent := process_time() - start) < seconds:
        done += job()
    return done / spent


def run(games: list[str], rounds: int, seconds: float) -> bool:
    random.seed(0)
    print(f"\nBeside OpenSpiel {version('open_spiel')} and RLCard {version('rlcard')}. {CAVEAT}")
    print_head("work", "a second", "against", "a second", "ratio", "target", "bare")
    met = []
    for name in games:
        for title, against, target, jobs in comparisons(name):
            for job in jobs:
                job()  # the first call pays for imports and caches
            rates = [[rate(job, seconds) for job in jobs] for _ in range(rounds)]
            ours, *others = zip(*rates, strict=True)
            ratio, *bare = (median(map(truediv, ours, theirs)) for theirs in others)
            met.append(ratio >= target)
            print_row(
                f"{GAMES[name]}, {title}",
                f"{median(ours):,.0f}",
                against,
                f"{median(others[0]):,.0f}",
                f"{ratio:.2f}",
                verdict(target, met[-1]),
                f"{bare[0]:.2f}" if bare else "",
            )
    return all(met)
