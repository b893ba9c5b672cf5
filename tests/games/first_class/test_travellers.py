"""Module D."""

import pytest

import conjury
from conjury.coach.move_words import MoveWords
from conjury.engine.player_names import PlayerNames
from conjury.games.first_class import BOX
from conjury.testing import choices, play
from tests.games.first_class.helpers import (
    NAMES,
    asked,
    board,
    edited_box,
    offer,
    refuse,
    refused,
    table,
    take,
)
from tests.games.observations import observed

BOTH = "traveller-d1e"  # passenger | luggage locomotive 1
PLAIN = "traveller-d1d"  # passenger
RIDERS = [f"traveller-d2{letter}" for letter in "abcdef"] + ["traveller-d3a", "traveller-d3b"]


def station(*cards, modules="D,A", **position):
    return table(*cards, modules=modules, **position)


def coins(state, seat=0):
    return sum(board(state, seat)["coins"])


def test_the_taker_picks_one_of_the_cards_sides():
    state = station(BOTH)

    take(state, BOTH)

    assert choices(state) == {"passenger", "luggage"}


def test_a_card_with_one_side_asks_all_the_same_and_the_page_answers():
    state = station(PLAIN)

    take(state, PLAIN)

    assert choices(state) == set(offer(state).automatic) == {"passenger"}
    assert refused(state, "luggage") == 'This card has no luggage side, so choose "passenger".'


def test_a_passenger_pays_a_coin_for_each_passenger_on_board_itself_included():
    state = station(BOTH, me={"upper": [0] * 3, "passengers": RIDERS[:2], "luggage": RIDERS[2:3]})

    take(state, BOTH, "passenger")

    assert (coins(state), state.scores()) == (3, [0, 0])
    assert board(state)["passengers"] == {"aboard": 3, "waiting": []}


def test_luggage_pays_2_points_a_piece_and_its_sides_effects_as_one_action():
    state = station("traveller-d3c", round=5, me={"lower": [0] * 3, "luggage": RIDERS[:2]})

    take(state, "traveller-d3c", "luggage")

    assert state.scores() == [3 * 2 + 4, 0]
    assert choices(state) == {"conductor upper", "conductor lower", "done"}


def test_a_traveller_pays_only_once_and_not_in_a_scoring():
    state = station(scoring=2, me={"passengers": RIDERS[:1], "luggage": RIDERS[1:2]})

    play(state, "end", "end")

    assert (coins(state), state.scores()) == (0, [0, 0])


def test_a_refused_card_brings_no_traveller():
    state = station(BOTH)

    refuse(state, BOTH, "done")

    assert board(state)["passengers"] == {"aboard": 0, "waiting": []}


def test_the_sixth_traveller_passes_over_the_mail_car():
    state = station(BOTH, me={"upper": [0] * 6, "passengers": RIDERS[:5]})

    events = take(state, BOTH, "passenger")

    assert [event.data["place"] for event in events if event.kind == "board"] == [7]


@pytest.mark.parametrize("cars", [1, 5, 8])
def test_with_no_free_car_it_waits_and_neither_mail_car_nor_tile_will_do(cars):
    state = station(BOTH, me={"upper": [0] * cars, "lower": [0] * 8, "passengers": RIDERS[:cars]})

    take(state, BOTH, "passenger")

    assert board(state)["passengers"] == {"aboard": cars, "waiting": [BOTH]}
    assert (coins(state), asked(state)) == (0, (0, "wind-up"))


def test_a_celebrity_is_no_obstacle():
    state = station(BOTH, modules="D,B", me={"celebrities": [1, 1]})

    take(state, BOTH, "passenger")

    assert coins(state) == 1


def test_those_that_wait_board_oldest_first_and_pay_after_the_action_by_their_own_number():
    state = station("car-1d", me={"luggage": [RIDERS[0], "traveller-d3b", BOTH, RIDERS[1]]})

    take(state, "car-1d", "car lower")
    assert (board(state)["luggage"]["aboard"], state.scores()[0]) == (2, 0)
    events = play(state, "car lower")

    assert [event.data["effects"] for event in events if event.kind == "fare"] == [
        "points 8",
        "points 6; locomotive 1",
    ]
    assert board(state)["luggage"] == {"aboard": 3, "waiting": [RIDERS[1]]}


def test_a_car_in_the_other_train_boards_nobody():
    state = station("car-1d", me={"passengers": RIDERS[:2]})

    take(state, "car-1d", "car lower", "car lower")

    assert (board(state)["passengers"]["aboard"], coins(state)) == (1, 0)


def payments(events):
    return [event.kind for event in events if event.kind in ("fare", "bonus")]


