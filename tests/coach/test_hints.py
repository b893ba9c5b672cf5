"""Hints: which moves, with what chances, and from what knowledge."""

import pytest

import conjury
from conjury import coach
from conjury.engine import IllegalMove
from conjury.engine.errors import OptionError
from tests.coach.positions import bots_play, last_blow, match_of, open_ending
from tests.games.first_class.test_generated_sets import generated
from tests.games.wands.wider import RESTLESS

LITTLE = 0.01


def hints(match, effort=LITTLE, **settings):
    state = match.state
    return coach.hints(state.seen_by(state.to_move()), effort=effort, **settings)


def test_a_winning_blast_comes_first():
    first, second, _ = hints(last_blow(), effort=0.1)

    assert (first.moves, first.label, first.chance) == (("play zap 1",), "Cast Zap at Seat 1", 1)
    assert first.line.endswith("You win.")
    assert second.chance < 1
    assert not second.as_good


def test_a_solved_position_gets_exact_chances():
    match, wins = open_ending()
    found = hints(match, count=9)

    assert {hint.moves[0]: hint.chance for hint in found} == wins
    assert {hint.margin for hint in found} == {0}


@pytest.mark.parametrize(
    ("game", "known", "secret", "one", "other"),
    [
        (
            "wands",
            {"deck": ["hex"]},
            "hands",
            [["fireball", "zap"], ["dispel", "dispel"]],
            [["fireball", "zap"], ["zap", "meteor"]],
        ),
        (
            "claim",
            {"deck": ["druid-9"], "artifacts": [["sword"], []]},
            "hands",
            [["knight-5", "goblin-6"], ["knight-9", "goblin-9"]],
            [["knight-5", "goblin-6"], ["wizard-0", "druid-0"]],
        ),
    ],
)
def test_hints_do_not_change_when_only_hidden_cards_do(game, known, secret, one, other):
    first, second = (match_of(game, {"first": 0, **known, secret: each}) for each in (one, other))

    assert first.state.view(1) != second.state.view(1)
    assert first.state.view(0) == second.state.view(0)
    assert hints(first, count=2) == hints(second, count=2)


@pytest.mark.parametrize(
    "load",
    [
        lambda: conjury.load("wands", players=3, cards=RESTLESS, max_turns=20),
        pytest.param(lambda: conjury.load("claim", players=4), marks=pytest.mark.slow),
        pytest.param(lambda: conjury.load("first-class", players=3), marks=pytest.mark.slow),
        lambda: conjury.load("ferry"),
    ],
    ids=["thefts", "partners", "first-class", "ferry"],
)
@pytest.mark.usefixtures("ferry")
def test_hints_are_legal_ranked_and_the_same_in_any_world_that_looks_alike(load):
    match = bots_play(load(), 2, plies=9)
    state, found = match.state, hints(match)
    seat = state.to_move()

    assert [hint.chance for hint in found] == sorted((hint.chance for hint in found), reverse=True)
    assert all(0 <= hint.chance <= 1 and hint.line for hint in found)
    assert {state.game.parse_move(hint.moves[0]) for hint in found} <= set(state.legal_moves())
    world = state.seen_by(seat).sample(5)
    assert any(world.view(other) != state.view(other) for other in range(state.game.players))
    assert coach.hints(world.seen_by(seat), effort=LITTLE) == found


@pytest.mark.slow
def test_a_made_up_set_of_first_class_gets_hints():
    match = bots_play(generated(3), 3, plies=200)

    assert all(0 <= hint.chance <= 1 and hint.line for hint in hints(match, seconds=0.1))


def test_a_pure_guess_gets_no_advice():
    run = coach.find_lesson("first-class", "baddies").start()
    left, right = hints(run.match, seconds=0.01)

    assert left.chance == right.chance
    assert right.as_good
    assert "pure guess" in left.line


def test_a_seat_that_is_not_to_move_gets_none():
    with pytest.raises(IllegalMove, match="not to move"):
        coach.hints(last_blow().state.seen_by(1))


@pytest.mark.parametrize(
    "setting", [{"count": 0}, {"seconds": -1}, {"effort": float("nan")}, {"effort": 1e300}]
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(OptionError, match=next(iter(setting))):
        hints(last_blow(), **setting)
