"""Module E."""

import pytest

import conjury
from conjury.coach.move_words import MoveWords
from conjury.engine.player_names import PlayerNames
from conjury.testing import choices, play
from tests.games.first_class.helpers import (
    NAMES,
    board,
    edited_box,
    offer,
    refuse,
    refused,
    table,
    take,
)
from tests.games.observations import observed

SWITCH = "switch-e1b"  # beside 2, points 5
MECHANIC = "mechanic-e1b"  # beside 2, coins 2
# Mechanics that want cars of 4 or more.
FILLERS = [f"mechanic-e{name}" for name in ("1c", "2a", "2b", "2c", "3a", "3b", "3c")]


def yard(*cards, modules="E,A", **position):
    return table(*cards, modules=modules, **position)


def places(state):
    return [(gap["card"], gap["place"]) for gap in board(state)["gaps"]]


def scored(modules="E,A", **me):
    """What the two trains score."""
    state = yard(scoring=2, modules=modules, me=me)
    told = next(event.data for event in play(state, "end") if event.kind == "trains")
    return told["upper"], told["lower"]


def test_a_card_goes_to_the_first_empty_gap_whether_or_not_its_cars_are_there():
    state = yard(SWITCH, me={"gaps": [MECHANIC]})

    take(state, SWITCH)

    assert places(state) == [(MECHANIC, 1), (SWITCH, 2)]
    assert state.scores() == [0, 0]


def test_the_gaps_skip_the_mail_cars():
    state = yard(SWITCH, me={"gaps": FILLERS[:5]})

    take(state, SWITCH)

    assert places(state)[-1] == (SWITCH, 7)


def test_with_all_eight_gaps_full_a_card_has_no_effect():
    state = yard(MECHANIC, me={"gaps": [*FILLERS, SWITCH], "upper": [2] * 8, "lower": [2] * 8})

    take(state, MECHANIC)

    assert (len(places(state)), choices(state)) == (8, {"end"})
    assert board(state)["pile"][-1] == MECHANIC


def test_a_refused_card_takes_no_gap():
    state = yard(SWITCH)

    refuse(state, SWITCH, "done")

    assert places(state) == []


@pytest.mark.parametrize(
    ("upper", "lower", "conductors", "points"),
    [
        ([2], [4], [1, 1], (2 + 5, 4 + 5)),
        ([2], [1], [1, 1], (2 + 5, 1)),
        ([2], [2], [0, 1], (0, 2 + 5)),
    ],
)
def test_a_switch_pays_for_each_car_that_is_good_enough_and_reached(
    upper, lower, conductors, points
):
    assert scored(gaps=[SWITCH], upper=upper, lower=lower, conductors=conductors) == points


def test_a_switch_beyond_the_mail_car_needs_the_conductor_beyond_it_too():
    trains = {"gaps": [*FILLERS[:5], SWITCH], "upper": [2] * 6, "lower": [2] * 6}

    assert scored(**trains, conductors=[6, 7]) == (10, 12 + 5)


def test_a_switch_pays_in_every_scoring():
    state = yard(scoring=2, me={"gaps": [SWITCH], "upper": [2], "conductors": [1, 0]})

    play(state, "end", "end")

    assert state.scores()[0] == board(state)["trains"][0]["worth"] == 7


def test_a_celebrity_does_not_double_a_switch():
    assert scored("E,B", gaps=[SWITCH], upper=[2], conductors=[1, 0], celebrities=[1, 0]) == (9, 0)


def test_a_mechanic_pays_twice_its_value_and_its_effects_with_no_conductor():
    state = yard(me={"gaps": [MECHANIC], "upper": [7], "lower": [2]})

    play(state, f"fulfil {MECHANIC}")

    assert (state.scores(), board(state)["coins"]) == ([4, 0], [2, 0, 0])


