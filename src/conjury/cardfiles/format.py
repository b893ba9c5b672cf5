"""What a game tells the workshop of its card files: `FORMAT`, in its module `cardfile`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from conjury.cardfiles.rows import Sheet
from conjury.cardfiles.sheet import read_content, read_sheet
from conjury.engine.box import Box
from conjury.engine.errors import OptionError


@dataclass(frozen=True)
class Term:
    """A word of a column's vocabulary: `damage N`, what it does, and `damage 2`."""

    notation: str
    meaning: str
    example: str


@dataclass(frozen=True, kw_only=True)
class Column:
    """A cell holds one of `choices`, or a number within `bounds`, or `terms`, or else free text.

    `joiner` goes between terms; with none, a cell holds one term. A file may lack a column that is
    `optional`.
    """

    name: str
    help: str
    choices: Sequence[str] = ()
    bounds: tuple[int, int] | None = None
    terms: Sequence[Term] = ()
    joiner: str = ""
    optional: bool = False


@dataclass(frozen=True, kw_only=True)
class CardFormat:
    """A game's card files, apart from any options.

    `read` cleans each row's cells, and notes the faults of the rows and those that the set has
    under any options. It raises nothing, and returns the game's own card for each row, or `None`
    for a row with a fault. `unused` names the columns that must stay empty in a row like this one,
    and `new_row` is a sound card to start from.
    """

    columns: Sequence[Column]
    default_file: Path
    read: Callable[[Sheet], Sequence[object | None]]
    new_row: Mapping[str, str]
    unused: Callable[[Mapping[str, str]], Collection[str]] = field(default=lambda cells: ())

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def open(self, source: object, name: str = "") -> Sheet:
        """The rows of a card file, not yet judged. `None` gives the set that ships.

        `name` is what messages call a file that is given by its bytes.
        """
        optional = [column.name for column in self.columns if column.optional]
        if name and isinstance(source, bytes):
            return read_content(source, name, self.names, optional)
        return read_sheet(self.default_file if source is None else source, self.names, optional)


def find_format(box: Box) -> CardFormat | None:
    card_format: CardFormat | None = getattr(box.part("cardfile"), "FORMAT", None)
    return card_format


def format_of(box: Box) -> CardFormat:
    if (card_format := find_format(box)) is None:
        raise OptionError(f"{box.title} has no card files: its cards are part of its rules.")
    return card_format
