import pytest

import conjury
from tests.games.first_class.helpers import edited, load, rows


def test_the_shipped_file_is_already_clean_and_travels_whole():
    assert load(2, "A,B").card_rows == rows()


def test_a_row_with_a_name_alone_is_skipped_as_it_was_before_cards_had_names():
    game = conjury.load("first-class", cards=[{"name": "Deck 1"}, *rows()])

    assert game.card_rows == rows()


def test_spelling_is_tidied():
    game = edited(
        {
            "car-1a": {"effects": " Car  2.0;UPGRADE any or car 1; "},
            "route-1a": {"effects": "POINTS 3|bonus coins 2;car 1"},
            "contract-1a": {"condition": "Cars 6.0  OF 0"},
        }
    )
    clean = {row["id"]: row for row in game.card_rows}

    assert clean["car-1a"]["effects"] == "car 2; upgrade any or car 1"
    assert clean["route-1a"]["effects"] == "points 3 | bonus coins 2; car 1"
    assert clean["contract-1a"]["condition"] == "cars 6 of 0"


@pytest.mark.parametrize(
    ("card", "column", "text", "message"),
    [
        ("car-1a", "effects", "carr 2", 'Did you mean "car 2"'),
        ("car-1a", "effects", "car", "needs a number from 1 to 50"),
        ("car-1a", "effects", "car 51", "needs a number from 1 to 50"),
        ("car-1a", "effects", "upgrade 12", "0, 1, 2, 4, 7 or any"),
        ("car-1a", "effects", "2 cars", 'Did you mean "car 2"'),
        ("car-1a", "effects", "car 1, upgrade 0", 'Put ";" between'),
        ("car-1a", "effects", "upgrade 0-2", 'Did you mean "upgrade 0 to 2"'),
        ("car-1a", "effects", "upgrade 4 to 2", "can go up to 7 or 12"),
        ("car-1a", "effects", "upgrade 1 to 3", "can go up to 2, 4, 7 or 12"),
        ("car-1a", "effects", "upgrade 1 to", "can go up to"),
        ("car-1a", "effects", "upgrade any to 4", "write both values"),
        ("car-1a", "effects", "coins 1 per cars", 'Did you mean "coins 1 per car"'),
        ("car-1a", "effects", "coins 1 for each car card", 'Did you mean "coins 1 per car"'),
        ("car-1a", "effects", "coins 1 per goody", "counts. Choose car, conductor"),
        ("car-1a", "effects", "coins 1 per", "comes once"),
        ("car-1a", "effects", "coins 1 per car per route", "comes once"),
        ("car-1a", "effects", "car 1 per car or locomotive 1", "counts for both"),
        ("car-1a", "effects", "car 11 per car", "from 1 to 10"),
        ("route-1a", "effects", "points 1 per car", 'Did you mean "bonus points 1 per car"'),
        ("car-1a", "effects", "endcard 2", "takes nothing after it"),
        ("car-1a", "effects", "car 1 or", "on each side"),
        ("car-1a", "effects", "car 1 or coins 2", "without a move"),
        ("car-1a", "effects", "car 1;" * 31, "up to 30 effects"),
        ("car-1a", "effects", "", "at least one effect"),
        ("car-1a", "kind", "carr", 'Did you mean "car"'),
        ("car-1a", "module", "X", "is not a module"),
        ("car-1a", "deck", "4", "from 1 to 3"),
        ("car-1a", "copies", "100", "from 0 to 99"),
        ("car-1a", "condition", "mail 1", "has no condition"),
        ("car-1b", "id", "car-1a", "earlier row"),
        ("route-1a", "effects", "coins 2", "is not a city"),
        ("route-1a", "effects", "points 2 | bonus", "needs effects"),
        ("route-1a", "effects", "points 2 |", "1 to 20 cities"),
        ("route-1a", "effects", "points 2; bonus car 1", "cities are split by"),
        ("contract-1a", "condition", "4 cars of 1", 'Did you mean "cars 4 of 1"'),
        ("contract-1a", "condition", "", "needs a condition"),
        ("contract-1a", "condition", "cars 6", "cars N of V"),
        ("contract-1a", "condition", "run 3", "a car is worth"),
        ("contract-1a", "condition", "mail 3", "from 1 to 2"),
        ("contract-1a", "condition", "citys 3", 'Did you mean "cities 3"'),
        ("magician-1", "module", "base", "belongs to module G"),
        ("magician-1", "effects", "car 1", "has no effects"),
        ("baddy-car-a", "symbol", "route", "is not a symbol"),
        ("end-car-1", "value", "", "an empty cell"),
    ],
)
def test_a_bad_cell_is_named_with_what_would_work(card, column, text, message):
    with pytest.raises(conjury.ConjuryError, match=rf"row \d+, {column}: .*{message}"):
        edited({card: {column: text}})


def test_all_faults_are_reported_at_once():
    with pytest.raises(conjury.ConjuryError) as error:
        edited({"car-1a": {"deck": "9", "effects": "fly 2"}, "tile-5": {"value": "x"}})

    assert len(error.value.faults) == 3


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        ("magician", "deck 1 has 35 cards. It needs 36"),
        ("end", 'at least 3 cards of the kind "end"'),
        ("mail", 'at least 2 cards of the kind "mail"'),
        ("goody", 'at least 3 cards of the kind "goody"'),
        ("start", 'exactly 1 card of the kind "start"'),
    ],
)
def test_a_set_that_cannot_be_played_is_refused(kind, message):
    with pytest.raises(conjury.ConjuryError, match=message):
        edited({row["id"]: {"copies": 0} for row in rows() if row["kind"] == kind})


def test_too_many_cards_are_refused():
    with pytest.raises(conjury.ConjuryError, match="the limit is 2000"):
        edited({row["id"]: {"copies": 99} for row in rows() if row["kind"] != "start"})


def faults(changes):
    with pytest.raises(conjury.ConjuryError) as error:
        edited(changes)
    return error.value.faults


def test_each_fault_in_one_cell_is_reported():
    found = faults({"route-1a": {"effects": "pionts 2 | bonus carr 1; upgrade 3"}})

    assert ["points 2" in found[0], "car 1" in found[1], "upgrade" in found[2]] == [True] * 3


@pytest.mark.parametrize("kind", ["carr", "wagon"])
def test_a_slip_in_the_kind_hides_no_other_fault_of_its_row(kind):
    found = faults({"car-1a": {"kind": kind, "effects": "car"}})

    assert [fault.split(": ")[0].split(", ")[-1] for fault in found] == ["kind", "effects"]


def test_a_short_deck_is_reported_along_with_a_bad_cell():
    found = faults({"car-1a": {"effects": "fly 2"}, "magician-1": {"copies": 0}})

    assert len(found) == 2
    assert found[1].endswith("deck 1 has 35 cards. It needs 36 to deal its two rounds, so add 1.")


def test_a_row_that_cannot_be_counted_raises_no_false_alarm():
    assert len(faults({"magician-1": {"copies": "five"}})) == 1
