from conjury.testing import choices, play
from tests.games.first_class.helpers import (
    asked,
    board,
    idle,
    moves_like,
    refused,
    table,
    with_effects,
)


def test_scoring_follows_rounds_2_4_and_6():
    state, rounds = table(), []

    while not state.is_over():
        if asked(state)[1] == "scoring":
            rounds.append(state.view(None)["round"])
            play(state, "end")
        else:
            idle(state)

    assert rounds == [2, 2, 4, 4, 6, 6]


def test_players_score_one_at_a_time_from_the_next_start_player():
    state = table(players=3, round=2)
    idle(state, 2)
    play(state, "take tile", "done", "end")
    idle(state, 6)
    seats = []

    while asked(state)[1] == "scoring":
        seats.append(state.to_move())
        play(state, "end")

    assert (seats, state.to_move()) == ([2, 0, 1], 2)


def test_reached_bonus_cities_pay_in_any_order_and_before_end():
    state = table(scoring=2, me={"route": ["route-1b", "route-1a"], "locomotive": 5})

    assert choices(state) == {"city 2", "city 4"}
    assert "must pay before" in refused(state, "end")
    assert "not reached" in refused(state, "city 6")
    assert "has no bonus" in refused(state, "city 1")
    play(state, "city 4", "done")
    assert "already paid" in refused(state, "city 4")
    play(state, "city 2")

    assert "end" in choices(state)
    assert board(state)["coins"] == [2, 0, 0]


def test_a_bonus_city_pays_again_in_the_next_scoring():
    state = table(scoring=2, me={"locomotive": 2})
    play(state, "city 2", "end", "end")

    idle(state, 12)

    assert "city 2" in choices(state)


def test_a_city_reached_while_scoring_pays_too():
    state = table(scoring=2, me={"locomotive": 1, "coins": [0, 1, 0]})

    play(state, "spend middle", "locomotive")

    assert choices(state) == {"city 2"}


def test_coins_and_contracts_may_be_used_between_cities():
    me = {"upper": [4], "route": ["route-1b"], "locomotive": 4, "contracts": ["contract-1e"]}
    state = table(scoring=2, me=me)

    play(state, "city 2")
    assert {"spend left", "fulfil contract-1e", "city 4"} <= choices(state)
    play(state, "city 4")

    assert not moves_like(state, "spend") | moves_like(state, "fulfil")


def test_a_train_scores_up_to_and_including_its_conductors_place():
    me = {"upper": [12, 7, 4], "lower": [4, 2, 2, 2, 1, 1, 1], "conductors": [2, 7]}
    state = table(scoring=2, boards=[me, {"upper": [12]}])

    play(state, "end", "end")

    assert state.scores() == [19 + 12, 0]
    assert state.view(None)["scorings"][0] == {
        "round": 2,
        "seat": 0,
        "upper": 19,
        "lower": 12,
        "other": 0,
    }


def test_ending_ones_scoring_refills_the_offer():
    state = table(scoring=2, me={"coins": [4, 0, 0]}, end_cards=["end-car-4"])

    play(state, "buy 4 0 0", "endcard end-car-4")
    assert len(state.view(None)["offer"]) == 3
    play(state, "end")

    assert len(state.view(None)["offer"]) == 4


def test_each_coin_is_a_point_at_the_end():
    state = table(scoring=6, me={"coins": [3, 2, 1]})

    play(state, "end", "end")

    assert (state.scores(), state.returns()) == ([6, 0], [1.0, 0.0])


def test_game_end_values_are_summed_and_multiplied_by_the_cards_of_their_kind():
    me = {
        "end_cards": ["end-car-1", "end-conductor-3", "end-locomotive-2"],
        "pile": ["car-1a", "car-2a", "car-3a", "conductor-1a", "coins-a1"],
    }
    state = table(scoring=6, me=me, drafted=["end-car-4", "end-car-3"])

    play(state, "end")
    assert state.scores() == [0, 0]
    play(state, "end")

    assert state.scores() == [(4 + 1) * 3 + 3 * 1 + 2 * 0, 0]


def test_a_refused_card_counts_for_game_end_cards():
    state = table("car-3a", round=6, me={"end_cards": ["end-car-4"]})

    play(state, "refuse 0 0")

    assert board(state)["final"]["car"] == 4


def test_a_tie_shares_the_win():
    state = table(players=3, scoring=6, boards=[{"points": 9}, {"points": 8}, {"points": 9}])

    play(state, "end", "end", "end")

    assert state.returns() == [0.5, 0.0, 0.5]


def test_a_conductor_in_the_mail_car_has_not_reached_the_sixth_car():
    state = table(scoring=2, me={"upper": [1] * 6, "conductors": [6, 0]})

    play(state, "end", "end")

    assert state.scores()[0] == 5


def test_points_are_put_down_to_their_source():
    state = table(me={"coins": [1, 0, 0]})
    scored = with_effects("points 4")

    play(state, "cash left")

    assert {source: n for source, n in board(state)["earned"].items() if n} == {"coins": 1}
    assert {source: n for source, n in board(scored)["earned"].items() if n} == {"cards": 4}
