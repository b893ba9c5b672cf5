import random

import pytest

import conjury
from conjury.testing import check_game, random_match
from tests.games.first_class.helpers import edited, load, rows


def test_the_shipped_file_is_already_clean_and_travels_whole():
    assert load(2, "A,B").card_rows == rows()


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
        ("car-1a", "effects", "endcard 2", "takes nothing after it"),
        ("car-1a", "effects", "car 1 or", "on each side"),
        ("car-1a", "effects", "car 1 or coins 2", "without a move"),
        ("car-1a", "effects", "car 1;" * 31, "up to 30 effects"),
        ("car-1a", "effects", "", "at least one effect"),
        ("car-1a", "kind", "carr", 'Did you mean "car"'),
        ("car-1a", "module", "C", "is not a module"),
        ("car-1a", "deck", "4", "from 1 to 3"),
        ("car-1a", "copies", "100", "from 0 to 99"),
        ("car-1a", "condition", "mail 1", "has no condition"),
        ("car-1b", "id", "car-1a", "earlier row"),
        ("route-1a", "effects", "coins 2", "is not a city"),
        ("route-1a", "effects", "points 2 | bonus", "needs effects"),
        ("route-1a", "effects", "points 2 |", "1 to 20 cities"),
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


def wild_set(rng):
    """Any effect on any card, with piles that may be empty or hold twins."""

    def effects():
        parts = ["car 3", "upgrade any", "upgrade 0", "conductors 2", "locomotive 2", "endcard"]
        parts += ["celebrity", "postcard", "car 2 or conductor 3", "endcard or upgrade 1"]
        return "; ".join(rng.sample([*parts, "coins 5", "points 3"], rng.randint(1, 2)))

    changes = {}
    for row in rows():
        cells = changes[row["id"]] = {}
        if row["kind"] in ("route", "start"):
            cells["effects"] = f"bonus {effects()} | points 1 | bonus {effects()}"
        elif row["kind"] != "magician":
            cells["effects"] = effects()
        if row["kind"] in ("tile", "baddy", "goody", "end") and row["id"] != "end-car-1":
            cells["copies"] = rng.choice([0, 0, 1, 2])
    changes["end-car-1"]["copies"] = 5
    changes["goody-cars"]["copies"] = 3
    return changes


@pytest.mark.parametrize("seed", range(12))
def test_any_set_that_loads_plays_to_an_end(seed):
    game = edited(wild_set(random.Random(seed)), 2 + seed % 3, ["A,G", "B,G"][seed % 2])
    state, bot = game.start(seed), conjury.bot("easy", seed)

    while not state.is_over():
        state.apply(bot.choose(state.seen_by(state.to_move())))

    assert len(random_match(game, seed).state.view(None)["scorings"]) == 3 * game.players


def test_a_wild_set_keeps_the_engines_promises():
    check_game(edited(wild_set(random.Random(99))), seeds=[0], every=25)
