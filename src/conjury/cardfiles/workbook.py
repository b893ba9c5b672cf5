"""From a workbook to the sheet that has the cards."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from conjury.cardfiles import workbook_loader
from conjury.cardfiles.columns import Column
from conjury.cardfiles.formulas import failed_formula
from conjury.cardfiles.grid import Grid
from conjury.cardfiles.workbook_loader import MAX_EXTENT, MAX_UNPACKED, LoadedBook, LoadedSheet
from conjury.cardfiles.workbook_marks import CellMark
from conjury.engine.errors import CardFileError
from conjury.engine.wording import listed, quoted

MAX_SECONDS = 30

_RETYPE = "Format it as text, and type it again."
_FAULTS: dict[str, str] = {
    CellMark.DATE: f"the spreadsheet made a date or a time of this. {_RETYPE}",
    CellMark.FORMATTED: (
        f"the spreadsheet made a percentage, a price or a fraction of this. {_RETYPE}"
    ),
    CellMark.NO_VALUE: (
        "the cell is a formula with no value. If it is meant as text, put an apostrophe before it. "
        "If not, open the file in a spreadsheet, recalculate it and save it again."
    ),
}
_UNMARKED = (
    "In this format a formula that fails reads as an empty cell, and 50% as 0.5. "
    "Save the file as xlsx to have such cells found."
)


def read_workbook(content: bytes, name: str, columns: Sequence[Column]) -> Grid:
    """The one sheet that has the columns. A hidden sheet counts only if no other has them."""
    book = _load(content, name)
    sheets = book["sheets"]
    if not sheets:
        raise CardFileError(f"{name} is empty.")
    grids, ranks = {}, {}
    needed = {column.name for column in columns if not column.optional}
    for sheet in sheets:
        title = sheet["title"]
        place = name if len(sheets) == 1 else f"{name}, sheet {quoted(title)}"
        grid = grids[title] = _grid(place, sheet, columns)
        ranks[title] = (len(needed & set(grid.header)), any(grid.card_rows()), sheet["visible"])
    best = max(ranks.values())
    first, *rivals = (title for title in grids if ranks[title] == best)
    if best[0] == len(needed) and any(_cards(grids[t]) != _cards(grids[first]) for t in rivals):
        titles = listed(map(quoted, [first, *rivals]))
        raise CardFileError(
            f"{name} has different cards on the sheets {titles}. "
            "Hide all but one, or save that one as CSV."
        )
    if len(sheets) > 1:
        grids[first].notes.append(f"The cards are those of the sheet {quoted(first)}.")
    if not book["marked"]:
        grids[first].notes.append(_UNMARKED)
    return grids[first]


def _load(content: bytes, name: str) -> LoadedBook:
    too_large = CardFileError(
        f"{name} is too large once unpacked: the limit is {MAX_UNPACKED >> 20} MB, and "
        f"{MAX_EXTENT:,} cells from A1 to the sheets' last values. "
        "Delete what lies far from the cards, or copy them to a workbook of their own."
    )
    with TemporaryDirectory() as folder:
        # Left to guess the format, calamine would not say why an ods file fails.
        path = Path(folder, "book.ods" if b"opendocument.spread" in content[:100] else "book")
        path.write_bytes(content)
        command = [sys.executable, "-P", "-m", workbook_loader.__name__, str(path)]
        settings = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        try:
            done = subprocess.run(command, capture_output=True, env=settings, timeout=MAX_SECONDS)
        except subprocess.TimeoutExpired:
            raise too_large from None
    if done.returncode == 1:  # Python could not run the loader, which is no fault of the file
        raise RuntimeError(done.stderr.decode(errors="replace"))
    if done.returncode:
        raise too_large
    book: LoadedBook | None = json.loads(done.stdout)
    if book is None:
        raise CardFileError(
            f"{name} is cut off, damaged, has a password or is no workbook. "
            "Save it again as xlsx, ods or CSV, with no password."
        )
    return book


def _grid(name: str, sheet: LoadedSheet, columns: Sequence[Column]) -> Grid:
    grid = Grid(name, sheet["cells"], columns)
    numbers = {grid.places.get(column.name) for column in columns if column.bounds}
    used = set(grid.places.values())
    spans = {}
    for row, at, mark, detail in sheet["marks"]:
        if mark == CellMark.MERGED:
            spans[row, at] = int(detail) if detail.isdecimal() else 1
        elif mark != CellMark.FORMATTED or at not in numbers:
            grid.faults[row, at] = _FAULTS.get(mark) or failed_formula(detail)
    # A cell that is merged down over several cards holds for each of them.
    held: dict[int, tuple[str, int]] = {}
    for row, line in enumerate(grid.lines):
        if row > grid.top and any(line[at] for at in used):
            for at in used:
                if (row, at) in spans:
                    held[at] = line[at], row + spans[row, at]
                elif at in held and row < held[at][1]:
                    line[at] = held[at][0]
    return grid


def _cards(grid: Grid) -> list[dict[str, str]]:
    return [cells for _, cells in grid.card_rows()]
