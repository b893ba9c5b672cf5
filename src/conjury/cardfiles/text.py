"""From a text file's bytes to a grid of cells."""

import codecs
import csv
import io
import re
from collections.abc import Collection

from conjury.cardfiles.grid import HEADER_WITHIN, Grid, Page, column_name, columns_in, header_row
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


def read_text(content: bytes | str, name: str, columns: Collection[str]) -> Page:
    text, note = (content, "") if isinstance(content, str) else _decode(content, name, columns)
    return Page(name, *split(text, name, columns), notes=[note] if note else [])


def decode(content: bytes, name: str) -> str:
    """The text alone, for a caller that knows no columns."""
    return _decode(content, name, ())[0]


def _decode(content: bytes, name: str, columns: Collection[str]) -> tuple[str, str]:
    """The text and a note. An encoding that the bytes do not tell is judged by the cards' cells."""
    for opening, what in _OTHER_FILES.items():
        if content.startswith(opening):
            raise CardFileError(f"{name} is {what}, not a sheet. Save the sheet as CSV or xlsx.")
    encoding = _unicode_form(content)
    try:
        return content.decode(encoding), ""
    except UnicodeDecodeError as error:
        if encoding != "utf-8-sig":
            raise CardFileError(f"{name} is cut off or damaged. Save it as UTF-8.") from error
    from conjury.cardfiles.codepages import choose_codepage  # few files need it

    # Every old encoding spells the header and the separators as ASCII does.
    grid, top = split(content.decode("cp1252", "surrogateescape"), name, columns)
    used = [at for at, cell in enumerate(grid[top]) if column_name(cell) in columns]
    cells = {
        cell.encode("cp1252", "surrogateescape"): number
        for number, line in reversed(list(enumerate(grid, 1))[top + 1 if used else 0 :])
        for cell in ([line[at] for at in used if at < len(line)] if used else line)
        if not cell.isascii()
    }
    codepage = choose_codepage(cells, name, only_cr=b"\r" in content and b"\n" not in content)
    note = f"The file does not say its encoding, and was read as {codepage.title}." if cells else ""
    return content.decode(codepage.codec, "replace"), note


def _unicode_form(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in content[:2]:
        return "utf-16-be" if content[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def split(text: str, name: str, columns: Collection[str]) -> tuple[Grid, int]:
    """The cells, and the header's row. The separator is the one that finds the most columns."""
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
    return grid, header_row(grid, columns)
