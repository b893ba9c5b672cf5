import pytest

from conjury.testing import choices, play
from tests.games.first_class.helpers import (
    asked,
    board,
    cars,
    conductors,
    moves_like,
    refused,
    table,
    take,
    with_effects,
)

FOUR, SEVEN, FULL = [0] * 4, [0] * 7, [0] * 8


def test_each_new_car_goes_to_the_end_of_either_train():
    state = with_effects("car 2", me={"upper": [2]})

    play(state, "car upper", "car lower")

    assert cars(state) == [[2, 0], [0, 0]]
    assert asked(state) == (0, "wind-up")


@pytest.mark.parametrize(("before", "after"), [(0, 1), (1, 2), (2, 4), (4, 7), (7, 12)])
def test_an_upgrade_is_one_step_on_the_ladder(before, after):
    state = with_effects(f"upgrade {before}", me={"upper": [before]})

    play(state, f"upgrade upper {before}")

    assert cars(state)[0] == [after]


def test_an_upgrade_goes_to_the_first_car_of_that_value():
    state = with_effects("upgrade 1", me={"upper": [4, 1, 1, 0]})

    assert "no car worth 1" in refused(state, "upgrade lower 1")
    assert "no such part" in refused(state, "upgrade upper 4")
    play(state, "upgrade upper 1")

    assert cars(state)[0] == [4, 2, 1, 0]


def test_a_12_cannot_be_upgraded():
    state = with_effects("upgrade any", me={"upper": [12], "lower": [12]})

    assert asked(state) == (0, "wind-up")


def test_parts_are_used_in_any_order_and_one_may_open_the_way_for_another():
    state = with_effects("upgrade 1; upgrade 0")

    assert choices(state) == {"upgrade upper 0", "upgrade lower 0", "done"}
    play(state, "upgrade lower 0", "upgrade lower 1")

    assert cars(state) == [[0], [2]]


def test_done_is_legal_from_the_first_move():
    state = with_effects("car 2")

    play(state, "done")

    assert (cars(state), asked(state)) == ([[0], [0]], (0, "wind-up"))


def test_an_action_ends_by_itself_when_no_part_can_be_used():
    state = with_effects("car 1; upgrade 7")

    play(state, "car upper")

    assert asked(state) == (0, "wind-up")


def test_an_upgrade_spends_a_named_part_before_an_any_part():
    state = with_effects("upgrade any; upgrade 0", me={"upper": [7]})

    play(state, "upgrade lower 0")

    assert "upgrade upper 7" in choices(state)


def test_free_conductor_steps_are_split_at_will():
    state = with_effects("conductor 3", me={"upper": FOUR, "lower": FOUR})

    play(state, "conductor upper", "conductor lower", "conductor upper")

    assert (conductors(state), asked(state)) == ([2, 1], (0, "wind-up"))


def test_conductors_gives_each_conductor_its_own_steps():
    state = with_effects("conductors 2", me={"upper": FOUR, "lower": FOUR})

    play(state, "conductor upper", "conductor upper")

    assert choices(state) == {"conductor lower", "done"}


def test_a_conductor_spends_its_own_part_before_a_free_one():
    state = with_effects("conductor 1; conductors 1", me={"upper": FOUR, "lower": FOUR})

    play(state, "conductor upper", "conductor lower", "conductor lower")

    assert conductors(state) == [1, 2]


def test_a_conductor_stops_at_the_last_place():
    state = with_effects("conductor 3")

    play(state, "conductor upper")

    assert "last place" in refused(state, "conductor upper")


def test_either_effect_is_spent_once_one_is_chosen():
    state = with_effects("car 1 or upgrade 0")

    play(state, "car upper")

    assert asked(state) == (0, "wind-up")


def test_the_chosen_effect_gives_all_its_parts():
    state = with_effects("car 1 or locomotive 2")

    play(state, "locomotive")

    assert choices(state) == {"locomotive", "done"}


def test_a_plain_part_is_spent_before_a_choice():
    state = with_effects("car 1 or upgrade 0; car 1")

    play(state, "car upper")

    assert "upgrade upper 0" in choices(state)


def test_coins_and_points_are_paid_as_the_action_begins():
    state = with_effects("car 1; coins 2; points 3")

    assert (board(state)["coins"], state.scores()) == ([2, 0, 0], [3, 0])
    assert asked(state) == (0, "action")


def test_the_fifth_car_brings_a_mail_car_at_once():
    state = with_effects("car 2", me={"upper": FOUR})

    play(state, "car upper")

    assert choices(state) == {f"mail {card}" for card in board(state)["mail"]}
    assert len(choices(state)) == 4
    assert "pick a mail car" in refused(state, "done")


