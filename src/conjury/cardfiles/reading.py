"""From a card file, in whatever form, to its rows."""

import logging
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from conjury.cardfiles.columns import Column
from conjury.cardfiles.formulas import unguarded
from conjury.cardfiles.grid import Grid
from conjury.cardfiles.looks import note_what_is_not_shown
from conjury.cardfiles.rows import MAX_CELL, MAX_ROWS, CardSheet, tidy
from conjury.cardfiles.stray_cells import account_for_stray_cells
from conjury.cardfiles.text_file import read_text
from conjury.engine.errors import CardFileError
from conjury.engine.wording import quoted

MAX_BYTES = 512 * 1024

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class CardFile:
    """A card file's path or content, with what else is known of it.

    `encoding` is that of a text file's bytes, and `name` is what messages call the file. `on_note`
    hears of each thing that was assumed or passed over in reading it. By default it logs them.
    """

    source: object
    encoding: str | None = None
    name: str = ""
    on_note: Callable[[str], object] = logging.getLogger(__package__).warning


def read_sheet(source: object, columns: Sequence[str], optional: Collection[str] = ()) -> CardSheet:
    """Rows from a path, bytes, text of several lines, a `CardFile` or a list of dicts."""
    return read_columns(source, [Column(name=c, help="", optional=c in optional) for c in columns])


def read_columns(source: object, columns: Sequence[Column], most_rows: int = MAX_ROWS) -> CardSheet:
    file = source if isinstance(source, CardFile) else CardFile(source)
    if isinstance(file.source, list):
        sheet = _from_rows(file.source, columns, most_rows)
    else:
        sheet = _from_grid(_grid(file, columns), most_rows)
    if not sheet.rows:
        raise CardFileError(f"{sheet.name} has no cards.")
    for note in sheet.notes:
        file.on_note(note)
    return sheet


def _grid(file: CardFile, columns: Sequence[Column]) -> Grid:
    """The content tells the format, whatever the file is called."""
    source = file.source
    if isinstance(source, bytes) or (isinstance(source, str) and {"\n", "\r"} & set(source)):
        content, name = source, file.name or "The card file"
    elif isinstance(source, str | os.PathLike):
        content, name = _read(Path(source)), file.name or tidy(Path(source).name)
    else:
        raise CardFileError(f"The option cards must be a card file, not {quoted(source)}.")
    if len(content) > MAX_BYTES:
        raise CardFileError(f"{name} is too large: the limit is {MAX_BYTES >> 10} KB.")
    if isinstance(content, bytes) and content.startswith(_WORKBOOKS):
        from conjury.cardfiles.workbook import read_workbook  # slow to import, and seldom needed

        return read_workbook(content, name, columns)
    return read_text(content, name, columns, file.encoding)


def _read(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CardFileError(f"Cannot read the card file {quoted(str(path))}: {cause}.") from error


def _from_rows(rows: list[object], columns: Sequence[Column], most_rows: int) -> CardSheet:
    sheet = CardSheet("The card set", most_rows=most_rows)
    names = [column.name for column in columns]
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise CardFileError(f"{sheet.name}, row {number}: a row is a dict, not {quoted(row)}.")
        cells = {c: "" if row.get(c) is None else str(row[c]) for c in names}
        sheet.add(number, _kept(cells, columns))
    return sheet


def _from_grid(grid: Grid, most_rows: int) -> CardSheet:
    grid.check_header()
    sheet = CardSheet(grid.name, notes=grid.notes, most_rows=most_rows)
    for index, cells in grid.card_rows():
        cells = {c.name: unguarded(cells.get(c.name, "")) for c in grid.columns}
        row = sheet.add(index + 1, _kept(cells, grid.columns))
        for column, at in grid.places.items():
            fault = grid.faults.get((index, at))
            if fault and column in grid.cosmetic:
                sheet.notes.append(f"{row.place}, {column}: {fault}")
            elif fault:
                row.fault(column, fault, final=True)
    account_for_stray_cells(grid, sheet)
    note_what_is_not_shown(sheet, grid.columns)
    return sheet


def _kept(cells: dict[str, str], columns: Sequence[Column]) -> dict[str, str]:
    """Without empty cosmetic cells, so that a set which has none is what it was before them."""
    for column in columns:
        if column.is_cosmetic and (text := tidy(cells.pop(column.name)[:MAX_CELL])):
            cells[column.name] = text
    return cells
