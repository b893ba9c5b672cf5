"""The kinds of city, reward and condition that the box's cards bring."""

import re

import pytest

import conjury
from conjury.engine.player_names import PlayerNames
from conjury.games.first_class import BOX
from conjury.games.first_class.table.score_sheets import still_to_score
from conjury.testing import choices, play
from tests.games.first_class.helpers import (
    NAMES,
    asked,
    board,
    board_html,
    box_table,
    edited,
    load,
    offer,
    refuse,
    refused,
    table,
    take,
)

FULL = [0] * 8


def scoring(modules="A,G", **me):
    return box_table(modules=modules, me=me, scoring=2)


def test_a_city_of_none_is_a_step_that_pays_nothing():
    state = box_table("locomotive-1b", me={"route": ["route-3f"], "locomotive": 3})

    take(state, "locomotive-1b", "locomotive", "locomotive")

    assert (board(state)["locomotive"], board(state)["points"]) == (5, 0)


def test_a_city_with_points_and_a_bonus_pays_its_points_on_arrival():
    state = box_table("locomotive-1a", me={"route": ["route-3b"], "locomotive": 3})

    take(state, "locomotive-1a", "locomotive")

    assert (board(state)["points"], board(state)["coins"]) == (5, [0, 0, 0])


def test_a_postcard_doubles_only_the_bonus_of_such_a_city():
    state = scoring("A,B", route=["route-3b"], locomotive=4, postcards=[4])

    play(state, "city 4", "city 4")

    assert (board(state)["points"], sum(board(state)["coins"])) == (0, 6)
    assert "already paid" in refused(state, "city 4")


def test_a_bonus_that_moves_the_locomotive_to_another_bonus_city_makes_that_pay_too():
    state = scoring(route=["route-2c", "route-1b"], locomotive=4)

    play(state, "city 2", "city 4", "locomotive", "locomotive", "upgrade upper 0")
    play(state, "city 6", "locomotive")

    assert (board(state)["locomotive"], board(state)["points"]) == (7, 5 + 8)


def test_per_bonus_city_counts_those_reached_with_the_starting_routes():
    state = scoring(route=["route-2a", "route-1a", "route-2d"], locomotive=5)

    play(state, "city 4")

    assert board(state)["points"] == 2 * 3


def test_the_forecast_counts_points_per_bonus_city_until_they_are_paid():
    state = scoring("A,B", route=["route-2a", "route-1a", "route-2d"], locomotive=5, postcards=[4])
    forecasts = [still_to_score(state.view(None), 0)]

    for _ in range(2):
        play(state, "city 4")
        forecasts.append(still_to_score(state.view(None), 0))

    assert (forecasts, board(state)["points"]) == ([12, 6, 0], 12)


def test_per_fulfilled_counts_the_contract_itself_but_no_open_or_refused_one():
    me = {"contracts": ["contract-a1f", "contract-a1b"], "fulfilled": 2}
    state = box_table("contract-a1c", me=me)

    refuse(state, "contract-a1c", "done", "fulfil contract-a1f")

    assert (board(state)["points"], board(state)["coins"]) == (6, [3, 0, 0])


def test_per_fulfilled_grows_with_each_contract():
    state = box_table(me={"contracts": ["contract-a1f", "contract-a3a"]})

    play(state, "fulfil contract-a1f", "fulfil contract-a3a")

    assert board(state)["points"] == 2 * 1 + 3 * 2


def test_per_fulfilled_on_another_kind_of_card_does_not_count_that_card():
    game = edited({"car-1a": {"effects": "points 5 per fulfilled"}}, modules="B,G")
    state = table("car-1a", game=game, me={"fulfilled": 1})

    take(state, "car-1a")

    assert board(state)["points"] == 5


def test_per_tile_gives_a_game_end_card_for_each_closed_train():
    state = box_table(
        modules="B,G", me={"upper": FULL, "lower": FULL, "contracts": ["contract-b2a"]}
    )

    play(state, "fulfil contract-b2a")

    assert state.view(0)["action"]["parts"] == ["endcard", "endcard"]


@pytest.mark.parametrize(
    ("card", "short", "enough"),
    [
        ("contract-a1a", {"upper": [7, 7], "lower": [7, 0]}, {"upper": [1, 1], "lower": [4, 1]}),
        (
            "contract-b2b",
            {"upper": FULL, "conductors": [9, 1]},
            {"lower": FULL, "conductors": [0, 10]},
        ),
        ("contract-b2a", {"upper": FULL[1:], "lower": FULL[1:]}, {"lower": FULL}),
        (
            "contract-b1a",
            {"celebrities": [1, 0]},
            {"celebrities": [0, 1], "route": ["route-1a"], "postcards": [4]},
        ),
    ],
    ids=["both run", "conductor", "tiles", "celebrities and postcards"],
)
def test_a_contract_waits_for_its_condition(card, short, enough):
    def can_fulfil(me):
        return f"fulfil {card}" in choices(box_table(modules="A,B", me={**me, "contracts": [card]}))

    assert (can_fulfil(short), can_fulfil(enough)) == (False, True)


