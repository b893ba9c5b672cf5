"""A table of cells as people lay it out: where its header is, and which rows are not cards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from conjury.cardfiles.rows import MAX_CELL, folded, tidy, whole
from conjury.engine.errors import CardFileError
from conjury.engine.wording import closest, listed, quoted

HEADER_WITHIN = 20  # rows: room for a title and notes above the header
_TOTALS = ("total", "totals", "sum", "grand total")
_REMARKS = ("#", "```")
_OTHER_TITLES = {
    **dict.fromkeys(["type", "card type"], "kind"),
    **dict.fromkeys(["count", "quantity", "qty", "number", "amount"], "copies"),
    **dict.fromkeys(["title", "card", "card name"], "name"),
    **dict.fromkeys(["text", "action", "actions"], "effects"),
    **dict.fromkeys(["rank", "strength"], "value"),
}

Grid = list[list[str]]


@dataclass
class Page:
    """One table. `top` is its header's row, and `doubts` say why a cell's text is not what was
    meant, by row and column. All count from 0."""

    name: str
    grid: Grid
    top: int
    doubts: dict[tuple[int, int], str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def header(self) -> list[str]:
        return [column_name(cell) for cell in self.grid[self.top]]


def column_name(cell: str) -> str:
    return folded(tidy(cell[:MAX_CELL]))


def columns_in(cells: Sequence[str], columns: Collection[str]) -> int:
    return len({column_name(cell.strip(' "')) for cell in set(cells)} & set(columns))


def header_row(grid: Grid, columns: Collection[str]) -> int:
    """The first of the rows that name the most columns."""
    return max(range(min(len(grid), HEADER_WITHIN)), key=lambda row: columns_in(grid[row], columns))


def check_header(
    header: list[str], name: str, columns: Sequence[str], optional: Collection[str]
) -> None:
    if not set(header) & set(columns):
        needed = listed(column for column in columns if column not in optional)
        raise CardFileError(
            f"{name} has no header row in its first {HEADER_WITHIN} rows. "
            f"It needs the columns {needed}."
        )
    faults = []
    for column in columns:
        if header.count(column) > 1:
            faults.append(f'{name} has the column "{column}" twice.')
        elif column not in header and column not in optional:
            spare = [cell for cell in header if cell not in columns]
            slip = closest(column, set(spare))
            slip = slip or next((cell for cell in spare if _OTHER_TITLES.get(cell) == column), None)
            hint = f"Is {quoted(slip)} meant to be it?" if slip else "Add it."
            faults.append(f'{name} has no column "{column}". {hint}')
    if faults:
        raise CardFileError(*faults)


def is_aside(line: Sequence[str], cells: Mapping[str, str]) -> bool:
    """Whether a row is empty, a remark, a total or the header again. `cells` are by column."""
    filled = {column: text for column, cell in cells.items() if (text := tidy(cell[:MAX_CELL]))}
    if all(folded(text) == column for column, text in filled.items()):
        return len(filled) != 1 or len(cells) == 1
    words = [folded(text).rstrip(":") for text in filled.values() if whole(text) is None]
    # A card has a number of copies, so one that is numbered "#12" is not taken for a remark.
    if line[0].lstrip().startswith(_REMARKS) and len(words) == len(filled):
        return 2 * len(filled) <= len(cells)
    return len(words) == 1 and words[0] in _TOTALS and len(filled) < len(cells)
