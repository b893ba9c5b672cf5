"""The searches that a game may choose: flat Monte Carlo, a tree, and a solver before either."""

from collections import Counter
from itertools import count

import pytest

import conjury
from conjury.bots import players
from conjury.bots.core.flat import FlatSearch
from conjury.engine import Strategy
from conjury.engine.core.rng import seeded
from conjury.engine.core.strategy import Method, Solver
from tests.testing.high_card import HighCard, Table


class Advised(HighCard):
    """Seat 0 may lay any of the cards 0 to 3."""

    def __init__(self, advice):
        super().__init__()
        self.advice = advice

    def strategy(self):
        return self.advice

    def opening(self):
        state = self.start(1)
        wide = Table(self, state.rng, [[0, 1, 2, 3], [4]], [5], [[], []])
        wide.copy_progress(state)
        return wide.seen_by(0)


class Noisy(Strategy):
    """Card 2 is best, by a thousandth of the luck in a playout."""

    def __init__(self, solver=None):
        self.tried = []
        self.exact = solver

    def method(self, state):
        return Method.FLAT

    def solver(self, state):
        return self.exact

    def playout(self, state, rng):
        card, luck = state.piles[0][0], rng.fraction()
        self.tried.append((card, (luck, state.rng.fraction(), *state.hands[1])))
        return [0.9 * luck + 0.001 * (card == 2), 0.0]


class Slow(Solver):
    def __init__(self, needs, answer):
        self.needs, self.answer, self.nodes = needs, answer, 0

    def run(self, nodes):
        self.nodes += nodes
        return self.nodes >= self.needs

    def move(self):
        return self.answer


def choose(advice, level="hard", seed=1, **budget):
    return conjury.bot(level, seed, **budget).choose(Advised(advice).opening())


@pytest.fixture
def ticking(monkeypatch):
    """A clock that gains a second each time it is looked at."""
    monkeypatch.setattr(players, "perf_counter", count().__next__)


def test_shared_luck_lets_flat_search_find_a_tiny_edge():
    assert {choose(Noisy(), seed=seed, iterations=16) for seed in range(10)} == {2}


def test_every_contender_meets_the_same_world_and_luck_and_then_a_new_one():
    advice = Noisy()

    choose(advice, iterations=80)

    assert list(Counter(luck for _, luck in advice.tried).values()) == [4] * 10 + [2] * 20


@pytest.mark.parametrize("budget", [{"iterations": 80}, {"seconds": 80}])
def test_the_worse_half_is_dropped_halfway_through_either_budget(budget, ticking):
    advice = Noisy()

    choose(advice, **budget)

    playouts = Counter(card for card, _ in advice.tried)
    assert playouts.total() == 80
    assert sorted(playouts.values()) == pytest.approx([10, 10, 30, 30], abs=1)
    assert playouts[2] >= 29


def test_the_size_of_batches_does_not_change_a_flat_search():
    def rewards(batches):
        advice = Noisy()
        search = FlatSearch(Advised(advice).opening().knowledge, advice, seeded(1), [0, 1, 2], 30)
        for batch in batches:
            search.run(batch)
        return search.tally.rewards

    assert rewards([30]) == rewards([1, 7, 22])


def test_with_no_time_to_compare_the_rule_of_thumb_stands():
    class Stubborn(Noisy):
        def rule_of_thumb(self, state, rng):
            return 3

    assert choose(Stubborn(), iterations=3) == 3


def test_a_proved_move_is_played_without_search():
    advice = Noisy(Slow(2500, 1))

    assert choose(advice, iterations=1000) == 1
    assert advice.tried == []


def test_a_solver_that_finds_every_move_lost_leaves_it_to_the_search():
    assert choose(Noisy(Slow(1, None)), iterations=16) == 2


def test_a_solver_gets_nodes_for_half_the_iterations_and_then_the_search_takes_over():
    solver = Slow(10**9, 1)

    assert choose(Noisy(solver), iterations=250) == 2
    assert solver.nodes == 125 * Strategy().nodes_per_iteration()


def test_a_solver_and_the_search_share_one_time_budget(ticking):
    advice = Noisy(Slow(10**9, 1))

    assert choose(advice, seconds=40) == 2
    assert len(advice.tried) == 20


def test_a_tree_search_takes_the_games_exploration_constant():
    class Tree(Noisy):
        def method(self, state):
            return Method.TREE

    class Curious(Tree):
        def exploration(self):
            return 1000.0

    def spread(advice):
        choose(advice, iterations=200)
        playouts = Counter(card for card, _ in advice.tried).values()
        return max(playouts) - min(playouts)

    assert spread(Curious()) <= 1 < spread(Tree())


def test_the_textbook_search_takes_no_advice():
    class Misleading(Noisy):
        def candidates(self, state):
            return [0]

        def exploration(self):
            return 0.0

    def moves(advice):
        return [choose(advice, "ismcts", seed, iterations=30) for seed in range(8)]

    assert moves(Misleading(Slow(1, 0))) == moves(Strategy())


def test_easy_lapses_only_into_candidates_and_medium_never_does():
    class Careful(Strategy):
        def rule_of_thumb(self, state, rng):
            return 3

        def candidates(self, state):
            return [2, 3]

    def moves(level):
        return {choose(Careful(), level, seed) for seed in range(40)}

    assert (moves("easy"), moves("medium")) == ({2, 3}, {3})