def test_a_contract_with_no_condition_may_be_fulfilled_at_once_or_kept():
    state = box_table("contract-a1f")

    take(state, "contract-a1f")

    assert {"fulfil contract-a1f", "end"} <= choices(state)


@pytest.mark.parametrize(
    ("card", "becomes", "badge"),
    [
        ("conductor-1b", "1 step for each conductor", "was 2"),
        ("conductor-1a", "nothing", "was 1"),
        ("locomotive-1b", "1 locomotive step", "was 2"),
        ("car-1c", "either 1 new car, or an upgrade from 0 to 1", "1 of 2"),
        ("car-1e", "either 2 new cars, or 1 new car and an upgrade from 0 to 1", "2 of 3"),
    ],
)
def test_a_player_is_told_what_a_reduced_card_becomes(card, becomes, badge):
    baddy = f"baddy-{card.split('-')[0]}-a"
    state, cast = box_table(card, baddies_out=[baddy], markers=[[1]]), PlayerNames(NAMES, 0)
    presenter, said = BOX.presenter(state.game), f"A Baddy reduces it to {becomes}."

    slot = re.search(r'data-thing="card:0:0".*?</button>', board_html(state, cast), re.S)[0]
    assert said in slot and badge in slot
    assert said in "\n".join(presenter.text(state.view(0), cast))
    assert presenter.narrate(take(state, card)[0].seen_by(0), cast).endswith(said)
    assert asked(state)[1] == "wind-up" or becomes in offer(state).prompt


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ("route-1a", "paying 3 points on arrival, and 1 step for each conductor in every scoring."),
        ("route-3e", "paying 1 new car in every scoring, then nothing, then 15 points on arrival."),
        ("route-2a", "paying 2 points for each bonus city reached in every scoring."),
        (
            "contract-a3a",
            "when you like, for 3 points for each fulfilled contract, this one included.",
        ),
        ("contract-b2a", "fulfil it for a game-end card from the offer for each engine tile."),
    ],
)
def test_a_face_says_what_the_new_words_mean(card, text):
    assert BOX.presenter(load(2, "A,B", "box")).faces[card].text.endswith(text)


@pytest.mark.parametrize(
    ("card", "column", "cell", "fix"),
    [
        ("route-1a", "effects", "points 3 and coins 2", 'mean "points 3 and bonus coins 2"'),
        ("route-1a", "effects", "points 3 bonus coins 2", 'mean "points 3 and bonus coins 2"'),
        ("route-1a", "effects", "bonus coins 2 and points 3", 'mean "points 3 and bonus coins 2"'),
        ("route-1a", "effects", "points 3; bonus coins 2", 'both is "points 3 and bonus coins 2"'),
        ("route-1a", "effects", "points 3 and bonus", '"bonus" needs effects after it'),
        ("route-1a", "effects", "points and bonus car 1", '"points" needs a number from 1'),
        ("route-1a", "effects", "nothing | points 5", 'mean "none"'),
        ("route-1a", "effects", "none 2", '"none" takes nothing after it'),
        ("route-1a", "effects", "none, points 5", 'split by "|"'),
        ("car-1a", "effects", "none", "is not an effect"),
        ("car-1a", "effects", "points 2 per city", 'mean "points 2 per bonus city"'),
        ("car-1a", "effects", "points 2 per bonus cities", 'mean "points 2 per bonus city"'),
        ("car-1a", "effects", "points 2 for each bonus city", 'mean "points 2 per bonus city"'),
        ("car-1a", "effects", "coins 1 per fulfilled contract", 'mean "coins 1 per fulfilled"'),
        ("car-1a", "effects", "endcard per locomotive tile", 'mean "endcard per tile"'),
        ("contract-1a", "condition", "always 1", '"always" takes nothing after it'),
        ("contract-1a", "condition", "both 1 1", 'mean "both run 1 1"'),
        ("contract-1a", "condition", "both run", 'as in "both run 2 1 1"'),
        ("contract-1a", "condition", "both run 3", "a car is worth 0, 1, 2, 4, 7 or 12"),
        ("contract-1a", "condition", "conductor 11", "a number from 1 to 10"),
        ("contract-1a", "condition", "tiles 3", "a number from 1 to 2"),
        ("contract-1a", "condition", "celebrities 2", 'mean "celebrities and postcards 2"'),
    ],
)
def test_a_misused_word_gets_its_row_and_the_fix(card, column, cell, fix):
    with pytest.raises(conjury.ConjuryError, match=rf"row \d+, {column}: .*{re.escape(fix)}"):
        edited({card: {column: cell}})
