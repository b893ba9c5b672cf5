"""A card's face, generated from its effects."""

from dataclasses import dataclass

from conjury.engine.wording import counted
from conjury.games.wands.core import effects as fx
from conjury.games.wands.core.cards import Card, Kind, Target

KIND_NAMES = {Kind.BLAST: "Blast", Kind.SPELL: "Spell", Kind.COUNTER: "Counter"}
ITS_TARGET = "its target"

_KIND_RULES = {
    Kind.BLAST: "A Blast: play it on your turn. It cannot be countered.",
    Kind.SPELL: "A Spell: play it on your turn. Others may counter it.",
    Kind.COUNTER: "A Counter-Spell: play it to answer the top card of the stack.",
}
_TARGETS = {
    Target.SELF: "you",
    Target.NEXT: "the next player",
    Target.PREVIOUS: "the previous player",
    Target.CHOSEN: "a chosen player",
    Target.OTHERS: "each other player",
    Target.ALL: "each player",
    Target.ANSWERED: "its caster",
}
_AIMLESS = (fx.Cancel, fx.Double, fx.Add, fx.OnCaster)


@dataclass(frozen=True)
class Face:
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


def face_of(card: Card) -> Face:
    text = _text(card)
    return Face(
        id=card.id,
        name=card.name,
        kind=card.kind.value,
        kind_name=KIND_NAMES[card.kind],
        text=text,
        tip=f"{card.name}. {text} {_KIND_RULES[card.kind]}",
        art=_art(card),
        figure=_figure(card),
        for_self=card.target is Target.SELF,
        shifts=any(isinstance(effect, fx.Shift) for effect in card.effects),
        only_alters=all(isinstance(effect, _AIMLESS) for effect in card.effects),
    )


def _text(card: Card) -> str:
    """A target is named once. After that it is "they", so that nobody looks for a second one."""
    target, sentences = _TARGETS[card.target], []
    for effect in card.effects:
        if isinstance(effect, fx.HandOver) and card.target in (Target.OTHERS, Target.ALL):
            sentences.append(sentence(effect, _TARGETS[Target.OTHERS]))
            continue
        sentences.append(sentence(effect, target))
        if isinstance(effect, fx.Add):  # it speaks of another card's target
            target = _TARGETS[card.target]
        elif target != "you" and target in sentences[-1].lower():
            target = "they"
    return " ".join(sentences)


def _figure(card: Card) -> str:
    for effect in card.effects:
        if isinstance(effect, fx.PlayerEffect | fx.Steal):
            last = effect.notation().split()[-1]
            return last if last.isdigit() else "½" * (last == "half")
    return ""


def sentence(effect: fx.Effect, target: str) -> str:
    """One effect in words, falling on `target`."""
    whom = "them" if target == "they" else target
    if isinstance(effect, fx.OnCaster):
        return sentence(effect.effect, "you")
    if isinstance(effect, fx.Add):
        return f"Add to a card: {sentence(effect.effect, ITS_TARGET)}"
    if isinstance(effect, fx.Cancel):
        return "Cancel a card."
    if isinstance(effect, fx.Double):
        return "Make a card act twice."
    if isinstance(effect, fx.Shift):
        return f"Turn a card on {whom}."
    if isinstance(effect, fx.HandOver):
        return _hand_over(effect, whom)
    if not isinstance(effect, fx.PlayerEffect):
        return "Play changes direction."
    verb, rest = _deed(effect, "your" if target == "you" else "their")
    return f"{target.capitalize()} {verb}{'s' * (target not in ('you', 'they'))} {rest}."


def _hand_over(effect: fx.HandOver, whom: str) -> str:
    """An added effect works for the caster of the card that it is added to."""
    caster, s = ("Its caster", "s") if whom == ITS_TARGET else ("You", "")
    if isinstance(effect, fx.Steal):
        return f"{caster} steal{s} {counted(effect.amount, 'random card')} from {whom}."
    if whom == _TARGETS[Target.OTHERS]:
        return "Everyone passes their hand to the next player."
    return f"{caster} swap{s} hands with {whom}."


def _deed(effect: fx.PlayerEffect, whose: str) -> tuple[str, str]:
    if isinstance(effect, fx.Damage):
        return "lose", f"{effect.amount} life"
    if isinstance(effect, fx.DamageHalf):
        return "lose", f"half {whose} life"
    if isinstance(effect, fx.Heal):
        return "gain", f"{effect.amount} life"
    if isinstance(effect, fx.Skip):
        return "skip", "a turn"
    if isinstance(effect, fx.ExtraTurn):
        return "take", "an extra turn"
    if isinstance(effect, fx.DiscardAll):
        return "discard", f"{whose} whole hand"
    if isinstance(effect, fx.DiscardRandom):
        return "discard", counted(effect.amount, "random card")
    return effect.word, (
        f"half {whose} hand" if effect.amount == fx.HALF else counted(effect.amount, "card")
    )


def _art(card: Card) -> str:
    """The drawing that best fits what the card does, so that anyone's cards get one."""
    words = [effect.notation().removeprefix("caster ").split()[0] for effect in card.effects]
    first = card.effects[0]
    if words[0] == "cancel":
        return "backfire" if "damage" in words else "cancel"
    if words[0] == "shift":
        return "mirror" if card.target is Target.ANSWERED else "shift"
    if not isinstance(first, fx.Damage):
        return words[0]
    if card.target in (Target.OTHERS, Target.ALL):
        return "storm"
    if "heal" in words:
        return "drain"
    if card.kind is Kind.BLAST:
        return "meteor" if first.amount > 2 else "spark"
    return "inferno" if first.amount > 2 else "damage"
