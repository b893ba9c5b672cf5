"""A card's face, generated from its effects."""

from dataclasses import dataclass

from conjury.engine.wording import counted
from conjury.games.wands.rules import effects as fx
from conjury.games.wands.rules.cards import CardKind, Target, WandsCard

KIND_NAMES = {CardKind.BLAST: "Blast", CardKind.SPELL: "Spell", CardKind.COUNTER: "Counter"}
ITS_TARGET = "its target"

_KIND_RULES = {
    CardKind.BLAST: "A Blast: play it on your turn. It cannot be countered.",
    CardKind.SPELL: "A Spell: play it on your turn. Others may counter it.",
    CardKind.COUNTER: "A Counter-Spell: play it to answer the top card of the stack.",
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
_ANSWERED_IN_FULL = "the answered card's caster"
_AIMLESS = (fx.Cancel, fx.Double, fx.Add, fx.OnCaster)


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


def face_of(card: WandsCard) -> WandsFace:
    text = _text(card)
    return WandsFace(
        id=card.id,
        name=card.name,
        kind=card.kind.value,
        kind_name=KIND_NAMES[card.kind],
        text=text,
        tip=f"{card.name}. {text} {_KIND_RULES[card.kind]}",
        art=_art(card),
        figure=_figure(card),
        for_self=card.target is Target.SELF,
        shifts=any(isinstance(effect, fx.Redirect) for effect in card.effects),
        only_alters=all(isinstance(effect, _AIMLESS) for effect in card.effects),
    )


def _text(card: WandsCard) -> str:
    """A target is named once. After that it is "they", so that nobody looks for a second one."""
    sentences, is_named, follows_card = [], False, False
    for effect in card.effects:
        target = "they" if is_named else _TARGETS[card.target]
        follows_card = follows_card or isinstance(effect, fx.CounterEffect)
        if card.target is Target.ANSWERED and not (is_named or follows_card):
            target = _ANSWERED_IN_FULL
        if isinstance(effect, fx.HandOver) and card.target in (Target.OTHERS, Target.ALL):
            sentences.append(sentence(effect, _TARGETS[Target.OTHERS]))
            continue
        sentences.append(sentence(effect, target))
        if isinstance(effect, fx.Add):  # it speaks of another card's target
            is_named = False
        elif target != "you" and target in sentences[-1].lower():
            is_named = True
        if isinstance(effect, fx.OnCaster):  # "its" would now seem to mean a card that you draw
            follows_card = False
    return " ".join(sentences)


def _figure(card: WandsCard) -> str:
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
    if isinstance(effect, fx.Redirect):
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


def _art(card: WandsCard) -> str:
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
    if card.kind is CardKind.BLAST:
        return "meteor" if first.amount > 2 else "spark"
    return "inferno" if first.amount > 2 else "damage"
