"""Carrying out another card's effects."""

from __future__ import annotations

from conjury.games.wands.rules.cards import Casting, Target, WandsCard
from conjury.games.wands.rules.counts import Conditional
from conjury.games.wands.rules.effects import CounterEffect, Effect
from conjury.games.wands.rules.lasting import lasting_of
from conjury.games.wands.rules.stack import RestOfCopy
from conjury.games.wands.rules.state import WandsState


class Copy(Effect):
    """It copies the answered card, or else the `last` Spell of an earlier turn."""

    def __init__(self, last: bool) -> None:
        self.last = last

    def may_ask(self) -> bool:
        return True

    def made(self, state: WandsState, copier: Casting, depth: int) -> Casting | None:
        """The copy, if `copier` lies on `depth` cards. Nothing that counters did comes with it."""
        card = lasting_of(state).last_spell if self.last else state.stack[depth - 1].card
        if card is None:
            return None
        if card.target is Target.SELF:
            return Casting(card, copier.caster, copier.caster, False, _copyable(card))
        return copier.carrying(card, _copyable(card))

    def carry_out(self, state: WandsState, casting: Casting) -> None:
        copy = self.made(state, casting, len(state.stack) - 1)
        if copy is not None and copy.effects:
            if state.heard():
                state.tell("copy", state.describe(copy))
            state.push(RestOfCopy(copy, 0))
        elif state.heard():
            state.tell("uncopied", {"card": casting.card.id})

    def notation(self) -> str:
        return "copy last" if self.last else "copy"


def _copyable(card: WandsCard) -> tuple[Effect, ...]:
    """A copy has no card under it to act on. It never copies in turn, so copying ends."""
    effects: list[Effect] = []
    for effect in card.effects:
        plain = effect.effect if isinstance(effect, Conditional) else effect
        if not isinstance(plain, (CounterEffect, Copy)):
            effects.append(effect)
    return tuple(effects)
