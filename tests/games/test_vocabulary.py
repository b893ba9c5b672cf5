"""docs/vocabulary.md has every word, and its examples are true."""

import re
from pathlib import Path

import pytest

import conjury
from conjury.cardfiles import format_of
from conjury.engine.catalog import find_box
from conjury.games.first_class import PHRASEBOOK
from conjury.games.first_class.table import faces as first_class_faces
from conjury.games.wands.table import faces as wands_faces
from conjury.testing import random_match

PAGE = (Path(__file__).parents[2] / "docs" / "vocabulary.md").read_text("utf-8")
GAMES = ["wands", "claim", "first-class"]


def section(name):
    return PAGE.split(f"\n## {find_box(name).title}\n")[1].split("\n## ")[0]


def read(name, /, **cells):
    """One card, and the faults of its row."""
    card_format = format_of(find_box(name))
    sheet = card_format.open([{**card_format.new_row, **cells}])
    return card_format.read(sheet)[0], sheet.faults


def examples(name):
    table = section(name).split("### Examples")[1].split("\n\n")[1]
    header, _, *rows = [
        [cell.strip(" `").replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        for line in table.splitlines()
    ]
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize("name", GAMES)
def test_the_page_has_every_column_choice_and_word(name):
    for column in format_of(find_box(name)).columns:
        for word in [column.name, *column.choices, *(term.notation for term in column.terms)]:
            assert f"`{word}`" in (PAGE if column.is_cosmetic else section(name))


@pytest.mark.parametrize(
    ("name", "face_of"),
    [
        ("wands", wands_faces.face_of),
        ("first-class", lambda card: first_class_faces.face_of(card, PHRASEBOOK)),
    ],
)
def test_each_example_makes_the_face_that_the_page_shows(name, face_of):
    assert len(examples(name)) > 5
    for cells in examples(name):
        card, faults = read(name, **cells)

        assert (faults, face_of(card).text) == ([], cells["the face says"])


@pytest.mark.parametrize("name", ["wands", "claim"])
def test_the_whole_sets_on_the_page_play(name):
    [cards] = re.findall(r"```csv\n(.*?)```", section(name), re.S)

    assert random_match(conjury.load(name, cards=cards), 0).state.winners


@pytest.mark.parametrize(
    ("name", "cells"),
    [("wands", {"kind": "counter"}), ("first-class", {"kind": "contract", "condition": "mail 1"})],
)
def test_each_words_own_example_is_sound(name, cells):
    for column in format_of(find_box(name)).columns:
        for term in column.terms:
            kind = {"kind": "mechanic"} if term.notation == "beside V" else {}
            cell = term.example + "; skip" * term.notation.startswith("pay ")
            assert read(name, **{**cells, **kind, column.name: cell})[1] == []


@pytest.mark.parametrize(
    ("name", "column", "cell", "most", "stated"),
    [
        *[(name, "copies", str, 99, "`copies` is 0 to 99") for name in GAMES],
        ("wands", "name", lambda n: "x" * n, 40, "1 to 40 characters"),
        ("wands", "effects", lambda n: "skip;" * n, 8, "1 to 8, with"),
        ("wands", "effects", "discard random {}".format, 99, "N is 1 to 99"),
        ("claim", "value", str, 99, "rank, 0 to 99"),
        ("first-class", "effects", lambda n: "car 1;" * n, 30, "up to 30, split"),
        ("first-class", "effects", "points {}".format, 999, "0 to 999 for coins and points"),
        ("first-class", "effects", "conductors {}".format, 50, "it is 1 to 50"),
        ("first-class", "effects", "car {} per car".format, 10, "1 to 10 before `per`"),
    ],
)
def test_a_stated_limit_is_the_one_enforced(name, column, cell, most, stated):
    assert stated in PAGE
    assert read(name, **{column: cell(most)})[1] == []
    assert [fault.column for fault in read(name, **{column: cell(most + 1)})[1]] == [column]
