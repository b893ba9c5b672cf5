"""Cells that are no part of a set. None is left out without a note or a fault."""

import re
from collections.abc import Sequence

from conjury.cardfiles.columns import SOURCE, Column
from conjury.cardfiles.grid import Grid
from conjury.cardfiles.rows import CardSheet, Row, folded, tidy, whole
from conjury.engine.wording import listed, quoted

_MOST_TOLD = 8


def account_for_stray_cells(grid: Grid, sheet: CardSheet) -> None:
    untitled, suspects = [], []
    for row in sheet.rows:
        line = grid.lines[row.number_in_file - 1]
        loose = [tidy(cell) for at, cell in enumerate(line) if cell and not _title(grid, at)]
        loose = list(filter(None, loose))
        if spill := _spill(grid, line):
            title, text = spill
            if loose or title == SOURCE.name:
                _fault_spill(row, title, text, loose)
                continue
            if title in grid.cosmetic:
                sheet.notes.append(f"{row.place}, {title}: {quoted(text)} looks like an effect.")
            elif title not in grid.places:
                suspects.append(f"{quoted(text)} in row {row.number_in_file}")
        if extra := [quoted(cell) for cell in line[len(grid.header) :] if cell.strip()]:
            row.fault(
                "",
                f"there are more cells than columns. Left over: {_some(extra)}. "
                "In a CSV file, put quotation marks round a cell that holds the separator.",
            )
        else:
            untitled += [f"{quoted(text)} in row {row.number_in_file}" for text in loose]
    titles = zip(grid.header, grid.lines[grid.top], strict=True)
    others = [quoted(tidy(cell)) for title, cell in titles if title and title not in grid.places]
    for note, items in (
        ("Columns that are not part of a set were left out", others),
        ("Cells in columns with no title were left out", untitled),
        ("Some of what was left out looks like effects", suspects),
    ):
        if items:
            sheet.notes.append(f"{note}: {_some(items)}.")


def _title(grid: Grid, at: int) -> str:
    return grid.header[at] if at < len(grid.header) else ""


def _spill(grid: Grid, line: list[str]) -> tuple[str, str] | None:
    """The title and text of a cell that follows a list of effects, and reads like more of them."""
    for column in grid.columns:
        if column.joiner and column.name in grid.places:
            at = grid.places[column.name] + 1
            if at < len(line) and _reads_like(column, line[at], grid.columns):
                return _title(grid, at), tidy(line[at])
    return None


def _reads_like(column: Column, text: str, columns: Sequence[Column]) -> bool:
    """`heal 2` and `reverse` do, but not `reverse engineered` or `heal 2 is too weak`."""
    first, *rest = re.split(r"[;,|]", folded(text))[0].split() or [""]
    if not any(first == term.example.split()[0] for term in column.terms):
        return False
    known = {word for term in column.terms for word in f"{term.notation} {term.example}".split()}
    known |= {choice for other in columns for choice in other.choices}
    return all(word in known or whole(word) is not None for word in rest)


def _fault_spill(row: Row, title: str, text: str, loose: list[str]) -> None:
    cause = (
        f"{quoted(text)} looks like an effect that has spilled into the next column. "
        'Join it to the effects with ";", and in a CSV file put quotation marks round them.'
    )
    if title in row.cells:
        row.fault(title, cause)
        cause = "the cells after the effects have moved along."
    if loose:
        row.fault("", f"{cause} Left over: {_some([quoted(cell) for cell in loose])}.")


def _some(items: list[str]) -> str:
    return listed([*items[:_MOST_TOLD], "others"] if len(items) > _MOST_TOLD else items)
