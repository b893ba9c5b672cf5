"""What a spreadsheet does to a card file unasked is a fault or a note, never a different set."""

import csv
import io
import shutil
import subprocess

import pytest
import xlsxwriter

import conjury
from conjury.cardfiles import format_of
from conjury.cardfiles.export import as_csv_file, as_xlsx_file
from conjury.engine.catalog import find_box
from conjury.engine.errors import CardFileError
from tests.cardfiles.workbooks import ods, ods_cell, xlsx

WANDS = format_of(find_box("wands"))
GAMES = ["wands", "claim", "first-class"]
HEADER = "id,name,kind,copies,target,effects"
BOLT = "bolt,Bolt,spell,20,chosen,damage 2"

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")


def faults(content):
    with pytest.raises(CardFileError) as error:
        conjury.load("wands", cards=content)
    return [fault.removeprefix("The card file, ") for fault in error.value.faults]


def workbook(name="Bolt", copies=20, name_format="General", copies_format="General", last=()):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for row, line in enumerate([HEADER.split(","), BOLT.split(","), last]):
            sheet.write_row(row, 0, line)
        sheet.write(1, 1, name, book.add_format({"num_format": name_format}))
        sheet.write(1, 3, copies, book.add_format({"num_format": copies_format}))
    return file.getvalue()


@pytest.mark.parametrize("error", ["#NAME?", "#¿NOMBRE?", "#WERT!", "#N/A", "Err:502"])
def test_the_error_of_a_formula_is_a_fault_in_csv_too(error):
    [fault] = faults(f"{HEADER}\n{BOLT.replace('Bolt', error)}")

    assert fault.startswith(f'row 2, name: the cell is a formula that gives "{error}"')


def test_a_name_with_a_hash_is_no_error():
    [row] = WANDS.open(f"{HEADER}\n{BOLT.replace('Bolt', '#WOW!')}").check()

    assert row["name"] == "#WOW!"


@pytest.mark.parametrize("shown_as", ["0%", "0.0%", 9, "[$€-407]0.00", "$0", "# ?/?"])
def test_a_name_that_became_a_percentage_a_price_or_a_fraction_is_a_fault(shown_as):
    [fault] = faults(workbook(name=0.5, name_format=shown_as))

    assert fault.startswith("row 2, name: the spreadsheet made a percentage")


def test_a_name_that_became_a_percentage_is_a_fault_in_ods_too():
    half = ods_cell(0.5)
    half.setAttribute("valuetype", "percentage")
    line = ["bolt", half, "spell", 20, "chosen", "damage 2"]

    assert "made a percentage" in faults(ods(Cards=[HEADER.split(","), line]))[0]


def test_a_plain_number_may_be_a_name_and_copies_may_have_any_format():
    [row] = WANDS.open(workbook(name=1.5, copies_format="$0.00")).check()

    assert (row["name"], row["copies"]) == ("1.5", "20")


def test_a_formula_that_was_never_calculated_is_not_0_copies():
    [fault] = faults(workbook(copies="=4*5"))

    assert fault.startswith("row 2, copies: the cell is a formula with no value")


@pytest.mark.parametrize(
    "content",
    [
        f"{HEADER}\n{BOLT}\n,,,20,,\n",
        workbook(last=[None, None, None, "=SUM(D2:D2)"]),
    ],
    ids=["a sum", "a formula"],
)
def test_a_total_with_no_label_is_passed_over(content):
    assert [row["id"] for row in conjury.load("wands", cards=content).card_rows] == ["bolt"]


def test_subtotals_are_passed_over_but_not_a_card_that_has_only_its_copies():
    more = BOLT.replace("bolt", "zap").replace("20", "4")
    totals = f"{HEADER}\n{BOLT}\n,,,20\n{more}\n,,,4\n,,,24\n"

    assert len(WANDS.open(totals).rows) == 2
    assert faults(f"{totals},,,5\n")[0].startswith("row 7, id")


