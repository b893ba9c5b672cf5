"""From a card file's rows to the cards of Wands."""

from itertools import count
from pathlib import Path

from conjury.cardfiles import COPIES, ID, SOURCE, CardFormat, CardSheet, Column, Row
from conjury.cardfiles.looks import look_columns
from conjury.cardfiles.notation import read_each, split_effects
from conjury.cardfiles.rows import MAX_CELL
from conjury.engine.errors import CardFileError, OptionError
from conjury.engine.wording import counted
from conjury.games.wands.notation import TERMS, parse_effect
from conjury.games.wands.rules import effects as fx
from conjury.games.wands.rules.cards import CardKind, Target, WandsCard
from conjury.games.wands.rules.copying import Copy
from conjury.games.wands.rules.counts import ANSWERING, Conditional
from conjury.games.wands.rules.effects import MAX_AMOUNT
from conjury.games.wands.rules.ways import EffectChoice, Pay
from conjury.games.wands.table.drawings import DRAWINGS

DEFAULT_FILE = Path(__file__).with_name("cards.csv")
MAX_EFFECTS = 8
MAX_NAME = 40

_KINDS = [kind.value for kind in CardKind]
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
) -> tuple[list[dict[str, str]], list[WandsCard]]:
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


def _read(sheet: CardSheet) -> list[WandsCard | None]:
    numbers = count()
    return sheet.cards(lambda row, card_id: _card(row, card_id, next(numbers)))


def _card(row: Row, card_id: str, number: int) -> WandsCard:
    name = row.text("name")
    if not 0 < len(name) <= MAX_NAME:
        fix = f"Shorten it by {len(name) - MAX_NAME}." if name else "Give it one."
        row.fault("name", f"a card needs a name of up to {MAX_NAME} characters. {fix}")
    kind = CardKind(row.word("kind", _KINDS))
    may_counter = kind is CardKind.COUNTER or row.text("kind") not in _KINDS
    copies = row.copies()
    target = Target(row.word("target", _TARGETS, _MEANT_AS_TARGET))
    if target is Target.ANSWERED and not may_counter:
        row.fault(
            "target",
            f'only a counter can have the target "answered", not a {kind.value}. '
            'Choose another, such as "chosen", or make the kind "counter".',
        )
    effects = row.parsed("effects", lambda text: _effects(text, row.text("target"), may_counter))
    if effects:
        row.cells["effects"] = _written(effects)
    return WandsCard(
        number, card_id, name, kind, copies, target, tuple(effects or ()), row.source()
    )


def _effects(text: str, target: str, may_counter: bool) -> list[fx.Effect]:
    def read(clause: str) -> fx.Effect:
        effect = parse_effect(clause)
        for option in _options(effect):
            if not may_counter:
                _check_needs_no_answered_card(option)
            _check_suits_target(option, target)
        return effect

    clauses = split_effects(text, MAX_EFFECTS)
    if not clauses:
        raise ValueError(
            f'a card needs 1 to {MAX_EFFECTS} effects. Give it one, such as "damage 2".'
        )
    effects = read_each(clauses, read)
    if sum(isinstance(effect, EffectChoice) for effect in effects) > 1:
        raise ValueError('only one of a card\'s effects may have "or". Make two cards of it.')
    if all(isinstance(_options(effect)[0], Pay) for effect in effects):
        raise ValueError('a cost needs an effect to pay for. Add one, such as "; damage 2".')
    if (excess := len(_written(effects)) - MAX_CELL) > 0:  # a record holds the clean form
        raise ValueError(
            f"written in full, the effects are {counted(excess, 'character')} over the limit of "
            f"{MAX_CELL}. Remove one."
        )
    return effects


def _written(effects: list[fx.Effect]) -> str:
    return "; ".join(effect.notation() for effect in effects)


def _options(effect: fx.Effect) -> tuple[fx.Effect, ...]:
    return effect.options if isinstance(effect, EffectChoice) else (effect,)


def _check_needs_no_answered_card(effect: fx.Effect) -> None:
    for part in fx.unfolded((effect,)):
        if isinstance(part, Copy) and not part.last:
            raise ValueError(
                'only a counter can have "copy", which copies the answered card. '
                'Write "copy last", or make the kind "counter".'
            )
        words = [part.word] if isinstance(part, fx.CounterEffect) else []
        if isinstance(part, Conditional):
            words += [count.counted.value for count in part.counts() if count.counted in ANSWERING]
        if words:
            raise ValueError(
                f'only a counter can have "{words[0]}". Remove it, or make the kind "counter".'
            )


def _check_suits_target(effect: fx.Effect, target: str) -> None:
    plain = effect.effect if isinstance(effect, Conditional) else effect
    if isinstance(plain, fx.HandOver) and target == Target.SELF.value:
        raise ValueError(
            f'"{plain.notation()}" needs another player, and the target is "self". '
            'Choose a target such as "chosen".'
        )
    is_group = target in (Target.OTHERS.value, Target.ALL.value)
    if is_group and isinstance(effect, Conditional) and effect.counts_targets_together():
        raise ValueError(
            f'"{effect.notation()}" counts for one target, and "{target}" may be several. '
            'Choose a target such as "chosen", or count for the "caster".'
        )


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
        *look_columns(DRAWINGS),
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
