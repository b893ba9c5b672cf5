"""The work that the speed benchmark times. Each job does a little, and says how much."""

from collections.abc import Callable
from itertools import count, cycle
from random import choice

import pyspiel

import conjury
from conjury.bots.core.ismcts import EXPLORATION
from conjury.testing import random_match

Work = Callable[[], float]

GAMES_AT_A_TIME = 10
ITERATIONS = 1000
POSITIONS = 20


def our_games(game: conjury.Game) -> Work:
    """Random games from a plain Python loop, counted in decisions."""
    seeds = count()

    def play() -> int:
        decisions = 0
        for _ in range(GAMES_AT_A_TIME):
            state = game.start(next(seeds))
            while not state.is_over():
                state.apply(choice(state.legal_moves()))
                decisions += 1
        return decisions

    return play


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
    """Textbook ISMCTS from the first decision, where playouts are longest."""
    openings = cycle([game.start(seed) for seed in range(POSITIONS)])
    bot = conjury.bot("ismcts", 0, iterations=ITERATIONS)

    def search() -> int:
        state = next(openings)
        assert len(state.legal_moves()) > 1, "a forced move is not searched"
        bot.choose(state.seen_by(state.to_move()))
        return ITERATIONS

    return search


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
