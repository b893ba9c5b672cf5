"""Effects that depend on the position: `per` and `if`. They count public facts only."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from conjury.games.wands.rules.cards import CardKind, Casting
from conjury.games.wands.rules.effects import (
    MAX_AMOUNT,
    Add,
    Cancel,
    Double,
    Effect,
    OnCaster,
    Reverse,
)

if TYPE_CHECKING:
    from conjury.games.wands.rules.state import WandsState

_TARGETS: Final = -1  # in place of a seat: all of the card's targets together


class Counted(Enum):
    LIFE = "life"
    HAND = "card in hand"
    SHIELD = "shield"
    POISON = "poison"
    OPPONENTS = "opponent"
    STACK = "card on stack"
    DISCARDS = "discarded card"
    BLASTS = "discarded blast"
    SPELLS = "discarded spell"
    COUNTERS = "discarded counter"
    COPIES = "discarded copy"
    ANSWERING_SPELL = "answering spell"
    ANSWERING_COUNTER = "answering counter"


class Whose(Enum):
    AFFECTED = ""  # the player on whom the effect falls
    CASTER = "caster"
    TARGET = "target"


OF_A_PLAYER: Final = (Counted.LIFE, Counted.HAND, Counted.SHIELD, Counted.POISON)
ANSWERING: Final = (Counted.ANSWERING_SPELL, Counted.ANSWERING_COUNTER)
PLURALS: Final = {
    Counted.HAND: "cards in hand",
    Counted.OPPONENTS: "opponents",
    Counted.STACK: "cards on stack",
    Counted.DISCARDS: "discarded cards",
    Counted.BLASTS: "discarded blasts",
    Counted.SPELLS: "discarded spells",
    Counted.COUNTERS: "discarded counters",
    Counted.COPIES: "discarded copies",
}
KINDS_COUNTED: Final = {
    Counted.BLASTS: CardKind.BLAST,
    Counted.SPELLS: CardKind.SPELL,
    Counted.COUNTERS: CardKind.COUNTER,
}


class Situation:
    """A card about to act, with `depth` cards of the stack under it.

    A bot weighs a card before its time, so it says what changes it expects by then.
    """

    def __init__(self, state: WandsState, casting: Casting, depth: int) -> None:
        self.state = state
        self.casting = casting
        self.depth = depth
        self._changes: list[tuple[Counted, int, int]] = []

    def expect(self, counted: Counted, seat: int, change: int) -> None:
        self._changes.append((counted, seat, change))

    def of_player(self, counted: Counted, seat: int) -> int:
        state, lasting, number = self.state, self.state.lasting, 0
        if counted is Counted.LIFE:
            number = state.life[seat]
        elif counted is Counted.HAND:
            number = len(state.hands[seat])
        elif lasting is not None:
            number = lasting.shields[seat] if counted is Counted.SHIELD else lasting.poison[seat]
        for changed, owner, change in self._changes:
            if changed is counted and owner == seat:
                number = max(0, number + change)
        return number


@mypyc_attr(serializable=True)
class PublicCount:
    def __init__(self, counted: Counted, whose: Whose) -> None:
        self.counted = counted
        self.whose = whose

    def number(self, now: Situation, seat: int) -> int:
        """The count, for an effect that is to fall on `seat`."""
        if self.counted not in OF_A_PLAYER:
            return self._on_the_table(now)
        if self.whose is Whose.CASTER:
            return now.of_player(self.counted, now.casting.caster)
        if self.whose is Whose.TARGET or seat == _TARGETS:
            return sum(now.of_player(self.counted, s) for s in now.state.targets(now.casting))
        return now.of_player(self.counted, seat)

    def _on_the_table(self, now: Situation) -> int:
        state, counted = now.state, self.counted
        if counted is Counted.OPPONENTS:
            return state.survivors - int(state.is_alive(now.casting.caster))
        if counted is Counted.STACK:
            return now.depth + 1
        if counted is Counted.DISCARDS:
            return len(state.discards)
        if counted is Counted.COPIES:
            return state.discards.count(now.casting.card.number)
        if counted in ANSWERING:
            wanted = CardKind.SPELL if counted is Counted.ANSWERING_SPELL else CardKind.COUNTER
            return int(now.depth > 0 and state.stack[now.depth - 1].card.kind is wanted)
        kind, cards = KINDS_COUNTED[counted], state.rules.cards
        return len([card for card in state.discards if cards[card].kind is kind])

    def notation(self, plural: bool) -> str:
        name: str = self.counted.value
        return f"{self.whose.value} {PLURALS.get(self.counted, name) if plural else name}".lstrip()


@mypyc_attr(serializable=True)
class CountCondition:
    """It holds while a count is at most, or else at least, `bound`."""

    def __init__(self, count: PublicCount, at_most: bool, bound: int) -> None:
        self.count = count
        self.at_most = at_most
        self.bound = bound

    def holds(self, now: Situation, seat: int) -> bool:
        number = self.count.number(now, seat)
        return number <= self.bound if self.at_most else number >= self.bound

    def is_yes_or_no(self) -> bool:
        """Whether it asks only if there is any."""
        return self.bound == (0 if self.at_most else 1)

    def notation(self) -> str:
        count = self.count.notation(True)
        if self.is_yes_or_no():
            return f"no {count}" if self.at_most else count
        return f"{count} at {'most' if self.at_most else 'least'} {self.bound}"


class Conditional(Effect):
    """A plain effect with `per`, `if` or both. All is counted before it falls on anyone."""

    def __init__(
        self,
        effect: Effect,
        on_caster: bool,
        per: PublicCount | None,
        condition: CountCondition | None,
    ) -> None:
        self.effect = effect
        self.on_caster = on_caster
        self.per = per
        self.condition = condition

    def parts(self) -> tuple[Effect, ...]:
        return (self.effect,)

    def may_ask(self) -> bool:
        return self.effect.may_ask()

    def counts(self) -> list[PublicCount]:
        counts = [] if self.per is None else [self.per]
        return counts if self.condition is None else [*counts, self.condition.count]

    def is_for_each_target(self) -> bool:
        return not self.on_caster and self.effect.falls_on_each()

    def counts_targets_together(self) -> bool:
        owners = [count.whose for count in self.counts() if count.counted in OF_A_PLAYER]
        falls_on_a_player = self.on_caster or self.is_for_each_target()
        return Whose.TARGET in owners or (Whose.AFFECTED in owners and not falls_on_a_player)

    def settled(self, now: Situation) -> list[Casting]:
        """What it comes to now: castings of one plain effect each, in the order of the targets."""
        castings: list[Casting] = []
        for seat in self._seats(now):
            effect = self.effect
            if self.condition is not None and not self.condition.holds(now, seat):
                continue
            if self.per is not None:
                amount = min(effect.size() * self.per.number(now, seat), MAX_AMOUNT)
                if amount <= 0:
                    continue
                effect = effect.resized(amount)
            whole = now.casting
            if seat == _TARGETS:
                castings.append(whole.carrying(whole.card, (effect,)))
            else:
                castings.append(Casting(whole.card, whole.caster, seat, False, (effect,)))
        return castings

    def _seats(self, now: Situation) -> list[int]:
        if self.is_for_each_target():
            return [seat for seat in now.state.targets(now.casting) if now.state.is_alive(seat)]
        return [now.casting.caster if self.on_caster else _TARGETS]

    def carry_out(self, state: WandsState, casting: Casting) -> None:
        now = Situation(state, casting, len(state.stack) - 1)
        castings = self.settled(now)
        if not castings and state.heard():
            self._tell_why_not(now)
        if self.may_ask():
            castings.reverse()  # the last one pushed is asked first
        for each in castings:
            each.effects[0].carry_out(state, each)

    def _tell_why_not(self, now: Situation) -> None:
        seats, condition = self._seats(now), self.condition
        if seats:
            is_met = condition is None or any(condition.holds(now, seat) for seat in seats)
            now.state.tell("zero" if is_met else "unmet", {"card": now.casting.card.id})

    def notation(self) -> str:
        text = self.effect.notation()
        if self.per is not None:
            text += f" per {self.per.notation(False)}"
        if self.condition is not None:
            text += f" if {self.condition.notation()}"
        return f"caster {text}" if self.on_caster else text


def is_on_caster(effect: Effect) -> bool:
    return effect.on_caster if isinstance(effect, Conditional) else isinstance(effect, OnCaster)


def needs_target(effect: Effect) -> bool:
    """Whether it matters to the effect whom its card aims at."""
    if isinstance(effect, Conditional):
        if effect.counts_targets_together():
            return True
        return not effect.on_caster and needs_target(effect.effect)
    return not isinstance(effect, (Cancel, Double, Add, OnCaster, Reverse))
