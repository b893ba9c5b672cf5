"""From a CSV or TSV file to a grid of cells."""

import csv
import io
import re
from collections.abc import Collection, Sequence

from conjury.cardfiles.columns import Column
from conjury.cardfiles.decoding import decode
from conjury.cardfiles.formulas import failed_formula, is_error
from conjury.cardfiles.grid import HEADER_WITHIN, Grid, columns_in
from conjury.engine.errors import CardFileError

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\w\r\n])"?[\r\n]', re.IGNORECASE)
_END = "end"  # a last row of our own, which a quotation left open would swallow with the rest
_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed",
    b"{\\rtf": "rich text",
}


def read_text(
    content: bytes | str, name: str, columns: Sequence[Column], encoding: str | None
) -> Grid:
    notes: list[str] = []
    if isinstance(content, bytes):
        for opening, what in _OTHER_FILES.items():
            if content.startswith(opening):
                raise CardFileError(
                    f"{name} is {what}, not a sheet. Save the sheet as CSV or xlsx."
                )
        content, notes = decode(content, name, encoding)
    grid = Grid(name, _split(content, name, [column.name for column in columns]), columns)
    grid.notes += notes
    for row, line in enumerate(grid.lines):
        grid.faults |= {(row, at): failed_formula(c) for at, c in enumerate(line) if is_error(c)}
    return grid


def _split(text: str, name: str, columns: Collection[str]) -> list[list[str]]:
    """The separator is the one that finds the most columns."""
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if not text.strip():
        raise CardFileError(f"{name} is empty.")
    if "\0" in text:
        line = len(text[: text.index("\0") + 1].splitlines())
        raise CardFileError(
            f"{name} is not a text file: line {line} has a NUL character. "
            "Save the sheet as CSV or xlsx."
        )
    declared = _SEPARATOR_LINE.match(text)
    if declared:  # a spreadsheet does not show this line, so it has no row number
        text = text[declared.end() :].removeprefix("\n")
    opening = text.splitlines()[:HEADER_WITHIN]
    separator = max(
        (declared[1] if declared else "") + _SEPARATORS,
        key=lambda s: max((columns_in(line.split(s), columns) for line in opening), default=0),
    )
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
    try:
        grid = list(reader)
    except csv.Error as error:
        raise CardFileError(
            f"{name}, row {reader.line_num}: a cell is too long, or a quotation mark is not closed."
        ) from error
    if grid.pop() != [_END]:
        raise CardFileError(f"{name}, row {len(grid) + 1}: a quotation mark is not closed.")
    return grid
