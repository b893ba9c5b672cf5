"""From a card file's rows to the ranks of each faction, and to faces for the Cards page."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from importlib.resources import files

from conjury.cardfiles import COPIES, SOURCE, CardFormat, CardSheet, Column, Definition, Row, folded
from conjury.cardfiles.design import Back, Design
from conjury.cardfiles.looks import ART, FLAVOUR, look_columns
from conjury.engine.wording import closest, counted, listed, quoted
from conjury.games.claim.designed.rows import KIND, DesignedFaction, FactionRows
from conjury.games.claim.rules.power import Faction
from conjury.games.claim.table.faces import signed
from conjury.games.claim.table.looks import emblems_of, roundel
from conjury.games.claim.table.prints import full_size

MAX_RANK = 99
_CARD = "card"
_TILE_COLOUR = "indigo"
_MOST_ROWS = 1000  # the set that ships has over 500


@dataclass(frozen=True, kw_only=True)
class TileKind:
    """An expansion's kind of row with no faction, and a value from `least` to `greatest`.

    A set has `most` of them at most. `text` is printed on each. Those that are the side pile of a
    `faction` look like its cards. Others may be `used_by` one faction alone.
    """

    id: str
    text: str
    least: int
    greatest: int
    most: int
    faction: str = ""
    used_by: str = ""


@dataclass(frozen=True)
class CardRow:
    """A `card` of a faction with its rank as `value`, a tile, or the definition of a faction.

    `looks` are the cells `flavour` and `art` of the row that defines its faction.
    """

    kind: str
    faction: Faction | None
    value: int = 0
    copies: int = 0
    looks: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ClaimSheet:
    """A set that is read but not yet judged. `rows` have stand-ins for their faulty cells."""

    sheet: CardSheet
    rows: list[CardRow]
    designed: dict[str, DesignedFaction]


@dataclass(frozen=True)
class CardData:
    """`ranks` has every copy of a card, by faction, and `tiles` every tile's value, by kind."""

    rows: list[dict[str, str]]
    ranks: list[list[int]]
    tiles: dict[str, list[int]]


