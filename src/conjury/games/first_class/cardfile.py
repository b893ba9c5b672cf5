"""From a card file's rows to the cards of First Class."""

from collections import Counter
from collections.abc import Collection, Mapping

from conjury.cardfiles import COPIES, ID, SOURCE, CardFormat, CardSheet, Column, Row, folded
from conjury.cardfiles.looks import ART, FLAVOUR, look_columns
from conjury.engine.wording import closest, counted, listed, quoted
from conjury.games.first_class.editions import shipped_rows
from conjury.games.first_class.module_definition import KindColumns
from conjury.games.first_class.modules import MODULES
from conjury.games.first_class.notation import (
    EFFECT_TERMS,
    MAX_AMOUNT,
    TALLIES,
    read_cities,
    read_condition,
    read_effects,
    write_cities,
)
from conjury.games.first_class.rules.cards import (
    BASE,
    NO_SYMBOL,
    SYMBOLS,
    City,
    Condition,
    Effects,
    FirstClassCard,
)
from conjury.games.first_class.rules.game import DECKS
from conjury.games.first_class.rules.moves import DISPLAY
from conjury.games.first_class.rules.tallies import CardsInPile
from conjury.games.first_class.sides import read_sides, write_sides

KINDS = {
    **dict.fromkeys([*SYMBOLS, "coins", "endcard"], KindColumns()),
    "route": KindColumns(effects="cities"),
    "end": KindColumns(in_deck=False, effects="optional", has_value=True, has_symbol=True),
    "mail": KindColumns(in_deck=False, effects="optional"),
    "tile": KindColumns(in_deck=False, effects="optional", has_value=True),
    "start": KindColumns(in_deck=False, effects="cities"),
    **{name: kind for module in MODULES for name, kind in module.kinds.items()},
}
_LETTERS = [BASE, *(module.letter for module in MODULES)]
_EFFECTS = [phrase for module in MODULES for phrase in module.effects]
_CONDITIONS = [phrase for module in MODULES for phrase in module.conditions]
# Some kinds have conditions of their own. Those of several kinds are listed once.
_OWN_CONDITIONS = {p.notation.split()[0]: p for kind in KINDS.values() for p in kind.conditions}
_TALLY_TERMS = [*TALLIES, *(phrase for module in MODULES for phrase in module.tallies)]
COUNTED = {  # by the words that follow `per`
    **{name: CardsInPile(name) for name, kind in KINDS.items() if kind.in_deck},
    **{phrase.build().word: phrase.build() for phrase in _TALLY_TERMS},
}
_DRAWINGS = ["wagon", "mail", "locomotive", "conductor", "coins", "crown"]
_DRAWINGS += [module.emblem for module in MODULES]
_NOTHING = Effects([], 0, 0, "")


def read_cards(
    source: object, modules: Collection[str], players: int
) -> tuple[list[dict[str, str]], list[FirstClassCard]]:
    """All the clean rows, and the cards in play."""
    sheet = FORMAT.open(source)
    sheet.rows = [row for row in sheet.rows if not _is_note(row)]
    cards = _read(sheet)
    if sheet.is_sound_in("kind", "module", "deck", "copies"):
        _check_enough(sheet, modules, players)
    rows = sheet.check()
    if not any(row["name"] for row in rows):  # so that records from before names still match
        rows = [{column: row[column] for column in row if column != "name"} for row in rows]
    return rows, [card for card in cards if card and card.module in (BASE, *modules)]


def _read(sheet: CardSheet) -> list[FirstClassCard | None]:
    return sheet.cards(_card, skip=_is_note)


def _is_note(row: Row) -> bool:
    """A row with nothing but a name is a heading, or a card still to be designed."""
    return {column for column, text in row.cells.items() if text} - {FLAVOUR, ART} == {"name"}


