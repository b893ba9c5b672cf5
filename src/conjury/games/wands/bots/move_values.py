"""What each move is worth. It reads the effects and never a name, so it suits any card set."""

from __future__ import annotations

from typing import Final

from conjury.games.wands.bots.weights import Weights
from conjury.games.wands.rules.cards import CardKind, Casting, WandsCard
from conjury.games.wands.rules.effects import (
    Add,
    Cancel,
    CounterEffect,
    Damage,
    DamageHalf,
    Discard,
    DiscardAll,
    DiscardRandom,
    Double,
    DrawCards,
    Effect,
    ExtraTurn,
    HandOver,
    Heal,
    OnCaster,
    Redirect,
    Reverse,
    Skip,
    Steal,
    half_of,
    partners,
)
from conjury.games.wands.rules.stack import casting_for
from conjury.games.wands.rules.state import WandsState

KNOCKOUT: Final = 30.0
TYPICAL_HALF: Final = 3.5  # half of someone's life, in no position in particular
FORESIGHT: Final = 40  # cards from the top of the stack: more than the usual set can pile up

# Idle turns after which a card that keeps the turn loses worth. The usual set can skip 12 in a row.
PATIENCE_WITH_EXTRA_TURNS: Final = 2
PATIENCE_WITH_SKIPS: Final = 12
IMPATIENCE: Final = 2.0  # lost for each further one


