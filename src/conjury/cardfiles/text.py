"""From a file's bytes to a grid of cells."""

import codecs
import csv
import io
from collections.abc import Collection

from conjury.engine.errors import CardFileError

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 20  # rows: room for a title and notes above the header
_END = "end"  # a last row of our own, which a quotation left open would swallow with the rest

Grid = list[list[str]]


def decode(content: bytes, name: str) -> str:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CardFileError(f"{name} is a workbook or an archive. Save the sheet as CSV.")
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in content[:2]:
        encodings = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise CardFileError(f"{name} is not text in an encoding that can be told. Save it as UTF-8.")


def column_name(cell: str) -> str:
    return cell.strip().strip("\ufeff").lower()


def split(text: str, name: str, columns: Collection[str]) -> tuple[Grid, int]:
    """The cells, and the header's row. The separator is the one that finds the most columns."""
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if not text.strip():
        raise CardFileError(f"{name} is empty.")
    if "\0" in text:
        raise CardFileError(f"{name} is not a text file. Save the sheet as CSV.")
    opening = text.splitlines()[:_HEADER_WITHIN]

    def found(cells: list[str]) -> int:
        return len({column_name(cell.strip(' "')) for cell in cells} & set(columns))

    separator = max(_SEPARATORS, key=lambda s: max(found(line.split(s)) for line in opening))
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        grid = list(reader)
    except csv.Error as error:
        raise CardFileError(
            f"{name}, row {reader.line_num}: a cell is too long, or a quotation mark is not closed."
        ) from error
    if grid.pop() != [_END]:
        raise CardFileError(f"{name}, row {len(grid) + 1}: a quotation mark is not closed.")
    header = max(range(min(len(grid), _HEADER_WITHIN)), key=lambda row: found(grid[row]))
    return grid, header
