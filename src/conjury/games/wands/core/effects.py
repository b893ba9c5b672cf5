"""The vocabulary that cards are written in."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar, Final

from mypy_extensions import mypyc_attr

from conjury.engine import Decision
from conjury.games.wands.core.cards import Casting

if TYPE_CHECKING:
    from conjury.games.wands.core.state import WandsState

HALF: Final = -1


@mypyc_attr(serializable=True)
class Effect:
    def may_ask(self) -> bool:
        """Whether it may push decisions, for which the rest of the card has to wait."""
        return False

    @abstractmethod
    def carry_out(self, state: WandsState, casting: Casting) -> None:
        """Act for the card on top of the stack."""
        raise NotImplementedError

    @abstractmethod
    def notation(self) -> str:
        """The effect as a card file has it."""
        raise NotImplementedError


class PlayerEffect(Effect):
    """An effect that falls on each of the card's living targets in turn."""

    word: ClassVar[str] = ""

    def __init__(self, amount: int) -> None:
        self.amount = amount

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
        state.lose_life(seat, self.amount, "damage")


class Heal(PlayerEffect):
    word: ClassVar[str] = "heal"

    def fall_on(self, state: WandsState, seat: int) -> None:
        state.life[seat] += self.amount
        if state.heard():
            state.tell("heal", {"seat": seat, "amount": self.amount, "life": state.life[seat]})


class Draw(PlayerEffect):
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
        return (held + 1) // 2 if self.amount == HALF else min(self.amount, held)

    def notation(self) -> str:
        return "discard half" if self.amount == HALF else f"discard {self.amount}"


class PickDiscard(Decision["WandsState"]):
    kind: ClassVar[str] = "discard"

    def __init__(self, seat: int, left: int) -> None:
        self.seat = seat
        self.left = left

    def moves(self, state: WandsState) -> list[int]:
        first = state.rules.moves.first_discard
        return [first + card for card in state.distinct_cards(self.seat)]

    def apply(self, state: WandsState, move: int) -> None:
        card = move - state.rules.moves.first_discard
        state.take_from_hand(self.seat, card)
        state.discards.append(card)
        if state.heard():
            told = {"seat": self.seat, "card": state.rules.ids[card]}
            state.tell("discard", told, reveals=True)
        if self.left > 1:
            state.push(PickDiscard(self.seat, self.left - 1))

    def refusal(self, state: WandsState, move: int) -> str:
        card = move - state.rules.moves.first_discard
        if card >= 0:
            return f"You hold no {state.rules.cards[card].name} to discard."
        return f"You must discard first: {self.left} more to go."


class Skip(PlayerEffect):
    def fall_on(self, state: WandsState, seat: int) -> None:
        state.add_skip(seat)

    def notation(self) -> str:
        return "skip"


class Reverse(Effect):
    """Play turns round, once, whoever the card aims at. Between two, the opponent is skipped."""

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


class Shift(CounterEffect):
    word: ClassVar[str] = "shift"

    def alter(self, answered: Casting, counter: Casting) -> Casting:
        return answered.aimed_like(counter)


class Add(CounterEffect):
    word: ClassVar[str] = "add"

    def __init__(self, effect: Effect) -> None:
        self.effect = effect

    def alter(self, answered: Casting, counter: Casting) -> Casting:
        return answered.with_effect(self.effect)

    def notation(self) -> str:
        return f"add {self.effect.notation()}"
