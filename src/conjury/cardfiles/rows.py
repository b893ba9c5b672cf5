"""A card set as rows, which gather their faults so that all are reported at once."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import TypeVar

from conjury.engine.errors import CardFileError
from conjury.engine.plaintext import without_controls
from conjury.engine.wording import advice, quoted, unknown

MAX_ROWS = 500
MAX_CELL = 300
MAX_ID = 40
MAX_COPIES = 99
MAX_CARDS = 2000
MAX_FAULTS = 1000

_T = TypeVar("_T")
_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0{0,2})?")  # "1,000" may be a thousand
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,9})?[Ee]\+0?[0-8]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def whole(text: str) -> int | None:
    """The whole number in a cell, however a spreadsheet wrote it: `8`, `8.0`, `8,00`, `8E+00`."""
    text = folded(text).replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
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


@dataclass(eq=False)
class Row:
    """One card. A reader that meets a bad cell notes the fault and returns a stand-in."""

    place: str
    cells: dict[str, str]
    faults: list[Fault]  # of the whole sheet
    sound: bool = True
    number_in_file: int = 0
    unreadable: set[str] = field(default_factory=set)

    def fault(self, column: str, message: str, final: bool = False) -> None:
        """A `final` fault is the cause of any others in its cell, which then go untold."""
        self.sound = False
        if column in self.unreadable:
            return
        if final:
            self.unreadable.add(column)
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

    def copies(self) -> int:
        return self.number("copies", 0, MAX_COPIES)

    def word(
        self, column: str, known: Sequence[str], meant: Mapping[str, str] | None = None
    ) -> str:
        """One of `known`, whatever its letter case. `meant` has the fix for some other words."""
        text = self.cells[column]
        for word in known:
            if word.lower() == folded(text):
                self.cells[column] = word
                return word
        choices = [word for word in known if word]
        if meant and (fix := meant.get(folded(text))):
            self.fault(column, f'{quoted(text)} is not a {column}. Did you mean "{fix}"?')
        elif text:
            self.fault(column, unknown(text, f"a {column}", choices))
        else:
            self.fault(column, f"the cell is empty. {advice(text, choices)}".rstrip())
        return known[0]

    def parsed(self, column: str, read: Callable[[str], _T]) -> _T | None:
        """What `read` makes of the cell. The arguments of its `ValueError` are the faults."""
        try:
            return read(self.cells[column])
        except ValueError as error:
            for message in error.args:
                self.fault(column, message)
            return None

    def check_empty(self, column: str, card: str) -> None:
        """`card` is what has no use for the cell, such as "a potion"."""
        if text := self.cells[column]:
            self.fault(column, f"{card} has no {column}, so remove {quoted(text)}.")

    def source(self) -> str:
        """Where the card's data comes from: `printed`, `designed`, or anything else."""
        text = self.cells["source"] = self.cells["source"].lower()
        return text

    def identifier(self, column: str, taken: Collection[str]) -> str:
        """An id fit for a move's name: one word in lower case, and not one of `taken`."""
        text = self.cells[column] = self.cells[column].lower()
        if not _is_id(text):
            rule = f"one word of up to {MAX_ID} letters, digits and hyphens"
            cause = f"this must be {rule}, not {quoted(text) if text else 'an empty cell'}."
        elif text in taken:
            cause = f"{quoted(text)} is used by an earlier row."
        else:
            return text
        fix = _id_like(text or self.cells.get("name", ""), taken)
        self.fault(column, f"{cause} Write {quoted(fix)}, say.")
        return text


@dataclass
class CardSheet:
    """`notes` tell what was assumed or passed over in reading the file."""

    name: str
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    most_rows: int = MAX_ROWS

    def fault(self, message: str) -> None:
        """Note a fault of the set as a whole."""
        self.faults.append(Fault.at(self.name, message))

    def is_sound_in(self, *columns: str) -> bool:
        """A row that cannot be counted may be the very one that the set seems to lack."""
        return not any(fault.column in columns for fault in self.faults)

    def total(self) -> int:
        """The copies of all rows, faulty ones too, as far as they can be read."""
        numbers = (whole(row.text("copies")) or 0 for row in self.rows)
        return sum(number for number in numbers if 0 < number <= MAX_COPIES)

    def cards(
        self, read: Callable[[Row, str], _T], skip: Callable[[Row], bool] = lambda row: False
    ) -> list[_T | None]:
        """For a set with ids: what `read` makes of each row and its id, or `None` after a fault."""
        ids: set[str] = set()

        def card(row: Row) -> _T | None:
            card_id = row.identifier("id", ids)
            ids.add(card_id)
            made = read(row, card_id)
            return made if row.sound else None

        cards = [None if skip(row) else card(row) for row in self.rows]
        self.check_size(self.total())
        return cards

    def check_size(self, total: int, noun: str = "cards", most: int = MAX_CARDS) -> None:
        if total > most:
            self.fault(
                f"the set has {total} {noun}, and the limit is {most}. Take {total - most} away."
            )

    def check(self) -> list[dict[str, str]]:
        """Raise every fault noted so far, or return the clean rows that a record carries."""
        if self.faults:
            more = len(self.faults) - MAX_FAULTS
            told = map(str, sorted(self.faults, key=_position)[:MAX_FAULTS])
            raise CardFileError(*told, *[f"And {more} more."] * (more > 0))
        return [row.cells for row in self.rows]

    def add(self, number: int, cells: Mapping[str, str]) -> Row:
        if len(self.rows) == self.most_rows:
            raise CardFileError(f"{self.name} has too many rows: the limit is {self.most_rows}.")
        row = Row(f"{self.name}, row {number}", {}, self.faults, number_in_file=number)
        for column, text in cells.items():
            if len(text) > MAX_CELL:
                row.fault(column, f"the cell is longer than {MAX_CELL} characters.")
            row.cells[column] = tidy(text[:MAX_CELL])
        self.rows.append(row)
        return row


def _in_id(letter: str) -> bool:
    """Many scripts write their vowels as marks."""
    return letter.isalnum() or letter in "_-" or unicodedata.category(letter) in ("Mn", "Mc")


def _is_id(text: str) -> bool:
    return len(text) <= MAX_ID and bool(re.match(r"\w", text)) and all(map(_in_id, text))


def _id_like(text: str, taken: Collection[str]) -> str:
    words = "".join(c if _in_id(c) else " " for c in text.lower()).replace("-", " ").split()
    stem = "-".join(words)[: MAX_ID - len(f"-{MAX_ROWS}")].rstrip("-")
    stem = stem if _is_id(stem) else "card"
    numbered = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(option for option in numbered if option not in taken)


def _position(fault: Fault) -> tuple[bool, int]:
    return fault.row is None, fault.row.number_in_file if fault.row else 0


def tidy(text: str) -> str:
    """One spelling for each accent, single spaces, and nothing that could steer a terminal."""
    spaced = " ".join(_COLOUR_CODE.sub("", text).split())
    visible = without_controls(spaced).replace("\ufeff", "").replace("\u200b", "")
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def folded(text: str) -> str:
    """A word as it is compared: whatever its letter case, and the width of its letters."""
    return unicodedata.normalize("NFKC", text).lower()
