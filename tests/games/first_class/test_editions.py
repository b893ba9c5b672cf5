"""Which cards a program gets, and which a person."""

from collections import Counter

import pytest

import conjury
from conjury.games.first_class import BOX
from conjury.games.first_class.editions import shipped_rows
from conjury.games.first_class.modules import MODULES
from tests.games.first_class.helpers import load
from tests.games.observations import field_names


def test_a_program_that_names_no_edition_gets_the_homemade_game_and_its_options():
    unnamed, homemade = load(), load(edition="homemade")

    assert unnamed.options == {"players": 2, "modules": ["A", "G"]}
    assert unnamed.card_rows == homemade.card_rows != load(edition="box").card_rows
    assert {row["module"] for row in unnamed.card_rows} == {"base", "A", "B", "G"}


def test_only_a_set_that_counts_fulfilled_contracts_observes_them():
    assert "fulfilled" not in field_names(load())
    assert "fulfilled" in field_names(load(edition="box"))


def test_people_get_the_box_unless_they_choose():
    assert BOX.for_people({"players": 3}) == {"edition": "box", "players": 3}
    assert BOX.for_people({"edition": "homemade"}) == {"edition": "homemade"}


@pytest.mark.parametrize("edition", ["box", "homemade"])
def test_a_card_file_replaces_either_edition(edition):
    cards = [{**row, "name": "Mine"} for row in shipped_rows("box")]

    game = conjury.load("first-class", edition=edition, cards=cards)

    assert {row["name"] for row in game.card_rows} == {"Mine"}


def test_a_misspelt_edition_gets_the_right_name():
    with pytest.raises(conjury.ConjuryError, match='Did you mean "homemade"'):
        load(edition="home-made")


def test_the_box_has_the_printed_number_of_cards_in_each_pile():
    piles = Counter()
    for row in shipped_rows("box"):
        piles[(row["module"], row["deck"]) if row["deck"] else row["kind"]] += int(row["copies"])

    for deck in "123":
        assert piles["base", deck] == 24
        assert [piles[module.letter, deck] for module in MODULES] == [8] * len(MODULES)
    assert [piles[kind] for kind in ("end", "mail", "tile", "goody", "baddy")] == [21, 4, 8, 10, 6]


def test_the_product_credits_the_list_and_marks_our_own_faces():
    ours = {
        row["kind"]
        for row in shipped_rows("box")
        if row["module"] == "base" and row["source"] != "transcribed"
    }

    assert ours == {"tile", "start"}
    assert "DavidCJBond/BGA-FirstClass" in BOX.credits
