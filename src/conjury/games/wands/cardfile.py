"""From a card file's rows to the cards of Wands."""

from pathlib import Path

from conjury.cardfiles import COPIES, ID, SOURCE, CardFormat, Column, Row, Sheet, folded
from conjury.engine.errors import CardFileError, OptionError
from conjury.engine.wording import counted
from conjury.games.wands.core import effects as fx
from conjury.games.wands.core.cards import Card, Kind, Target
from conjury.games.wands.notation import MAX_AMOUNT, TERMS, parse_effect

DEFAULT_FILE = Path(__file__).with_name("cards.csv")
MAX_EFFECTS = 8
MAX_NAME = 40

_KINDS = [kind.value for kind in Kind]
_TARGETS = [target.value for target in Target]
_MEANT_AS_TARGET = {
    **dict.fromkeys(["me", "you", "caster", "yourself"], "self"),
    **dict.fromkeys(["any", "opponent", "player", "target"], "chosen"),
    **dict.fromkeys(["opponents", "everyone else", "each opponent"], "others"),
    **dict.fromkeys(["everyone", "everybody", "all players", "each player"], "all"),
}


class TooFewCards(CardFileError, OptionError):
    """The set cannot deal the opening hands. More cards or other options would mend it."""


def read_cards(
    source: object, players: int = 0, hand: int = 0
) -> tuple[list[dict[str, str]], list[Card]]:
    """The clean rows and their cards. `None` gives the set that ships with the game."""
    sheet = FORMAT.open(source)
    cards = _read(sheet)
    total = sheet.total()
    if source is not None and sheet.is_sound_in("copies") and total < players * hand:
        sheet.fault(
            f"{counted(total, 'card is', 'cards are')} too few to deal {hand} each to {players} "
            f"players. Add {players * hand - total} more, or lower the option hand."
        )
        try:
            sheet.check()
        except CardFileError as error:
            raise TooFewCards(*error.faults) from None
    return sheet.check(), [card for card in cards if card is not None]


def _read(sheet: Sheet) -> list[Card | None]:
    ids: set[str] = set()
    cards = [_card(row, number, ids) for number, row in enumerate(sheet.rows)]
    sheet.check_size(sheet.total())
    return cards


def _card(row: Row, number: int, ids: set[str]) -> Card | None:
    card_id = row.identifier("id", ids)
    ids.add(card_id)
    name = row.text("name")
    if not 0 < len(name) <= MAX_NAME:
        fix = f"Shorten it by {len(name) - MAX_NAME}." if name else "Give it one."
        row.fault("name", f"a card needs a name of up to {MAX_NAME} characters. {fix}")
    kind = Kind(row.word("kind", _KINDS))
    may_counter = kind is Kind.COUNTER or row.text("kind") not in _KINDS
    copies = row.copies()
    target = Target(row.word("target", _TARGETS, _MEANT_AS_TARGET))
    if target is Target.ANSWERED and not may_counter:
        row.fault(
            "target",
            f'only a counter can have the target "answered", not a {kind.value}. '
            'Choose another, such as "chosen", or make the kind "counter".',
        )
    effects = _effects(row, may_counter)
    source = row.source()
    return Card(number, card_id, name, kind, copies, target, effects, source) if row.sound else None


def _effects(row: Row, may_counter: bool) -> tuple[fx.Effect, ...]:
    parts = [part for part in folded(row.text("effects")).split(";") if part.strip()]
    faults = []
    if not 0 < len(parts) <= MAX_EFFECTS:
        fix = f"Remove {len(parts) - MAX_EFFECTS}." if parts else 'Give it one, such as "damage 2".'
        faults.append(f'a card needs 1 to {MAX_EFFECTS} effects, split by ";". {fix}')
    effects = []
    for part in parts[: 2 * MAX_EFFECTS]:
        try:
            effects.append(effect := parse_effect(part))
        except ValueError as error:
            faults.append(str(error))
            continue
        if isinstance(effect, fx.CounterEffect) and not may_counter:
            faults.append(
                f'only a counter can have "{effect.word}". Remove it, or make the kind "counter".'
            )
        if isinstance(effect, fx.HandOver) and row.text("target") == Target.SELF.value:
            faults.append(
                f'"{effect.notation()}" needs another player, and the target is "self". '
                'Choose a target such as "chosen".'
            )
    for fault in dict.fromkeys(faults):
        row.fault("effects", fault)
    if not faults:
        row.cells["effects"] = "; ".join(effect.notation() for effect in effects)
    return tuple(effects)


FORMAT = CardFormat(
    columns=(
        ID,
        Column(name="name", help=f"The name on the card, up to {MAX_NAME} characters."),
        Column(
            name="kind",
            help="A blast acts at once, a spell can be answered, and a counter answers.",
            choices=_KINDS,
        ),
        COPIES,
        Column(name="target", help="Whom the effects fall on.", choices=_TARGETS),
        Column(
            name="effects",
            help=f"1 to {MAX_EFFECTS} effects, carried out left to right. N is 1 to {MAX_AMOUNT}.",
            terms=TERMS,
            joiner="; ",
        ),
        SOURCE,
    ),
    default_file=DEFAULT_FILE,
    read=_read,
    new_row={
        "id": "new-card",
        "name": "New card",
        "kind": "spell",
        "copies": "4",
        "target": "chosen",
        "effects": "damage 2",
        "source": "designed",
    },
)