class MoveValues:
    """What each move is worth to the seat that decides, from its own hand and public facts."""

    def __init__(self, state: WandsState, weights: Weights) -> None:
        decision = state.decision
        assert decision is not None
        self.state = state
        self.weights = weights
        self.me = decision.seat
        self.rival_share = 2.0 / max(2, state.survivors)  # among many, one's loss is worth less
        self.counters = 0
        self.reach = 0
        self.spending = 0  # 1 while a card of my hand is being weighed
        for number in state.hands[self.me]:
            card = state.rules.cards[number]
            if card.kind is CardKind.COUNTER:
                self.counters += 1
            elif card.kind is CardKind.BLAST:
                self.reach = max(self.reach, _damage(card))
        self.weakest = state.life[self.me]
        held = 0
        for seat in range(len(state.life)):
            if seat != self.me and state.is_alive(seat):
                held += len(state.hands[seat])
                self.weakest = min(self.weakest, state.life[seat])
        self.threat = float(held) / (float(held) + 3.0)

    def worth(self, move: int) -> float:
        state, weights, moves = self.state, self.weights, self.state.rules.moves
        if move >= moves.first_discard:
            return -self._keeping(state.rules.cards[move - moves.first_discard])
        if move == moves.pass_:
            return self._forecast(state.stack[-1], len(state.stack) - 1)
        if move == moves.sacrifice:
            return -self._harm(self.me, 1) - weights.sacrifice
        card, gain = moves.card_played[move], self.yield_of(move)
        if card.kind is CardKind.COUNTER:
            return gain - self._holding(card)
        if state.idle_turns > 0:
            gain -= self.impatience(move)
        if card.kind is CardKind.BLAST:
            return gain - weights.hold_blast * _damage(card)
        answered = self.threat * (weights.bait - weights.risk * gain)
        return gain + answered - weights.hold_spell * _damage(card)

    def yield_of(self, move: int) -> float:
        """What the stack would bring, with this card on top and no answer to it."""
        self.spending = 1
        worth = self._forecast(casting_for(self.state, self.me, move), len(self.state.stack))
        self.spending = 0
        return worth

    def impatience(self, move: int) -> float:
        """What a play loses for keeping the turn yet again, when nothing has come of the last."""
        idle, excess = self.state.idle_turns, 0
        for effect in self.state.rules.moves.card_played[move].effects:
            inner = effect.effect if isinstance(effect, OnCaster) else effect
            if isinstance(inner, ExtraTurn):
                excess = max(excess, idle - PATIENCE_WITH_EXTRA_TURNS)
            elif isinstance(inner, (Skip, Reverse)):
                excess = max(excess, idle - PATIENCE_WITH_SKIPS)
        if idle <= len(self.state.rules.full_deck):  # a way out may yet be drawn: do not die for it
            return min(IMPATIENCE * excess, KNOCKOUT / 2)
        return IMPATIENCE * excess

    def _holding(self, counter: WandsCard) -> float:
        """What a counter would be worth later."""
        weights = self.weights
        worth = weights.hold_counter + weights.hold_last / self.counters
        worth += weights.hold_early * min(self.weakest, 10) / 10.0
        for effect in counter.effects:
            if isinstance(effect, Cancel):
                worth += weights.hold_cancel
            elif isinstance(effect, (Redirect, Double)):
                worth += weights.hold_shift
            elif not isinstance(effect, Add):
                worth += weights.hold_extra * self._size(effect)
        return worth

    def _keeping(self, card: WandsCard) -> float:
        worth = 0.0
        if card.kind is CardKind.COUNTER:
            worth = self.weights.keep_counter + self._holding(card)
        elif card.kind is CardKind.BLAST:
            worth = self.weights.keep_blast
        for effect in card.effects:
            worth += self._size(effect)
        return worth

    def _size(self, effect: Effect) -> float:
        """An effect's worth in no position in particular."""
        if isinstance(effect, OnCaster):
            return self._size(effect.effect)
        if isinstance(effect, Damage):
            return float(effect.amount)
        if isinstance(effect, Heal):
            return self.weights.keep_heal * effect.amount
        if isinstance(effect, DrawCards):
            return self.weights.keep_draw * effect.amount
        if isinstance(effect, (Skip, Reverse, ExtraTurn)):
            return self.weights.keep_turn
        if isinstance(effect, DamageHalf):
            return TYPICAL_HALF
        if isinstance(effect, Steal):
            return (self.weights.keep_draw + self.weights.discard) * effect.amount
        if isinstance(effect, (HandOver, DiscardAll)):
            return 3.0 * self.weights.keep_draw
        return 0.0 if isinstance(effect, CounterEffect) else 1.0

    def _forecast(self, top: Casting, depth: int) -> float:
        """What I gain if `top`, lying on `depth` cards of the stack, goes unanswered."""
        worth, last = 0.0, max(0, depth - FORESIGHT)
        while True:
            below = self.state.stack[depth - 1] if depth > 0 else top
            if not top.cancelled:
                damage = 0  # summed, since two small hits can be one knockout
                for effect in top.effects if top.times == 1 else top.effects * top.times:
                    if isinstance(effect, Damage):
                        damage += effect.amount
                    elif isinstance(effect, CounterEffect):
                        below = effect.alter(below, top)
                    elif isinstance(effect, OnCaster):
                        worth += self._gain(effect.effect, 0, top.caster)
                    elif isinstance(effect, HandOver):
                        worth += self._gain_in_cards(effect, top)
                    else:
                        worth += self._gain_on_targets(effect, 0, top)
                if damage > 0:
                    worth += self._gain_on_targets(None, damage, top)
            if depth == last:
                return worth
            top = below
            depth -= 1

    def _gain_on_targets(self, effect: Effect | None, damage: int, casting: Casting) -> float:
        if not casting.group:
            return self._gain(effect, damage, casting.aim)
        worth = 0.0
        for seat in range(len(self.state.life)):
            if seat != casting.aim or casting.everyone:
                worth += self._gain(effect, damage, seat)
        return worth

    def _gain(self, effect: Effect | None, damage: int, seat: int) -> float:
        """What I gain when an effect, or else plain damage, falls on `seat`."""
        if not self.state.is_alive(seat):
            return 0.0
        good = -self._harm(seat, damage) if effect is None else self._good(effect, seat)
        return self._mine(good, seat)

    def _mine(self, good: float, seat: int) -> float:
        """What I gain from something that is good for `seat`."""
        return good if seat == self.me else -good * self.rival_share

    def _gain_in_cards(self, effect: HandOver, casting: Casting) -> float:
        """What I gain each time that cards change hands. A second swap may undo the first."""
        others, caster, times = partners(self.state, casting), casting.caster, casting.times
        worth = 0.0
        if isinstance(effect, Steal):
            for seat in others:
                taken = min(effect.amount * times, self._held(seat))
                worth += self._mine(self._cards(seat, -taken), seat)
                worth += self._mine(self._cards(caster, taken), caster)
        else:
            ring = [caster, *others]
            for place, seat in enumerate(ring):
                change = self._held(ring[(place - times) % len(ring)]) - self._held(seat)
                worth += self._mine(self._cards(seat, change), seat)
        return worth / times

    def _held(self, seat: int) -> int:
        """The size of a hand, once the card that I am weighing has left mine."""
        return len(self.state.hands[seat]) - (self.spending if seat == self.me else 0)

    def _cards(self, seat: int, change: int) -> float:
        """What it is worth to a seat to hold so many more cards, or fewer, not of its choosing."""
        weights, held = self.weights, self._held(seat)
        worth = 0.0
        for size in range(min(held, held + change), max(held, held + change)):
            worth += weights.draw + weights.draw_need / (size + 1)
        return worth if change > 0 else -worth

    def _good(self, effect: Effect, seat: int) -> float:
        state, weights = self.state, self.weights
        if isinstance(effect, DrawCards):
            return effect.amount * (weights.draw + weights.draw_need / (len(state.hands[seat]) + 1))
        if isinstance(effect, Heal):
            return effect.amount * (weights.heal + weights.heal_peril / state.life[seat])
        if isinstance(effect, Discard):
            each = weights.own_discard if seat == self.me else weights.discard
            return -each * effect.count(len(state.hands[seat]))
        if isinstance(effect, Damage):
            return -self._harm(seat, effect.amount)
        if isinstance(effect, Skip):
            return -weights.turn
        if isinstance(effect, Reverse):
            return weights.turn if state.survivors == 2 else 0.0
        if isinstance(effect, ExtraTurn):
            return weights.turn
        if isinstance(effect, DamageHalf):
            return -self._harm(seat, half_of(state.life[seat]))
        if isinstance(effect, DiscardAll):
            return self._cards(seat, -self._held(seat))
        if isinstance(effect, DiscardRandom):
            return self._cards(seat, -min(effect.amount, self._held(seat)))
        return 0.0

    def _harm(self, seat: int, damage: int) -> float:
        weights, left = self.weights, self.state.life[seat] - damage
        if left <= 0:
            return KNOCKOUT
        if seat == self.me:
            return damage * (weights.own_life + weights.own_peril / left)
        harm = damage * (1.0 + weights.rival_peril / left)
        return harm + weights.in_reach if left <= self.reach else harm


def _damage(card: WandsCard) -> int:
    damage = 0
    for effect in card.effects:
        if isinstance(effect, Damage):
            damage += effect.amount
    return damage