class ClaimCardFiles:
    """The set that ships is made of the `cards.csv` of each of `packages`."""

    def __init__(
        self, factions: Sequence[Faction], tiles: Sequence[TileKind], packages: Sequence[str]
    ) -> None:
        self._factions = {faction.id: faction for faction in factions}
        self._tiles = {tile.id: tile for tile in tiles}
        self._kinds = (_CARD, *self._tiles, KIND)
        self._definitions = FactionRows(factions, self._kinds)
        self._defining = [column.name for column in self._definitions.columns]
        tile = " or ".join(f"a {name}" for name in self._tiles)
        self.format = CardFormat(
            columns=(
                Column(
                    name="kind",
                    help=f"A faction's card, {tile}, or a new faction.",
                    choices=self._kinds,
                ),
                Column(
                    name="faction",
                    help="It gives the card its power. For a new faction, make up an id.",
                    choices=[*self._factions],
                    is_open=True,
                ),
                Column(
                    name="value",
                    help=f"A card's rank, 0 to {MAX_RANK}, or the value of {tile}.",
                    bounds=(min((each.least for each in tiles), default=0), MAX_RANK),
                ),
                COPIES,
                SOURCE,
                *self._definitions.columns,
                *look_columns({each: roundel("", each) for each in emblems_of(factions)}),
            ),
            default_file=partial(self.shipped, *packages),
            read=self._sound_rows,
            new_row={
                "kind": _CARD,
                "faction": factions[0].id,
                "value": "5",
                "copies": "1",
                "source": "designed",
                **dict.fromkeys(self._defining, ""),
            },
            unused=self._unused,
            definition=self._first_faction(),
            most_rows=_MOST_ROWS,
            card_id=_card_id,
        )

    def _first_faction(self) -> Definition:
        """What a designer starts from: a faction with no power, and a card of each rank."""
        blank = dict.fromkeys(["kind", "faction", "value", "copies", *self._defining], "")
        blank |= {"faction": "new-faction", "source": "designed"}
        faction = blank | {"kind": KIND, "colour": "wine", "emblem": "tower"}
        cards = [blank | {"kind": _CARD, "value": str(rank), "copies": "1"} for rank in range(10)]
        return Definition(noun=KIND, column="faction", marks={"kind": KIND}, rows=[faction, *cards])

    def open(self, source: object) -> ClaimSheet:
        sheet = self.format.open(source)
        defining = [row for row in sheet.rows if folded(row.text("kind")) == KIND]
        if not defining:
            self._leave_out_remarks(sheet)
        designed = self._definitions.read(defining)
        factions = self._factions | {id: each.faction for id, each in designed.items()}
        rows = [self._row(row, factions) for row in sheet.rows]
        tiles = {kind: sum(row.copies for row in rows if row.kind == kind) for kind in self._tiles}
        sheet.check_size(sheet.total() - sum(tiles.values()))
        for kind, count in tiles.items():
            sheet.check_size(count, f"{kind}s", self._tiles[kind].most)
        return ClaimSheet(sheet, rows, designed)

    def _leave_out_remarks(self, sheet: CardSheet) -> None:
        """In a set that defines no faction, a column such as `name` is its owner's own."""
        rows = [row for row in sheet.rows if folded(row.text("kind")) in self._kinds]
        if used := [name for name in self._defining if any(row.text(name) for row in rows)]:
            sheet.notes.append(
                f'No row is of the kind "{KIND}", so these columns were left out: '
                f"{listed(map(quoted, used))}."
            )
            for row in rows:
                row.cells.update(dict.fromkeys(used, ""))

    def deal_for(self, cards: ClaimSheet, factions: Sequence[Faction], players: int) -> CardData:
        """The set, if it can deal these factions to these players.

        Rows for the same card add up, and a file may leave out the factions that are not in play.
        """
        sheet = cards.sheet
        values = _values_by_kind(
            (row.faction.id if row.faction else row.kind, row.value, row.copies)
            for row in cards.rows
        )
        deck = [values[faction.id] for faction in factions]
        if sheet.is_sound_in("kind", "faction", "copies"):
            for faction in factions:
                if not values[faction.id]:
                    sheet.fault(
                        f"there are no {faction.plural}. Add some, or play with other factions."
                    )
            if (size := sum(map(len, deck))) < 2 * players:
                sheet.fault(
                    f"these factions have {counted(size, 'card')}, and {players} players need at "
                    f"least {2 * players}. Add {2 * players - size} more."
                )
        rows = [self._without_blanks(row) for row in sheet.check()]
        return CardData(rows, deck, {kind: values[kind] for kind in self._tiles})

    def deal_shipped(self, packages: Iterable[str], factions: Sequence[Faction]) -> CardData:
        """The same for these boxes as they ship, without the checks, which take most of a load."""
        rows = list(csv.DictReader(self.shipped(*packages).splitlines()))
        values = _values_by_kind(
            (row["faction"] or row["kind"], int(row["value"]), int(row["copies"])) for row in rows
        )
        tiles = {kind: values[kind] for kind in self._tiles}
        return CardData(rows, [values[faction.id] for faction in factions], tiles)

    def _without_blanks(self, cells: dict[str, str]) -> dict[str, str]:
        """Only a row that defines a faction keeps the columns for that."""
        if cells["kind"] == KIND:
            return cells
        return {column: text for column, text in cells.items() if column not in self._defining}

    def design(self, row: CardRow) -> Design:
        """A card or a tile at full size. A faction's definition shows as a card with no rank."""
        back = Back()
        if faction := row.faction:
            name, group, text = faction.name, faction.plural, faction.text
            rank = "" if row.kind == KIND else str(row.value)
        else:
            tile = self._tiles[row.kind]
            faction = self._factions.get(tile.faction)
            name, text = tile.id.replace("-", " ").title(), tile.text
            group = faction.plural if faction else f"{name}s"
            rank = str(row.value) if faction else signed(row.value)
            back = back if faction else Back(group, row.kind)
        emblem, colour = (faction.emblem, faction.colour) if faction else (row.kind, _TILE_COLOUR)
        design = full_size(
            name, text, group=group, emblem=emblem, colour=colour, rank=rank, copies=row.copies
        )
        title = design.title if rank else f"The {group}"
        return replace(design, title=title, back=back, looks=row.looks)

    def shipped(self, *packages: str) -> str:
        """The file of these boxes. The factions come in the order of a deck, and the tiles last."""
        lines = [line for package in packages for line in _shipped_lines(package)[1:]]
        order = {faction: place for place, faction in enumerate([*self._factions, ""])}
        lines.sort(key=lambda line: order[line.split(",")[1]])
        return "\n".join([_shipped_lines(packages[0])[0], *lines, ""])

    def _sound_rows(self, sheet: CardSheet) -> list[CardRow | None]:
        pairs = list(zip(sheet.rows, self.open(sheet).rows, strict=True))
        looks: dict[Faction | None, dict[str, str]] = {
            read.faction: {name: row.cells[name] for name in (FLAVOUR, ART) if name in row.cells}
            for row, read in pairs
            if read.kind == KIND and read.faction
        }
        return [
            replace(read, looks=looks.get(read.faction, {})) if row.sound else None
            for row, read in pairs
        ]

    def _row(self, row: Row, factions: Mapping[str, Faction]) -> CardRow:
        kind = row.word("kind", self._kinds)
        if row.text("kind") not in self._kinds:  # judge the rest by what the row most likely is
            if any(map(row.text, self._defining)):
                return CardRow(KIND, None)
            kind = _CARD if row.text("faction") else next(iter(self._tiles), _CARD)
        row.source()
        if kind == KIND:
            return CardRow(kind, factions.get(row.text("faction")))
        for column in self._defining:
            if text := row.text(column):
                fix = f'Move {quoted(text)} to a row of the kind "{KIND}", or remove it.'
                row.fault(column, f"a {kind} has no {column} of its own. {fix}")
        if tile := self._tiles.get(kind):
            row.check_empty("faction", f"a {kind}")
            return CardRow(kind, None, row.number("value", tile.least, tile.greatest), row.copies())
        return CardRow(
            kind, _faction_of(row, factions), row.number("value", 0, MAX_RANK), row.copies()
        )

    def _unused(self, cells: Mapping[str, str]) -> list[str]:
        kind = cells.get("kind", "").lower()
        if kind == KIND:
            return ["value", "copies"]
        return ["faction", *self._defining] if kind in self._tiles else self._defining


