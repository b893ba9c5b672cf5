"""The vocabulary that cards are written in."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar, Final

from mypy_extensions import mypyc_attr

from conjury.games.wands.rules.cards import Casting
from conjury.games.wands.rules.hands import PickDiscard, look, pass_round, shed, steal

if TYPE_CHECKING:
    from conjury.games.wands.rules.state import WandsState

MAX_AMOUNT: Final = 99
HALF: Final = -1
ALL: Final = -2


def half_of(number: int) -> int:
    return (number + 1) // 2


@mypyc_attr(serializable=True)
class Effect:
    def may_ask(self) -> bool:
        """Whether it may push decisions, for which the rest of the card has to wait."""
        return False

    def parts(self) -> tuple[Effect, ...]:
        """The effects that it is made of."""
        return ()

    def falls_on_each(self) -> bool:
        """Whether it acts on each of the card's targets by themselves."""
        return False

    def size(self) -> int:
        """The N of its notation, which `per` multiplies. 0 if it has none."""
        return 0

    def resized(self, amount: int) -> Effect:
        """The same with another N, for an effect that has one."""
        raise NotImplementedError

    @abstractmethod
    def carry_out(self, state: WandsState, casting: Casting) -> None:
        """Act for the card on top of the stack."""
        raise NotImplementedError

    @abstractmethod
    def notation(self) -> str:
        """The effect as a card file has it."""
        raise NotImplementedError


def unfolded(effects: tuple[Effect, ...]) -> list[Effect]:
    """The effects, and all those within them."""
    found: list[Effect] = []
    for effect in effects:
        found += [effect, *unfolded(effect.parts())]
    return found


class PlayerEffect(Effect):
    """An effect that falls on each of the card's living targets in turn."""

    word: ClassVar[str] = ""

    def __init__(self, amount: int) -> None:
        self.amount = amount

    def falls_on_each(self) -> bool:
        return True

    def size(self) -> int:
        return max(0, self.amount)

    def resized(self, amount: int) -> PlayerEffect:
        return type(self)(amount)

    @abstractmethod
    def fall_on(self, state: WandsState, seat: int) -> None:
        raise NotImplementedError

    def carry_out(self, state: WandsState, casting: Casting) -> None:
        if casting.group:
            for seat in state.targets(casting):
                self.fall_on(state, seat)
        elif state.is_alive(casting.aim):
            self.fall_on(state, casting.aim)

    def notation(self) -> str:
        return f"{self.word} {self.amount}"


class Damage(PlayerEffect):
    word: ClassVar[str] = "damage"

    def fall_on(self, state: WandsState, seat: int) -> None:
        state.take_damage(seat, self.amount)


class DamageHalf(PlayerEffect):
    """Half of the life that is left now, rounded up."""

    word: ClassVar[str] = "damage"

    def __init__(self) -> None:
        super().__init__(HALF)

    def fall_on(self, state: WandsState, seat: int) -> None:
        state.take_damage(seat, half_of(state.life[seat]))

    def notation(self) -> str:
        return "damage half"


class Heal(PlayerEffect):
    word: ClassVar[str] = "heal"

    def fall_on(self, state: WandsState, seat: int) -> None:
        state.life[seat] += self.amount
        if state.heard():
            state.tell("heal", {"seat": seat, "amount": self.amount, "life": state.life[seat]})


class DrawCards(PlayerEffect):
    word: ClassVar[str] = "draw"

    def fall_on(self, state: WandsState, seat: int) -> None:
        state.draw(seat, self.amount)


class Discard(PlayerEffect):
    """The victim picks the cards. Half rounds up, and is counted now."""

    word: ClassVar[str] = "discard"

    def may_ask(self) -> bool:
        return True

    def carry_out(self, state: WandsState, casting: Casting) -> None:
        for seat in reversed(state.targets(casting)):  # the last one pushed is asked first
            self.fall_on(state, seat)

    def fall_on(self, state: WandsState, seat: int) -> None:
        count = self.count(len(state.hands[seat]))
        if count > 0:
            state.push(PickDiscard(seat, count))

    def count(self, held: int) -> int:
        return half_of(held) if self.amount == HALF else min(self.amount, held)

    def notation(self) -> str:
        return "discard half" if self.amount == HALF else f"discard {self.amount}"


class DiscardAll(PlayerEffect):
    """There is nothing to pick, so nobody is asked."""

    word: ClassVar[str] = "discard"

    def __init__(self) -> None:
        super().__init__(ALL)

    def fall_on(self, state: WandsState, seat: int) -> None:
        shed(state, seat, len(state.hands[seat]))

    def notation(self) -> str:
        return "discard all"


class DiscardRandom(PlayerEffect):
    word: ClassVar[str] = "discard"

    def fall_on(self, state: WandsState, seat: int) -> None:
        shed(state, seat, self.amount)

    def notation(self) -> str:
        return f"discard random {self.amount}"


