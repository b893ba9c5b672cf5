"""Which deck a program gets, and which a person."""

import conjury
from conjury import coach
from conjury.bots.master.traits import traits_of
from conjury.engine.match import Match, open_record
from conjury.games.wands import BOX
from conjury.games.wands.cardfile import DEFAULT_FILE

REVISED = conjury.load("wands", edition="revised")


def test_a_program_that_names_no_edition_gets_the_original_deck_and_its_options():
    unnamed = conjury.load("wands")

    assert unnamed.options == {"players": 2, "life": 10, "hand": 7, "max_turns": 500}
    assert unnamed.card_rows == conjury.load("wands", cards=DEFAULT_FILE).card_rows
    assert unnamed.card_rows == BOX.shipped_cards("original") != REVISED.card_rows


def test_people_and_lessons_get_the_revised_edition():
    assert BOX.for_people({}) == {"edition": "revised"}
    assert {lesson.options["edition"] for lesson in coach.lessons("wands")} == {"revised"}


def test_the_revised_deck_has_eight_of_each_regular_card_and_four_of_each_bomb():
    assert [row["copies"] for row in REVISED.card_rows] == ["8"] * 10 + ["4"] * 6


def test_the_three_printed_cards_are_the_same_in_both_editions_and_the_rest_are_ours():
    old, new = (
        [row for row in BOX.shipped_cards(edition) if row["source"] != "designed"]
        for edition in ("original", "revised")
    )

    assert new == old
    assert [row["id"] for row in new] == ["reverse", "forget", "dispel"]


def test_a_card_file_replaces_the_edition():
    game = conjury.load("wands", edition="revised", cards=DEFAULT_FILE)

    assert game.card_rows == BOX.shipped_cards("original")


def test_a_record_keeps_its_edition(tmp_path):
    Match(REVISED, seed=1).record().save(tmp_path / "game.json")

    game = open_record(tmp_path / "game.json").game

    assert (game.options["edition"], game.card_rows) == ("revised", REVISED.card_rows)


def test_the_revised_decks_pictures_do_not_make_it_a_designers_set_to_a_model():
    assert "cards=shipped" in traits_of(REVISED)
