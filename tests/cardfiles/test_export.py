"""Clean CSV and xlsx, and names that look like formulas."""

import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conjury.cardfiles import Column, read_sheet
from conjury.cardfiles.export import as_csv, as_csv_file, as_xlsx_file
from tests.cardfiles.workbooks import ods, xlsx

COLUMNS = ("id", "name")
DESCRIBED = [Column(name=name, help="") for name in COLUMNS]
FORMULAS = ["#N/A", "=1+1", "+2 Life", "-Hex", "@home", "＝A1", "'=already"]


def cells(text, separator=","):
    return list(csv.reader(io.StringIO(text), delimiter=separator))


@pytest.mark.parametrize("name", FORMULAS)
def test_a_name_like_a_formula_stays_text_and_comes_back(name):
    rows = [{"id": "zap", "name": name}]
    grid = cells(as_csv(rows, COLUMNS))

    assert grid[1] == ["zap", f"'{name}"]
    for content in (as_csv_file(rows, DESCRIBED), xlsx(Cards=grid), ods(Cards=grid), rows):
        assert read_sheet(content, COLUMNS).check() == rows


def test_a_negative_number_and_a_plain_apostrophe_are_left_alone():
    assert as_csv([{"id": "-2", "name": "'Tis"}], COLUMNS) == "id,name\n-2,'Tis\n"


def test_a_cell_with_a_semicolon_is_quoted():
    assert as_csv([{"id": "a", "name": "b;=1"}], COLUMNS) == 'id,name\na,"b;=1"\n'


def test_any_name_survives_xlsx_and_none_becomes_a_formula():
    names = [*FORMULAS, "50%", "007", "TRUE", "_x0041_ & <b>", "https://a.example", "'Tis"]
    rows = [{"id": "zap", "name": name} for name in names]
    content = as_xlsx_file(rows, DESCRIBED)

    assert read_sheet(content, COLUMNS).check() == rows
    written = openpyxl.load_workbook(io.BytesIO(content)).active["B"][1:]
    assert {(cell.data_type, cell.number_format) for cell in written} == {("s", "@")}


@given(st.text("'=+-@1a,;\" \t\n\u200b\u0301é稲#", max_size=12))
def test_any_name_survives_export_and_import(name):
    rows = read_sheet([{"id": "zap", "name": name}], COLUMNS).check()

    assert read_sheet(as_csv_file(rows, DESCRIBED), COLUMNS).check() == rows
