"""The ways to cast a card: what it costs, and which side of its `or` is taken."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from conjury.games.wands.rules.cards import CardKind, Casting, Target, WandsCard
from conjury.games.wands.rules.counts import needs_target
from conjury.games.wands.rules.effects import Effect

if TYPE_CHECKING:
    from conjury.games.wands.rules.state import WandsState

_NEVER_ON_THE_STACK: Final = "costs and choices are settled when a card is cast"


class Pay(Effect):
    """A cost, in life or else in cards from the hand."""

    def __init__(self, amount: int, in_life: bool) -> None:
        self.amount = amount
        self.in_life = in_life

    def carry_out(self, state: WandsState, casting: Casting) -> None:
        raise AssertionError(_NEVER_ON_THE_STACK)

    def notation(self) -> str:
        unit = "life" if self.in_life else "card" if self.amount == 1 else "cards"
        return f"pay {self.amount} {unit}"


class EffectChoice(Effect):
    """The caster takes one of the options. A card has one choice at most."""

    def __init__(self, options: tuple[Effect, ...]) -> None:
        self.options = options

    def parts(self) -> tuple[Effect, ...]:
        return self.options

    def carry_out(self, state: WandsState, casting: Casting) -> None:
        raise AssertionError(_NEVER_ON_THE_STACK)

    def notation(self) -> str:
        return " or ".join([option.notation() for option in self.options])


def ways_of(card: WandsCard) -> list[WandsCard]:
    """The card as it can be cast: once for each option, with its costs apart from its effects."""
    for place, effect in enumerate(card.effects):
        if isinstance(effect, EffectChoice):
            before, after = card.effects[:place], card.effects[place + 1 :]
            return [
                _way(card, (*before, option, *after), number)
                for number, option in enumerate(effect.options, 1)
            ]
    has_cost = any(isinstance(effect, Pay) for effect in card.effects)
    return [_way(card, card.effects, 0) if has_cost else card]


def _way(card: WandsCard, written: tuple[Effect, ...], option: int) -> WandsCard:
    effects = tuple([effect for effect in written if not isinstance(effect, Pay)])
    target = card.target
    if option > 0 and not any(needs_target(effect) for effect in effects):
        target = Target.ANSWERED if card.kind is CardKind.COUNTER else Target.SELF
    way = WandsCard(
        card.number, card.id, card.name, card.kind, card.copies, target, effects, card.source
    )
    way.option = option
    for effect in written:
        if isinstance(effect, Pay):
            way.has_cost = True
            if effect.in_life:
                way.life_cost += effect.amount
            else:
                way.card_cost += effect.amount
    return way


def why_not_paid(state: WandsState, seat: int, way: WandsCard) -> str:
    """Empty if the seat, which holds the card, can pay for it."""
    if state.life[seat] <= way.life_cost:
        return (
            f"{way.name} costs {way.life_cost} life. You have {state.life[seat]}, "
            "and may not pay your last."
        )
    others = len(state.hands[seat]) - 1
    if others < way.card_cost:
        cost = "another card" if way.card_cost == 1 else f"{way.card_cost} other cards"
        return f"{way.name} costs {cost} from your hand, and you hold {others or 'none'}."
    return ""


def can_pay(state: WandsState, seat: int, way: WandsCard) -> bool:
    return state.life[seat] > way.life_cost and len(state.hands[seat]) > way.card_cost