class HandOver(Effect):
    """Cards are passed or shown between the caster and the targets. Both must be in the game."""

    @abstractmethod
    def between(self, state: WandsState, caster: int, others: list[int]) -> None:
        """`others` are in turn order, starting after the caster."""
        raise NotImplementedError

    def carry_out(self, state: WandsState, casting: Casting) -> None:
        others = partners(state, casting)
        if others:
            self.between(state, casting.caster, others)


def partners(state: WandsState, casting: Casting) -> list[int]:
    """The living targets of a living caster, bar that caster, in the direction of play."""
    others: list[int] = []
    if state.is_alive(casting.caster):
        targets = state.targets(casting)
        seat = state.next_living(casting.caster)
        while seat != casting.caster:
            if seat in targets:
                others.append(seat)
            seat = state.next_living(seat)
    return others


class Steal(HandOver):
    def __init__(self, amount: int) -> None:
        self.amount = amount

    def falls_on_each(self) -> bool:
        return True

    def size(self) -> int:
        return self.amount

    def resized(self, amount: int) -> Effect:
        return Steal(amount)

    def between(self, state: WandsState, caster: int, others: list[int]) -> None:
        for victim in others:
            steal(state, caster, victim, self.amount)

    def notation(self) -> str:
        return f"steal {self.amount}"


class SwapHands(HandOver):
    """Among more than two, each hand moves on to the next of them."""

    def between(self, state: WandsState, caster: int, others: list[int]) -> None:
        pass_round(state, [caster, *others])

    def notation(self) -> str:
        return "swap hands"


class Look(HandOver):
    def falls_on_each(self) -> bool:
        return True

    def between(self, state: WandsState, caster: int, others: list[int]) -> None:
        for seat in others:
            look(state, caster, seat)

    def notation(self) -> str:
        return "look"


class ExtraTurn(PlayerEffect):
    def __init__(self) -> None:
        super().__init__(0)

    def fall_on(self, state: WandsState, seat: int) -> None:
        state.add_extra_turns(seat, 1)
        if state.heard():
            state.tell("extra", {"seat": seat, "turns": state.extra_turns[seat]})

    def notation(self) -> str:
        return "extra turn"


class Skip(PlayerEffect):
    def __init__(self) -> None:
        super().__init__(0)

    def fall_on(self, state: WandsState, seat: int) -> None:
        state.add_skip(seat)

    def notation(self) -> str:
        return "skip"


class Reverse(Effect):
    """Play reverses, once, whoever the card aims at. Between two, the opponent is skipped."""

    def carry_out(self, state: WandsState, casting: Casting) -> None:
        state.direction = -state.direction
        if state.heard():
            state.tell("reverse", {"direction": state.direction})
        if state.survivors == 2:
            state.add_skip(state.next_living(casting.caster))

    def notation(self) -> str:
        return "reverse"


class OnCaster(Effect):
    """Turns one effect on the caster, wherever the card now aims."""

    def __init__(self, effect: Effect) -> None:
        self.effect = effect

    def parts(self) -> tuple[Effect, ...]:
        return (self.effect,)

    def may_ask(self) -> bool:
        return self.effect.may_ask()

    def carry_out(self, state: WandsState, casting: Casting) -> None:
        caster = casting.caster
        self.effect.carry_out(state, Casting(casting.card, caster, caster, False, ()))

    def notation(self) -> str:
        return f"caster {self.effect.notation()}"


class CounterEffect(Effect):
    """An effect that alters the answered card, which lies just under the counter."""

    word: ClassVar[str] = ""

    @abstractmethod
    def alter(self, answered: Casting, counter: Casting) -> Casting:
        raise NotImplementedError

    def carry_out(self, state: WandsState, casting: Casting) -> None:
        altered = state.stack[-2] = self.alter(state.stack[-2], casting)
        if state.heard():
            state.tell(self.word, state.describe(altered))

    def notation(self) -> str:
        return self.word


class Cancel(CounterEffect):
    word: ClassVar[str] = "cancel"

    def alter(self, answered: Casting, counter: Casting) -> Casting:
        return answered.dispelled()


class Redirect(CounterEffect):
    word: ClassVar[str] = "shift"

    def alter(self, answered: Casting, counter: Casting) -> Casting:
        return answered.aimed_like(counter)


class Double(CounterEffect):
    word: ClassVar[str] = "double"

    def alter(self, answered: Casting, counter: Casting) -> Casting:
        return answered.doubled()


class Add(CounterEffect):
    word: ClassVar[str] = "add"

    def __init__(self, effect: Effect) -> None:
        self.effect = effect

    def parts(self) -> tuple[Effect, ...]:
        return (self.effect,)

    def alter(self, answered: Casting, counter: Casting) -> Casting:
        return answered.with_effect(self.effect)

    def notation(self) -> str:
        return f"add {self.effect.notation()}"
