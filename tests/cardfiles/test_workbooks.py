"""xlsx and ods files."""

import contextlib
import datetime
import io
import random
import subprocess
import sys
import zipfile

import pytest
from odf.table import CoveredTableCell

from conjury.cardfiles import read_sheet
from conjury.engine.errors import CardFileError
from tests.cardfiles.workbooks import edited, ods, ods_cell, ods_row, xlsx

COLUMNS = ("id", "name", "copies")
HEADER, ZAP, HEX = ["ID", "Name", "Copies"], ["zap", "稲妻", 8], ["hex", "Hex", 4]
GRID = [HEADER, ZAP, HEX]
ROWS = [{"id": "zap", "name": "稲妻", "copies": "8"}, {"id": "hex", "name": "Hex", "copies": "4"}]
SHEET = "xl/worksheets/sheet1.xml"

either_format = pytest.mark.parametrize("save", [xlsx, ods])


def read(content):
    return read_sheet(content, COLUMNS).check()


def refusal(content):
    with pytest.raises(CardFileError) as error:
        read(content)
    return str(error.value)


LAYOUTS = {
    "plain": {"Cards": GRID},
    "a title and a margin": {"Cards": [["Mine"], [], *([None, *line] for line in GRID)]},
    "empty rows and a total": {"Cards": [HEADER, [], ZAP, [], HEX, ["Total", None, 12]]},
    "notes beside the cards": {"Cards": [HEADER, [*ZAP, None, "weak"], HEX]},
    "a formula's rounding": {"Cards": [HEADER, [*ZAP[:2], 7.999999999999999], HEX]},
    "numbers as text": {"Cards": [HEADER, [*ZAP[:2], "8\u00a0"], HEX]},
    "other sheets": {"Notes": [["name"], ["ideas"]], "Blank": [], "Cards": GRID, "New": [HEADER]},
    "a copy of the sheet": {"Cards": GRID, "Copy": GRID},
}


@either_format
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_rows(save, layout):
    assert read(save(**LAYOUTS[layout])) == ROWS


def test_the_content_tells_the_format_whatever_the_extension(tmp_path):
    (tmp_path / "book.csv").write_bytes(xlsx(Cards=GRID))
    (tmp_path / "text.xlsx").write_text("id,name,copies\nzap,稲妻,8\nhex,Hex,4\n", "utf-8")

    assert read(tmp_path / "book.csv") == read(tmp_path / "text.xlsx") == ROWS


@either_format
def test_two_sheets_of_different_cards_are_ambiguous(save):
    message = refusal(save(Old=[HEADER, ZAP], New=GRID))

    assert 'different cards on the sheets "Old" and "New"' in message


def test_a_hidden_sheet_gives_way():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    assert read(xlsx(hide, New=GRID, Old=[HEADER, ZAP])) == ROWS


def test_a_hidden_ods_sheet_gives_way():
    style = (
        b'<office:automatic-styles><style:style style:name="away" style:family="table" '
        b'xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0">'
        b'<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
    )

    def hide(part):
        part = part.replace(b"<office:automatic-styles/>", style)
        return part.replace(b'table:name="Old"', b'table:name="Old" table:style-name="away"')

    assert read(edited(ods(Old=[HEADER, ZAP], New=GRID), "content.xml", hide)) == ROWS


@either_format
def test_a_fault_has_the_sheets_name_and_its_own_row_number(save):
    sheet = read_sheet(save(Notes=[["x"]], Cards=[[], [], HEADER, [], ZAP]), COLUMNS)

    assert sheet.rows[0].place == 'The card file, sheet "Cards", row 5'


def test_a_cell_merged_down_holds_for_each_card():
    in_xlsx = xlsx(lambda book: book["Cards"].merge_cells("C2:C3"), Cards=GRID)
    merged = ods_cell(8, numberrowsspanned=2)
    in_ods = ods(Cards=[HEADER, [*ZAP[:2], merged], [*HEX[:2], CoveredTableCell()]])

    assert read(in_xlsx) == read(in_ods) == [{**row, "copies": "8"} for row in ROWS]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (datetime.date(2024, 1, 2), "made a date"),
        ("=Zap", "a formula with no value"),
        ("#NAME?", 'a formula that gives "#NAME?"'),
    ],
)
def test_a_cell_that_the_spreadsheet_has_spoilt_says_so(value, cause):
    message = refusal(xlsx(Cards=[HEADER, ZAP, ["hex", value, 4]]))

    assert message.startswith("The card file, row 3, name: ")
    assert cause in message


def test_an_ods_formula_that_fails_says_so():
    broken = ods_cell("#NAME?", formula="of:=Zap")

    assert "row 2, name: the cell is a formula" in refusal(ods(Cards=[HEADER, ["zap", broken, 8]]))


