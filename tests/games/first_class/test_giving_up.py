"""No click gives something up without saying so."""

import pytest

from conjury.testing import play
from tests.games.first_class.helpers import offer, table, take

FULL = {"upper": [0] * 8, "lower": [0] * 8}


def by_click(state, thing):
    (gesture,) = [each for each in offer(state).gestures if list(each.clicks) == [thing]]
    return gesture


def test_a_goody_is_refused_only_by_its_button_and_the_cars_say_so():
    state = table("magician-3", round=6, goodies=["goody-cars"])
    take(state, "magician-3", "keep goody-cars")

    given = offer(state)

    assert [list(each.clicks) for each in given.gestures if "refuse" in each.moves] == [[]]
    assert given.reasons["place:upper:1"] == "First accept the Goody, or refuse it for an upgrade."


@pytest.mark.parametrize(
    ("locomotive", "question"),
    [(1, ""), (2, "You cannot use 1 locomotive step now. Go ahead anyway?")],
)
def test_a_contract_asks_before_part_of_its_reward_is_lost(locomotive, question):
    state = table(me={"upper": [2, 2], "locomotive": locomotive, "contracts": ["contract-1c"]})

    assert by_click(state, "contract:contract-1c").question == question


def test_buying_a_game_end_card_asks_before_its_bonus_is_lost():
    state = table(me={**FULL, "coins": [4, 0, 0]}, end_cards=["end-car-1", "end-car-2"])

    assert "cannot use 2 new cars" in by_click(state, "offer:end-car-1").question
    assert by_click(state, "offer:end-car-2").question == ""


def test_a_city_asks_before_its_bonus_is_lost_only_if_it_could_wait():
    me = {
        "upper": [0] * 8,
        "lower": [0] * 8,
        "conductors": [10, 10],
        "route": ["route-1b"],
        "locomotive": 4,
    }
    state = table(scoring=2, me=me)

    assert "cannot use 2 new cars" in by_click(state, "city:4").question
    play(state, "city 2", "cash left", "cash left")
    assert by_click(state, "city:4").question == ""