@pytest.mark.parametrize(
    ("titles", "cells", "place"),
    [
        (",source", ", heal 2", "row 2, source"),
        (",source,", ", caster heal 1,designed", "row 2, source"),
        (",", ",skip", "row 2"),
        (",notes,", ",swap hands,too weak", "row 2"),
    ],
)
@pytest.mark.parametrize("as_workbook", [False, True])
def test_an_effect_that_spilled_into_the_next_column_is_a_fault(titles, cells, place, as_workbook):
    content = f"{HEADER}{titles}\n{BOLT}{cells}"
    if as_workbook:
        content = xlsx(Cards=list(csv.reader(content.splitlines())))

    assert faults(content)[0].startswith(f"{place}: ")
    assert "spilled into the next column" in faults(content)[0]


def test_a_source_may_start_like_an_effect_and_a_stored_set_may_hold_any():
    [row] = WANDS.open(f"{HEADER},source\n{BOLT},reverse engineered").check()

    assert WANDS.open([{**row, "source": "heal 2"}]).check()[0]["source"] == "heal 2"


def test_a_remark_beside_the_effects_is_only_noted():
    sheet = WANDS.open(f"{HEADER},\n{BOLT},damage 3 would be too strong")

    assert sheet.check() and "would be too strong" in sheet.notes[0]


def test_every_effect_of_our_sets_is_known_when_it_spills():
    for game in ("wands", "first-class"):
        card_format = format_of(find_box(game))
        clauses = {c for row in card_format.open(None).check() for c in row["effects"].split("; ")}
        rows = [{**card_format.new_row, "source": c} for c in clauses if c and "bonus" not in c]
        sheet = card_format.open(as_csv_file(rows, card_format.columns))

        assert [row.text("source") for row in sheet.rows if row.sound] == []


def test_whatever_is_left_out_is_named_in_a_note():
    sheet = WANDS.open(f"{HEADER},old effects,\n{BOLT},damage 3,\n{BOLT},,too weak")

    assert [note.partition(": ")[2] for note in sheet.notes] == [
        '"old effects".',
        '"too weak" in row 3.',
        '"damage 3" in row 2.',
    ]


def saved_by_libreoffice(folder, files, ending):
    """Opened as its dialog offers, with commas, semicolons and tabs all for separators."""
    profile = folder.parent / "libreoffice"  # shared, since it takes seconds to make
    for name, content in files.items():
        (folder / name).write_bytes(content)
    command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless"]
    if next(iter(files)).endswith(".csv"):
        command.append("--infilter=CSV:44/59/9,34,76")
    kind = "csv:Text - txt - csv (StarCalc):44,34,76" if ending == "csv" else ending
    command += ["--convert-to", kind, "--outdir", "saved", *files]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=300)
    return [(folder / "saved" / name).with_suffix(f".{ending}") for name in files]


@needs_libreoffice
@pytest.mark.parametrize(
    ("write", "written", "saved"),
    [(as_csv_file, "csv", "csv"), *((as_xlsx_file, "xlsx", e) for e in ("xlsx", "ods", "xls"))],
)
def test_an_export_is_the_same_set_after_libreoffice_saves_it(tmp_path, write, written, saved):
    formats = [format_of(find_box(game)) for game in GAMES]
    sets = [card_format.open(None).check() for card_format in formats]
    names = ["=Hex; 稲妻", '"Zap", +1', "#N/A"] + ["50%", "1/2", "007"] * (written == "xlsx")
    for row, name in zip(sets[0], names, strict=False):
        row["name"] = name
    files = {
        f"{game}.{written}": write(rows, card_format.columns)
        for game, rows, card_format in zip(GAMES, sets, formats, strict=True)
    }

    paths = saved_by_libreoffice(tmp_path, files, saved)

    assert [f.open(path).check() for f, path in zip(formats, paths, strict=True)] == sets


@needs_libreoffice
def test_effects_that_libreoffice_split_are_a_fault(tmp_path):
    unquoted = f"{HEADER},source\n{BOLT}; heal 1,designed\n".encode()

    [path] = saved_by_libreoffice(tmp_path, {"old.csv": unquoted}, "csv")

    assert '"heal 1" looks like an effect that has spilled' in faults(path)[0]
