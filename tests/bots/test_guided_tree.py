"""`master`'s tree, for positions in which two players see everything."""

import pytest

import conjury
from conjury.bots.core.guided_tree import GuidedTree
from conjury.engine import Knowledge
from conjury.engine.core.assessor import Assessor
from conjury.engine.core.rng import seeded
from conjury.games.claim.bots.solver import solver_for
from conjury.games.claim.mixes import CLAIM, CLAIM_2, sized
from conjury.games.claim.rules.model import RECRUIT
from tests.testing.high_card import HighCard, Table


class Hands(Knowledge):
    """Seat 0 holds 0 and 1, and seat 1 any one of these hands."""

    def __init__(self, *theirs):
        self.game, self.theirs = HighCard(), theirs

    def sample(self, rng):
        theirs = list(self.theirs[rng.below(len(self.theirs))])
        world = Table(self.game, rng.fork(), [[0, 1], theirs], [], [[], []])
        world.copy_progress(self.game.start(0))
        return world


class Openings(Assessor):
    """The first card of each seat settles what the game is worth to seat 0."""

    def __init__(self, worths):
        super().__init__(HighCard())
        self.worths = worths

    def stage(self, state):
        return len(state.piles[1])

    def describe(self, state):
        return bytearray(pile[0] for pile in state.piles)

    def outcome(self, state):
        worth = self.worths[tuple(self.describe(state))]
        return [worth, 1 - worth]


def grown(knowledge, worths, batches):
    tree = GuidedTree(knowledge, Openings(worths), seeded(0))
    for _ in range(batches):
        tree.learn([worths[tuple(position)] for position in tree.grow(4)])
    return tree


def test_a_move_that_one_reply_refutes_loses_to_one_that_is_safe():
    trap = {(0, 2): 1.0, (0, 3): 1.0, (0, 4): 1.0, (0, 5): 0.3}
    safe = {(1, reply): 0.6 for reply in (2, 3, 4, 5)}

    tree = grown(Hands([2, 3, 4, 5]), trap | safe, 16)

    (refuted,) = [branch for branch in tree.first_moves() if branch.move == 0]
    assert tree.best_move() == 1
    assert refuted.minimax == pytest.approx(0.3)
    assert refuted.minimax < refuted.value < refuted.total / refuted.visits


def test_a_reply_that_is_seldom_there_counts_only_as_often_as_it_is():
    worths = {(0, 2): 0.9, (0, 3): 0.9, (0, 5): 0.0, (1, 2): 0.6, (1, 3): 0.6, (1, 5): 0.6}
    tree = grown(Hands([2, 5], *[[2, 3]] * 9), worths, 100)

    values = {branch.move: branch.value for branch in tree.first_moves()}

    assert tree.best_move() == 0
    assert values == pytest.approx({0: 0.81, 1: 0.6}, abs=0.04)


def test_a_tree_has_no_best_move_until_a_leaf_is_judged():
    tree = GuidedTree(Hands([2, 3]), Openings({}), seeded(0))

    assert len(tree.grow(1)) == 1
    assert tree.best_move() is None


def open_ending(mix, seed, tricks):
    game = conjury.load("claim", factions=sized(mix, 2), artifacts=False)
    state, rng = game.start(seed), seeded(seed)
    while state.phase == RECRUIT or state.seats[state.to_move()].held.size > tricks:
        state.apply(game.strategy().rule_of_thumb(state, rng))
    return state


def winning_moves(state):
    """By the solver, which cannot be asked about a game that is over."""
    wins = []
    for move in state.legal_moves():
        after = state.clone()
        after.apply(move)
        solver = solver_for(after)
        assert solver.run(10**6)
        if (solver.move() is not None) == (after.to_move() == state.to_move()):
            wins.append(move)
    return wins


def test_in_claim_s_endings_the_tree_finds_the_wins_that_the_solver_proves(monkeypatch):
    endings = [open_ending(CLAIM, seed, 4) for seed in range(40)]
    puzzles = [(state, winning_moves(state)) for state in endings]
    puzzles = [(s, wins) for s, wins in puzzles if 0 < len(wins) < len(s.legal_moves())]
    monkeypatch.setattr("conjury.bots.players._solve", lambda *_: None)

    assert len(puzzles) >= 4
    for state, wins in puzzles:
        found = conjury.bot("master", 1, iterations=200).search(state.seen_by(state.to_move()))
        assert (found.method, found.move in wins) == ("tree", True)


@pytest.mark.parametrize("iterations", [1, 17, 150])
def test_the_tree_keeps_to_its_iterations(iterations):
    state = open_ending(CLAIM_2, 1, 13)

    found = conjury.bot("master", 1, iterations=iterations).search(state.seen_by(state.to_move()))

    assert (found.method, sum(found.visits.values())) == ("tree", iterations)
    assert 0 <= found.value <= 1


def test_with_no_time_left_the_rules_of_thumb_stand():
    state = open_ending(CLAIM_2, 1, 13)

    found = conjury.bot("master", 1, seconds=1e-9).search(state.seen_by(state.to_move()))

    assert (found.method, sum(found.visits.values())) == ("advice", 0)


def test_a_candidate_that_is_named_twice_is_one_branch():
    class Repeating(Openings):
        def candidates(self, state):
            return state.legal_moves() * 2

    tree = GuidedTree(Hands([2, 3]), Repeating({}), seeded(0))
    tree.grow(2)

    assert sorted(branch.move for branch in tree.first_moves()) == [0, 1]


def test_the_tree_ends_when_its_clock_says_so():
    state = open_ending(CLAIM_2, 1, 13)
    bot, ticks = conjury.bot("master", 1, seconds=5), iter(range(50))
    bot.clock = lambda: next(ticks)

    assert bot.choose(state.seen_by(state.to_move())) in state.legal_moves()
    assert next(ticks) < 10
