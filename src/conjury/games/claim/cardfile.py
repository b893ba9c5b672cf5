"""From a card file's rows to the ranks of each faction and the values of the potions."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from conjury.cardfiles import Row, read_sheet
from conjury.engine.errors import counted, quoted
from conjury.games.claim.core.deal import MAX_POTION
from conjury.games.claim.core.factions import FACTIONS
from conjury.games.claim.core.pieces import Faction

DEFAULT_FILE = Path(__file__).with_name("cards.csv")
COLUMNS = ("kind", "faction", "value", "copies", "source")
MAX_RANK = 99
MAX_COPIES = 99
MAX_CARDS = 2000
MAX_POTIONS = 200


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
    sheet = read_sheet(DEFAULT_FILE if source is None else source, COLUMNS, optional=["source"])
    ranks: dict[str, list[int]] = {kind.id: [] for kind in FACTIONS}
    potions: list[int] = []
    for row in sheet.rows:
        _read_row(row, ranks, potions)
    if (total := sum(map(len, ranks.values()))) > MAX_CARDS:
        sheet.fault(f"the set has {total} cards, and the limit is {MAX_CARDS}.")
    if len(potions) > MAX_POTIONS:
        sheet.fault(f"the set has {len(potions)} potions, and the limit is {MAX_POTIONS}.")
    sheet.check()
    for faction in factions:
        if not ranks[faction.id]:
            sheet.fault(f"there are no {faction.plural}. Add some, or play with other factions.")
    deck = [ranks[faction.id] for faction in factions]
    if (size := sum(map(len, deck))) < 2 * players:
        sheet.fault(
            f"these factions have {counted(size, 'card')}, "
            f"and {players} players need at least {2 * players}."
        )
    return CardData(sheet.check(), deck, potions)


def _read_row(row: Row, ranks: dict[str, list[int]], potions: list[int]) -> None:
    faults = len(row.faults)
    kind = row.word("kind", ["card", "potion"])
    if len(row.faults) > faults and not row.text("faction"):
        kind = "potion"  # judge the other cells by what the row most likely is
    if kind == "potion":
        if row.text("faction"):
            got = quoted(row.text("faction"))
            row.fault("faction", f"a potion has no faction, so leave out {got}.")
        pile, value = potions, row.number("value", -MAX_POTION, MAX_POTION)
    else:
        pile, value = ranks[row.word("faction", list(ranks))], row.number("value", 0, MAX_RANK)
    pile += [value] * row.number("copies", 0, MAX_COPIES)
    row.source()
