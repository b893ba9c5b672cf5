"""Card files as people and their spreadsheets save them."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conjury.cardfiles import CardFile, read_sheet, whole
from conjury.engine.errors import CardFileError

COLUMNS = ("id", "name", "copies")
PLAIN = "id,name,copies\nzap,Éclair,8\nhex,Hex,4\n"
ROWS = [{"id": "zap", "name": "Éclair", "copies": "8"}, {"id": "hex", "name": "Hex", "copies": "4"}]

SAVED_AS = {
    "a byte order mark": PLAIN.encode("utf-8-sig"),
    "Windows-1252": PLAIN.encode("cp1252"),
    "UTF-16 with tabs": PLAIN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": PLAIN.encode("utf-16-le"),
    "CRLF": PLAIN.replace("\n", "\r\n").encode(),
    "CR": PLAIN.replace("\n", "\r").encode(),
    "no last newline": PLAIN.rstrip(),
    "semicolons": "sep=;\n" + PLAIN.replace(",", ";"),
    "a declared separator": "sep=~\r\n" + PLAIN.replace(",", "~"),
    "a Mac's CSV": CardFile(PLAIN.replace("\n", "\r").encode("mac_roman"), "macintosh"),
    "a remark": PLAIN.replace("hex,", "# next week\nhex,"),
    "a total": PLAIN + "Total,,12\n",
    "the header again": PLAIN.replace("hex,", "ID,Name,Copies\nhex,"),
    "wide letters in the header": PLAIN.replace("id,", "ｉｄ,"),
    "a title": "My cards, second try\n\n" + PLAIN,
    "empty rows": PLAIN.replace("\n", "\n,,\n\n"),
    "padding and capitals": PLAIN.replace("id,name", "ID,Name").replace(",", " ,\u00a0"),
    "a loose accent": PLAIN.replace("É", "E\u0301"),
    "other columns": 'copies,notes,name,id\n8,"a, b\nc",Éclair,zap\n4,,Hex,hex\n',
    "rows": [{**row, "copies": int(row["copies"])} for row in ROWS],
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_each_way_of_saving_gives_the_same_rows(form):
    assert read_sheet(SAVED_AS[form], COLUMNS).check() == ROWS


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("8", 8),
        ("8.0", 8),
        ("8,00", 8),
        ("−2", -2),
        ("8.5", None),
        ("1,2E+01", 12),
        ("1.25E+01", None),
        ("８", 8),
        ("", None),
    ],
)
def test_a_whole_number_is_read_as_spreadsheets_write_it(text, number):
    assert whole(text) == number


@pytest.mark.parametrize("text", ["1,000", "2.000"])
def test_what_may_be_thousands_is_not_read_as_units(text):
    assert whole(text) is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "is empty"),
        (b"PK\x03\x04sheet", "cut off, damaged"),
        (b"\xd0\xcf\x11\xe0", "has a password"),
        (b"%PDF-1.7", "is a PDF"),
        ("id,name,copies\n".encode("utf-16")[:-1], "cut off"),
        (b"\x7fELF\x02\0\0\x01", "not a text file"),
        (b"id,name,copies\n\x81,\x8d,", "Name its encoding"),
        ("id,name,copies\n", "has no cards"),
        ("zap,Zap,8\n", "no header row"),
        ("id,name,copys\nzap,Zap,8\n", 'no column "copies". Is "copys" meant'),
        ("id,name,qty\nzap,Zap,8\n", 'no column "copies". Is "qty" meant'),
        ("id,name,copies,ID\nzap,Zap,8,x\n", '"id" twice'),
        ("id,name,copies\nzap,Zap, the first,8\n", "row 2: there are more cells"),
        ('id,name,copies,notes\nzap,Zap,8,"too weak\nhex,Hex,4,\n', "row 2: a quotation mark"),
        (f"id,name,copies\nzap,{'z' * 301},8\n", "row 2, name: the cell is longer"),
        (PLAIN + "a,b,1\n" * 499, "too many rows"),
        (PLAIN + " " * 600_000, "too large"),
        (["zap"], "a row is a dict"),
    ],
    ids=range(18),
)
def test_a_file_that_cannot_be_read_says_why(content, cause):
    with pytest.raises(CardFileError, match=cause):
        read_sheet(content, COLUMNS).check()


def test_a_missing_file_or_a_folder_says_why(tmp_path):
    for path in (tmp_path / "none.csv", tmp_path):
        with pytest.raises(CardFileError, match="Cannot read the card file"):
            read_sheet(path, COLUMNS)


def test_all_faults_come_at_once_with_the_spreadsheets_row_numbers(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("My cards\nid,name,copies\nzap,Zap,many\n\nhex,Hex,100\n")
    sheet = read_sheet(path, COLUMNS)
    for row in sheet.rows:
        row.number("copies", 0, 99)

    with pytest.raises(CardFileError) as refusal:
        sheet.check()

    places = [fault.partition(":")[0] for fault in refusal.value.faults]
    assert places == ["mine.csv, row 3, copies", "mine.csv, row 5, copies"]


def test_a_card_numbered_with_a_hash_is_no_remark():
    columns = ("id", "copies", "value", "effects")
    sheet = read_sheet("no.,id,copies,value,effects\n#12,mail,1,,\n# later,,,,\n", columns)

    assert [row["id"] for row in sheet.check()] == ["mail"]


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        ("Chain Lightning!", "chain-lightning"),
        ("", "big-zap"),
        ("ZAP", "zap-3"),
        ("?", "card"),
        ("z" * 41, "z" * 36),
    ],
)
def test_a_bad_id_is_met_with_one_that_would_do(typed, fix):
    sheet = read_sheet([{"id": typed, "name": "Big Zap"}], COLUMNS)

    sheet.rows[0].identifier("id", {"zap", "zap-2"})

    assert [fault.endswith(f'Write "{fix}", say.') for fault in sheet.faults] == [True]


@pytest.mark.parametrize("word", ["बिजली", "ไฟฟ้า", "稲妻", "éclair_2"])
def test_an_id_may_be_in_any_script(word):
    sheet = read_sheet([{"id": word}], COLUMNS)

    assert (sheet.rows[0].identifier("id", ()), sheet.faults) == (word, [])


def test_a_declared_separator_has_no_row_number_as_in_a_spreadsheet():
    sheet = read_sheet("sep=;\n" + PLAIN.replace(",", ";"), COLUMNS)

    assert [row.number_in_file for row in sheet.rows] == [2, 3]


def test_columns_that_are_left_out_are_named_in_a_note():
    sheet = read_sheet(SAVED_AS["other columns"], COLUMNS)

    assert sheet.notes == ['Columns that are not part of a set were left out: "notes".']


def test_a_cell_loses_whatever_could_steer_a_terminal():
    [row] = read_sheet("id,name,copies\nzap,\x1b[31mZ\u202ea\x9bp,8\n", COLUMNS).check()

    assert row["name"] == "Zap"


@given(st.binary(max_size=40) | st.text('id,name;\t"\r\n\0é', max_size=40).map(str.encode))
def test_any_bytes_give_printable_rows_or_a_card_file_error(noise):
    for content in (noise, b"id,name,copies\n" + noise):
        with contextlib.suppress(CardFileError):
            rows = read_sheet(content, COLUMNS).check()
            assert all(min(cell, default=" ") >= " " for row in rows for cell in row.values())
