"""Every lesson is played through, by each right move and past each wrong one."""

import pytest

from conjury import coach
from conjury.coach.lesson import fits
from conjury.coach.lesson_files import read_lessons
from conjury.engine.catalog import find_box
from conjury.engine.errors import OptionError
from conjury.engine.player_names import PlayerNames

GAMES = ["wands", "claim", "first-class"]
every_lesson = pytest.mark.parametrize(
    "lesson",
    [lesson for game in GAMES for lesson in coach.lessons(game)],
    ids=lambda lesson: f"{lesson.game}-{lesson.id}",
)

SMALL = """
[[lesson]]
id = "zap"
title = "Zap"
summary = "Win."
minutes = 1
names = ["You", "Bo"]
closing = "Done."
arrange = { first = 0, life = [2, 1], hands = [["zap"], ["zap"]] }

[[lesson.step]]
say = "Cast it."
moves = ["play zap *"]
otherwise = "The Zap."
"""


def after(lesson, attempts=()):
    run = lesson.start()
    for attempt in attempts:
        assert run.attempt(attempt) == ""
    return run


def finished(run):
    while not run.stage.done:
        assert run.attempt(run.stage.expected) == ""
    return run


def gestures(run):
    state, seat = run.match.state, run.lesson.seat
    presenter, cast = (
        find_box(run.lesson.game).presenter(state.game),
        PlayerNames(run.lesson.names, seat),
    )
    offer = presenter.offer(state.seen_by(seat), state.view(seat), cast, frozenset())
    return [tuple(gesture.moves) for gesture in offer.gestures]


def play_through(game, name):
    return finished(coach.find_lesson(game, name).start()).match


@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_four_to_six_lessons_that_fit_in_ten_minutes(game):
    """That is the game as it opens. Each of First Class's other modules may add one."""
    lessons = coach.lessons(game)
    usual = [lesson for lesson in lessons if "modules" not in lesson.options]

    assert len({lesson.id for lesson in lessons}) == len(lessons)
    assert 4 <= len(usual) <= 6
    assert sum(lesson.minutes for lesson in usual) <= 10


@every_lesson
def test_a_lesson_says_every_step_and_the_others_keep_to_their_script(lesson):
    run, said = lesson.start(), []
    while not run.stage.done:
        said.append(run.stage.say)
        assert run.attempt(run.stage.expected) == ""

    assert list(dict.fromkeys(said)) == [step.say for step in lesson.steps]
    assert run.stage.say == lesson.closing
    made = iter(run.match.moves)
    assert all(reply in made for step in lesson.steps for reply in step.then)


@every_lesson
def test_any_other_move_gets_a_reply_or_also_leads_to_the_end(lesson):
    run, attempts, replies = lesson.start(), [], set()
    while not run.stage.done:
        for gesture in set(gestures(run)) - {run.stage.expected}:
            if objection := lesson.objection(run.match.moves, gesture):
                replies.add(objection)
            else:
                assert (
                    finished(after(lesson, [*attempts, gesture])).stage.step == run.stage.steps - 1
                )
        attempts.append(run.stage.expected)
        run.attempt(run.stage.expected)

    assert {reply for step in lesson.steps for _, reply in step.wrong} <= replies


@pytest.mark.parametrize(
    ("game", "name"),
    [
        *(("wands", lesson.id) for lesson in coach.lessons("wands")),
        ("claim", "vote"),
        ("first-class", "scoring"),
    ],
)
def test_a_lesson_that_promises_a_win_ends_in_one(game, name):
    assert play_through(game, name).state.winners == (0,)


@pytest.mark.parametrize(
    ("game", "name", "kind"),
    [
        ("wands", "stack", "shift"),
        ("wands", "counters", "cancel"),
        ("first-class", "murder", "destroy"),
        ("first-class", "travellers", "wait"),
        ("first-class", "switches", "mechanic"),
        ("claim", "potions", "brew"),
        ("claim", "bears", "bear"),
        ("claim", "shapeshifters", "swap"),
    ],
)
def test_a_lesson_shows_what_it_teaches(game, name, kind):
    assert kind in {
        event.kind for events in play_through(game, name).transcript for event in events
    }


@pytest.mark.parametrize("name", ["following", "potions", "bears", "shapeshifters", "artifacts"])
def test_the_learner_wins_the_last_trick_of_a_lesson_in_claim(name):
    events = [event for events in play_through("claim", name).transcript for event in events]

    assert [event.data["seat"] for event in events if event.kind == "won"][-1] == 0


def test_a_wrong_move_is_not_made_and_an_illegal_one_gets_the_rule():
    run = coach.find_lesson("wands", "blasts").start()

    assert run.attempt(["sacrifice"]).startswith("That would cost you life")
    assert "Inferno" in run.attempt(["play inferno 1"])
    assert run.match.moves == []
    assert finished(run).attempt(["sacrifice"]) == "This lesson is finished."


def test_a_pattern_has_stars_and_alternatives():
    assert fits("play druid-8", "pass | play druid-*")
    assert not fits("play goblin-8", "pass | play druid-*")


def test_a_lesson_is_only_data():
    (lesson,) = read_lessons("wands", SMALL)

    assert finished(lesson.start()).match.moves == ["play zap 1"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('closing = "Done."', "", "lacks the key 'closing'"),
        ('["play zap *"]', "[]", "needs steps, each with a move"),
        ("minutes", "minuets", "minuets"),
        ("[[lesson]]", "[[lesson", "line 2"),
    ],
)
def test_a_faulty_file_names_its_fault(old, new, cause):
    with pytest.raises(OptionError, match=cause):
        read_lessons("wands", SMALL.replace(old, new))


def test_an_unknown_lesson_gets_the_likely_name():
    with pytest.raises(OptionError, match="stack"):
        coach.find_lesson("wands", "stak")


def test_a_game_may_have_no_lessons(ferry):
    assert coach.lessons("ferry") == ()
