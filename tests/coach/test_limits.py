"""Hints and reviews keep to their limits in games that are very long, or never end."""

from itertools import count

import pytest

import conjury
from conjury import coach
from conjury.coach import hinting, move_words, playouts, review_job, reviewing
from conjury.engine import catalog
from conjury.engine import match as matches
from conjury.engine.box import Box
from conjury.engine.coaching import Coaching
from conjury.engine.errors import OptionError
from conjury.engine.match import Match
from conjury.engine.options import Number
from tests.coach.positions import bots_play, close_vote, thrown_away
from tests.testing.endless import Endless

MARATHON = {"players": 8, "life": 999, "max_turns": 10_000}


@pytest.fixture
def plug_in(monkeypatch):
    """Installs the endless game, and returns it."""

    def install(**coaching):
        game = Endless()
        players = Number(name="players", label="Players", default=2, low=2, high=2)
        box = Box(
            name="endless",
            title="Endless",
            tagline="",
            options=(players,),
            build=lambda options: game,
            coaching=Coaching(**coaching),
        )
        for module in (playouts, move_words, reviewing, matches, catalog):
            monkeypatch.setattr(module, "find_box", lambda name: box)
        monkeypatch.setattr(hinting, "perf_counter", game.clock)
        monkeypatch.setattr(move_words, "thread_time", lambda: game.clock() / 100)
        return game

    return install


def test_a_hint_whose_playouts_never_end_comes_on_time_and_says_that_it_is_unrated(plug_in):
    game = plug_in()

    found = coach.hints(game.start(1).seen_by(0), seconds=1000)

    assert 1000 <= game.clock() <= 1010 + 3 * 60  # each line is rehearsed in 60 worlds
    assert [(hint.chance, hint.margin, hint.as_good) for hint in found] == [(0.5, 1.0, True)] * 3
    assert all("no time to rate" in hint.line for hint in found)


def test_a_games_own_words_cannot_hold_a_hint_up_either(plug_in):
    def explain(presenter, worlds, moves, cast):
        while True:
            worlds[0].play("on")

    (hint,) = coach.hints(plug_in(explain=explain).start(1).seen_by(0), seconds=10, count=1)

    assert hint.line.startswith("What it brings takes too long to work out.")


def test_a_hint_that_is_cut_short_ranks_by_the_worlds_that_it_has(monkeypatch):
    monkeypatch.setattr(hinting, "perf_counter", count().__next__)
    seen = conjury.load("wands").start(1).seen_by(conjury.load("wands").start(1).to_move())

    hurried = coach.hints(seen, seconds=400)

    assert all(0.05 < hint.margin < 1 and "no time" not in hint.line for hint in hurried)
    assert hurried[0].chance >= hurried[-1].chance


def test_with_no_time_for_every_moves_tree_a_hint_races_them_without(monkeypatch):
    monkeypatch.setattr(hinting, "perf_counter", count().__next__)

    found = coach.hints(close_vote().state.seen_by(0), seconds=60)

    assert all("no time" not in hint.line for hint in found)


def test_a_review_of_a_game_that_never_ends_stops_each_job_and_says_so(plug_in, monkeypatch):
    monkeypatch.setattr(review_job, "_MOST_MOVES", 4000)
    game = plug_in()
    match = Match(game, 1)
    match.play("left")
    plan = coach.ReviewPlan(match.record())

    found = plan.run()

    assert game.clock() < len(plan.jobs) * (4000 + 3 * 6000)  # each seat also looks for the end
    assert [point.chances for point in found.points] == [(0.5, 0.5)] * 2
    assert found.notes[1:] == (
        "1 decision took too long to judge, and may hide a mistake.",
        "2 positions took too long to rate, so the graph shows even shares.",
    )


def test_the_clock_can_cut_a_reviews_jobs_too():
    found = coach.ReviewPlan(thrown_away(), seconds=1e-9).run()

    assert not found.mistakes
    assert found.notes[0] == "1 decision took too long to judge, and may hide a mistake."
    with pytest.raises(OptionError, match="seconds"):
        coach.ReviewPlan(thrown_away(), seconds=0)


@pytest.mark.slow
@pytest.mark.long
def test_a_marathon_of_wands_is_judged_in_a_small_part_of_a_jobs_moves(monkeypatch):
    monkeypatch.setattr(review_job, "_MOST_MOVES", review_job._MOST_MOVES // 10)
    record = bots_play(conjury.load("wands", **MARATHON), 1, plies=60).record()

    found = coach.review(record, effort=0.25)

    assert len(found.notes) == 1
    assert all(0.05 < chance < 0.25 for point in found.points for chance in point.chances)
