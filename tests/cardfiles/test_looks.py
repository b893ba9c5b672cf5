"""The columns `flavour` and `art`."""

import pytest

import conjury
from conjury.cardfiles import CardFile, format_of
from conjury.cardfiles.export import FILE_WRITERS
from conjury.cardfiles.looks import MAX_FLAVOUR, CardLook, drawings_in, look_of
from conjury.engine.catalog import find_box
from conjury.server.web.common.game_files import game_art
from conjury.server.workshop.faces import face
from conjury.server.workshop.printing.order import printed_cards

DRAWING = {"wands": "meteor", "claim": "owl", "first-class": "crown"}
PREFIX = {"wands": "w", "claim": "c", "first-class": "fc"}
LINE = '=“Ouch”, said <b>Ada</b>; "twice"'
UPLOADED = "owl-0123456789abcdef.jpg"
HEADER, BOLT = "id,name,kind,copies,target,effects", "bolt,Bolt,spell,20,all,skip"


def faces(game, rows):
    box = find_box(game)
    return [face(box, design) for design in printed_cards(box, format_of(box).open(rows))]


def read(text):
    notes = []
    return conjury.load("wands", cards=CardFile(text, on_note=notes.append)).card_rows, notes


@pytest.mark.parametrize("ending", FILE_WRITERS)
@pytest.mark.parametrize("game", DRAWING)
def test_looks_survive_export_and_reading_back(game, ending):
    first, second, *rest = conjury.load(game).card_rows
    rows = [first | {"flavour": LINE, "art": DRAWING[game]}, second | {"art": "My Owl.png"}, *rest]
    file = FILE_WRITERS[ending](rows, format_of(find_box(game)).columns)

    assert conjury.load(game, cards=file).card_rows == rows


@pytest.mark.parametrize("game", DRAWING)
def test_a_face_shows_its_line_as_text_and_its_picture(game):
    box = find_box(game)
    row = format_of(box).new_row
    [drawn] = faces(game, [{**row, "flavour": LINE, "art": DRAWING[game].upper()}])
    [own] = faces(game, [{**row, "art": UPLOADED}])

    assert "said &lt;b&gt;Ada" in drawn
    assert f'"#{PREFIX[game]}-{DRAWING[game]}"' in drawn
    assert f'src="/pictures/{UPLOADED}"' in own
    for name in drawings_in(format_of(box).columns):
        assert f'id="{PREFIX[game]}-{name}"' in game_art(game)


def test_empty_looks_leave_a_set_as_it_was():
    assert read(f"{HEADER},flavour,art\n{BOLT}, ,\n") == read(f"{HEADER}\n{BOLT}\n")


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        (",ask Ada", "neither a built-in picture nor a file"),
        (",meteoor", 'Did you mean "meteor"?'),
        (f"{'x' * 400},", f"only {MAX_FLAVOUR} characters"),
        ("heal 2,", "looks like an effect"),
    ],
)
def test_a_file_that_used_those_titles_for_remarks_still_plays(cells, note):
    rows, notes = read(f"{HEADER},Flavor,Art\n{BOLT},{cells}\n,,,,,,,to draw\n")

    assert [row["effects"] for row in rows] == ["skip"]
    assert [note in told and "row 2" in told for told in notes] == [True]


@pytest.mark.parametrize("art", ["https://example.org/a.png", f'"><b>{UPLOADED}', "a.png", "#x"])
def test_no_other_art_reaches_a_page(art):
    assert look_of({"art": art}, ["owl"]) == CardLook()


def test_a_factions_looks_are_its_cards_unless_they_have_their_own():
    card = {"kind": "card", "faction": "kraken", "copies": "1"}
    rows = [
        {"kind": "faction", "faction": "kraken", "art": "owl", "flavour": "Deep."},
        *(card | {"value": str(rank), "art": "key" * (rank == 1)} for rank in range(10)),
    ]
    game = conjury.load("claim", cards=rows + conjury.load("claim").card_rows)
    looks = find_box("claim").presenter(game).looks

    assert [looks["kraken-0"], looks["kraken-1"]] == [
        CardLook("Deep.", "owl"),
        CardLook("Deep.", "key"),
    ]
    assert [("#c-owl" in each, "Deep." in each) for each in faces("claim", rows)[:2]] == [
        (True, True),
        (False, True),
    ]


def test_a_picture_does_not_tell_a_hidden_rank():
    mix = ["goblin", "knight", "demon", "undead", "dwarf"]
    rows = conjury.load("claim", factions=mix).card_rows
    game = conjury.load("claim", factions=mix, cards=[row | {"art": "owl"} for row in rows])
    looks = find_box("claim").presenter(game).looks

    assert "demon-3" in looks
    assert "demon-odd" in game.cards.ids and "demon-odd" not in looks
