"""From a card file's rows to the ranks of each faction, and to faces for the Cards page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.resources import files

from conjury.cardfiles import COPIES, SOURCE, CardFormat, CardSheet, Column, Row
from conjury.cardfiles.design import Design, size_step
from conjury.engine.wording import counted
from conjury.games.claim.rules.power import Faction
from conjury.games.claim.table.faces import signed
from conjury.games.claim.table.looks import PLAIN_COLOUR

MAX_RANK = 99
_CARD = "card"


@dataclass(frozen=True, kw_only=True)
class TileKind:
    """An expansion's kind of row with no faction, and a value from `least` to `greatest`.

    A set has `most` of them at most. `text` is printed on each. Those that are the side pile of a
    `faction` look like its cards.
    """

    id: str
    text: str
    least: int
    greatest: int
    most: int
    faction: str = ""


@dataclass(frozen=True)
class CardRow:
    """A `card` of a faction with its rank as `value`, or a tile, which has no faction."""

    kind: str
    faction: str
    value: int
    copies: int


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
        self._factions = {kind.id: kind for kind in factions}
        self._tiles = {tile.id: tile for tile in tiles}
        self._kinds = (_CARD, *self._tiles)
        tile = " or ".join(f"a {name}" for name in self._tiles)
        values = f"A card's rank, 0 to {MAX_RANK}, or the value of {tile}."
        self.format = CardFormat(
            columns=(
                Column(name="kind", help=f"A faction's card, or {tile}.", choices=self._kinds),
                Column(
                    name="faction", help="It gives the card its power.", choices=[*self._factions]
                ),
                Column(
                    name="value",
                    help=values,
                    bounds=(min((each.least for each in tiles), default=0), MAX_RANK),
                ),
                COPIES,
                SOURCE,
            ),
            default_file=partial(self.shipped, *packages),
            read=self._sound_rows,
            new_row={
                "kind": _CARD,
                "faction": factions[0].id,
                "value": "5",
                "copies": "1",
                "source": "designed",
            },
            unused=self._unused,
        )

    def read(self, source: object, factions: Sequence[Faction], players: int) -> CardData:
        """A set that can deal these factions to these players.

        Rows for the same card add up, and a file may leave out the factions that are not in play.
        """
        sheet = self.format.open(source)
        values: dict[str, list[int]] = {name: [] for name in [*self._factions, *self._tiles]}
        for row in self._rows(sheet):
            values[row.faction or row.kind] += [row.value] * row.copies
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
        return CardData(sheet.check(), deck, {kind: values[kind] for kind in self._tiles})

    def design(self, row: CardRow) -> Design:
        """A card or a tile at full size."""
        if row.faction:
            faction = self._factions[row.faction]
            name, group, text, rank = faction.name, faction.plural, faction.text, str(row.value)
            emblem, colour = faction.emblem, faction.colour or PLAIN_COLOUR
        else:
            tile = self._tiles[row.kind]
            name, text, emblem = (
                tile.id.replace("-", " ").title(),
                tile.text,
                tile.faction or tile.id,
            )
            group = self._factions[tile.faction].plural if tile.faction else f"{name}s"
            colour = self._factions[tile.faction].colour if tile.faction else "indigo"
            rank = str(row.value) if tile.faction else signed(row.value)
        size = size_step(text, 86)
        return Design(
            title=f"{name} {rank}",
            text=text,
            group=group,
            copies=row.copies,
            variables={
                "emblem": emblem,
                "colour": colour,
                "rank": rank,
                "name": name,
                "text_size": size,
            },
        )

    def shipped(self, *packages: str) -> str:
        """The file of these boxes. The factions come in the order of a deck, and the tiles last."""
        lines: list[str] = []
        for package in packages:
            header, *own = (files(package) / "cards.csv").read_text(encoding="utf-8").splitlines()
            lines += own
        order = {faction: place for place, faction in enumerate([*self._factions, ""])}
        lines.sort(key=lambda line: order[line.split(",")[1]])
        return "\n".join([header, *lines, ""])

    def _sound_rows(self, sheet: CardSheet) -> list[CardRow | None]:
        pairs = zip(sheet.rows, self._rows(sheet), strict=True)
        return [read if row.sound else None for row, read in pairs]

    def _rows(self, sheet: CardSheet) -> list[CardRow]:
        """One for each row, with stand-ins for its faulty cells."""
        rows = [self._row(row) for row in sheet.rows]
        tiles = {kind: sum(row.copies for row in rows if row.kind == kind) for kind in self._tiles}
        sheet.check_size(sheet.total() - sum(tiles.values()))
        for kind, count in tiles.items():
            sheet.check_size(count, f"{kind}s", self._tiles[kind].most)
        return rows

    def _row(self, row: Row) -> CardRow:
        kind = row.word("kind", self._kinds)
        if row.text("kind") not in self._kinds and not row.text("faction"):
            kind = next(iter(self._tiles), _CARD)  # judge the rest by what it most likely is
        if tile := self._tiles.get(kind):
            row.check_empty("faction", f"a {kind}")
            faction, value = "", row.number("value", tile.least, tile.greatest)
        else:
            faction = row.word("faction", list(self._factions))
            value = row.number("value", 0, MAX_RANK)
        copies = row.copies()
        row.source()
        return CardRow(kind, faction, value, copies)

    def _unused(self, cells: Mapping[str, str]) -> list[str]:
        return ["faction"] if cells.get("kind", "").lower() in self._tiles else []