def test_a_formula_gives_its_saved_value():
    book = xlsx(Cards=[HEADER, [*ZAP[:2], "=2*4"], HEX])

    def work_out(part):
        return part.replace(b"<v />", b"<v>8</v>").replace(b"<v></v>", b"<v>8</v>")

    assert read(edited(book, SHEET, work_out)) == ROWS


def test_empty_rows_to_the_end_of_an_ods_sheet_are_free():
    rest = ods_row([ods_cell(None, numbercolumnsrepeated=16384)], numberrowsrepeated=1_048_573)

    assert read(ods(Cards=[*GRID, rest])) == ROWS


def test_a_value_in_the_far_corner_is_refused_before_room_is_made_for_it():
    in_xlsx = xlsx(lambda book: book["Cards"].cell(1_048_576, 16384, "x"), Cards=GRID)
    wide = ods_cell("x", numbercolumnsrepeated=16384)
    in_ods = ods(Cards=[*GRID, ods_row([wide], numberrowsrepeated=1_048_573)])

    for content in (in_xlsx, in_ods):
        assert "1,000,000 cells from A1" in refusal(content)


@pytest.mark.parametrize("corner", [(1001, 1000), (9000, 10_000)])
def test_a_sheet_that_calamine_would_make_room_for_is_refused_too(corner):
    content = xlsx(lambda book: book["Cards"].cell(*corner, "x"), Cards=GRID)

    assert "1,000,000 cells from A1" in refusal(content)


def test_the_loader_is_stopped_before_a_repeated_text_fills_the_memory():
    huge = ods_cell("x" * 4000, numbercolumnsrepeated=900)
    content = ods(Cards=[*GRID, ods_row([huge], numberrowsrepeated=1000)])  # 3.6 GB
    program = (
        "import resource as r, sys, conjury\n"
        "try: conjury.load('wands', cards=sys.stdin.buffer.read())\n"
        "except conjury.ConjuryError as e: print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss, e)"
    )
    peak, message = subprocess.check_output([sys.executable, "-c", program], input=content).split(
        b" ", 1
    )

    assert b"too large" in message
    assert int(peak) * (1 if sys.platform == "darwin" else 1024) < 2**30


def test_a_line_break_from_windows_in_a_cell_is_a_space():
    content = xlsx(Cards=[HEADER, ["zap", "Big_x000D_\nZap", 8]])

    assert read(content)[0]["name"] == "Big Zap"


@pytest.mark.parametrize(
    ("part", "before", "after"),
    [
        (SHEET, b"<worksheet", b"<!DOCTYPE worksheet><worksheet"),
        (SHEET, b"</sheetData>", b"</sheetData><extLst><c r='other'/></extLst>"),
        ("xl/workbook.xml", b"<sheets>", b"<sheets><!-- a -- b -->"),
    ],
)
def test_what_calamine_opens_is_read(part, before, after):
    assert read(edited(xlsx(Cards=GRID), part, lambda xml: xml.replace(before, after))) == ROWS


def test_what_unpacks_past_the_limit_is_refused():
    padded = edited(xlsx(Cards=GRID), SHEET, lambda part: part + b" " * 9_000_000)
    repeated = ods(Cards=[*GRID, [ods_cell("x" * 1000, numbercolumnsrepeated=10_000)]])

    for content in (padded, repeated):
        assert "too large once unpacked: the limit is 8 MB" in refusal(content)


@either_format
def test_a_workbook_has_the_same_limit_on_rows(save):
    assert "too many rows" in refusal(save(Cards=[HEADER, *[ZAP] * 501]))


def test_other_archives_and_broken_ones_say_what_they_are():
    other = io.BytesIO()
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("Index/Document.iwa", "x")

    assert "is no workbook" in refusal(other.getvalue())
    assert "cut off, damaged" in refusal(xlsx(Cards=GRID)[:-200])
    assert "is empty" in refusal(xlsx(Cards=[]))


@pytest.mark.parametrize(("save", "part"), [(xlsx, SHEET), (ods, "content.xml")])
def test_a_damaged_workbook_gives_rows_or_a_card_file_error(save, part):
    rng, whole = random.Random(1), save(Cards=GRID)

    def damage(data):
        at = rng.randrange(4, len(data))
        return data[:at] + rng.choice([b"9", b"-", b"Z", b"\xff", b""]) + data[at + 1 :]

    for _ in range(8):
        for content in (damage(whole), edited(whole, part, damage)):
            with contextlib.suppress(CardFileError):
                assert all(tuple(row) == COLUMNS for row in read(content))


def test_loading_a_game_imports_no_library_for_other_formats():
    program = "import sys, conjury; conjury.load('wands'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()

    assert "conjury.cardfiles.reading" in loaded
    assert not {"python_calamine", "chardet", "xlsxwriter"} & set(loaded)
