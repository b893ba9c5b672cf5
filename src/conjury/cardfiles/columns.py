"""What a column of a card file holds, and the columns that games have in common."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from conjury.cardfiles.rows import MAX_COPIES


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
    `optional`. The choices of one that `is_open` are joined by any that the file itself defines.
    `pictures` has trusted markup for choices that are better seen than named. One that
    `is_cosmetic` has no bearing on play: a row lacks it unless it is filled in.
    The search for fixes changes numbers only in a column with `bounds` or `terms` that
    `is_tunable`.
    """

    name: str
    help: str
    choices: Sequence[str] = ()
    bounds: tuple[int, int] | None = None
    terms: Sequence[Term] = ()
    joiner: str = ""
    optional: bool = False
    is_open: bool = False
    is_cosmetic: bool = False
    is_tunable: bool = True
    pictures: Mapping[str, str] = field(default_factory=dict, compare=False)


ID = Column(name="id", help="One word that no other card has. Moves use it.")
COPIES = Column(name="copies", help="How many there are.", bounds=(0, MAX_COPIES))
SOURCE = Column(name="source", help="Where the card comes from, such as printed.", optional=True)
