"""A table of cells as people lay it out: where its header is, and which rows are not cards."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate

from conjury.cardfiles.columns import COPIES, Column
from conjury.cardfiles.looks import FLAVOUR
from conjury.cardfiles.rows import MAX_CELL, MAX_ROWS, folded, tidy, whole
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


class Grid:
    """The header is the first of the rows that name the most columns, and `top` is its row.

    `places` says where each column is. `faults` say why a cell's text is not what was meant, by
    row and place. All count from 0.
    """

    def __init__(self, name: str, lines: list[list[str]], columns: Sequence[Column]) -> None:
        self.name, self.lines, self.columns = name, lines, columns
        names = [column.name for column in columns]
        opening = range(min(len(lines), HEADER_WITHIN))
        self.top = max(opening, key=lambda row: columns_in(lines[row], names))
        self.header = [_column_name(cell) for cell in lines[self.top]]
        self.cosmetic = {column.name for column in columns if column.is_cosmetic}
        if FLAVOUR in self.cosmetic:
            self.header = [FLAVOUR if title == "flavor" else title for title in self.header]
        self.places = {name: self.header.index(name) for name in names if name in self.header}
        self.faults: dict[tuple[int, int], str] = {}
        self.notes: list[str] = []

    def check_header(self) -> None:
        needed = [column.name for column in self.columns if not column.optional]
        if not self.places:
            raise CardFileError(
                f"{self.name} has no header row in its first {HEADER_WITHIN} rows. "
                f"It needs the columns {listed(needed)}."
            )
        faults = []
        spare = [title for title in self.header if title not in self.places]
        for column in (column.name for column in self.columns):
            if self.header.count(column) > 1 and column not in self.cosmetic:
                faults.append(f'{self.name} has the column "{column}" twice.')
            elif column not in self.places and column in needed:
                slip = closest(column, set(spare))
                slip = slip or next((t for t in spare if _OTHER_TITLES.get(t) == column), None)
                hint = f"Is {quoted(slip)} meant to be it?" if slip else "Add it."
                faults.append(f'{self.name} has no column "{column}". {hint}')
        if faults:
            raise CardFileError(*faults)

    def card_rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each card's row, and its cells by column."""
        copies: list[int] = []
        telling = self.places.keys() - self.cosmetic
        for row, line in enumerate(self.lines[self.top + 1 :], self.top + 1):
            cells = {c: line[at] if at < len(line) else "" for c, at in self.places.items()}
            filled = {c: text for c in telling if cells[c] and (text := tidy(cells[c][:MAX_CELL]))}
            if not filled or _is_remark_or_header(line, filled, len(telling)):
                continue
            if not self._is_total(row, filled, copies[-MAX_ROWS:]):
                copies.append(whole(filled.get(COPIES.name, "")) or 0)
                yield row, cells

    def _is_total(self, row: int, filled: Mapping[str, str], copies: Sequence[int]) -> bool:
        """With no label, its copies must be a formula or add up the rows just above."""
        words = [folded(text).rstrip(":") for text in filled.values() if whole(text) is None]
        if len(filled) == len(self.places.keys() - self.cosmetic):
            return False
        if words or COPIES.name not in filled:
            return len(words) == 1 and words[0] in _TOTALS
        is_formula = (row, self.places[COPIES.name]) in self.faults
        return is_formula or whole(filled[COPIES.name]) in set(accumulate(reversed(copies)))


def _column_name(cell: str) -> str:
    return folded(tidy(cell[:MAX_CELL]))


def columns_in(cells: Sequence[str], columns: Collection[str]) -> int:
    return len({_column_name(cell.strip(' "')) for cell in set(cells)} & set(columns))


def _is_remark_or_header(line: Sequence[str], filled: Mapping[str, str], width: int) -> bool:
    if all(folded(text) == column for column, text in filled.items()):
        return len(filled) != 1 or width == 1
    # A card has a number of copies, so one that is numbered "#12" is not taken for a remark.
    only_words = all(whole(text) is None for text in filled.values())
    return line[0].lstrip().startswith(_REMARKS) and only_words and 2 * len(filled) <= width
