"""A search's visits and values."""

import pytest

import conjury
from conjury.engine import Strategy
from conjury.engine.core.strategy import Method
from tests.bots.test_search_methods import Advised, Slow
from tests.games.claim.bots.test_solver import random_play_until
from tests.games.wands.situations import wands


class Graded(Strategy):
    """Card n is worth n tenths, and card 0 is not a candidate."""

    def __init__(self, how, solver=None):
        self.how, self.exact = how, solver

    def method(self, state):
        return self.how

    def solver(self, state):
        return self.exact

    def candidates(self, state):
        return [move for move in state.legal_moves() if move]

    def playout(self, state, rng):
        return [state.piles[0][0] / 10, 0.9]


def search(advice, iterations=60):
    return conjury.bot("hard", 1, iterations=iterations).search(Advised(advice).opening())


@pytest.mark.parametrize("how", Method)
def test_each_candidate_has_its_mean_reward_and_the_visits_add_up_to_the_budget(how):
    result = search(Graded(how))

    assert (result.move, result.method) == (3, how.value)
    assert result.values == pytest.approx({1: 0.1, 2: 0.2, 3: 0.3})
    assert result.value == pytest.approx(0.3)
    assert result.visits[0] == 0 < result.visits[1] < result.visits[3]
    assert result.policy == {move: visits / 60 for move, visits in result.visits.items()}
    assert sum(result.visits.values()) == 60


def test_a_solved_move_has_the_whole_policy_and_the_value_that_its_solver_proved():
    class Exact(Slow):
        def value(self):
            return 0.5

    result = search(Graded(Method.TREE, Exact(1, 2)))

    assert (result.method, result.values) == ("solved", {2: 0.5})
    assert result.policy == {0: 0, 1: 0, 2: 1, 3: 0}
    assert search(Graded(Method.TREE, Slow(1, 2))).value is None


def test_whoever_claims_solver_gives_a_value_of_1_goes_on_to_win():
    game = conjury.load(
        "claim", factions=["goblin", "knight", "dwarf", "undead", "doppelganger"], artifacts=False
    )
    state = random_play_until(game.start(1), 2, 10)
    bot, solved = conjury.bot("hard", 1, iterations=50), {}
    while (seat := state.to_move()) is not None:
        result = bot.search(state.seen_by(seat))
        if result.method == "solved":
            solved[seat] = result.value
        state.apply(result.move)

    assert solved == {state.returns().index(1): 1}


def test_a_forced_move_has_no_visits():
    result = conjury.bot("hard").search(wands([["dispel"], []]).seen_by(0))

    assert (result.method, result.value, result.policy) == ("forced", None, {result.move: 1})


def test_a_guess_has_an_even_policy():
    class Guessing(Strategy):
        def is_guess(self, state):
            return True

    assert search(Guessing()).policy == dict.fromkeys(range(4), 0.25)


def test_a_flat_search_with_no_time_to_compare_reports_no_values():
    result = search(Graded(Method.FLAT), iterations=2)

    assert (result.method, result.values) == ("advice", {})


@pytest.mark.parametrize("level", ["hard", "ismcts"])
def test_searching_and_choosing_play_the_same_game(level):
    state = conjury.load("wands", life=5).start(4)
    searcher, chooser = (conjury.bot(level, 1, iterations=8) for _ in range(2))
    while (seat := state.to_move()) is not None:
        move = chooser.choose(state.seen_by(seat))
        assert searcher.search(state.seen_by(seat)).move == move
        state.apply(move)