def test_its_pay_follows_the_mail_car_that_the_same_car_earned():
    state = station("car-1d", me={"upper": [0] * 4, "passengers": [*RIDERS[:4], PLAIN]})

    events = take(state, "car-1d", "car upper", "mail mail-coins", "done")

    assert payments(events) == ["bonus", "fare"]
    assert coins(state) == 2 + 5


def test_its_pay_follows_the_tile_that_the_same_car_earned():
    state = station("car-1d", me={"upper": [0] * 7, "passengers": [*RIDERS[:7], PLAIN]})

    assert payments(take(state, "car-1d", "car upper", "done", "done")) == ["bonus", "fare"]


def test_its_pay_comes_before_a_mail_car_that_a_later_car_earned():
    state = station("car-1d", me={"lower": [0] * 4, "passengers": [RIDERS[0], PLAIN]})

    events = take(state, "car-1d", "car upper", "car lower", "mail mail-coins")

    assert payments(events) == ["fare", "bonus"]


def test_a_car_from_the_start_player_tile_boards_its_owners_traveller():
    state = station(players=3, boards=[{}, {}, {"passengers": [RIDERS[0], PLAIN]}])

    play(state, "take tile", "car upper")

    assert (coins(state, 2), asked(state)) == (2, (0, "wind-up"))


@pytest.mark.parametrize(
    ("contract", "group", "train"),
    [("contract-d2a", "passengers", "upper"), ("contract-d2b", "luggage", "lower")],
)
def test_a_contract_counts_only_those_on_board(contract, group, train):
    def can_fulfil(cars):
        state = station(me={"contracts": [contract], group: RIDERS[:3], train: [0] * cars})
        return f"fulfil {contract}" in choices(state)

    assert (can_fulfil(2), can_fulfil(3)) == (False, True)


def test_a_car_from_a_shared_goody_pays_its_own_traveller_before_the_goody_goes_on():
    waiting = {"passengers": [RIDERS[0], PLAIN]}, {"luggage": [RIDERS[1], BOTH]}
    state = station("magician-3", modules="D,G", boards=waiting, round=6, goodies=["goody-cars"])

    take(state, "magician-3", "share goody-cars", "accept", "car upper", "done")
    assert (coins(state), state.to_move()) == (2, 1)
    play(state, "accept", "car lower", "done", "locomotive")

    assert (coins(state, 1), state.scores()) == (0, [0, 4 + 2])


def test_no_baddy_reduces_a_traveller():
    game = edited_box({BOTH: {"effects": "luggage car 2"}}, modules="D,G")
    state = station(BOTH, game=game, baddies_out=["baddy-car-a"], markers=[[1]])

    take(state, BOTH, "luggage", "car upper", "car upper")

    assert state.view(0)["baddies"][0]["markers"] == [1]


def test_a_hint_says_what_each_side_pays_and_when():
    state = station(BOTH, me={"upper": [0, 0], "passengers": RIDERS[:1], "luggage": RIDERS[1:3]})
    words = MoveWords(state.seen_by(0), PlayerNames(NAMES, 0))

    assert words.line(words.made(["take 0 0"])) == (
        "As a passenger: You get 2 coins. As a piece of luggage: It waits for 2 more lower cars, "
        "and then pays 6 points and 1 locomotive step."
    )


def test_the_terminal_and_the_observation_show_who_rides_and_who_waits():
    state = station(BOTH, me={"passengers": [RIDERS[0], PLAIN]})
    take(state, BOTH)

    lines = BOX.presenter(state.game).text(state.view(1), PlayerNames(NAMES, 1))

    assert "  passengers: 1 on board, 1 waiting; luggage: 0 on board" in lines
    assert "The passenger would pay 3 coins after 2 more cars." in lines
    assert observed(state, 1).keys() >= {
        "aboard[+1, passenger]",
        "waiting[+1, passenger]",
        f"next_to_board[+1, passenger, {PLAIN}]",
        f"traveller[{BOTH}]",
    }


def test_pay_that_waits_is_observed_in_its_own_field_alone():
    state = station("car-1d", me={"passengers": [RIDERS[0], PLAIN]})

    take(state, "car-1d", "car upper")

    due = [name for name in observed(state, 0) if name.startswith(("unpaid", "bonuses"))]
    assert due == [f"unpaid[passenger, {PLAIN}]"]
    assert "reduced" not in observed(state, 0)


def test_a_card_is_arranged_only_by_a_side_that_it_has():
    with pytest.raises(conjury.ConjuryError, match="has no luggage side"):
        station(me={"luggage": [PLAIN]})
