"""The Magician's rulebook, continued: the Baddies."""

import pytest

from conjury.testing import choices, play
from tests.games.first_class.helpers import (
    asked,
    board,
    cars,
    conductors,
    idle,
    refuse,
    refused,
    table,
    take,
    with_effects,
)

LONG = {"upper": [0] * 4, "lower": [0] * 4}
UNLUCKY = ("give 1", "hide left", "pick right")


def against(*baddies):
    """Seat 1 of three has put these Baddies on display."""
    return {"players": 3, "baddies_out": list(baddies), "markers": [[1]] * len(baddies)}


def markers(state):
    return {baddy["card"]: baddy["markers"] for baddy in state.view(None)["baddies"]}


def test_the_top_baddys_action_is_carried_out_at_once_and_not_traded_for_an_upgrade():
    state = table("magician-1", baddies=["baddy-car-a", "baddy-conductor-a"])

    take(state, "magician-1", *UNLUCKY)

    assert choices(state) == {"car upper", "car lower", "done"}


def test_then_it_lies_on_display_with_the_takers_marker():
    state = table("magician-1", baddies=["baddy-car-a"])

    take(state, "magician-1", *UNLUCKY, "car upper")
    assert markers(state) == {}
    play(state, "car upper")

    assert markers(state) == {"baddy-car-a": [0]}
    assert board(state)["pile"] == ["magician-1"]


def test_a_baddy_spares_its_taker_and_reduces_the_others():
    state = table("magician-1", *["car-1a"] * 3, players=4, baddies=["baddy-car-a"])
    take(state, "magician-1", *UNLUCKY, "done", "end")

    take(state, "car-1a", "car upper", "end")
    idle(state, 2)
    take(state, "car-1a", "car upper", "car upper")

    assert (cars(state, 0)[0], cars(state, 1)[0]) == ([0, 0, 0], [0, 0])


def test_a_3_conductor_becomes_a_2_conductor():
    state = table("conductor-1b", me=LONG, **against("baddy-conductor-a"))

    take(state, "conductor-1b", "conductor upper", "conductor upper")

    assert (conductors(state), asked(state)) == ([2, 0], (0, "wind-up"))
    assert markers(state) == {"baddy-conductor-a": [1, 0]}


def test_a_3_for_both_conductors_becomes_a_2_for_both():
    state = table("conductor-3c", round=5, me=LONG, **against("baddy-conductor-a"))

    take(state, "conductor-3c", "conductor lower", "conductor lower")
    assert choices(state) == {"conductor upper", "done"}
    play(state, "conductor upper", "conductor upper")

    assert (conductors(state), asked(state)) == ([2, 2], (0, "wind-up"))


def test_a_1_for_both_conductors_gives_nothing_but_clears_the_baddy():
    state = table("conductor-1c", me=LONG, **against("baddy-conductor-a"))

    take(state, "conductor-1c")

    assert (conductors(state), asked(state)) == ([0, 0], (0, "wind-up"))
    assert sorted(markers(state)["baddy-conductor-a"]) == [0, 1]


def test_a_conductor_that_cannot_move_does_not_spare_the_other_its_lost_step():
    stuck = {**LONG, "conductors": [4, 0]}
    state = table("conductor-2b", me=stuck, **against("baddy-conductor-a"))

    take(state, "conductor-2b", "conductor lower")

    assert (conductors(state), asked(state)) == ([4, 1], (0, "wind-up"))


def test_a_card_that_mixes_conductors_with_other_parts_loses_one_part():
    position = {"me": LONG, **against("baddy-conductor-a")}
    del position["players"]
    state = with_effects("conductors 1; upgrade 0", kind="conductor", **position)

    play(state, "conductor upper", "upgrade upper 0")

    assert (conductors(state), asked(state)) == ([1, 0], (0, "wind-up"))


def test_a_2_locomotive_becomes_a_1_locomotive():
    state = table("locomotive-1b", **against("baddy-locomotive-a"))

    take(state, "locomotive-1b", "locomotive")

    assert (board(state)["locomotive"], asked(state)) == (1, (0, "wind-up"))


def test_a_1_locomotive_becomes_a_0_locomotive_and_still_earns_the_marker():
    state = table("locomotive-1a", **against("baddy-locomotive-a"))

    take(state, "locomotive-1a")

    assert (board(state)["locomotive"], asked(state)) == (0, (0, "wind-up"))
    assert markers(state) == {"baddy-locomotive-a": [1, 0]}


def test_a_car_card_loses_one_of_its_upgrades():
    state = table("car-2c", **against("baddy-car-a"))

    take(state, "car-2c", "upgrade upper 0", "upgrade upper 1")

    assert (cars(state), asked(state)) == ([[2], [0]], (0, "wind-up"))


@pytest.mark.parametrize(
    ("move", "result"), [("upgrade upper 0", [[1], [0]]), ("car upper", [[0, 0], [0]])]
)
def test_the_example_of_a_new_car_or_an_upgrade_but_not_both(move, result):
    state = table("car-1b", **against("baddy-car-a"))

    take(state, "car-1b", move)

    assert (cars(state), asked(state)) == (result, (0, "wind-up"))
    assert markers(state) == {"baddy-car-a": [1, 0]}


def test_only_the_next_card_is_reduced_since_the_marker_protects_for_good():
    state = table("car-1a", "car-1a", **against("baddy-car-a"))
    take(state, "car-1a", "car upper", "end")
    idle(state, 2)

    take(state, "car-1a", "car lower", "car lower")

    assert cars(state) == [[0, 0], [0, 0, 0]]


