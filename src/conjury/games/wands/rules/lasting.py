"""What outlasts a turn: shields, poison, and effects that wait for a player's later turns."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final

from mypy_extensions import mypyc_attr

from conjury.engine import Json
from conjury.games.wands.rules.cards import Casting, WandsCard
from conjury.games.wands.rules.effects import Effect, PlayerEffect

if TYPE_CHECKING:
    from conjury.games.wands.rules.state import WandsState

MAX_TURNS_AHEAD: Final = 9
MOST_WAITING: Final = 20  # on one player. Doubled cards could otherwise pile up thousands


@mypyc_attr(serializable=True)
class Waiting:
    """An effect that a card has left on a player. It never changes."""

    def __init__(self, card: int, later: Later) -> None:
        self.card = card
        self.later = later

    def describe(self, state: WandsState) -> Json:
        return {"card": state.rules.ids[self.card], "effect": self.later.notation()}


@mypyc_attr(serializable=True)
class Lasting:
    """The lists are by seat, and all of it is public."""

    def __init__(
        self, shields: list[int], poison: list[int], waiting: list[tuple[Waiting, ...]]
    ) -> None:
        self.shields = shields
        self.poison = poison
        self.waiting = waiting  # oldest first
        self.last_spell: WandsCard | None = None  # kept only if some card can copy it

    def clone(self) -> Lasting:
        twin = Lasting(self.shields.copy(), self.poison.copy(), self.waiting.copy())
        twin.last_spell = self.last_spell
        return twin

    def forget(self, seat: int) -> None:
        self.shields[seat] = self.poison[seat] = 0
        self.waiting[seat] = ()

    def block(self, state: WandsState, seat: int, damage: int) -> int:
        """Spend the seat's shield on the damage, and return what gets through."""
        blocked = min(self.shields[seat], damage)
        if blocked > 0:
            self.shields[seat] -= blocked
            if state.heard():
                state.tell("block", {"seat": seat, "amount": blocked, "shield": self.shields[seat]})
        return damage - blocked

    def show(self, state: WandsState) -> Json:
        last = self.last_spell
        return {
            "shields": self.shields.copy(),
            "poison": self.poison.copy(),
            "waiting": [[each.describe(state) for each in own] for own in self.waiting],
            "last_spell": None if last is None else {"card": last.id, "option": last.option},
        }


def lasting_of(state: WandsState) -> Lasting:
    lasting = state.lasting
    assert lasting is not None, "a set with these words is dealt with a `Lasting`"
    return lasting


class GainShield(PlayerEffect):
    word: ClassVar[str] = "shield"

    def fall_on(self, state: WandsState, seat: int) -> None:
        shields = lasting_of(state).shields
        shields[seat] += self.amount
        if state.heard():
            state.tell("shield", {"seat": seat, "amount": self.amount, "shield": shields[seat]})


class Poison(PlayerEffect):
    word: ClassVar[str] = "poison"

    def fall_on(self, state: WandsState, seat: int) -> None:
        poison = lasting_of(state).poison
        poison[seat] += self.amount
        if state.heard():
            state.tell("poison", {"seat": seat, "amount": self.amount, "poison": poison[seat]})


class Cure(PlayerEffect):
    def __init__(self) -> None:
        super().__init__(0)

    def fall_on(self, state: WandsState, seat: int) -> None:
        poison = lasting_of(state).poison
        amount, poison[seat] = poison[seat], 0
        if state.heard():
            state.tell("cure", {"seat": seat, "amount": amount})

    def notation(self) -> str:
        return "cure"


class Later(Effect):
    """An effect for the start of the target's turn `turns` from now, or of `each` one up to it."""

    def __init__(self, effect: PlayerEffect, turns: int, each: bool) -> None:
        self.effect = effect
        self.turns = turns
        self.each = each

    def parts(self) -> tuple[Effect, ...]:
        return (self.effect,)

    def falls_on_each(self) -> bool:
        return True

    def size(self) -> int:
        return self.effect.size()

    def resized(self, amount: int) -> Effect:
        return Later(self.effect.resized(amount), self.turns, self.each)

    def carry_out(self, state: WandsState, casting: Casting) -> None:
        waiting, left = lasting_of(state).waiting, Waiting(casting.card.number, self)
        for seat in state.targets(casting):
            if state.is_alive(seat):
                has_room = len(waiting[seat]) < MOST_WAITING
                if has_room:
                    waiting[seat] = (*waiting[seat], left)
                if state.heard():
                    told = {"seat": seat, **left.describe(state)}
                    state.tell("later" if has_room else "crowded", told)

    def notation(self) -> str:
        turns = "1 turn" if self.turns == 1 else f"{self.turns} turns"
        return f"{self.effect.notation()} {'for' if self.each else 'in'} {turns}"
