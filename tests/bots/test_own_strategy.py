"""`conjury.bot(strategy=...)`."""

import pickle

import numpy as np
import pytest

import conjury
from conjury import ConjuryError
from conjury.engine import Strategy
from tests.bots.test_search_methods import Advised


class Prefers(Strategy):
    """Answers as a network would, in NumPy's types."""

    def __init__(self, card):
        self.card = card

    def rule_of_thumb(self, state, rng):
        return np.int64(self.card) if self.card in state.legal_moves() else state.legal_moves()[0]

    def candidates(self, state):
        return np.array(state.legal_moves())

    def playout(self, state, rng):
        return np.array([state.piles[0][0] == self.card, 0], dtype=np.float32)

    def lapse_rate(self):
        return 0.0


def opening():
    return Advised(Prefers(0)).opening()


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize("card", [1, 3])
def test_a_strategy_takes_the_place_of_the_games_and_may_answer_with_numpy(level, card):
    move = conjury.bot(level, 1, iterations=20, strategy=Prefers(card)).choose(opening())

    assert (move, type(move)) == (card, int)


def test_easy_makes_the_strategys_beginner_move():
    class Naive(Strategy):
        def beginner_move(self, state, rng):
            return 2

    assert conjury.bot("easy", 1, strategy=Naive()).choose(opening()) == 2


def test_with_no_level_it_searches_and_it_can_be_sent_to_another_process():
    bot = pickle.loads(pickle.dumps(conjury.bot(strategy=Prefers(2), iterations=20)))

    assert bot.search(opening()).values == {0: 0, 1: 0, 2: 1, 3: 0}


@pytest.mark.parametrize("name", conjury.game_names())
def test_given_the_games_own_strategy_hard_searches_as_it_always_does(name):
    game = conjury.load(name)
    state = game.start(2)
    plain = conjury.bot("hard", 1, iterations=6)
    given = conjury.bot("hard", 1, iterations=6, strategy=game.strategy())
    for _ in range(4):
        seen = state.seen_by(state.to_move())
        result = plain.search(seen)
        assert given.search(seen) == result
        state.apply(result.move)


def test_what_is_a_guess_to_the_game_stays_one():
    class Guessing(Strategy):
        def is_guess(self, state):
            return True

    assert conjury.bot(strategy=Prefers(1)).search(Advised(Guessing()).opening()).method == "guess"


@pytest.mark.parametrize(
    ("method", "answer", "cause"),
    [
        ("candidates", [0, 5], "Faulty.candidates gave 5, which is not one of"),
        ("candidates", [], "Faulty.candidates must give at least one"),
        ("playout", [1, -1], "Faulty.playout must give a number from 0 to 1"),
        ("playout", [float("nan"), 0], "from 0 to 1"),
        ("playout", [1], "each of the 2 seats"),
        ("playout", 0.5, "each of the 2 seats, not 0.5"),
        ("rule_of_thumb", None, "Faulty.rule_of_thumb gave"),
    ],
)
def test_a_bad_answer_is_refused_with_the_methods_name(method, answer, cause):
    strategy = type("Faulty", (Strategy,), {method: lambda *_: answer})()
    level = "medium" if method == "rule_of_thumb" else "hard"

    with pytest.raises(ConjuryError, match=cause):
        conjury.bot(level, 1, iterations=5, strategy=strategy).choose(opening())


@pytest.mark.parametrize(
    ("level", "strategy", "cause"),
    [
        ("ismcts", Strategy(), "ismcts takes no strategy"),
        ("random", Strategy(), "random takes no strategy"),
        ("hard", Prefers, "must be an instance"),
    ],
)
def test_a_strategy_that_would_not_be_used_is_refused(level, strategy, cause):
    with pytest.raises(ConjuryError, match=cause):
        conjury.bot(level, strategy=strategy)
