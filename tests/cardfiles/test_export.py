"""Clean CSV, and names that look like formulas."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conjury.cardfiles import read_sheet
from conjury.cardfiles.export import as_csv, as_csv_file
from tests.cardfiles.workbooks import ods, xlsx

COLUMNS = ("id", "name")
FORMULAS = ["=1+1", "+2 Life", "-Hex", "@home", "＝A1", "'=already"]


def cells(text, separator=","):
    return list(csv.reader(io.StringIO(text), delimiter=separator))


@pytest.mark.parametrize("name", FORMULAS)
def test_a_name_like_a_formula_stays_text_and_comes_back(name):
    rows = [{"id": "zap", "name": name}]
    grid = cells(as_csv(rows, COLUMNS))

    assert grid[1] == ["zap", f"'{name}"]
    for content in (as_csv_file(rows, COLUMNS), xlsx(Cards=grid), ods(Cards=grid), rows):
        assert read_sheet(content, COLUMNS).check() == rows


def test_a_negative_number_and_a_plain_apostrophe_are_left_alone():
    assert as_csv([{"id": "-2", "name": "'Tis"}], COLUMNS) == "id,name\n-2,'Tis\n"


def test_a_formula_after_a_semicolon_is_kept_in_quotation_marks():
    assert as_csv([{"id": "a", "name": "b;=1"}], COLUMNS) == 'id,name\n"a","b;=1"\n'


@given(st.text("'=+-@1a,;\" \t\n\u200b\u0301é稲#", max_size=12))
def test_any_name_survives_export_and_import(name):
    rows = read_sheet([{"id": "zap", "name": name}], COLUMNS).check()

    assert read_sheet(as_csv_file(rows, COLUMNS), COLUMNS).check() == rows
