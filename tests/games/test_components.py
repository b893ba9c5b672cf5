"""What is printed makes a game that can be played."""

from collections import Counter

import pytest

import conjury
from conjury.cardfiles import format_of
from conjury.engine.catalog import find_box
from conjury.server.workshop.printing.order import printed_cards

CLASSIC = ["goblin", "knight", "undead", "dwarf", "doppelganger"]


def printed(game, rows=None, **options):
    box = find_box(game)
    return printed_cards(box, format_of(box).open(rows), options)


def count(designs, key):
    counts = Counter()
    for design in designs:
        counts[key(design)] += design.copies
    return counts


def piles(designs):
    return count(designs, lambda design: design.back.pile)


def first_class(edition="box", **options):
    return printed("first-class", conjury.load("first-class", edition=edition).card_rows, **options)


def test_wands_is_104_cards_with_one_back():
    assert piles(printed("wands")) == {"": 104}


def test_claim_is_52_cards_and_has_the_18_artifacts_unless_they_are_off():
    with_them = printed("claim", factions=CLASSIC)

    assert piles(with_them) == {"": 52, "Artifacts": 18}
    assert len({design.title for design in with_them if design.back.pile}) == 18
    assert piles(printed("claim", factions=CLASSIC, artifacts=False)) == {"": 52}


def test_magic_is_58_cards():
    groups = count(printed("claim"), lambda design: design.group)

    magic = [
        groups[name] for name in ("Wizards", "Druids", "Shapeshifters", "Potions", "Artifacts")
    ]
    assert magic == [10, 10, 10, 10, 18]


@pytest.mark.parametrize(
    ("faction", "added"),
    [
        ("wizard", {"Potion": 10}),
        ("phoenix", {"Fire Phoenix": 10}),
        ("fish", {"Trident": 5}),
        ("werewolf", {"Moon": 1}),
        ("trickster", {"Fakes": 1}),
        ("demon", {"Demon odd": 5, "Demon even": 5}),
        ("fire-elemental", {"Fire Elemental low": 5, "Fire Elemental high": 5}),
    ],
)
def test_a_faction_brings_what_its_power_needs(faction, added):
    designs = printed("claim", factions=[*CLASSIC[:4], faction], artifacts=False)
    names = count(designs, lambda design: design.title.rstrip("0123456789+− "))

    assert {name: names[name] for name in added} == added
    assert names.total() == 52 + sum(added.values())


def test_every_box_of_claim_is_its_card_file_and_those_additions():
    in_file = sum(int(row["copies"]) for row in format_of(find_box("claim")).open(None).check())
    artifacts, tridents, moon, fakes, stand_ins = 18, 5, 1, 1, 20

    added = piles(printed("claim")).total() - in_file
    assert added == artifacts + tridents + moon + fakes + stand_ins


def test_a_designed_faction_brings_its_tokens_and_a_few_cards_bring_no_artifacts():
    rows = [
        {"kind": "faction", "faction": "kraken", "power": "tokens 3; vote fewest"},
        {"kind": "card", "faction": "kraken", "value": 1, "copies": 2},
    ]

    assert piles(printed("claim", rows)) == {"": 2, "Markers": 3}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_player_of_first_class_gets_a_supply(players):
    designs = first_class(players=players, modules=["A", "B"])
    supply = count([d for d in designs if d.back.pile == "Supply"], lambda design: design.title)

    assert supply == {
        "Mail car": 4 * players,
        "Start": players,
        "Car": 16 * players,
        "Coin columns": players,
        "Engine tile": 8,
        "Start player": 1,
        "Conductors' race": 1,
        "You also need": 1,
    }


@pytest.mark.parametrize(
    ("edition", "modules", "added"),
    [
        ("box", "AB", {}),
        ("box", "DE", {}),
        ("box", "AC", {"Evidence": 26, "Role": 4}),
        ("box", "BG", {"Choice": 2, "Goody": 10, "Baddy": 6}),
        ("homemade", "AG", {"Choice": 2, "Goody": 10, "Baddy": 6}),
    ],
)
def test_first_class_has_three_decks_of_40_and_each_modules_piles(edition, modules, added):
    decks = {f"Deck {number}": 24 + 2 * 8 for number in (1, 2, 3)}

    found = piles(first_class(edition, modules=list(modules)))
    assert found == {**decks, "Game end": 21, "Supply": 99, **added}


def test_the_whole_box_of_first_class_is_for_four_with_every_module():
    found = piles(first_class())

    assert [found[pile] for pile in ("Deck 1", "Supply", "Choice", "Role")] == [72, 99, 2, 4]


def test_one_role_is_the_murderers_and_a_baddys_back_shows_its_symbol():
    designs = first_class(players=3)
    baddies = [design for design in designs if design.back.pile == "Baddy"]

    roles = count([d for d in designs if d.back.pile == "Role"], lambda design: design.title)
    assert roles == {"Murderer": 1, "Innocent": 2}
    assert len({design.back for design in baddies}) == 3
    assert all(f"next {design.back.emblem.split()[0]} card" in design.text for design in baddies)