@pytest.mark.parametrize("lower", [[2], [2, 1]])
def test_a_mechanic_needs_both_its_own_cars(lower):
    state = yard(me={"gaps": [SWITCH, MECHANIC], "upper": [2, 2], "lower": lower})

    assert refused(state, f"fulfil {MECHANIC}") == (
        "That mechanic needs cars worth 2 or more above and below it."
    )


def test_a_mechanic_is_fulfilled_once_and_keeps_its_gap():
    state = yard(SWITCH, me={"gaps": [MECHANIC], "upper": [2], "lower": [2]})

    play(state, f"fulfil {MECHANIC}")
    take(state, SWITCH)

    assert "only once" in refused(state, f"fulfil {MECHANIC}")
    assert places(state) == [(MECHANIC, 1), (SWITCH, 2)]


def test_each_copy_of_a_mechanic_has_its_own_cars():
    game = edited_box({MECHANIC: {"copies": 3}}, modules="E,A")
    state = yard(game=game, me={"gaps": [MECHANIC] * 3, "upper": [2] * 3, "lower": [2] * 2})

    play(state, f"fulfil {MECHANIC}", f"fulfil {MECHANIC}")

    assert [gap["done"] for gap in board(state)["gaps"]] == [True, True, False]
    assert f"fulfil {MECHANIC}" not in choices(state)


def test_a_mechanic_may_be_fulfilled_when_a_contract_may():
    ready = {"gaps": [MECHANIC], "upper": [2], "lower": [2]}
    state, move = yard("car-1d", me=ready), f"fulfil {MECHANIC}"
    assert move in choices(state)

    take(state, "car-1d")
    assert move not in choices(state)
    play(state, "done")

    assert move in choices(state)
    assert move in choices(yard(scoring=2, me=ready))


def test_a_mechanic_is_not_a_contract():
    me = {"gaps": [MECHANIC], "upper": [2], "lower": [2], "contracts": ["contract-a3a"]}
    state = yard(me=me)

    play(state, f"fulfil {MECHANIC}", "fulfil contract-a3a")

    assert state.scores() == [4 + 3, 0]


def test_a_mechanic_is_fulfilled_by_a_click_on_its_gap():
    state = yard(me={"gaps": [SWITCH, MECHANIC], "upper": [2, 2], "lower": [2, 2]})

    gesture = next(each for each in offer(state).gestures if list(each.clicks) == ["gap:2"])

    assert gesture.label == "Fulfil the mechanic, for 2 coins and 4 points"
    assert offer(state).prompt == "Your turn: take a card. You may fulfil a mechanic first."


def test_a_hint_says_where_a_card_would_lie():
    state = yard(SWITCH, me={"gaps": FILLERS[:1], "upper": [2, 2], "lower": [2]})
    words = MoveWords(state.seen_by(0), PlayerNames(NAMES, 0))

    assert words.line(words.made(["take 0 0"])) == (
        "It goes to place 2, where one car is good enough. "
        "It can pay up to 10 points in each scoring."
    )


def test_the_gaps_are_observed():
    state = yard(me={"gaps": [MECHANIC, SWITCH], "upper": [2, 2], "lower": [2]})

    play(state, f"fulfil {MECHANIC}")

    assert {name for name in observed(state, 1) if name.startswith("gaps")} == {
        *(f"gaps[+1, 0, {MECHANIC}]", f"gaps[+1, 1, {SWITCH}]", "gaps_done[+1, 0]"),
        *("gaps_met[+1, 0, upper]", "gaps_met[+1, 0, lower]", "gaps_met[+1, 1, upper]"),
    }


@pytest.mark.parametrize(
    ("gaps", "cause"),
    [(["car-1a"], "is no switch or mechanic"), ([*FILLERS, SWITCH, MECHANIC], "8 gaps, not 9")],
)
def test_an_impossible_arrangement_is_refused(gaps, cause):
    with pytest.raises(conjury.ConjuryError, match=cause):
        yard(me={"gaps": gaps})
