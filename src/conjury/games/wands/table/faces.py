"""A card's face, generated from its effects."""

from dataclasses import dataclass

from conjury.engine.errors import counted
from conjury.games.wands.core import effects as fx
from conjury.games.wands.core.cards import Card, Kind, Target

KIND_NAMES = {Kind.BLAST: "Blast", Kind.SPELL: "Spell", Kind.COUNTER: "Counter"}

_KIND_RULES = {
    Kind.BLAST: "A Blast: play it on your turn. It cannot be countered.",
    Kind.SPELL: "A Spell: play it on your turn. Others may counter it.",
    Kind.COUNTER: "A Counter-Spell: play it to answer the top card of the stack.",
}
_TARGETS = {
    Target.SELF: "you",
    Target.NEXT: "the next player",
    Target.CHOSEN: "a chosen player",
    Target.OTHERS: "each other player",
    Target.ANSWERED: "its caster",
}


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
    text = " ".join(sentence(effect, _TARGETS[card.target]) for effect in card.effects)
    counted_effects = [e for e in card.effects if isinstance(e, fx.PlayerEffect)]
    figure = counted_effects[0].notation().partition(" ")[2] if counted_effects else ""
    return Face(
        id=card.id,
        name=card.name,
        kind=card.kind.value,
        kind_name=KIND_NAMES[card.kind],
        text=text,
        tip=f"{card.name}. {text} {_KIND_RULES[card.kind]}",
        art=_art(card),
        figure="½" if figure == "half" else figure,
        for_self=card.target is Target.SELF,
        shifts=any(isinstance(effect, fx.Shift) for effect in card.effects),
        only_alters=all(isinstance(e, fx.Cancel | fx.Add | fx.OnCaster) for e in card.effects),
    )


def sentence(effect: fx.Effect, target: str) -> str:
    """One effect in words, falling on `target`."""
    if isinstance(effect, fx.OnCaster):
        return sentence(effect.effect, "you")
    if isinstance(effect, fx.Add):
        return f"Add to a card: {sentence(effect.effect, 'its target')}"
    if isinstance(effect, fx.Cancel):
        return "Cancel a card."
    if isinstance(effect, fx.Shift):
        return f"Turn a card on {target}."
    if not isinstance(effect, fx.PlayerEffect):
        return "Play turns round."
    verb, rest = _deed(effect, "your" if target == "you" else "their")
    return f"You {verb} {rest}." if target == "you" else f"{target.capitalize()} {verb}s {rest}."


def _deed(effect: fx.PlayerEffect, whose: str) -> tuple[str, str]:
    if isinstance(effect, fx.Damage):
        return "lose", f"{effect.amount} life"
    if isinstance(effect, fx.Heal):
        return "gain", f"{effect.amount} life"
    if isinstance(effect, fx.Skip):
        return "skip", "a turn"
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
    if card.target is Target.OTHERS:
        return "storm"
    if "heal" in words:
        return "drain"
    if card.kind is Kind.BLAST:
        return "meteor" if first.amount > 2 else "spark"
    return "inferno" if first.amount > 2 else "damage"
