"""What a game tells the workshop of its card files: its `Box.card_format`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from conjury.cardfiles.columns import Column
from conjury.cardfiles.reading import CardFile, read_columns
from conjury.cardfiles.rows import MAX_ROWS, CardSheet
from conjury.engine.box import Box
from conjury.engine.errors import OptionError


@dataclass(frozen=True, kw_only=True)
class Definition:
    """Rows that have the cells `marks` define a new choice, a `noun`, for the open `column`.

    The Cards page starts one from `rows`: the definition, and then cards that use it.
    """

    noun: str
    column: str
    marks: Mapping[str, str]
    rows: Sequence[Mapping[str, str]]


@dataclass(frozen=True, kw_only=True)
class CardFormat:
    """A game's card files, apart from any options.

    `read` cleans each row's cells, and notes the faults of the rows and those that the set has
    under any options. It raises nothing, and returns the game's own card for each row, or `None`
    for a row with a fault. `unused` names the columns that must stay empty in a row like this one,
    and `new_row` is a sound card to start from. `default_file` is the set that ships: a UTF-8
    file, or a function that gives its text or its rows. `card_id` gives a clean row's id in the
    game's survey.
    """

    columns: Sequence[Column]
    default_file: Path | Callable[[], object]
    read: Callable[[CardSheet], Sequence[object | None]]
    new_row: Mapping[str, str]
    unused: Callable[[Mapping[str, str]], Collection[str]] = field(default=lambda cells: ())
    most_rows: int = MAX_ROWS
    definition: Definition | None = None
    card_id: Callable[[Mapping[str, str]], str] = field(default=lambda cells: cells.get("id", ""))

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def open(self, source: object, name: str = "") -> CardSheet:
        """The rows of a card file, not yet judged. `None` gives the set that ships.

        `name` is what messages call a file that is given by its bytes. A sheet passes as it is.
        """
        if isinstance(source, CardSheet):
            return source
        if source is None:
            shipped = self.default_file
            source = shipped() if callable(shipped) else shipped.read_text("utf-8")
        if name and isinstance(source, bytes):
            source = CardFile(source, name=name)
        return read_columns(source, self.columns, self.most_rows)


def find_format(box: Box) -> CardFormat | None:
    return box.card_format


def format_of(box: Box) -> CardFormat:
    if (card_format := find_format(box)) is None:
        raise OptionError(f"{box.title} has no card files: its cards are part of its rules.")
    return card_format
