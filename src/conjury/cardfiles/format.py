"""What a game tells the workshop of its card files: its `Box.card_format`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from conjury.cardfiles.columns import SOURCE, Column
from conjury.cardfiles.rows import CardSheet, folded
from conjury.cardfiles.sheet import read_content, read_sheet
from conjury.engine.box import Box
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted


@dataclass(frozen=True, kw_only=True)
class CardFormat:
    """A game's card files, apart from any options.

    `read` cleans each row's cells, and notes the faults of the rows and those that the set has
    under any options. It raises nothing, and returns the game's own card for each row, or `None`
    for a row with a fault. `unused` names the columns that must stay empty in a row like this one,
    and `new_row` is a sound card to start from. `default_file` is the set that ships: a UTF-8
    file, or a function that gives its text or its rows.
    """

    columns: Sequence[Column]
    default_file: Path | Callable[[], object]
    read: Callable[[CardSheet], Sequence[object | None]]
    new_row: Mapping[str, str]
    unused: Callable[[Mapping[str, str]], Collection[str]] = field(default=lambda cells: ())

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def open(self, source: object, name: str = "") -> CardSheet:
        """The rows of a card file, not yet judged. `None` gives the set that ships.

        `name` is what messages call a file that is given by its bytes. A sheet passes as it is.
        """
        if isinstance(source, CardSheet):
            return source
        optional = [column.name for column in self.columns if column.optional]
        if name and isinstance(source, bytes):
            sheet = read_content(source, name, self.names, optional)
        else:
            if source is None:
                shipped = self.default_file
                source = shipped() if callable(shipped) else shipped.read_text("utf-8")
            sheet = read_sheet(source, self.names, optional)
        self._note_spill(sheet)
        return sheet

    def _note_spill(self, sheet: CardSheet) -> None:
        """An unquoted separator moves a card's last effect into `source`, which takes any text."""
        verbs = {term.example.split()[0] for column in self.columns for term in column.terms}
        for row in sheet.rows:
            text = row.cells.get(SOURCE.name, "")
            if folded(text).partition(" ")[0] in verbs:
                sheet.notes.append(
                    f"The source of row {row.number_in_file}, {quoted(text)}, looks like an "
                    "effect. If it is one, put quotation marks round all of the card's effects."
                )


def find_format(box: Box) -> CardFormat | None:
    return box.card_format


def format_of(box: Box) -> CardFormat:
    if (card_format := find_format(box)) is None:
        raise OptionError(f"{box.title} has no card files: its cards are part of its rules.")
    return card_format
