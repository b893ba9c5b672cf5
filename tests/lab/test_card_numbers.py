"""Which numbers the search may change, and how it writes them back."""

import pytest

import conjury
from conjury.cardfiles import format_of
from conjury.engine.catalog import find_box
from conjury.lab.balance.measures import Measures
from conjury.lab.card_numbers import (
    between,
    carried_over,
    free_numbers,
    left_free,
    rows_with,
    strides,
)
from tests.lab.fixes.sets import blast, duel

GAME = duel(
    blast("leech", "damage 1; caster heal 12"),
    blast("relic", "damage 3", source="printed"),
    blast("shelved", "damage 3", copies=0),
)
NUMBERS = {number.key: number for number in free_numbers(GAME)}
LEECH = ["leech.copies", "leech.effects.1", "leech.effects.2"]


def keys(free=None, keep=()):
    return [number.key for number in left_free(list(NUMBERS.values()), free, keep)]


def test_a_printed_card_is_kept_unless_it_is_named():
    assert keys(keep=["jab", "poke"]) == LEECH
    assert keys(["relic"]) == ["relic.copies", "relic.effects.1"]


@pytest.mark.parametrize(
    ("free", "keep", "expected"),
    [
        (["Leech"], [], LEECH),
        ("lee*", "copies", LEECH[1:]),
        (["leech.effects"], ["leech.effects.1"], ["leech.effects.2"]),
        (["copies"], ["jab, poke", "relic"], ["leech.copies"]),
    ],
)
def test_numbers_are_named_by_card_column_place_or_pattern(free, keep, expected):
    assert keys(free, keep) == expected


@pytest.mark.parametrize(
    ("free", "keep", "said"),
    [
        (["leach"], [], 'Did you mean "leech"'),
        (None, ["shelved"], "not a card, column or number that can be tuned"),
        ([], [], "No number is left free"),
        (None, ["*"], "No number is left free"),
    ],
)
def test_a_choice_that_frees_nothing_is_refused(free, keep, said):
    with pytest.raises(conjury.ConjuryError, match=said):
        keys(free, keep)


def test_an_edit_changes_its_own_number_in_a_copy_of_the_rows():
    values = {NUMBERS["leech.effects.1"]: 10, NUMBERS["leech.effects.2"]: 3}

    rows = rows_with(GAME.card_rows, values)

    assert rows[2]["effects"] == "damage 10; caster heal 3"
    assert GAME.card_rows[2]["effects"] == "damage 1; caster heal 12"


def test_a_card_keeps_at_least_half_its_copies():
    assert strides(NUMBERS["jab.copies"], 8) == ([4], [12])
    assert strides(NUMBERS["jab.copies"], 4) == ([], [12])


@pytest.mark.parametrize("name", ["wands", "claim", "first-class"])
def test_every_card_that_the_report_measures_is_found_in_the_file(name):
    game = conjury.load(name)
    ids = {format_of(find_box(name)).card_id(row) for row in game.card_rows}
    tables = ("cards", "potions", "deck-1", "end-cards")
    measured = {item.id for family, item in Measures(game).items if family.id in tables}

    assert len(measured) > 10
    assert measured <= ids


def test_the_deck_that_a_card_of_first_class_lies_in_is_no_number_to_tune():
    columns = {number.column for number in free_numbers(conjury.load("first-class"))}

    assert columns == {"copies", "value", "condition", "effects"}


def test_edits_are_carried_over_to_the_rows_that_a_game_leaves_out():
    file = format_of(find_box("claim")).open(None).check()
    game = conjury.load("claim", cards=file)
    wizard = next(number for number in free_numbers(game) if number.key == "wizard-9.value")

    rows = carried_over(file, game.card_rows, rows_with(game.card_rows, {wizard: 7}))

    assert len(game.card_rows) < len(rows)
    changed = [(old, new) for old, new in zip(file, rows, strict=True) if old != new]
    assert [(old["faction"], old["value"], new["value"]) for old, new in changed] == [
        ("wizard", "9", "7")
    ]


@pytest.mark.parametrize(
    ("near", "far", "values"),
    [(99, 1, [39, 16, 6, 3]), (1, 4, [2, 3]), (2, 1, []), (-2, 2, [-1, 0, 1])],
)
def test_the_values_on_the_way_lie_closest_where_they_are_small(near, far, values):
    assert between(near, far, 5) == values
