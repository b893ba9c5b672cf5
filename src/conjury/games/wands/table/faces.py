"""A card's face, generated from its effects."""

from dataclasses import dataclass, replace

from conjury.games.wands.rules import effects as fx
from conjury.games.wands.rules.cards import CardKind, Target, WandsCard
from conjury.games.wands.rules.counts import Conditional, needs_target
from conjury.games.wands.rules.lasting import Later
from conjury.games.wands.rules.ways import EffectChoice, Pay, ways_of
from conjury.games.wands.table.card_text import ITS_TARGET, card_text, clause, reminders, sentence

KIND_NAMES = {CardKind.BLAST: "Blast", CardKind.SPELL: "Spell", CardKind.COUNTER: "Counter"}

_KIND_RULES = {
    CardKind.BLAST: "A Blast: play it on your turn. It cannot be countered.",
    CardKind.SPELL: "A Spell: play it on your turn. Others may counter it.",
    CardKind.COUNTER: "A Counter-Spell: play it to answer the top card of the stack.",
}
_ROOM_FOR_REMINDERS = 70  # characters, with them. Otherwise only the tip has them


@dataclass(frozen=True)
class WandsFace:
    """`art` names a drawing in art.svg, and `figure` is the number in the card's corner."""

    id: str
    name: str
    kind: str
    kind_name: str
    text: str
    tip: str
    art: str
    figure: str
    for_self: bool
    shifts: bool
    only_alters: bool  # it acts on the answered card, and its own aim does not matter
    options: tuple["WandsFace", ...] = ()  # a card with a choice, as each option makes it
    offered: str = ""  # such an option, as its caster reads it
    chosen: str = ""  # and as anyone does

    def as_cast(self, option: int) -> "WandsFace":
        return self.options[option - 1] if option else self


def face_of(card: WandsCard) -> WandsFace:
    text, notes = card_text(card), " ".join(reminders(card))
    in_full = f"{text} ({notes})" if notes else text
    face = WandsFace(
        id=card.id,
        name=card.name,
        kind=card.kind.value,
        kind_name=KIND_NAMES[card.kind],
        text=in_full if len(in_full) <= _ROOM_FOR_REMINDERS else text,
        tip=f"{card.name}. {in_full} {_KIND_RULES[card.kind]}",
        art=_art(card),
        figure=_figure(card),
        for_self=False,
        shifts=False,
        only_alters=False,
    )
    ways = [_aimed(face, way) for way in ways_of(card)]
    written = next((e.options for e in card.effects if isinstance(e, EffectChoice)), ())
    options = [
        replace(way, offered=_offered(card, option), chosen=sentence(option, ITS_TARGET))
        for way, option in zip(ways, written, strict=False)
    ]
    return replace(ways[0], options=tuple(options))


def _aimed(face: WandsFace, way: WandsCard) -> WandsFace:
    plain = [e.effect if isinstance(e, Conditional) else e for e in way.effects]
    return replace(
        face,
        for_self=way.target is Target.SELF,
        shifts=any(isinstance(effect, fx.Redirect) for effect in plain),
        only_alters=not any(needs_target(e) or isinstance(e, fx.Reverse) for e in way.effects),
    )


def _offered(card: WandsCard, option: fx.Effect) -> str:
    """It follows "Cast Fork at Bo:", where a chosen player has just been named."""
    if card.target is Target.CHOSEN or isinstance(option, Pay):
        return clause(option, "they")
    alone = WandsCard(0, "", "", card.kind, 0, card.target, (option,), "")
    text = card_text(alone)
    return text[0].lower() + text[1:-1]


def _plain_effects(card: WandsCard) -> list[fx.Effect]:
    """What it does, in order, whatever the costs, choices and conditions."""
    wrappers = Pay | EffectChoice | Conditional | fx.OnCaster
    return [effect for effect in fx.unfolded(card.effects) if not isinstance(effect, wrappers)]


def _figure(card: WandsCard) -> str:
    """A number that depends on a choice or on the position would mislead."""
    for effect in card.effects:
        if isinstance(effect, EffectChoice | Conditional):
            return ""
        plain = effect.effect if isinstance(effect, Later) else effect
        if isinstance(plain, fx.PlayerEffect | fx.Steal):
            return str(plain.size() or "½" * plain.notation().endswith("half"))
    return ""


def _art(card: WandsCard) -> str:
    """The drawing that best fits what the card does, so that anyone's cards get one."""
    effects = _plain_effects(card)
    words = [effect.notation().split()[0] for effect in effects]
    first = effects[0]
    if words[0] == "cancel":
        return "backfire" if "damage" in _own_words(card) else "cancel"
    if words[0] == "shift":
        return "mirror" if card.target is Target.ANSWERED else "shift"
    if isinstance(first, Later):
        return "later" if words[0] == "damage" else words[0]
    if not isinstance(first, fx.Damage) or isinstance(card.effects[0], fx.OnCaster):
        return words[0]
    if card.target in (Target.OTHERS, Target.ALL):
        return "storm"
    if "heal" in _own_words(card):
        return "drain"
    if card.kind is CardKind.BLAST:
        return "meteor" if first.amount > 2 else "spark"
    return "inferno" if first.amount > 2 else "damage"


def _own_words(card: WandsCard) -> list[str]:
    return [effect.notation().removeprefix("caster ").split()[0] for effect in card.effects]
