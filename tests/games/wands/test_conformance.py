"""The engine's promises, for every player count, odd options and odd card sets."""

import pytest

import conjury
from conjury.testing import check_game, random_match
from tests.games.wands.situations import card_file
from tests.games.wands.sorcery import SORCERY
from tests.games.wands.wider import RESTLESS


@pytest.mark.parametrize("players", range(2, 9))
def test_each_player_count_conforms(players):
    check_game(conjury.load("wands", players=players), seeds=[players], every=4 * players)


@pytest.mark.parametrize(
    "options",
    [
        {"life": 1, "players": 8},
        {"hand": 0, "life": 5},
        {"hand": 13, "players": 8, "max_turns": 12},
        {"hand": 50, "max_turns": 12},
        {"max_turns": 1},
    ],
    ids=str,
)
def test_odd_options_conform(options):
    check_game(conjury.load("wands", **options), seeds=range(2), every=8)


def test_an_arranged_game_conforms():
    arrange = {"hands": [["mirror"] * 4, ["zap"], []], "life": [3, 0, 4], "deck": ["forget"]}

    check_game(conjury.load("wands", players=3), arrange=arrange)


@pytest.mark.parametrize("players", [2, 4])
def test_the_example_set_conforms(players):
    check_game(conjury.load("wands", cards=SORCERY, players=players), seeds=[players], every=6)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_set_that_passes_cards_at_every_turn_leaks_none(players):
    game = conjury.load("wands", cards=RESTLESS, players=players, hand=3, life=4, max_turns=30)

    check_game(game, seeds=range(3 if conjury.COMPILED else 1), every=2)


@pytest.mark.parametrize(
    "rows",
    [
        ["a,A,blast,30,all,heal 99; extra turn; extra turn; draw 99"],
        ["a,A,blast,30,all,skip; skip; reverse; heal 1"],
        ["a,A,spell,9,all,heal 99; swap hands", "b,B,counter,30,all,double; double; add draw 99"],
        ["a,A,spell,9,all,draw 99; discard 99; heal 9", "b,B,counter,9,self,double; add skip"],
        ["a,A,counter,30,answered,cancel"],
        ["a,A,spell,9,all,heal 99 per life; recall 9", "b,B,blast,9,all,copy last; extra turn"],
        ["a,A,spell,9,all,copy last; heal 9", "b,B,counter,30,all,copy; copy last; double"],
        ["a,A,blast,30,all,pay 1 card; shield 99 for 9 turns; draw 2 for 9 turns; heal 9; skip"],
    ],
    ids=[
        "extra turns",
        "skips",
        "doubles",
        "churn",
        "nothing to cast",
        "recalls",
        "copies",
        "waiting",
    ],
)
def test_a_set_built_to_go_on_for_ever_ends(rows):
    game = conjury.load("wands", cards=card_file(*rows), players=3, hand=3, max_turns=25)

    assert random_match(game, 0).state.view(None)["turn_number"] <= 25
