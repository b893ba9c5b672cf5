"""The numbers on a set's cards: which there are, which are free, and the set with some changed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from conjury.cardfiles import COPIES, SOURCE, Column, folded, format_of, whole
from conjury.engine import Game
from conjury.engine.catalog import find_box
from conjury.engine.errors import OptionError
from conjury.engine.survey import Survey
from conjury.engine.wording import unknown

_PRINTED = ("printed", "transcribed")
_NUMBER = re.compile(r"(?<![\w-])-?[0-9]+(?![\w-])")  # not one within an id, such as "team-2"
_BETWEEN_CLAUSES = re.compile(r"[;|]")


@dataclass(frozen=True)
class CardNumber:
    """One number in a cell of `game.card_rows[row]`.

    `place` counts the numbers of a cell of words from 1, and is 0 in a cell that is one number.
    `label` is the words round it, such as "damage 2", or else the column.
    """

    row: int
    card: str
    name: str
    column: str
    place: int
    value: int
    label: str
    printed: bool

    @property
    def key(self) -> str:
        """`zap.copies`, or `zap.effects.1`."""
        return f"{self.card}.{self.column}" + (f".{self.place}" if self.place else "")

    @property
    def is_copies(self) -> bool:
        return self.column == COPIES.name


def free_numbers(game: Game) -> list[CardNumber]:
    """Every number of the game's set that a designer may leave free.

    They are those of the cards in play that have an effect in the balance report. In a game whose
    report has no cards, they are those of every card.
    """
    box = find_box(game.name)
    card_format, survey = format_of(box), (box.survey or Survey)(game)
    measured = {item.id for family in survey.families if family.getting for item in family.items}
    ids = [card_format.card_id(cells) or f"row-{n}" for n, cells in enumerate(game.card_rows, 1)]
    return [
        CardNumber(
            row=row,
            card=card,
            name=cells.get("name") or card,
            column=column.name,
            place=place,
            value=value,
            label=label,
            printed=cells.get(SOURCE.name) in _PRINTED,
        )
        for row, (card, cells) in enumerate(zip(ids, game.card_rows, strict=True))
        if cells.get(COPIES.name) != "0" and (not measured or survey.item_of(card) in measured)
        for column in card_format.columns
        if column.is_tunable
        for place, value, label in _numbers_in(column, cells.get(column.name, ""))
    ]


def _numbers_in(column: Column, cell: str) -> Iterator[tuple[int, int, str]]:
    if column.bounds and (value := whole(cell)) is not None:
        yield 0, value, column.name
    elif column.terms:
        clauses = _BETWEEN_CLAUSES.split(cell)
        found = ((clause, number) for clause in clauses for number in _NUMBER.findall(clause))
        for place, (clause, number) in enumerate(found, 1):
            yield place, int(number), clause.strip()


def left_free(
    numbers: Sequence[CardNumber], free: Iterable[str] | None, keep: Iterable[str]
) -> list[CardNumber]:
    """Those that `free` names, or with `None` all but the printed cards', less those to `keep`."""
    named = {n for n in numbers if not n.printed} if free is None else _named(numbers, free)
    named -= _named(numbers, keep)
    if not named:
        why = "" if free is not None else " A printed card is kept unless it is named as free."
        raise OptionError(f"No number is left free, so there is nothing to search.{why}")
    return [number for number in numbers if number in named]


def _named(numbers: Sequence[CardNumber], patterns: Iterable[str]) -> set[CardNumber]:
    """A pattern is a card, a column, both, or a key, and may have `*`. A text may list several."""
    names = {n: (n.card, n.column, f"{n.card}.{n.column}", n.key) for n in numbers}
    texts = [patterns] if isinstance(patterns, str) else patterns
    named: set[CardNumber] = set()
    for part in filter(None, (part.strip() for text in texts for part in text.split(","))):
        pattern = folded(part)
        found = {n for n in numbers if any(fnmatchcase(folded(m), pattern) for m in names[n])}
        if not found:
            known = dict.fromkeys(name for each in names.values() for name in each)
            raise OptionError(unknown(part, "a card, column or number that can be tuned", known))
        named |= found
    return named


def rows_with(
    rows: Sequence[dict[str, str]], values: Mapping[CardNumber, int]
) -> list[dict[str, str]]:
    """New rows, in which these numbers have these values."""
    changed = [dict(cells) for cells in rows]
    for number, value in values.items():
        cell = changed[number.row][number.column]
        start, end = 0, len(cell)
        if number.place:
            start, end = list(_NUMBER.finditer(cell))[number.place - 1].span()
        changed[number.row][number.column] = f"{cell[:start]}{value}{cell[end:]}"
    return changed


def carried_over(
    rows: Sequence[dict[str, str]], old: Sequence[dict[str, str]], new: Sequence[dict[str, str]]
) -> list[dict[str, str]]:
    """A file's clean `rows`, with the changes from `old` to `new`, which are a game's `card_rows`.

    A game may leave out rows that it does not play with, and empty cells. The file keeps them.
    """
    result = [dict(cells) for cells in rows]
    for place, after in zip(places_in_file(rows, old), new, strict=True):
        result[place].update(after)
    return result


def places_in_file(rows: Sequence[dict[str, str]], own: Sequence[dict[str, str]]) -> list[int]:
    """Where each of a game's `own` card rows is among its file's clean `rows`."""
    left = iter(enumerate(rows))
    return [next(n for n, cells in left if each.items() <= cells.items()) for each in own]


def strides(number: CardNumber, now: int) -> tuple[list[int], list[int]]:
    """Values below `now`, and values above, each from the farthest that is worth trying.

    A card keeps at least half its copies: to remove it is not to repair it.
    """
    if number.is_copies:
        down, up = [(number.value + 1) // 2], [number.value + (number.value + 1) // 2]
    else:
        down = [1, now // 2, now - 2, now - 1]
        up = [2 * now + 2, 2 * now, now + 2, now + 1]
    return [value for value in down if value < now], [value for value in up if value > now]


def between(near: int, far: int, steps: int) -> list[int]:
    """Values on the way, in equal ratios: from 99 down to 1, the small ones matter most."""
    lift = max(0, 1 - min(near, far))
    ratio = (far + lift) / (near + lift)
    values = (round((near + lift) * ratio ** (step / steps)) - lift for step in range(1, steps))
    return [value for value in dict.fromkeys(values) if value not in (near, far)]
