"""What a card is, and a card on the stack."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from conjury.games.wands.core.effects import Effect


class Kind(Enum):
    BLAST = "blast"
    SPELL = "spell"
    COUNTER = "counter"


class Target(Enum):
    SELF = "self"
    NEXT = "next"
    CHOSEN = "chosen"
    OTHERS = "others"
    ANSWERED = "answered"


@mypyc_attr(serializable=True)
class Card:
    """One row of the card file. States hold a card as its `number`, its place in that file."""

    def __init__(
        self,
        number: int,
        id: str,
        name: str,
        kind: Kind,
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


@mypyc_attr(serializable=True, acyclic=True)
class Casting:
    """A card on the stack. It never changes: a counter puts an altered one in its place.

    It aims at the seat `aim` or, if `group` is set, at every living player but that seat.
    """

    def __init__(
        self,
        card: Card,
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

    def dispelled(self) -> Casting:
        return Casting(self.card, self.caster, self.aim, self.group, self.effects, True)

    def aimed_like(self, other: Casting) -> Casting:
        return Casting(self.card, self.caster, other.aim, other.group, self.effects, self.cancelled)

    def with_effect(self, effect: Effect) -> Casting:
        effects = (*self.effects, effect)
        return Casting(self.card, self.caster, self.aim, self.group, effects, self.cancelled)
