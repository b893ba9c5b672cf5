"""The arena is fair, repeats itself, and says what is wrong with someone's bot."""

import multiprocessing
import sys
from collections import Counter
from itertools import count

import pytest

import conjury
from conjury import ConjuryError
from conjury.lab import Arena, BotError, matchup
from conjury.lab.entrants import make_bot

DUEL = conjury.load("wands", life=4)

MY_BOTS = """
import os

seen, given = [], []

class First:
    tag = "a"

    def choose(self, perspective):
        seen.append((self.tag, perspective.seat, perspective.view()))
        return perspective.legal_moves()[0]

class Second(First):
    tag = "b"

def budgeted(seed, iterations=7, seconds=9):
    given.append((seed, iterations, seconds))
    return First()

def needy(depth):
    return First()

def nothing():
    return None

class Passer:
    def choose(self, perspective):
        return perspective.game.parse_move("pass")

class Talker:
    def choose(self, perspective):
        return "sacrifice"

class Crasher:
    def choose(self, perspective):
        return 1 // 0

class Vanisher:
    def choose(self, perspective):
        os._exit(1)
"""


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """Bots in a module that only the current folder has."""
    (tmp_path / "mine.py").write_text(MY_BOTS)
    (tmp_path / "broken.py").write_text("import not_installed_anywhere\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [place for place in sys.path if place])
    yield lambda: sys.modules["mine"]
    sys.modules.pop("mine", None)


def results(standings):
    return [(each.bot, each.wins, each.low, each.high) for each in standings.bots]


def test_a_seed_gives_the_same_result_on_any_number_of_workers():
    def play(seed, workers):
        return results(Arena(DUEL, ["hard", "easy"], 24, seed, iterations=4).run(workers))

    assert play(5, 1) == play(5, 2)
    assert len({tuple(play(seed, 1)) for seed in (5, 100, 200)}) > 1


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_lone_bot_plays_each_deal_from_every_seat_and_every_deal_differs(players, mine):
    game = conjury.load("wands", players=players, life=2)

    standings = Arena(game, ["mine:First", "mine:Second"], 3 * players).run(1)

    openings = Counter(
        (tag, tuple(view["hand"]))
        for tag, _, view in mine().seen
        if view["turn_number"] == 1 and view["asked"]["kind"] == "turn"
    )
    assert [times for (tag, _), times in openings.items() if tag == "a"] == [1] * 3
    assert [times for (tag, _), times in openings.items() if tag == "b"] == [players - 1] * 3
    assert standings.bots[0].fair_share == 1 / players
    assert sum(each.share for each in standings.bots) == pytest.approx(1)


def test_three_bots_sit_in_all_six_orders(monkeypatch):
    game, seated = conjury.load("wands", players=3, life=1), []
    arena = Arena(game, ["easy", "medium", "random"], 6)
    monkeypatch.setattr(
        matchup, "make_bot", lambda name, *_: seated.append(name) or conjury.bot(name, 1)
    )

    arena.run(1)

    assert len({tuple(seated[start : start + 3]) for start in range(0, 18, 3)}) == 6


def test_seats_with_one_name_are_one_entrant_so_partners_can_be_matched():
    game = conjury.load("claim", players=4)

    standings = Arena(game, ["medium", "random"] * 2, 2).run(1)

    assert [(each.bot, each.seats) for each in standings.bots] == [("medium", 2), ("random", 2)]
    assert standings.games == 2


def test_the_same_bot_twice_is_two_entrants_with_luck_of_their_own():
    pairs = [Arena(DUEL, ["random", "Random"], 20, seed).run(1).bots for seed in (0, 10, 20, 30)]
    first, second = pairs[0]

    assert (first.bot, second.bot) == ("random #1", "random #2")
    assert any(one.wins != other.wins for one, other in pairs)


def test_games_are_rounded_up_to_whole_deals():
    standings = Arena(conjury.load("wands", players=3, life=1), ["easy", "random"], 4).run(1)

    assert (standings.games, standings.deals) == (6, 2)


def test_time_is_the_mean_over_decisions(monkeypatch):
    monkeypatch.setattr(matchup, "process_time", count().__next__)  # a second for each look

    assert Arena(DUEL, ["easy", "random"], 4).run(1).bots[0].seconds_per_move == 1


@pytest.mark.parametrize("workers", [1, 2])
def test_an_interruption_keeps_the_finished_deals_and_leaves_no_process(workers):
    def stop_at_six(games):
        if games == 6:
            raise KeyboardInterrupt

    arena = Arena(DUEL, ["easy", "random"], 1_000_000)
    before = set(multiprocessing.active_children())

    with pytest.raises(KeyboardInterrupt):
        arena.run(workers, stop_at_six)

    assert arena.standings().games == 6
    assert set(multiprocessing.active_children()) <= before


def test_a_factory_gets_a_new_seed_each_game_and_only_the_budgets_that_were_set(mine):
    Arena(DUEL, ["mine:budgeted", "random"], 4, iterations=3).run(1)

    assert len({seed for seed, _, _ in mine().given}) == len(mine().given) > 4
    assert {call[1:] for call in mine().given} == {(3, 9)}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("yours:First", 'no module "yours"'),
        ("broken:make", "Importing broken failed.*not_installed_anywhere.*broken.py, line 1"),
        ("mine:Firts", 'Did you mean "First"'),
        ("mine.py:First", "write mybot:make"),
        ("mine:", "not module:factory"),
        ("mine:seen", "not a function or a class"),
        ("mine:needy", "depth"),
        ("mine:nothing", "has no choose"),
    ],
)
def test_a_bot_that_cannot_be_made_is_refused_before_any_game(name, cause, mine):
    with pytest.raises(BotError, match=cause):
        Arena(DUEL, [name, "random"], 2)


@pytest.mark.parametrize(
    ("name", "workers", "cause"),
    [
        ("mine:Passer", 1, "seed 0, chose .*You cannot pass your turn"),
        ("mine:Talker", 1, 'chose "sacrifice".*whole number'),
        ("mine:Crasher", 2, "ZeroDivisionError.*mine.py, line"),
        ("mine:Vanisher", 2, "ended without finishing"),
    ],
)
def test_a_bot_that_fails_in_play_stops_the_arena_with_the_reason(name, workers, cause, mine):
    with pytest.raises(ConjuryError, match=cause):
        Arena(DUEL, [name, "random"], 4).run(workers)


def test_a_budget_in_a_bots_name_replaces_the_common_one(mine):
    bots = ["mine:budgeted @ iterations = 5", "mine:budgeted"]

    standings = Arena(DUEL, bots, 2, seconds=2, iterations=3).run(1)

    assert {call[1:] for call in mine().given} == {(5, 9), (3, 2)}
    assert standings.bots[0].bot == "mine:budgeted@iterations=5"


def test_a_level_takes_the_budget_in_its_name():
    bot = make_bot("hard@iterations=5", 1, 0.5, 100)

    assert (bot.iterations, bot.seconds) == (5, None)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("hard@0.1", "as in hard@seconds=0.1"),
        ("hard@secs=1", 'Did you mean "seconds"'),
        ("hard@seconds=nan", "must be a number above 0"),
        ("hard@iterations=1.5", 'whole number of 1 or more, not "1.5"'),
        ("hard@seconds=1@seconds=2", "sets seconds twice"),
        ("mine:First@seconds=1", "takes no keyword seconds"),
    ],
)
def test_a_bad_setting_is_refused(name, cause, mine):
    with pytest.raises(ConjuryError, match=cause):
        Arena(DUEL, [name, "random"], 2)
