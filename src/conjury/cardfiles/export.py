"""A set as a file that a spreadsheet opens and saves unchanged."""

import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from conjury.cardfiles.columns import Column
from conjury.cardfiles.formulas import guarded, unguarded
from conjury.cardfiles.rows import whole

Rows = Iterable[Mapping[str, str]]


def names_in_use(rows: Rows, columns: Sequence[Column]) -> list[str]:
    """The columns of a CSV file, which has a cosmetic one only if a row fills it in."""
    filled = {name for row in rows for name, text in row.items() if text}
    return [column.name for column in columns if not column.is_cosmetic or column.name in filled]


def as_csv(rows: Rows, columns: Sequence[str]) -> str:
    lines = [columns, *([guarded(row.get(column, "")) for column in columns] for row in rows)]
    return "".join(",".join(map(_quoted_if_needed, line)) + "\n" for line in lines)


def _quoted_if_needed(cell: str) -> str:
    """`csv` would quote only for its own separator, and spreadsheets split at others too."""
    return '"' + cell.replace('"', '""') + '"' if re.search(r'[,;"\t\r\n]', cell) else cell


def as_csv_file(rows: Rows, columns: Sequence[Column]) -> bytes:
    """With a byte-order mark, without which Excel garbles every letter outside ASCII."""
    rows = list(rows)
    return as_csv(rows, names_in_use(rows, columns)).encode("utf-8-sig")


def as_xlsx_file(rows: Rows, columns: Sequence[Column]) -> bytes:
    """Columns of words are formatted as text, so that `50%` or `1/2` typed there stays as it is."""
    from xlsxwriter import Workbook  # type: ignore[import-untyped]  # slow to import

    file, rows = io.BytesIO(), list(rows)
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Cards")
        as_text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for at, column in enumerate(columns):
            cells = [row.get(column.name, "") for row in rows]
            width = min(max(map(len, [column.name, *cells])) + 2, 60)
            sheet.set_column(at, at, width, None if column.bounds else as_text)
            sheet.write_string(0, at, column.name, bold)
            for line, cell in enumerate(cells, 1):
                if column.bounds and (number := whole(cell)) is not None:
                    sheet.write_number(line, at, number)
                elif cell:  # an apostrophe is added only where reading would take one off
                    sheet.write_string(line, at, cell if unguarded(cell) == cell else f"'{cell}")
    return file.getvalue()


FILE_WRITERS: dict[str, Callable[[Rows, Sequence[Column]], bytes]] = {
    ".xlsx": as_xlsx_file,
    ".csv": as_csv_file,
}
