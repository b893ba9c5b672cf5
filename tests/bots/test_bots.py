"""What every bot promises, and the search's budgets."""

import os
import pickle
import subprocess
import sys
from collections import Counter
from itertools import count

import pytest

import conjury
from conjury import ConjuryError, IllegalMove
from conjury.bots import LEVELS, players
from conjury.bots.core.ismcts import Search
from conjury.engine import Strategy
from conjury.engine.core.rng import seeded
from conjury.testing import fingerprint
from tests.games.wands.situations import wands
from tests.testing.high_card import HighCard

pytestmark = pytest.mark.filterwarnings("ignore::conjury.bots.PlaysAsHard")

GAME = conjury.load("wands", life=5)


def moves_of(state, bots):
    moves = []
    while not state.is_over():
        moves.append(bots[state.to_move()].choose(state.seen_by(state.to_move())))
        state.apply(moves[-1])
    return moves


def choice_of(level, state, seed=1, iterations=300):
    move = conjury.bot(level, seed, iterations=iterations).choose(state.seen_by(state.to_move()))
    return state.game.move_name(move)


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_repeats_a_bots_whole_game_and_another_seed_does_not(level):
    def game_with(seed):
        return tuple(moves_of(GAME.start(4), [conjury.bot(level, seed, iterations=8)] * 2))

    assert game_with(1) == game_with(1)
    assert len({game_with(seed) for seed in range(5)}) > 1


@pytest.mark.parametrize("name", conjury.game_names())
@pytest.mark.parametrize("level", LEVELS)
def test_a_bots_move_is_legal_and_does_not_depend_on_hidden_cards(level, name):
    state, rng = conjury.load(name).start(3), seeded(3)
    for ply in range(24):
        if ply % 4 == 0:
            look_alike = state.sample(state.to_move(), ply)
            choice = choice_of(level, state, iterations=4)
            assert state.why_not(state.game.parse_move(choice)) == ""
            assert choice_of(level, look_alike, iterations=4) == choice
        state.apply(rng.pick(state.legal_moves()))
        if state.is_over():
            break


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_and_its_perspective_can_be_sent_to_another_process_and_are_left_unchanged(level):
    state = GAME.start(4)
    bot, seen = conjury.bot(level, 1, iterations=20), state.seen_by(state.to_move())
    before = fingerprint(seen)
    sent_bot, sent = pickle.loads(pickle.dumps((bot, seen)))

    assert sent_bot.choose(sent) == bot.choose(seen)
    assert fingerprint(seen) == before


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_whose_seat_is_not_to_move_says_so(level):
    with pytest.raises(IllegalMove, match="not to move"):
        conjury.bot(level).choose(wands([["zap"], ["zap"]]).seen_by(1))


@pytest.mark.parametrize("level", LEVELS)
def test_a_game_with_no_strategy_of_its_own_can_be_played(level):
    assert len(moves_of(HighCard().start(1), [conjury.bot(level, 1, iterations=10)] * 2)) == 6


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "ismcts"])
def test_a_bot_takes_a_sure_win_and_counters_a_deadly_spell(level):
    winning = wands([["zap", "meteor", "insight", "renewal"], ["zap"] * 3], life=[1, 3])
    threatened = wands([["inferno"], ["dispel", "meteor"]], deck=["zap"], life=[3, 4])
    threatened.play("play inferno 1")

    assert choice_of(level, winning) == "play meteor 1"
    assert choice_of(level, threatened) == "play dispel"


def test_the_random_bot_plays_each_legal_move_as_often():
    seen, bot = wands([["zap", "zap", "insight"], []]).seen_by(0), conjury.bot("random", 1)

    counts = Counter(bot.choose(seen) for _ in range(900))

    assert sorted(counts) == seen.legal_moves()
    assert min(counts.values()) > 255


NEEDS_SPEED = pytest.mark.skipif(not conjury.COMPILED, reason="it takes minutes uncompiled")


@pytest.mark.parametrize(
    ("level", "games", "least"),
    [("easy", 100, 70), pytest.param("medium", 30, 23, marks=[pytest.mark.slow, NEEDS_SPEED])],
)
def test_a_bot_beats_random_play(level, games, least):
    wins = 0
    for seed in range(games):
        state = conjury.load("wands").start(seed)
        moves_of(state, [conjury.bot(level, seed), conjury.bot("random", seed)])
        wins += state.returns()[0]

    assert wins >= least


@pytest.fixture
def searches(monkeypatch):
    """Each search that a bot starts."""
    started = []

    def start(*arguments):
        started.append(Search(*arguments))
        return started[-1]

    monkeypatch.setattr(players, "Search", start)
    return started


def iterations_of(search):
    return sum(child.visits for child in search.root.children)


@pytest.mark.parametrize("iterations", [1, 2, 37])
def test_a_search_runs_exactly_its_iterations_however_much_time_is_left(iterations, searches):
    seen = HighCard().start(1).seen_by(0)

    conjury.bot("hard", 1, iterations=iterations, seconds=1e6).choose(seen)

    assert [iterations_of(search) for search in searches] == [iterations]


@pytest.mark.parametrize(("seconds", "batches"), [(1e-9, 1), (9.5, 10)])
def test_a_search_stops_when_the_clock_passes_its_time(seconds, batches, searches, monkeypatch):
    monkeypatch.setattr(players, "perf_counter", count().__next__)  # a second for each look

    conjury.bot("hard", 1, seconds=seconds).choose(HighCard().start(1).seen_by(0))

    assert iterations_of(searches[0]) == batches


def test_a_forced_move_is_not_searched(searches):
    assert choice_of("hard", wands([["dispel"], []])) == "sacrifice"
    assert searches == []


def test_a_move_that_only_some_worlds_allow_is_available_only_in_those():
    search = Search(HighCard().start(1).seen_by(0).knowledge, Strategy(), seeded(1))

    search.run(600)

    mine = max(search.root.children, key=lambda child: child.visits)
    assert mine.available >= 599
    assert len(mine.children) == 4  # each unseen card, of which any one world deals two
    for reply in mine.children:
        assert reply.visits <= reply.available
        assert 0.35 < reply.available / mine.visits < 0.65


def test_a_deep_tree_is_freed_without_harm_to_memory():
    script = """
from conjury.bots.core.ismcts import Node
for holder in (lambda root: root, lambda root: [root]):
    node = Node(0, 0)
    tree = holder(node)
    for move in range(60):
        node = node.add_child(move, 0)
    del node, tree
"""
    guarded = os.environ | {"PYTHONMALLOC": "debug"}

    assert subprocess.run([sys.executable, "-c", script], env=guarded).returncode == 0


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("herd", {}, 'Did you mean "hard"'),
        ("hard", {"seed": -1}, "seed"),
        ("hard", {"iterations": 0}, "iterations"),
        ("hard", {"seconds": 0}, "seconds"),
        ("hard", {"seconds": float("nan")}, "seconds"),
        ("hard", {"seconds": float("inf")}, "seconds"),
        ("easy", {"seconds": "1"}, "seconds"),
    ],
)
def test_an_unknown_bot_or_a_bad_budget_is_refused(name, settings, cause):
    with pytest.raises(ConjuryError, match=cause):
        conjury.bot(name, **settings)
