"""A deadline holds inside a playout, whoever wrote it. The clock here is the count of moves."""

import pytest

import conjury
from conjury.engine import Strategy
from conjury.engine.core.deadline import Deadline
from conjury.engine.core.strategy import Method
from conjury.engine.errors import OutOfTime
from tests.testing.endless import Endless


class Flat(Strategy):
    def rule_of_thumb(self, state, rng):
        return 2

    def method(self, state):
        return Method.FLAT


class Tree(Flat):
    def method(self, state):
        return Method.TREE


class Cloning(Flat):
    """Its playout never moves the state that it was given, and shrugs off errors."""

    def playout(self, state, rng):
        while True:
            try:
                state = state.clone()
                state.apply(0)
            except Exception:
                continue


def choose(level, advice):
    game = Endless(advice)
    bot = conjury.bot(level, 1, seconds=1000)
    bot.clock = game.clock
    return bot.choose(game.start(1).seen_by(0)), game.clock()


@pytest.mark.parametrize("advice", [Flat, Tree, Cloning])
def test_a_bot_whose_playout_never_ends_plays_its_rule_of_thumb_on_time(advice):
    move, spent = choose("hard", advice())

    assert move == 2
    assert 1000 <= spent <= 1010


def test_so_does_the_textbook_search():
    move, spent = choose("ismcts", Strategy())

    assert move in (0, 1, 2)
    assert 1000 <= spent <= 1010


def test_a_limit_in_moves_is_exact_and_leaves_the_state_as_it_was():
    state = conjury.load("wands", life=99).start(1)
    state.deadline = Deadline(moves=5)
    for _ in range(5):
        state.play("sacrifice")
    before = state.view(0)

    with pytest.raises(OutOfTime):
        state.play("sacrifice")
    assert state.view(0) == before


def test_quick_moves_seldom_read_the_clock():
    looks = []
    deadline = Deadline(1.0, clock=lambda: looks.append(1) or 0.0)

    for _ in range(100_000):
        deadline.count_move()

    assert 100 < len(looks) < 300