def test_a_mail_bonus_waits_until_the_action_ends():
    state = with_effects("car 2", me={"upper": FOUR})

    play(state, "car upper", "mail mail-coins")
    assert board(state)["coins"] == [0, 0, 0]
    play(state, "done")

    assert board(state)["coins"] == [4, 0, 0]


def test_a_mail_car_is_used_once():
    state = with_effects("car 1", me={"upper": [0] * 5, "mail": ["mail-coins"], "lower": FOUR})

    play(state, "car lower")

    assert "used once" in refused(state, "mail mail-coins")


def test_a_mail_car_is_a_step_for_the_conductor():
    state = with_effects("conductor 3", me={"upper": [1] * 5, "conductors": [5, 1]})

    play(state, "conductor upper")

    assert (conductors(state), asked(state)) == ([6, 1], (0, "wind-up"))
    assert board(state)["trains"][0]["worth"] == 5


def test_bonuses_run_as_actions_of_their_own_in_the_order_earned():
    state = with_effects("car 2", me={"upper": FOUR, "lower": SEVEN, "mail": ["mail-coins"]})

    play(state, "car upper", "mail mail-locomotive", "car lower")
    assert choices(state) == {"locomotive", "done"}
    play(state, "done")

    assert choices(state) == {"upgrade upper 0", "upgrade lower 0", "done"}


def test_a_bonus_earned_by_a_bonus_joins_the_end_of_the_queue():
    state = with_effects(
        "endcard; endcard", me={"upper": FOUR}, end_cards=["end-car-1", "end-locomotive-1"]
    )

    play(state, "endcard end-car-1", "endcard end-locomotive-1")
    play(state, "car upper", "mail mail-upgrades", "done")
    assert choices(state) == {"locomotive", "done"}
    play(state, "done")

    assert moves_like(state, "upgrade")


def test_the_ninth_place_brings_the_lowest_tile_which_closes_the_train():
    state = with_effects("car 3", boards=[{"upper": SEVEN}, {"upper": FULL}])

    play(state, "car upper")

    assert board(state)["trains"][0]["tile"] == "tile-6"
    assert "complete" in refused(state, "car upper")


def test_a_tile_scores_like_a_car_once_the_conductor_is_on_it():
    def worth(place):
        state = table(me={"upper": [1] * 8, "conductors": [place, 0]})
        return board(state)["trains"][0]["worth"]

    assert (worth(9), worth(10)) == (8, 13)


def test_a_tile_cannot_be_upgraded():
    boards = [{"upper": [12] * 8, "lower": [12] * 8}, {}]
    state = with_effects("upgrade any", boards=boards)

    assert asked(state) == (0, "wind-up")


def test_the_first_three_conductors_on_a_tile_score_20_10_and_5():
    nearly = {"upper": FULL, "lower": FULL, "conductors": [9, 9]}
    state = table("conductor-1b", "conductor-1b", boards=[nearly, nearly])
    scores = []

    for _ in range(2):
        take(state, "conductor-1b")
        for train in ("upper", "lower"):
            play(state, f"conductor {train}")
            scores.append(state.scores())
        play(state, "end")

    assert scores == [[20, 0], [30, 0], [30, 5], [30, 5]]


def test_a_point_city_pays_when_reached_and_a_bonus_city_does_not():
    state = with_effects("locomotive 2")

    play(state, "locomotive")
    assert state.scores() == [2, 0]
    play(state, "locomotive")

    assert (state.scores(), board(state)["coins"]) == ([2, 0], [0, 0, 0])


def test_the_locomotive_stops_at_the_last_city():
    state = with_effects("locomotive 4; car 1", me={"locomotive": 2})

    play(state, "locomotive")

    assert "last city" in refused(state, "locomotive")


def test_a_game_end_card_comes_from_the_offer_with_its_bonus():
    offer = ["end-car-3", "end-car-1", "end-car-1", "end-car-2"]
    state = with_effects("endcard", end_cards=offer)

    assert choices(state) == {"done", *(f"endcard {card}" for card in offer)}
    assert "from the offer" in refused(state, "endcard end-car-4")
    play(state, "endcard end-car-3")

    assert (board(state)["end_cards"], board(state)["coins"]) == (["end-car-3"], [1, 0, 0])


def test_taking_one_side_of_a_choice_gives_up_the_other():
    state = with_effects("locomotive 1 or car 2")

    play(state, "locomotive")

    assert (board(state)["locomotive"], moves_like(state, "car")) == (1, set())
