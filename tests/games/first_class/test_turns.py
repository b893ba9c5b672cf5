import pytest

from conjury.testing import choices, play
from tests.games.first_class.helpers import (
    asked,
    board,
    cars,
    idle,
    moves_like,
    refuse,
    refused,
    table,
    take,
)


def left_in_rows(state):
    return [sum(card is not None for card in row) for row in state.view(None)["display"]]


def test_a_turn_offers_every_card_to_take_or_refuse_and_the_tile():
    slots = [f"{row} {slot}" for row in range(3) for slot in range(6)]

    assert choices(table()) == {
        "take tile",
        *(f"{verb} {slot}" for verb in ("take", "refuse") for slot in slots),
    }


def test_a_taken_card_leaves_a_gap_and_goes_to_the_pile():
    state = table("car-1a", "coins-a1")

    play(state, "take 0 1", "end")

    assert state.view(None)["display"][0][:2] == ["car-1a", None]
    assert board(state)["pile"] == ["coins-a1"]
    assert "gone" in refused(state, "take 0 1")


def test_a_route_card_lengthens_the_route():
    state = table("route-1f")

    take(state, "route-1f")

    assert [(c["points"], c["bonus"]) for c in board(state)["route"][3:]] == [
        (2, None),
        (4, None),
        (0, "coins 3"),
    ]
    assert board(state)["locomotive"] == 0


def test_a_refused_card_goes_to_the_pile_unused_for_any_upgrade():
    state = table("route-1f", me={"upper": [4, 1]})

    refuse(state, "route-1f")

    assert choices(state) == {"upgrade upper 4", "upgrade upper 1", "upgrade lower 0", "done"}
    assert board(state)["pile"] == ["route-1f"]
    assert len(board(state)["route"]) == 3


def test_end_is_asked_for_even_when_it_is_the_only_move():
    state = table("route-1a")

    take(state, "route-1a")

    assert (state.to_move(), choices(state)) == (0, {"end"})
    assert "you have had yours" in refused(state, "take 1 0")


def test_a_turn_cannot_be_ended_without_its_action():
    assert "First take a card" in refused(table(), "end")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_row_is_thrown_out_once_as_many_cards_have_left_as_there_are_players(players):
    state = table(players=players)

    idle(state, players - 1)
    assert left_in_rows(state) == [6, 6, 7 - players]
    play(state, "refuse 2 0")
    assert left_in_rows(state) == [6, 6, 0]
    assert len(state.view(None)["thrown"]) == 6 - players


def test_everyone_has_three_turns_clockwise_from_the_start_player():
    state = table(players=3, first=1)
    seats = []

    while state.view(None)["round"] == 1:
        seats.append(state.to_move())
        idle(state)

    assert seats == [1, 2, 0] * 3
    assert (state.to_move(), left_in_rows(state)) == (1, [6, 6, 6])


def test_each_deck_serves_two_rounds():
    state, decks = table(), []

    while not state.is_over():
        if asked(state)[1] == "scoring":
            play(state, "end")
            continue
        shown = [card for row in state.view(None)["display"] for card in row]
        decks.append({state.game.cards[state.game.ids.index(card)].deck for card in shown})
        idle(state, 6)

    assert decks == [{1}, {1}, {2}, {2}, {3}, {3}]


def test_the_tile_gives_two_coins_and_the_start_of_the_next_round():
    state = table()
    idle(state)

    play(state, "take tile", "end")
    assert board(state, 1)["coins"] == [2, 0, 0]
    idle(state, 4)

    assert (state.view(None)["round"], state.to_move()) == (2, 1)
    assert "take tile" in choices(state)


def test_the_tile_is_taken_once_a_round():
    state = table()

    play(state, "take tile", "end")

    assert "once a round" in refused(state, "take tile")


def test_the_tile_throws_out_the_first_card_of_the_top_remaining_row():
    state = table(players=3)
    for slot in range(3):
        play(state, f"refuse 0 {slot}", "done", "end")
    play(state, "refuse 1 0", "done", "end")
    card = state.view(None)["display"][1][1]

    play(state, "take tile")

    assert state.view(None)["display"][1][1] is None
    assert state.view(None)["thrown"][-1] == card
    assert len(board(state, 1)["pile"]) == 1


def test_the_card_thrown_out_by_the_tile_counts_as_taken():
    state = table()

    play(state, "refuse 0 3", "done", "end", "take tile")

    assert left_in_rows(state) == [0, 6, 6]


def test_the_third_player_from_the_tile_gets_a_car_and_the_fourth_a_car_or_an_upgrade():
    state = table(players=4, first=3, boards=[{}, {}, {"upper": [1]}, {}])

    play(state, "take tile")
    assert (state.to_move(), choices(state)) == (1, {"car upper", "car lower", "done"})
    play(state, "car lower")
    assert state.to_move() == 2
    assert choices(state) == {"car upper", "car lower", "upgrade lower 0", "done"}
    play(state, "upgrade lower 0")

    assert asked(state) == (3, "wind-up")
    assert [cars(state, seat) for seat in range(3)] == [[[0], [0]], [[0], [0, 0]], [[1], [1]]]


def test_with_two_players_the_tile_gives_the_other_nothing():
    state = table()

    play(state, "take tile")

    assert asked(state) == (0, "wind-up")


def test_coins_are_used_before_and_after_the_action_but_never_inside_it():
    state = table("car-1a", me={"coins": [2, 0, 0]})

    play(state, "spend left", "car upper")
    take(state, "car-1a")
    assert "inside an action" in refused(state, "spend left")
    assert not moves_like(state, "cash")
    play(state, "done", "spend left", "car lower")

    assert cars(state) == [[0, 0], [0, 0]]


def test_the_offer_is_refilled_only_when_the_turn_ends():
    offer = ["end-car-4", "end-car-1", "end-car-2", "end-car-3"]
    state = table("endcard-g1", end_cards=[*offer, "end-conductor-4"])

    take(state, "endcard-g1", "endcard end-car-4")
    assert state.view(None)["offer"] == offer[1:]
    events = play(state, "end")

    assert state.view(None)["offer"] == [*offer[1:], "end-conductor-4"]
    assert any(event.reveals for event in events)


def test_an_ordinary_turn_reveals_nothing_and_so_can_be_taken_back():
    state = table("car-1b", me={"coins": [1, 0, 0]})

    events = take(state, "car-1b", "car upper", "upgrade upper 0", "cash left", "end")

    assert not any(event.reveals or event.chance for event in events)
