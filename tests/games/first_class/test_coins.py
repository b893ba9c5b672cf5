import pytest

from conjury.testing import choices, play
from tests.games.first_class.helpers import (
    asked,
    board,
    edited,
    moves_like,
    refused,
    rows,
    table,
    with_effects,
)


@pytest.mark.parametrize(
    ("before", "gained", "after", "points"),
    [
        ([4, 0, 0], 3, [5, 2, 0], 0),
        ([3, 5, 0], 3, [5, 5, 1], 0),
        ([5, 5, 1], 4, [5, 5, 2], 3),
    ],
)
def test_coins_fill_the_leftmost_column_with_room_and_the_rest_are_points(
    before, gained, after, points
):
    state = with_effects(f"coins {gained}", me={"coins": before})

    assert (board(state)["coins"], state.scores()[0]) == (after, points)


@pytest.mark.parametrize(
    ("column", "moves"),
    [
        ("left", {"car upper", "car lower"}),
        ("middle", {"conductor upper", "conductor lower", "locomotive"}),
        ("right", {"upgrade upper 4", "upgrade lower 0"}),
    ],
)
def test_each_column_buys_one_part_of_its_own(column, moves):
    state = table(me={"upper": [4], "coins": [1, 1, 1]})

    play(state, f"spend {column}")
    assert choices(state) == moves | {"done"}
    play(state, min(moves))

    assert (sum(board(state)["coins"]), asked(state)) == (2, (0, "turn"))
    assert f"no coin in your {column}" in refused(state, f"spend {column}")


def test_a_coin_is_offered_only_when_it_can_be_used():
    done = {"upper": [12] * 8, "lower": [12] * 8, "conductors": [10, 10], "locomotive": 3}
    state = table(me={**done, "coins": [1, 1, 1]})

    assert "complete" in refused(state, "spend left")
    assert "can move" in refused(state, "spend middle")
    assert "worth 12" in refused(state, "spend right")
    assert len(moves_like(state, "cash")) == 3


def test_any_coin_can_be_cashed_for_a_point():
    state = table(me={"coins": [1, 0, 2]})

    play(state, "cash right", "cash left")

    assert (board(state)["coins"], state.scores()) == ([0, 0, 1], [2, 0])


def test_any_four_coins_buy_a_game_end_card():
    state = table(me={"coins": [2, 2, 1]}, end_cards=["end-car-4"])

    assert moves_like(state, "buy") == {"buy 2 2 0", "buy 2 1 1", "buy 1 2 1"}
    assert "hold 2, 2 and 1" in refused(state, "buy 4 0 0")
    play(state, "buy 1 2 1", "endcard end-car-4")

    assert (board(state)["coins"], board(state)["end_cards"]) == ([1, 0, 0], ["end-car-4"])
    assert "costs 4 coins" in refused(state, "buy 4 0 0")


def test_nothing_can_be_bought_from_an_empty_offer():
    few = {row["id"]: {"copies": 0} for row in rows() if row["kind"] == "end"}
    game = edited({**few, "end-car-4": {"copies": 3}})
    state = table(game=game, me={"coins": [5, 0, 0], "end_cards": ["end-car-4"] * 3})

    assert "offer is empty" in refused(state, "buy 4 0 0")


def test_only_a_column_with_a_coin_can_be_spent_or_cashed():
    state = table(me={"coins": [0, 1, 0]})

    assert moves_like(state, "spend") | moves_like(state, "cash") == {"spend middle", "cash middle"}


FULL = [0] * 8
SPENT = {"conductors": [1, 1], "locomotive": 3}


@pytest.mark.parametrize(
    ("me", "columns"),
    [
        ({"upper": FULL, "lower": FULL}, "middle right"),
        ({"upper": FULL}, "left middle right"),
        ({"lower": FULL}, "left middle right"),
        (SPENT, "left right"),
        ({**SPENT, "locomotive": 2}, "left middle right"),
        ({**SPENT, "conductors": [0, 1]}, "left middle right"),
        ({**SPENT, "conductors": [1, 0]}, "left middle right"),
        ({"upper": [12], "lower": [12]}, "left middle"),
        ({"upper": [7], "lower": [12]}, "left middle right"),
        ({"upper": [12], "lower": [7]}, "left middle right"),
    ],
)
def test_a_coin_can_be_spent_just_when_its_column_has_something_to_buy(me, columns):
    state = table(me={**me, "coins": [1, 1, 1]})

    assert moves_like(state, "spend") == {f"spend {column}" for column in columns.split()}
