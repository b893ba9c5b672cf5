from collections import Counter

import pytest

import conjury
from conjury.testing import choices, play
from tests.games.first_class.helpers import board, cars, conductors, load, refused, rows, table

PACKET = ["end-car-1", "end-car-4", "end-conductor-2", "end-locomotive-3"]
NEXT = ["end-car-2", "end-car-3", "end-conductor-1", "end-conductor-4"]


def drafting(seed=1, end_cards=PACKET + NEXT):
    return load(3).start(seed, {"first": 1, "end_cards": end_cards})


def drafted(state):
    play(state, "draft end-car-1", "draft end-car-4", "draft end-conductor-2")
    return state


def test_the_defaults_are_two_players_with_contracts_and_the_magician():
    assert conjury.load("first-class").options == {"players": 2, "modules": ["A", "G"]}


@pytest.mark.parametrize("modules", [[], ["G"], ["A", "B", "G"], ["A", "A"], ["A", "F"]])
def test_exactly_two_known_modules_are_needed(modules):
    with pytest.raises(conjury.ConjuryError, match="module"):
        conjury.load("first-class", modules=modules)


@pytest.mark.parametrize("players", [1, 5])
def test_two_to_four_may_play(players):
    with pytest.raises(conjury.ConjuryError, match="from 2 to 4"):
        conjury.load("first-class", players=players)


@pytest.mark.parametrize("modules", ["A,B", "A,G", "B,G"])
def test_each_deck_is_24_base_cards_and_8_from_each_module(modules):
    known = {row["id"]: row for row in rows()}
    cards = [known[card] for card in load(2, modules).start(0).inventory()]

    for deck in "123":
        mix = Counter(card["module"] for card in cards if card["deck"] == deck)
        assert mix == {"base": 24, **dict.fromkeys(modules.split(","), 8)}


def test_a_player_starts_with_two_cars_three_cities_four_mail_cars_and_a_coin():
    state = load().start(0)

    assert cars(state) == [[0], [0]]
    assert conductors(state) == [0, 0]
    assert (board(state)["locomotive"], len(board(state)["route"])) == (0, 3)
    assert len(board(state)["mail"]) == 4
    assert board(state)["coins"] == [1, 0, 0]
    assert state.scores() == [0, 0]


def test_the_player_before_the_start_player_draws_one_more_than_there_are_players():
    state = drafting()

    assert state.to_move() == 0
    assert choices(state) == {f"draft {card}" for card in PACKET}


def test_the_rest_passes_counter_clockwise():
    state = drafting()

    play(state, "draft end-car-1")
    assert state.to_move() == 2
    assert "were passed" in refused(state, "draft end-car-1")
    play(state, "draft end-car-4")
    assert state.to_move() == 1
    assert choices(state) == {"draft end-conductor-2", "draft end-locomotive-3"}


def test_a_drafted_card_gives_no_bonus():
    state = drafted(drafting())

    assert state.view(None)["asked"] == {"seat": 1, "kind": "turn"}
    assert cars(state, 0) == [[0], [0]]


def test_four_game_end_cards_are_laid_out_after_the_draft():
    state = drafting()
    assert state.view(None)["offer"] == []

    assert drafted(state).view(None)["offer"] == NEXT


def test_the_last_card_is_shuffled_back():
    packet = ["end-car-1", "end-car-4", "end-conductor-2", "end-locomotive-4"]
    offers = [drafted(drafting(seed, packet)).view(None)["offer"] for seed in range(40)]

    assert 0 < sum("end-locomotive-4" in offer for offer in offers) < 20


def test_arranged_decks_are_dealt_row_by_row():
    cards = ["car-1a", "route-1a", "coins-a1", "car-1b", "car-1c", "car-1d", "magician-1"]
    display = table(*cards).view(None)["display"]

    assert [len(row) for row in display] == [6, 6, 6]
    assert display[0] + display[1][:1] == cards


def test_a_deck_that_lends_cards_to_an_arrangement_still_deals_its_rounds():
    state = table(*["magician-3"] * 5, "car-3a", "car-3a")

    assert state.view(None)["deck_sizes"][2] == 36


@pytest.mark.parametrize(
    ("arrange", "message"),
    [
        ({"first": 2}, "from 0 to 1"),
        ({"frist": 0}, 'Did you mean "first"'),
        ({"decks": [["route-1a", "route-1a"], [], []]}, "is left"),
        ({"decks": [["celebrity-1"], [], []]}, "not in this set"),
        ({"end_cards": ["car-1a"]}, "is left"),
        ({"baddies": ["goody-cars"]}, "is left"),
        ({"scoring": 3}, "2, 4 or 6"),
        ({"drafted": ["end-car-1"]}, "2 entries"),
        ({"baddies_out": ["baddy-car-a"]}, "markers"),
        ({"baddies_out": ["baddy-car-a"], "markers": [[0, 1]]}, "not all"),
        ({"boards": [{"upper": [0, 1]}, {}]}, "none above"),
        ({"boards": [{"conductors": [2, 0]}, {}]}, "beyond its train"),
        ({"boards": [{"coins": [0, 0, 3]}, {}]}, "right column"),
        ({"boards": [{"route": ["car-1a"]}, {}]}, "not a route card"),
        ({"boards": [{"contracts": ["car-1a"]}, {}]}, "not a contract"),
        ({"boards": [{"mail": ["mail-coins"]}, {}]}, "five cars"),
    ],
)
def test_an_impossible_arrangement_is_explained(arrange, message):
    with pytest.raises(conjury.ConjuryError, match=message):
        load().start(0, arrange)
