"""The words that only edited sets use: `per`, `upgrade V to W`, and names."""

import pytest

import conjury
from conjury.engine.catalog import find_box
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.games.first_class.rules.parts import longest_leap
from conjury.testing import choices, play
from tests.games.first_class.helpers import (
    asked,
    board,
    cars,
    edited,
    refuse,
    table,
    take,
    with_effects,
)

PILE = {"pile": ["conductor-1a", "conductor-1b", "car-1b", "route-1a"]}


def presented(state):
    presenter = find_box("first-class").presenter(state.game)
    cast = PlayerNames.numbered(2, 0)
    return presenter, cast, presenter.offer(state.seen_by(0), state.view(0), cast, frozenset())


def told(state, events):
    presenter, cast, _ = presented(state)
    return [presenter.narrate(event.seen_by(0), cast) for event in events]


def test_per_pays_once_for_each_card_of_the_kind_in_the_pile():
    state = with_effects("points 3 per conductor; coins 1 per route; points 1", me=PILE)

    assert (board(state)["points"], board(state)["coins"]) == (7, [1, 0, 0])


def test_per_counts_the_card_itself():
    assert board(with_effects("points 5 per car", me=PILE))["points"] == 10


def test_per_gives_nothing_with_no_such_card():
    state = with_effects("car 1 per locomotive", me=PILE)

    assert (asked(state), cars(state)) == ((0, "wind-up"), [[0], [0]])


def test_per_counts_refused_cards_and_open_contracts():
    game = edited({"contract-1a": {"condition": "cars 1 of 0", "effects": "points 2 per contract"}})
    state = table("contract-1b", game=game, me={"contracts": ["contract-1a"]})

    refuse(state, "contract-1b", "done", "fulfil contract-1a")

    assert board(state)["points"] == 4


def test_per_repeats_parts_and_each_or_is_chosen_afresh():
    state = with_effects("car 1 or locomotive 1 per conductor", me=PILE)

    play(state, "car upper", "locomotive")

    assert (asked(state), cars(state)) == ((0, "wind-up"), [[0, 0], [0]])


def test_a_baddy_takes_one_part_of_the_whole():
    haunted = {"baddies_out": ["baddy-car-a"], "markers": [[1]]}
    state = with_effects("car 2 per conductor", me=PILE, **haunted)

    play(state, "car upper", "car upper", "car lower")

    assert (asked(state), cars(state)) == ((0, "wind-up"), [[0, 0, 0], [0, 0]])


def test_a_shared_goody_counts_each_players_own_pile():
    game = edited({"goody-points": {"effects": "points 2 per conductor"}})
    boards = [PILE, {"pile": ["conductor-1c"]}]
    state = table("magician-3", game=game, boards=boards, round=6, goodies=["goody-points"])

    take(state, "magician-3", "share goody-points")
    assert presented(state)[2].automatic != ["refuse"]
    play(state, "accept", "accept")

    assert state.scores() == [4, 2]


def test_counting_celebrities_does_not_bring_their_module_into_play():
    game = edited({"car-1a": {"effects": "points 1 per celebrity"}})

    assert game.move_count == conjury.load("first-class").move_count


def test_per_is_told_in_words():
    state = table("car-1a", game=edited({"car-1a": {"effects": "coins 2 per conductor"}}), me=PILE)

    assert told(state, take(state, "car-1a")) == [
        "You take a card with 2 coins for each conductor card in the pile.",
        "You have 2 conductor cards, for 2 coins each.",
        "You get 4 coins.",
    ]


def test_a_leap_is_one_move():
    state = with_effects("upgrade 0 to 7")
    assert choices(state) == {"upgrade upper 0", "upgrade lower 0", "done"}

    events = play(state, "upgrade lower 0")

    assert (asked(state), cars(state)) == ((0, "wind-up"), [[0], [7]])
    assert told(state, events) == ["You upgrade a car of the lower train from 0 to 7."]


def test_a_leaping_car_moves_up_past_those_that_it_outranks():
    state = with_effects("upgrade 0 to 4", me={"upper": [7, 2, 1, 0]})

    [event] = play(state, "upgrade upper 0")

    assert (cars(state)[0], event.data["place"]) == ([7, 4, 2, 1], 2)


@pytest.mark.parametrize(
    "effects",
    [
        "upgrade 0; upgrade 0 to 2; upgrade any; upgrade 0 to 4",
        "upgrade 0 or upgrade 0 to 4",
        "upgrade 0 to 2; car 1 or upgrade 0 to 4",
    ],
)
def test_the_longest_leap_is_spent_first_as_the_label_says(effects):
    state = with_effects(effects)
    presenter, cast, _ = presented(state)
    label = presenter.label("upgrade upper 0", state.view(0), cast)

    play(state, "upgrade upper 0")

    assert (cars(state)[0], label) == ([4], "Upgrade a car of the upper train from 0 to 4")


@pytest.mark.parametrize(
    ("effects", "steps"),
    [
        ("car 1", [1, 1]),
        ("upgrade 0 to 4; upgrade 0 to 2", [3, 1]),
        ("upgrade 0 to 2; upgrade 1 to 12", [2, 4]),
        ("upgrade 0 to 2; car 1 or upgrade 0 to 7", [4, 1]),
        ("upgrade 0 to 7; car 1 or upgrade 0 to 2", [4, 1]),
    ],
)
def test_the_bots_know_how_far_a_card_can_raise_a_car_of_each_value(effects, steps):
    parts = with_effects(effects).decision.parts

    assert [longest_leap(parts, level) for level in (0, 1)] == steps


def test_a_leap_needs_a_car_of_its_own_value():
    assert asked(with_effects("upgrade 1 to 4")) == (0, "wind-up")


def test_a_leap_is_one_part_to_a_baddy():
    state = with_effects("upgrade 0 to 4", baddies_out=["baddy-car-a"], markers=[[1]])

    assert (asked(state), cars(state)) == ((0, "wind-up"), [[0], [0]])


def test_a_leap_of_one_step_is_a_plain_upgrade():
    game = edited({"car-1a": {"effects": "Upgrade 2.0 TO 4"}})

    assert game.card_rows[0]["effects"] == "upgrade 2"


def test_a_name_titles_the_card_and_travels_with_the_set():
    game = edited({"car-1a": {"name": "Speisewagen"}})
    state = table("car-1a", game=game)
    face = presented(state)[0].faces["car-1a"]

    assert (face.title, face.text) == ("Speisewagen", "“Speisewagen”. Cars: 2 new cars.")
    assert told(state, take(state, "car-1a")) == [
        "You take a card with 2 new cars (“Speisewagen”)."
    ]
    assert conjury.load("first-class", cards=game.card_rows).card_rows[0]["name"] == "Speisewagen"


def test_a_long_name_is_cut_short_since_that_column_was_once_free_for_notes():
    state = table("car-1a", game=edited({"car-1a": {"name": "x" * 200}}))

    assert presented(state)[0].faces["car-1a"].title == "x" * 40 + "…"


@pytest.mark.parametrize("effects", ["upgrade 0 to 12", "points 12 per conductor"])
@pytest.mark.parametrize(("pile", "wanted"), [(PILE, True), ({"upper": [1], "lower": [1]}, False)])
def test_the_rule_of_thumb_takes_such_a_card_only_when_it_pays(effects, pile, wanted):
    state = table("car-1a", game=edited({"car-1a": {"effects": effects}}), me=pile)

    move = state.game.strategy().rule_of_thumb(state, seeded(0))

    assert (state.game.move_name(move) == "take 0 0") == wanted
