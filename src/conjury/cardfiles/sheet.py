"""A card file as rows, which gather their faults so that all are reported at once."""

import os
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from conjury.cardfiles.text import column_name, decode, split
from conjury.engine.errors import CardFileError, closest, listed, quoted, unknown
from conjury.engine.plaintext import without_controls

MAX_BYTES = 512 * 1024
MAX_ROWS = 500
MAX_CELL = 300
MAX_ID = 40
MAX_FAULTS = 40

_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0{0,2})?")  # "1,000" may be a thousand
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,9})?[Ee]\+0?[0-8]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_ID = re.compile(r"\w[\w-]*")


def whole(text: str) -> int | None:
    """The whole number in a cell, however a spreadsheet wrote it: `8`, `8.0`, `8,00`, `8E+00`."""
    text = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    if match := _WHOLE.fullmatch(text):
        return int(match[1])
    if _SCIENTIFIC.fullmatch(text):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else None
    return None


class Fault(str):
    """A fault as a sentence that says where it is. An editor shows `message` at that cell."""

    message: str
    column: str
    row: "Row | None"  # `None` for a fault of the whole set

    @classmethod
    def at(cls, place: str, message: str, row: "Row | None" = None, column: str = "") -> "Fault":
        fault = cls(f"{place}, {column}: {message}" if column else f"{place}: {message}")
        fault.message, fault.row, fault.column = message, row, column
        return fault


@dataclass
class Row:
    """One card. A reader that meets a bad cell notes the fault and returns a stand-in."""

    place: str
    cells: dict[str, str]
    faults: list[Fault]  # of the whole sheet
    sound: bool = True

    def fault(self, column: str, message: str) -> None:
        self.sound = False
        self.faults.append(Fault.at(self.place, message, self, column))

    def text(self, column: str) -> str:
        return self.cells[column]

    def number(self, column: str, low: int, high: int) -> int:
        text = self.cells[column]
        number = whole(text)
        if number is None or not low <= number <= high:
            got = quoted(text) if text else "an empty cell"
            self.fault(column, f"this must be a whole number from {low} to {high}, not {got}.")
            return low
        self.cells[column] = str(number)
        return number

    def word(self, column: str, known: Sequence[str]) -> str:
        """One of `known`, whatever its letter case."""
        text = self.cells[column]
        for word in known:
            if word.lower() == text.lower():
                self.cells[column] = word
                return word
        self.fault(column, unknown(text, f"a {column}", [word for word in known if word]))
        return known[0]

    def source(self) -> str:
        """Where the card's data comes from: `printed`, `designed`, or anything else."""
        text = self.cells["source"] = self.cells["source"].lower()
        return text

    def identifier(self, column: str, taken: Collection[str]) -> str:
        """An id fit for a move's name: one word in lower case, and not one of `taken`."""
        text = self.cells[column] = self.cells[column].lower()
        if not _ID.fullmatch(text) or len(text) > MAX_ID:
            rule = f"one word of up to {MAX_ID} letters, digits and hyphens"
            self.fault(column, f"this must be {rule}, not {quoted(text)}.")
        elif text in taken:
            self.fault(column, f"{quoted(text)} is used by an earlier row.")
        return text


@dataclass
class Sheet:
    name: str
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def fault(self, message: str) -> None:
        """Note a fault of the set as a whole."""
        self.faults.append(Fault.at(self.name, message))

    def check(self) -> list[dict[str, str]]:
        """Raise every fault noted so far, or return the clean rows that a record carries."""
        if self.faults:
            more = len(self.faults) - MAX_FAULTS
            told = map(str, self.faults[:MAX_FAULTS])
            raise CardFileError(*told, *[f"And {more} more."] * (more > 0))
        return [row.cells for row in self.rows]

    def add(self, number: int, cells: Mapping[str, str]) -> None:
        if len(self.rows) == MAX_ROWS:
            raise CardFileError(f"{self.name} has too many rows: the limit is {MAX_ROWS}.")
        row = Row(f"{self.name}, row {number}", {}, self.faults)
        for column, text in cells.items():
            if len(text) > MAX_CELL:
                row.fault(column, f"the cell is longer than {MAX_CELL} characters.")
            row.cells[column] = _tidy(text[:MAX_CELL])
        self.rows.append(row)


def read_sheet(source: object, columns: Sequence[str], optional: Collection[str] = ()) -> Sheet:
    """Rows from a path, from content (bytes, or text of several lines), or from a list of dicts."""
    if isinstance(source, list):
        sheet = _from_rows(source, columns)
    elif isinstance(source, bytes) or (isinstance(source, str) and "\n" in source):
        sheet = _from_content(source, "The card file", columns, optional)
    elif isinstance(source, str | os.PathLike):
        path = Path(source)
        sheet = _from_content(_read(path), _tidy(path.name), columns, optional)
    else:
        raise CardFileError(f"The option cards must be a card file, not {quoted(source)}.")
    if not sheet.rows:
        raise CardFileError(f"{sheet.name} has no cards.")
    return sheet


def _read(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CardFileError(f"Cannot read the card file {quoted(str(path))}: {cause}.") from error


def _from_rows(rows: list[object], columns: Sequence[str]) -> Sheet:
    sheet = Sheet("The card set")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise CardFileError(f"{sheet.name}, row {number}: a row is a dict, not {quoted(row)}.")
        sheet.add(number, {c: "" if row.get(c) is None else str(row[c]) for c in columns})
    return sheet


def _from_content(
    content: bytes | str, name: str, columns: Sequence[str], optional: Collection[str]
) -> Sheet:
    if len(content) > MAX_BYTES:
        raise CardFileError(f"{name} is too large: the limit is {MAX_BYTES >> 10} KB.")
    text = decode(content, name) if isinstance(content, bytes) else content
    grid, top = split(text, name, columns)
    header = [column_name(cell) for cell in grid[top]]
    _check_header(header, name, columns, optional)
    sheet = Sheet(name)
    for number, cells in enumerate(grid[top + 1 :], top + 2):
        named = dict(zip(header, cells, strict=False))
        if not any(named.get(column, "").strip() for column in columns):
            continue
        sheet.add(number, {column: named.get(column, "") for column in columns})
        if any(cell.strip() for cell in cells[len(header) :]):
            sheet.rows[-1].fault(
                "",
                "there are more cells than columns. "
                "Put quotation marks round a cell that holds the separator.",
            )
    return sheet


def _check_header(
    header: list[str], name: str, columns: Sequence[str], optional: Collection[str]
) -> None:
    if not set(header) & set(columns):
        raise CardFileError(f"{name} has no header row. It needs the columns {listed(columns)}.")
    faults = []
    for column in columns:
        if header.count(column) > 1:
            faults.append(f'{name} has the column "{column}" twice.')
        elif column not in header and column not in optional:
            slip = closest(column, [cell for cell in header if cell not in columns])
            hint = f" Is {quoted(slip)} meant to be it?" if slip else ""
            faults.append(f'{name} has no column "{column}".{hint}')
    if faults:
        raise CardFileError(*faults)


def _tidy(text: str) -> str:
    """One spelling for each accent, single spaces, and nothing that could steer a terminal."""
    spaced = " ".join(unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text)).split())
    return without_controls(spaced).replace("\ufeff", "").replace("\u200b", "").strip()
