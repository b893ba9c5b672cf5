"""From a card file's rows to the ranks of each faction and the values of the potions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from conjury.cardfiles import COPIES, SOURCE, CardFormat, CardSheet, Column, Row
from conjury.engine.wording import counted
from conjury.games.claim.core.deal import MAX_POTION
from conjury.games.claim.core.factions import FACTIONS
from conjury.games.claim.core.pieces import Faction

DEFAULT_FILE = Path(__file__).with_name("cards.csv")
MAX_RANK = 99
MAX_POTIONS = 200

_KINDS = ("card", "potion")
_FACTIONS = [kind.id for kind in FACTIONS]


@dataclass(frozen=True)
class Entry:
    """One row: a `card` of a faction with its rank as `value`, or a `potion`, which has none."""

    kind: str
    faction: str
    value: int
    copies: int


@dataclass(frozen=True)
class CardData:
    """`ranks` has an entry for every copy of a card, for each faction that was asked for."""

    rows: list[dict[str, str]]
    ranks: list[list[int]]
    potions: list[int]


def read_cards(source: object, factions: Sequence[Faction], players: int) -> CardData:
    """A set that can deal these factions to these players. `None` gives the one that ships.

    Rows for the same card add up, and a file may leave out the factions that are not in play.
    """
    sheet = FORMAT.open(source)
    piles = _piles(_entries(sheet))
    deck = [piles[faction.id] for faction in factions]
    if sheet.is_sound_in("kind", "faction", "copies"):
        for faction in factions:
            if not piles[faction.id]:
                sheet.fault(
                    f"there are no {faction.plural}. Add some, or play with other factions."
                )
        if (size := sum(map(len, deck))) < 2 * players:
            sheet.fault(
                f"these factions have {counted(size, 'card')}, and {players} players need at "
                f"least {2 * players}. Add {2 * players - size} more."
            )
    return CardData(sheet.check(), deck, piles[""])


def _read(sheet: CardSheet) -> list[Entry | None]:
    entries = zip(sheet.rows, _entries(sheet), strict=True)
    return [entry if row.sound else None for row, entry in entries]


def _entries(sheet: CardSheet) -> list[Entry]:
    """One for each row, with stand-ins for its faulty cells."""
    entries = [_entry(row) for row in sheet.rows]
    potions = sum(entry.copies for entry in entries if entry.kind == "potion")
    sheet.check_size(sheet.total() - potions)
    sheet.check_size(potions, "potions", MAX_POTIONS)
    return entries


def _entry(row: Row) -> Entry:
    kind = row.word("kind", _KINDS)
    if row.text("kind") not in _KINDS and not row.text("faction"):
        kind = "potion"  # judge the other cells by what the row most likely is
    if kind == "potion":
        row.check_empty("faction", "a potion")
        faction, value = "", row.number("value", -MAX_POTION, MAX_POTION)
    else:
        faction, value = row.word("faction", _FACTIONS), row.number("value", 0, MAX_RANK)
    copies = row.copies()
    row.source()
    return Entry(kind, faction, value, copies)


def _piles(entries: list[Entry]) -> dict[str, list[int]]:
    """The value of every copy, by faction. The potions are under the empty name."""
    piles: dict[str, list[int]] = {faction: [] for faction in ["", *_FACTIONS]}
    for entry in entries:
        piles[entry.faction] += [entry.value] * entry.copies
    return piles


def _unused(cells: Mapping[str, str]) -> list[str]:
    return ["faction"] if cells.get("kind", "").lower() == "potion" else []


FORMAT = CardFormat(
    columns=(
        Column(name="kind", help="A faction's card, or a potion.", choices=_KINDS),
        Column(name="faction", help="It gives the card its power.", choices=_FACTIONS),
        Column(
            name="value",
            help=f"A card's rank, 0 to {MAX_RANK}, or a potion's value, which may be below 0.",
            bounds=(-MAX_POTION, MAX_RANK),
        ),
        COPIES,
        SOURCE,
    ),
    default_file=DEFAULT_FILE,
    read=_read,
    new_row={
        "kind": "card",
        "faction": "goblin",
        "value": "5",
        "copies": "1",
        "source": "designed",
    },
    unused=_unused,
)
