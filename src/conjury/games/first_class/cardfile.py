"""From a card file's rows to the cards of First Class."""

from collections.abc import Collection
from pathlib import Path

from conjury.cardfiles import Row, Sheet, read_sheet
from conjury.engine.errors import counted, listed, quoted
from conjury.games.first_class.core.cards import NO_SYMBOL, SYMBOLS, Card, City, Effects
from conjury.games.first_class.core.game import DECKS
from conjury.games.first_class.core.moves import DISPLAY
from conjury.games.first_class.kits import KITS, WORDS, Kind
from conjury.games.first_class.notation import (
    MAX_AMOUNT,
    read_cities,
    read_condition,
    read_effects,
    write_cities,
)

DEFAULT_FILE = Path(__file__).with_name("cards.csv")
COLUMNS = (
    *("id", "kind", "module", "deck", "copies"),
    *("value", "symbol", "condition", "effects", "source"),
)
BASE = "base"
MAX_COPIES = 99
MAX_CARDS = 2000

KINDS = {
    **dict.fromkeys([*SYMBOLS, "coins", "endcard"], Kind()),
    "route": Kind(effects="cities"),
    "end": Kind(in_deck=False, effects="optional", has_value=True, has_symbol=True),
    "mail": Kind(in_deck=False, effects="optional"),
    "tile": Kind(in_deck=False, effects="optional", has_value=True),
    "start": Kind(in_deck=False, effects="cities"),
    **{name: kind for kit in KITS for name, kind in kit.kinds.items()},
}
_NOTHING = Effects([], 0, 0, "")


def read_cards(
    source: object, modules: Collection[str], players: int
) -> tuple[list[dict[str, str]], list[Card]]:
    """All the clean rows, and the cards in play. `None` gives the set that ships with the game."""
    sheet = read_sheet(DEFAULT_FILE if source is None else source, COLUMNS, optional=["source"])
    ids: set[str] = set()
    cards = [card for row in sheet.rows if (card := _card(row, ids))]
    if (total := sum(card.copies for card in cards)) > MAX_CARDS:
        sheet.fault(f"the set has {total} cards, and the limit is {MAX_CARDS}.")
    in_play = [card for card in cards if card.module == BASE or card.module in modules]
    if not sheet.faults:
        _check_enough(sheet, in_play, modules, players)
    return sheet.check(), in_play


def _card(row: Row, ids: set[str]) -> Card | None:
    card_id = row.identifier("id", ids)
    ids.add(card_id)
    faults = len(row.faults)
    name = row.word("kind", list(KINDS))
    kind_known = len(row.faults) == faults
    module = row.word("module", [BASE, *(kit.letter for kit in KITS)])
    copies = row.number("copies", 0, MAX_COPIES)
    source = row.source()
    if not kind_known:
        return None
    kind = KINDS[name]
    if kind.only_in and module != kind.only_in:
        row.fault("module", f'a card of the kind "{name}" belongs to module {kind.only_in}.')
    filled = {
        "deck": kind.in_deck,
        "value": kind.has_value,
        "symbol": kind.has_symbol,
        "condition": kind.has_condition,
        "effects": kind.effects != "none",
    }
    for column, wanted in filled.items():
        if row.text(column) and not wanted:
            got = quoted(row.text(column))
            row.fault(column, f'a card of the kind "{name}" has no {column}, so remove {got}.')
    deck = row.number("deck", 1, DECKS) if kind.in_deck else 0
    value = row.number("value", 0, MAX_AMOUNT) if kind.has_value else 0
    shown = row.word("symbol", SYMBOLS) if kind.has_symbol else name
    symbol = SYMBOLS.index(shown) if shown in SYMBOLS else NO_SYMBOL
    if kind.has_condition:
        try:
            row.cells["condition"] = read_condition(row.text("condition"))[0]
        except ValueError as error:
            row.fault("condition", str(error))
    effects, cities = _effects(row, kind)
    condition = row.text("condition")
    return Card(
        card_id, name, module, deck, copies, value, symbol, condition, effects, cities, source
    )


def _effects(row: Row, kind: Kind) -> tuple[Effects, list[City]]:
    if kind.effects == "none":
        return _NOTHING, []
    try:
        if kind.effects == "cities":
            cities = read_cities(row.text("effects"), WORDS)
            row.cells["effects"] = write_cities(cities)
            return _NOTHING, cities
        effects = read_effects(row.text("effects"), WORDS)
    except ValueError as error:
        row.fault("effects", str(error))
        return _NOTHING, []
    if kind.effects == "needed" and not effects.notation:
        row.fault("effects", 'this card needs at least one effect, such as "car 2".')
    row.cells["effects"] = effects.notation
    return effects, []


def _check_enough(sheet: Sheet, cards: list[Card], modules: Collection[str], players: int) -> None:
    def copies(kind: str) -> int:
        return sum(card.copies for card in cards if card.kind == kind)

    for deck in range(1, DECKS + 1):
        size = sum(card.copies for card in cards if card.deck == deck)
        if size < 2 * DISPLAY:
            sheet.fault(
                f"with modules {listed(modules)}, deck {deck} has {counted(size, 'card')}. "
                f"It needs {2 * DISPLAY} to deal its two rounds."
            )
    least = {"end": players + 1, "mail": 2}
    for kit in KITS:
        if kit.letter in modules:
            least.update(kit.least)
    for kind, needed in least.items():
        if copies(kind) < needed:
            sheet.fault(
                f'this game needs at least {needed} cards of the kind "{kind}", '
                f"and the set has {copies(kind)}."
            )
    if copies("start") != 1:
        sheet.fault(f'the set needs exactly 1 card of the kind "start", not {copies("start")}.')
