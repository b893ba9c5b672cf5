"""Tests that test_new_module.py runs on a copy of the package, to which it has added module Z."""

import pytest

import conjury
from conjury.coach.move_words import MoveWords
from conjury.engine.player_names import PlayerNames
from conjury.games.first_class import BOX
from conjury.server.web.common.game_files import game_art, game_rules, game_styles
from conjury.testing import check_game, play, random_match
from tests.games.first_class.helpers import NAMES, board_html, load, offer, table, take
from tests.games.observations import field_names, observed


@pytest.fixture
def hiring():
    state = table("porter-1", modules="Z,G", me={"coins": [1, 0, 0]})
    take(state, "porter-1")
    return state


def test_it_keeps_the_engines_promises_and_its_secret():
    check_game(load(2, "B,Z"), seeds=[1], every=40)


def test_its_effect_is_a_move_with_a_gesture_and_a_hint(hiring):
    words = MoveWords(hiring.seen_by(0), PlayerNames(NAMES, 0))
    gesture = words.made(["hire"])

    assert offer(hiring).prompt == "You have a porter."
    assert (gesture.label, gesture.clicks) == ("Hire a porter", ["porter"])
    assert words.line(gesture) == "Each later car earns a point more."


def test_it_hears_of_new_cars_and_of_the_end_of_an_action(hiring):
    play(hiring, "hire", "spend left", "car upper")

    assert hiring.scores() == [1, 0]


def test_a_contract_can_ask_for_its_things():
    state = table("porter-1", modules="Z,G", me={"contracts": ["contract-z1"]})

    take(state, "porter-1", "hire", "fulfil contract-z1")

    assert state.scores() == [5, 0]


def test_it_can_bar_the_leader_from_winning():
    matches = [random_match(load(2, "Z,G"), seed) for seed in range(6)]

    for match in matches:
        stowaway, presenter = match.state.view(None)["stowaway"], BOX.presenter(match.game)
        log = [presenter.narrate(e.seen_by(None), PlayerNames(NAMES)) for e in match.transcript[-1]]
        assert match.state.winners == (1 - stowaway,)
        assert f"{NAMES[stowaway]} has no ticket." in log
    assert any(m.state.scores()[m.state.winners[0]] < max(m.state.scores()) for m in matches)


def test_bots_go_by_its_values():
    state = table("coins-g1a", "porter-1", modules="Z,G")

    assert state.game.move_name(conjury.bot("easy", 1).choose(state.seen_by(0))) == "take 0 1"


def test_it_is_on_the_board_and_the_rules_page_with_its_art_and_styles(hiring):
    play(hiring, "hire")

    assert "Porters: 1" in board_html(hiring, PlayerNames(NAMES, 0))
    assert 'id="fc-porter"' in game_art("first-class")
    assert ".fc-kind-porter" in game_styles("first-class")
    assert "Module Z: porters" in game_rules("first-class")


def test_only_games_with_it_have_its_moves_fields_and_tables(hiring):
    play(hiring, "hire")

    assert observed(hiring, 1)["porters[+1]"] == 1
    assert "porters" in [family.id for family in BOX.survey(hiring.game).families]
    assert "porters" not in field_names(load())
    assert "hire" not in map(load().move_name, range(load().move_count))
