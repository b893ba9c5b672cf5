"""From an xlsx or ods workbook to the sheet that has the cards."""

import datetime
import io
from collections.abc import Collection, Iterator, Sequence

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from conjury.cardfiles.archive import Survey, damaged, inspect
from conjury.cardfiles.grid import HEADER_WITHIN, Page, header_row, is_aside
from conjury.engine.errors import CardFileError
from conjury.engine.wording import listed, quoted

_DATES = (datetime.date, datetime.time, datetime.timedelta)
_MADE_A_DATE = (
    "the spreadsheet made a date or a time of this. Format it as text, and type it again."
)

Values = Sequence[Sequence[object]]


def read_workbook(
    content: bytes, name: str, columns: Sequence[str], optional: Collection[str]
) -> Page:
    """The one sheet that has the columns. A hidden sheet counts only if no other has them."""
    checked, surveys = inspect(content, name)
    try:
        sheets = list(_load(checked, surveys))
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # the loader's panics are no `Exception`
        raise damaged(name) from error
    if not sheets:
        raise CardFileError(f"{name} is empty.")
    pages, ranks = {}, {}
    needed = set(columns) - set(optional)
    for title, visible, values in sheets:
        place = name if len(sheets) == 1 else f"{name}, sheet {quoted(title)}"
        page = pages[title] = _page(place, values, surveys[title], columns)
        ranks[title] = (len(needed & set(page.header)), any(_cards(page, columns)), visible)
    best = max(ranks.values())
    first, *rivals = (title for title in pages if ranks[title] == best)
    if best[0] == len(needed):
        cards = list(_cards(pages[first], columns))
        if any(list(_cards(pages[title], columns)) != cards for title in rivals):
            titles = listed(map(quoted, [first, *rivals]))
            raise CardFileError(
                f"{name} has different cards on the sheets {titles}. "
                "Hide all but one, or save that one as CSV."
            )
    if len(sheets) > 1:
        pages[first].notes.append(f"The cards are those of the sheet {quoted(first)}.")
    return pages[first]


def _load(content: bytes, surveys: dict[str, Survey]) -> Iterator[tuple[str, bool, Values]]:
    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and surveys[about.name].rows:
                values = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
                if values:
                    yield about.name, about.visible == SheetVisibleEnum.Visible, values


def _page(name: str, values: Values, survey: Survey, columns: Sequence[str]) -> Page:
    """Only the cells under the columns are taken: a sheet may hold much else beside the cards."""
    opening = [list(map(_text, line)) for line in values[:HEADER_WITHIN]]
    top = header_row(opening, columns)
    page = Page(name, opening[: top + 1], top, dict(survey.doubts))
    used = [at for at, column in enumerate(page.header) if column in columns]
    if not used:
        return page
    blank = [""] * (used[-1] + 1)
    for row, line in enumerate(values[top + 1 :], top + 1):
        if not any(line[at] != "" for at in used):
            page.grid.append([])
            continue
        cells = blank.copy()
        for at in used:
            cells[at] = _text(line[at])
            if isinstance(line[at], _DATES):
                page.doubts[row, at] = _MADE_A_DATE
        page.grid.append(cells)
    _fill_merged(page, survey, used)
    return page


def _fill_merged(page: Page, survey: Survey, used: Sequence[int]) -> None:
    """A cell that is merged down over several cards holds for each of them."""
    for at in used:
        text, until = "", 0
        for row in range(page.top + 1, len(page.grid)):
            if cells := page.grid[row]:
                if (row, at) in survey.merges:
                    text, until = cells[at], row + survey.merges[row, at]
                elif row < until:
                    cells[at] = text


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    # A spreadsheet shows 15 digits, so what a formula leaves past them is not meant.
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _cards(page: Page, columns: Sequence[str]) -> Iterator[dict[str, str]]:
    header = page.header
    for line in filter(None, page.grid[page.top + 1 :]):
        cells = {c: cell for c, cell in zip(header, line, strict=False) if c in columns}
        if not is_aside(line, cells):
            yield cells
