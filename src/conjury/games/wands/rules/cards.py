"""What a card is, and a card on the stack."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from conjury.games.wands.rules.effects import Effect

# A doubled double doubles twice, so five of them in a row would repeat a card 2**65536 times.
MOST_TIMES: Final = 8


class CardKind(Enum):
    BLAST = "blast"
    SPELL = "spell"
    COUNTER = "counter"


class Target(Enum):
    SELF = "self"
    NEXT = "next"
    PREVIOUS = "previous"
    CHOSEN = "chosen"
    OTHERS = "others"
    ALL = "all"
    ANSWERED = "answered"


@mypyc_attr(serializable=True)
class WandsCard:
    """One row of the card file. States hold a card as its `number`, its place in that file.

    A card with costs or a choice is cast as one of its `ways_of`, which has the same number.
    """

    def __init__(
        self,
        number: int,
        id: str,
        name: str,
        kind: CardKind,
        copies: int,
        target: Target,
        effects: tuple[Effect, ...],
        source: str,
    ) -> None:
        self.number = number
        self.id = id
        self.name = name
        self.kind = kind
        self.copies = copies
        self.target = target
        self.effects = effects
        self.source = source
        self.option = 0  # which side of the card's `or` this is, from 1
        self.has_cost = False
        self.life_cost = 0
        self.card_cost = 0


@mypyc_attr(serializable=True, acyclic=True)
class Casting:
    """A card on the stack. It never changes: a counter puts an altered one in its place.

    It aims at the seat `aim` or, if `group` is set, at every living player but that seat. With
    `everyone`, the group has that seat too. Its effects are carried out `times` over.
    """

    def __init__(
        self,
        card: WandsCard,
        caster: int,
        aim: int,
        group: bool,
        effects: tuple[Effect, ...],
        cancelled: bool = False,
    ) -> None:
        self.card = card
        self.caster = caster
        self.aim = aim
        self.group = group
        self.effects = effects
        self.cancelled = cancelled
        self.everyone = False
        self.times = 1

    def dispelled(self) -> Casting:
        twin = self._twin()
        twin.cancelled = True
        return twin

    def aimed_like(self, other: Casting) -> Casting:
        twin = self._twin()
        twin.aim = other.aim
        twin.group = other.group
        twin.everyone = other.everyone
        return twin

    def with_effect(self, effect: Effect) -> Casting:
        twin = self._twin()
        twin.effects = (*self.effects, effect)
        return twin

    def doubled(self) -> Casting:
        twin = self._twin()
        twin.times = min(2 * self.times, MOST_TIMES)
        return twin

    def carrying(self, card: WandsCard, effects: tuple[Effect, ...]) -> Casting:
        """Other effects, to act once, with this one's caster and aim."""
        other = Casting(card, self.caster, self.aim, self.group, effects)
        other.everyone = self.everyone
        return other

    def _twin(self) -> Casting:
        twin = Casting(self.card, self.caster, self.aim, self.group, self.effects, self.cancelled)
        twin.everyone = self.everyone
        twin.times = self.times
        return twin
