"""From a card file's rows to the cards of Wands."""

from collections.abc import Callable
from pathlib import Path

from conjury.cardfiles import Row, read_sheet, whole
from conjury.engine.errors import closest, listed, quoted
from conjury.games.wands.core import effects as fx
from conjury.games.wands.core.cards import Card, Kind, Target

DEFAULT_FILE = Path(__file__).with_name("cards.csv")
COLUMNS = ("id", "name", "kind", "copies", "target", "effects", "source")
MAX_COPIES = 99
MAX_CARDS = 2000
MAX_AMOUNT = 99
MAX_EFFECTS = 8
MAX_NAME = 40

_COUNTED: dict[str, Callable[[int], fx.Effect]] = {
    "damage": fx.Damage,
    "heal": fx.Heal,
    "draw": fx.Draw,
    "discard": fx.Discard,
}
_BARE: dict[str, fx.Effect] = {
    "skip": fx.Skip(1),
    "reverse": fx.Reverse(),
    "cancel": fx.Cancel(),
    "shift": fx.Shift(),
}
_WRAPPERS: dict[str, Callable[[fx.Effect], fx.Effect]] = {"add": fx.Add, "caster": fx.OnCaster}


def read_cards(source: object) -> tuple[list[dict[str, str]], list[Card]]:
    """The clean rows and their cards. `None` gives the set that ships with the game."""
    sheet = read_sheet(DEFAULT_FILE if source is None else source, COLUMNS, optional=["source"])
    cards: list[Card] = []
    for row in sheet.rows:
        cards.append(_card(row, cards))
    if (total := sum(card.copies for card in cards)) > MAX_CARDS:
        sheet.fault(f"the set has {total} cards, and the limit is {MAX_CARDS}.")
    return sheet.check(), cards


def _card(row: Row, earlier: list[Card]) -> Card:
    card_id = row.identifier("id", [card.id for card in earlier])
    name = row.text("name")
    if not 0 < len(name) <= MAX_NAME:
        row.fault("name", f"a card needs a name of up to {MAX_NAME} characters.")
    faults = len(row.faults)
    kind = Kind(row.word("kind", [kind.value for kind in Kind]))
    may_counter = kind is Kind.COUNTER or len(row.faults) > faults
    copies = row.number("copies", 0, MAX_COPIES)
    target = Target(row.word("target", [target.value for target in Target]))
    if target is Target.ANSWERED and not may_counter:
        row.fault("target", f'only a counter can have the target "answered", not a {kind.value}.')
    effects = _effects(row, may_counter)
    source = row.source()
    return Card(len(earlier), card_id, name, kind, copies, target, effects, source)


def _effects(row: Row, may_counter: bool) -> tuple[fx.Effect, ...]:
    parts = [part for part in row.text("effects").lower().split(";") if part.strip()]
    if not 0 < len(parts) <= MAX_EFFECTS:
        row.fault("effects", f'a card needs 1 to {MAX_EFFECTS} effects, split by ";".')
    effects = []
    for part in parts[:MAX_EFFECTS]:
        try:
            effect = parse_effect(part)
        except ValueError as error:
            row.fault("effects", str(error))
            continue
        if isinstance(effect, fx.CounterEffect) and not may_counter:
            row.fault("effects", f'only a counter can have "{effect.word}".')
        effects.append(effect)
    row.cells["effects"] = "; ".join(effect.notation() for effect in effects)
    return tuple(effects)


def parse_effect(text: str) -> fx.Effect:
    """One effect from its notation. `ValueError` says what is wrong with it."""
    word, _, rest = text.strip().partition(" ")
    if word in _WRAPPERS:
        if not rest:
            raise ValueError(f'"{word}" needs an effect after it, such as "{word} draw 1".')
        inner = parse_effect(rest)
        if isinstance(inner, fx.CounterEffect | fx.OnCaster):
            raise ValueError(f'"{word}" cannot take "{rest.split()[0]}".')
        return _WRAPPERS[word](inner)
    if word in _BARE:
        if rest:
            raise ValueError(f'"{word}" takes nothing after it, not {quoted(rest)}.')
        return _BARE[word]
    if word in _COUNTED:
        if (word, rest) == ("discard", "half"):
            return fx.Discard(fx.HALF)
        amount = whole(rest)
        if amount is None or not 1 <= amount <= MAX_AMOUNT:
            got = f", not {quoted(rest)}" if rest else ""
            raise ValueError(f'"{word}" needs a number from 1 to {MAX_AMOUNT}{got}.')
        return _COUNTED[word](amount)
    words = [*_COUNTED, *_BARE, *_WRAPPERS]
    match = closest(word, words)
    hint = f"Did you mean {quoted(f'{match} {rest}'.strip())}?"
    if match is None:
        hint = f"An effect starts with {listed(words, 'or')}."
    raise ValueError(f"{quoted(text.strip())} is not an effect. {hint}")