def _faction_of(row: Row, factions: Mapping[str, Faction]) -> Faction:
    """The row's faction, or a stand-in."""
    text = row.text("faction")
    if folded(text) in factions:
        row.cells["faction"] = folded(text)
        return factions[folded(text)]
    first = next(iter(factions.values()))
    if not text:
        row.fault("faction", f'the cell is empty. Name a faction, such as "{first.id}".')
    elif match := closest(text, factions):
        row.fault("faction", f'{quoted(text)} is not a faction. Did you mean "{match}"?')
    else:
        fix = f'Name one such as "{first.id}", or define it in a row of the kind "{KIND}".'
        row.fault("faction", f"{quoted(text)} is not a faction. {fix}")
    return first


def without_unchanged(rows: list[dict[str, str]], packages: Iterable[str]) -> list[dict[str, str]]:
    """The rows, less those of each of these boxes that the set has just as it ships."""
    for package in packages:
        shipped = [line.split(",") for line in _shipped_lines(package)[1:]]
        groups = {faction or kind for kind, faction, *_ in shipped}
        own = [row for row in rows if (row["faction"] or row["kind"]) in groups]
        if sorted(list(row.values()) for row in own) == sorted(shipped):
            rows = [row for row in rows if (row["faction"] or row["kind"]) not in groups]
    return rows


def _card_id(cells: Mapping[str, str]) -> str:
    """`goblin-3`, or a new faction's own id. A tile's is its kind and its signed value."""
    kind, faction, value = cells["kind"], cells["faction"], cells["value"]
    if kind == KIND:
        return faction
    return f"{faction}-{value}" if kind == _CARD else f"{kind}{int(value):+}"


@cache
def _shipped_lines(package: str) -> list[str]:
    return (files(package) / "cards.csv").read_text(encoding="utf-8").splitlines()


def _values_by_kind(rows: Iterable[tuple[str, int, int]]) -> defaultdict[str, list[int]]:
    """From each row's faction or kind of tile, its value and its copies: a value for each card."""
    values: defaultdict[str, list[int]] = defaultdict(list)
    for kind, value, copies in rows:
        values[kind] += [value] * copies
    return values