def _card(row: Row, card_id: str) -> FirstClassCard:
    row.word("kind", list(KINDS))
    # After a slip, the other cells are judged by the kind that was most likely meant.
    typed = row.text("kind")
    name = typed if typed in KINDS else closest(typed, KINDS) or ""
    module = row.word("module", _LETTERS)
    copies = row.copies()
    source = row.source()
    kind = KINDS.get(name) or _kind_by_cells(row)
    if kind.only_in and module != kind.only_in and row.text("module") in _LETTERS:
        row.fault(
            "module",
            f'a card of the kind "{name}" belongs to module {kind.only_in}, '
            f'so write "{kind.only_in}".',
        )
    for column in _unused({"kind": name}):
        row.check_empty(column, f'a card of the kind "{name}"')
    deck = row.number("deck", 1, DECKS) if kind.in_deck else 0
    value = row.number("value", 0, kind.most_value) if kind.has_value else 0
    shown = row.word("symbol", SYMBOLS) if kind.has_symbol else name
    symbol = SYMBOLS.index(shown) if shown in SYMBOLS else NO_SYMBOL
    condition = None
    if kind.has_condition:
        condition = row.parsed("condition", lambda text: _condition(text, name, kind))
    if condition:
        row.cells["condition"] = condition.notation()
    effects, cities = _effects(row, kind)
    for per in effects.per:
        per.tally = per.tally.printed_on(name)
    card = FirstClassCard(
        card_id,
        name,
        module,
        deck,
        copies,
        value,
        symbol,
        condition,
        effects,
        cities,
        source,
        row.text("name"),
    )
    if kind.signs:
        card.sign = row.word("symbol", kind.signs)
    if kind.effects == "sides":
        card.sides = _sides(row, kind)
    return card


def _condition(text: str, name: str, kind: KindColumns) -> Condition:
    word = next(iter(folded(text).split()), "")
    if kind.conditions and any(word == phrase.notation.split()[0] for phrase in _CONDITIONS):
        raise ValueError(
            f'{quoted(text)} is no condition for a card of the kind "{name}". '
            f'Write one such as "{kind.conditions[0].example}".'
        )
    if not kind.conditions and (own := _OWN_CONDITIONS.get(word)):
        owners = listed((f'"{key}"' for key, each in KINDS.items() if own in each.conditions), "or")
        raise ValueError(
            f'"{word}" is only for a card of the kind {owners}. '
            f'Change the kind, or write a condition such as "{_CONDITIONS[0].example}".'
        )
    return read_condition(text, kind.conditions or _CONDITIONS)


def _sides(row: Row, kind: KindColumns) -> dict[str, Effects]:
    sides = row.parsed("effects", lambda text: read_sides(text, kind.sides, _effects_in))
    if sides:
        row.cells["effects"] = write_sides(sides)
    return sides or {}


def _effects_in(text: str) -> Effects:
    return read_effects(text, _EFFECTS, COUNTED)


def _kind_by_cells(row: Row) -> KindColumns:
    """With no telling which kind was meant, each cell that is filled in is judged by itself."""
    is_route = "|" in row.text("effects") or "bonus" in row.text("effects").lower()
    return KindColumns(
        in_deck=bool(row.text("deck")),
        effects="cities" if is_route else "optional",
        has_value=bool(row.text("value")),
        has_symbol=bool(row.text("symbol")),
        has_condition=bool(row.text("condition")),
    )


def _unused(cells: Mapping[str, str]) -> list[str]:
    kind = KINDS.get(cells.get("kind", "").lower())
    if kind is None:
        return []
    filled = {
        "deck": kind.in_deck,
        "value": kind.has_value,
        "symbol": kind.has_symbol or bool(kind.signs),
        "condition": kind.has_condition,
        "effects": kind.effects != "none",
    }
    return [column for column, wanted in filled.items() if not wanted]