def test_steps_that_could_not_be_used_anyway_may_be_the_ones_lost():
    state = table("locomotive-1b", me={"locomotive": 2}, **against("baddy-locomotive-a"))

    take(state, "locomotive-1b", "locomotive")

    assert (board(state)["locomotive"], markers(state)) == (3, {"baddy-locomotive-a": [1, 0]})


def test_a_new_car_that_cannot_be_placed_may_be_the_part_lost():
    state = table("car-1b", me={"upper": [0] * 8, "lower": [0] * 8}, **against("baddy-car-a"))

    take(state, "car-1b", "upgrade upper 0")

    assert (cars(state)[0][0], markers(state)) == (1, {"baddy-car-a": [1, 0]})


def test_the_marker_is_placed_even_if_nothing_was_used():
    state = table("car-1a", **against("baddy-car-a"))

    take(state, "car-1a", "done")

    assert markers(state) == {"baddy-car-a": [1, 0]}


def test_of_two_baddies_with_one_symbol_one_card_clears_the_older_and_loses_one_part():
    state = table("car-3a", "car-3a", **against("baddy-car-b", "baddy-car-a"))

    take(state, "car-3a", "car upper", "car upper", "end")
    assert markers(state) == {"baddy-car-b": [1, 0], "baddy-car-a": [1]}
    idle(state, 2)
    take(state, "car-3a", "car lower", "car lower", "end")

    assert markers(state) == {"baddy-car-b": [1, 0], "baddy-car-a": [1, 0]}


def test_a_baddy_reduces_only_cards_of_its_own_symbol():
    state = table("car-1a", **against("baddy-conductor-a", "baddy-locomotive-a"))

    take(state, "car-1a", "car upper", "car upper")

    assert list(markers(state).values()) == [[1], [1]]


def test_a_refusal_is_not_reduced_and_earns_no_marker():
    state = table("car-1a", **against("baddy-car-a"))

    refuse(state, "car-1a", "upgrade upper 0")

    assert markers(state) == {"baddy-car-a": [1]}


def test_goodies_coins_and_contracts_are_not_reduced():
    me = {"coins": [1, 0, 0], "upper": [2, 1, 1], "contracts": ["contract-1d"]}
    state = table("magician-1", me=me, goodies=["goody-cars"], **against("baddy-car-a"))

    play(state, "spend left", "car upper", "fulfil contract-1d", "car lower", "done")
    take(state, "magician-1", "give 1", "hide left", "pick left")
    play(state, "keep goody-cars", "accept", "car lower", "car lower")

    assert (cars(state), markers(state)) == ([[2, 1, 1, 0], [0] * 4], {"baddy-car-a": [1]})


def test_a_baddys_own_action_is_not_reduced_by_another():
    state = table("magician-1", baddies=["baddy-car-a"], **against("baddy-car-b"))

    take(state, "magician-1", *UNLUCKY, "car upper", "car upper")

    assert markers(state) == {"baddy-car-b": [1], "baddy-car-a": [0]}


def test_a_bonus_earned_by_a_reduced_card_is_whole():
    state = table("car-1a", me=LONG, **against("baddy-car-a"))

    take(state, "car-1a", "car upper", "mail mail-upgrades", "upgrade upper 0", "upgrade upper 1")

    assert cars(state)[0] == [2, 0, 0, 0, 0]


def test_a_reduced_choice_must_leave_a_part_of_the_chosen_effect():
    haunted = {"baddies_out": ["baddy-car-a"], "markers": [[1]]}
    state = with_effects("upgrade 0 or car 2; coins 1", **haunted)

    assert "must stay unused" in refused(state, "upgrade upper 0")
    play(state, "car upper")

    assert (asked(state), board(state)["coins"]) == ((0, "wind-up"), [1, 0, 0])


def test_a_baddy_with_every_marker_goes_under_the_pile_at_once():
    state = table("car-1a", baddies_out=["baddy-car-a"], markers=[[1]])

    take(state, "car-1a", "car upper")

    assert (asked(state), markers(state)) == ((0, "wind-up"), {})
    assert state.view(None)["baddy_pile"]["size"] == 6
    assert state.view(None)["baddy_pile"]["under"] == ["baddy-car-a"]


def test_a_baddy_under_an_empty_pile_brings_back_the_choice_and_comes_out_unmarked():
    out = [f"baddy-{kind}-{n}" for kind in ("car", "conductor", "locomotive") for n in "ab"]
    state = table("magician-1", "car-1a", baddies_out=out, markers=[[0]] * 6, first=1)
    take(state, "car-1a", "car upper", "end")

    events = take(state, "magician-1", *UNLUCKY, "done")

    assert list(markers(state).items())[-1] == ("baddy-car-a", [0])
    assert [event.reveals for event in events if event.kind == "baddy"] == [False]


def test_the_symbol_on_top_of_the_pile_is_public_and_has_no_effect():
    state = table("car-1a", baddies=["baddy-car-a"])

    take(state, "car-1a", "car upper", "car upper")

    assert state.view(None)["baddy_pile"]["symbol"] == "car"
    assert "baddy-car-a" not in str(state.view(0))
    assert markers(state) == {}


def test_each_baddy_without_your_marker_costs_10_and_a_score_may_fall_below_zero():
    out = {"baddies_out": ["baddy-car-a", "baddy-car-b"], "markers": [[1], [1, 2]]}
    state = table(players=3, scoring=6, me={"points": 5}, **out)

    play(state, "end", "end")
    assert state.scores() == [5, 0, 0]
    play(state, "end")

    assert state.scores() == [-15, 0, -10]
