"""From a card file, in whatever form, to its rows."""

import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from conjury.cardfiles.formulas import unguarded
from conjury.cardfiles.grid import Page, check_header, column_name, is_aside
from conjury.cardfiles.rows import CardSheet, tidy
from conjury.cardfiles.rows import Row as Row
from conjury.cardfiles.rows import whole as whole
from conjury.cardfiles.text import read_text
from conjury.engine.errors import CardFileError
from conjury.engine.wording import listed, quoted

MAX_BYTES = 512 * 1024

_ARCHIVE = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_IGNORED_TOLD = 8


def read_sheet(source: object, columns: Sequence[str], optional: Collection[str] = ()) -> CardSheet:
    """Rows from a path, from content (bytes, or text of several lines), or from a list of dicts."""
    if isinstance(source, list):
        return _from_rows(source, columns)
    if isinstance(source, bytes) or (isinstance(source, str) and {"\n", "\r"} & set(source)):
        return read_content(source, "The card file", columns, optional)
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        return read_content(_read(path), tidy(path.name), columns, optional)
    raise CardFileError(f"The option cards must be a card file, not {quoted(source)}.")


def read_content(
    content: bytes | str, name: str, columns: Sequence[str], optional: Collection[str] = ()
) -> CardSheet:
    """The content tells the format, whatever the file is called."""
    if len(content) > MAX_BYTES:
        raise CardFileError(f"{name} is too large: the limit is {MAX_BYTES >> 10} KB.")
    if isinstance(content, bytes) and content.startswith(_OLD_OFFICE):
        raise CardFileError(
            f"{name} is an Excel 97-2003 workbook, or has a password. "
            "Save it as xlsx, ods or CSV, with no password."
        )
    if isinstance(content, bytes) and content.startswith(_ARCHIVE):
        from conjury.cardfiles.workbook import read_workbook  # slow to import, and seldom needed

        page = read_workbook(content, name, columns, optional)
    else:
        page = read_text(content, name, columns)
    return _from_page(page, columns, optional)


def _read(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CardFileError(f"Cannot read the card file {quoted(str(path))}: {cause}.") from error


def _from_rows(rows: list[object], columns: Sequence[str]) -> CardSheet:
    sheet = CardSheet("The card set")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise CardFileError(f"{sheet.name}, row {number}: a row is a dict, not {quoted(row)}.")
        sheet.add(number, {c: "" if row.get(c) is None else str(row[c]) for c in columns})
    return _with_cards(sheet)


def _from_page(page: Page, columns: Sequence[str], optional: Collection[str]) -> CardSheet:
    header = page.header
    check_header(header, page.name, columns, optional)
    places = {column: header.index(column) for column in columns if column in header}
    sheet = CardSheet(page.name, notes=[*page.notes, *_ignored(page, columns)])
    for index, line in enumerate(page.grid):
        if index <= page.top or not any(line):
            continue
        cells = {column: line[at] if at < len(line) else "" for column, at in places.items()}
        doubts = {
            c: page.doubts[index, at] for c, at in places.items() if (index, at) in page.doubts
        }
        if is_aside(line, cells):
            continue
        row = sheet.add(index + 1, {c: unguarded(cells.get(c, "")) for c in columns})
        for column, doubt in doubts.items():
            row.fault(column, doubt, final=True)
        if extra := [cell for cell in line[len(header) :] if cell.strip()]:
            row.fault(
                "",
                f"there are more cells than columns, and {quoted(extra[0])} is left over. "
                "Put quotation marks round a cell that holds the separator.",
            )
    return _with_cards(sheet)


def _ignored(page: Page, columns: Sequence[str]) -> list[str]:
    titles = [tidy(cell) for cell in page.grid[page.top] if column_name(cell) not in columns]
    others = [quoted(title) for title in titles if title]
    if len(others) > _IGNORED_TOLD:
        others[_IGNORED_TOLD:] = ["others"]
    return (
        [f"Columns that are not part of a set were left out: {listed(others)}."] if others else []
    )


def _with_cards(sheet: CardSheet) -> CardSheet:
    if not sheet.rows:
        raise CardFileError(f"{sheet.name} has no cards.")
    return sheet