def _effects(row: Row, kind: KindColumns) -> tuple[Effects, list[City]]:
    if kind.effects in ("none", "sides"):
        return _NOTHING, []
    if kind.effects == "cities":
        if cities := row.parsed("effects", lambda text: read_cities(text, _EFFECTS, COUNTED)):
            row.cells["effects"] = write_cities(cities)
        return _NOTHING, cities or []
    word = next(iter(folded(row.text("effects")).split()), "")
    if owner := next((name for name, each in KINDS.items() if word in each.sides), ""):
        row.fault("effects", f'"{word}" is a side, not an effect, so write "{owner}" as the kind.')
        return _NOTHING, []
    effects = row.parsed("effects", _effects_in)
    if effects is None:
        return _NOTHING, []
    if kind.effects == "needed" and not effects.notation:
        row.fault("effects", 'this card needs at least one effect, such as "car 2".')
    if kind.effects_fault and (fault := kind.effects_fault(effects)):
        row.fault("effects", fault)
    row.cells["effects"] = effects.notation
    return effects, []


def _check_enough(sheet: CardSheet, modules: Collection[str], players: int) -> None:
    kinds: Counter[str] = Counter()
    decks: Counter[str] = Counter()
    for row in sheet.rows:
        if row.text("module") in (BASE, *modules):
            kinds[row.text("kind")] += int(row.text("copies"))
            decks[row.text("deck")] += int(row.text("copies"))
    for deck in range(1, DECKS + 1):
        if (size := decks[str(deck)]) < 2 * DISPLAY:
            sheet.fault(
                f"with modules {listed(modules)}, deck {deck} has {counted(size, 'card')}. "
                f"It needs {2 * DISPLAY} to deal its two rounds, so add {2 * DISPLAY - size}."
            )
    least = {"end": players + 1, "mail": 2}
    for module in MODULES:
        if module.letter in modules:
            least.update(module.least)
            least.update({kind: n * players for kind, n in module.least_per_player.items()})
    for kind, needed in least.items():
        if kinds[kind] < needed:
            sheet.fault(
                f'this game needs at least {needed} cards of the kind "{kind}", '
                f"and the set has {kinds[kind]}. Add {needed - kinds[kind]}."
            )
    if (starts := kinds["start"]) != 1:
        fix = "Everyone gets a copy of it, so keep one." if starts else "Add the starting route."
        sheet.fault(f'the set needs exactly 1 card of the kind "start", not {starts}. {fix}')


FORMAT = CardFormat(
    columns=(
        ID,
        Column(name="name", help="A title for the card. It may stay empty.", optional=True),
        Column(name="kind", help="It decides which cells are filled in.", choices=list(KINDS)),
        Column(name="module", help="The card is in play only with this module.", choices=_LETTERS),
        Column(
            name="deck", help="Each deck serves two rounds.", bounds=(1, DECKS), is_tunable=False
        ),
        COPIES,
        Column(
            name="value",
            help="What a game-end card or an engine tile is worth.",
            bounds=(0, MAX_AMOUNT),
        ),
        Column(
            name="symbol",
            help="The kind that a game-end card counts, or that a module's card acts on.",
            choices=[*SYMBOLS, *(sign for kind in KINDS.values() for sign in kind.signs)],
        ),
        Column(
            name="condition",
            help="What a card asks of its holder.",
            terms=[*_CONDITIONS, *_OWN_CONDITIONS.values()],
        ),
        Column(
            name="effects",
            help="What the card gives. A route has cities instead: "
            '"points 3 | none | bonus coins 2 | points 5 and bonus car 1".',
            terms=(*EFFECT_TERMS, *_TALLY_TERMS, *_EFFECTS),
            joiner="; ",
        ),
        SOURCE,
        *look_columns(
            {name: f'<svg class="fc-sample"><use href="#fc-{name}"/></svg>' for name in _DRAWINGS}
        ),
    ),
    default_file=shipped_rows,
    read=_read,
    new_row={
        "id": "new-card",
        "name": "",
        "kind": "car",
        "module": BASE,
        "deck": "1",
        "copies": "1",
        "value": "",
        "symbol": "",
        "condition": "",
        "effects": "car 2",
        "source": "designed",
    },
    unused=_unused,
)
