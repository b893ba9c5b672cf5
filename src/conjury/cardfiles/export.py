"""A set as clean CSV."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from conjury.cardfiles.formulas import guarded


def as_csv(rows: Iterable[Mapping[str, str]], columns: Sequence[str]) -> str:
    text = io.StringIO()
    plain = csv.writer(text, lineterminator="\n")
    # Spreadsheets that also split at semicolons would make a cell, and so perhaps a formula, of
    # what follows one.
    in_quotes = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
    plain.writerow(columns)
    for row in rows:
        cells = [guarded(row.get(column, "")) for column in columns]
        tails = [tail.strip() for cell in cells for tail in cell.split(";")[1:]]
        (in_quotes if any(guarded(tail) != tail for tail in tails) else plain).writerow(cells)
    return text.getvalue()


def as_csv_file(rows: Iterable[Mapping[str, str]], columns: Sequence[str]) -> bytes:
    """With a byte-order mark, without which Excel garbles every letter outside ASCII."""
    return as_csv(rows, columns).encode("utf-8-sig")
