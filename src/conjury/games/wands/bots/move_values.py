"""What each move is worth. It reads the effects and never a name, so it suits any card set."""

from __future__ import annotations

from math import pow
from typing import Final

from conjury.games.wands.bots.foresight import plain_parts
from conjury.games.wands.bots.weights import Weights
from conjury.games.wands.rules.cards import CardKind, Casting, WandsCard
from conjury.games.wands.rules.copying import Copy
from conjury.games.wands.rules.counts import Conditional, Counted, Situation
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
    Look,
    OnCaster,
    Redirect,
    Reverse,
    Skip,
    Steal,
    SwapHands,
    half_of,
    partners,
    unfolded,
)
from conjury.games.wands.rules.lasting import Cure, GainShield, Later, Poison
from conjury.games.wands.rules.recalling import RecallCards, recallable
from conjury.games.wands.rules.stack import casting_for
from conjury.games.wands.rules.state import WandsState
from conjury.games.wands.rules.ways import EffectChoice, Pay

KNOCKOUT: Final = 30.0
TYPICAL_HALF: Final = 3.5  # half of someone's life, in no position in particular
FORESIGHT: Final = 40  # cards from the top of the stack: more than the usual set can pile up

# Idle turns after which a card that keeps the turn loses worth. The usual set can skip 12 in a row.
PATIENCE_WITH_EXTRA_TURNS: Final = 2
PATIENCE_WITH_SKIPS: Final = 12
IMPATIENCE: Final = 2.0  # lost for each further one

# Guesses, as shares of what the weights give for something similar.
A_TURN_LATER: Final = 0.85  # an effect, for each turn that it waits
MOST_TURNS_WEIGHED: Final = 20
BLOCKED: Final = 0.7  # damage that only uses up a shield
PICKED: Final = 1.5  # a card of one's choice, against one drawn
PAID: Final = 0.6  # the card that one misses least, against one lost at random
GLIMPSE: Final = 0.3  # the sight of a hand, against a card drawn


class MoveValues:
    """What each move is worth to the seat that decides, from its own hand and public facts."""

    def __init__(self, state: WandsState, weights: Weights) -> None:
        decision = state.decision
        assert decision is not None
        self.state = state
        self.weights = weights
        self.me = decision.seat
        self.effects_vary = state.rules.effects_vary
        self.rival_share = 2.0 / max(2, state.survivors)  # among many, one's loss is worth less
        self.counters = 0
        self.reach = 0
        self.spending = 0  # while a card of my hand is being weighed: 1, and those that it costs
        self.paying = 0  # and the life that it costs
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
            if move >= moves.first_take:
                return self._keeping(state.rules.cards[move - moves.first_take])
            return -self._keeping(state.rules.cards[move - moves.first_discard])
        if move == moves.pass_:
            return self._forecast(state.stack[-1], len(state.stack) - 1)
        if move == moves.sacrifice:
            return -self._loss(self.me, 1) - weights.sacrifice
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
        casting = casting_for(self.state, self.me, move)
        self.spending = 1
        if casting.card.has_cost:
            return self._yield_less_cost(casting)
        worth = self._forecast(casting, len(self.state.stack))
        self.spending = 0
        return worth

    def _yield_less_cost(self, casting: Casting) -> float:
        card = casting.card
        cost = -PAID * self._cards(self.me, -card.card_cost)
        if card.life_cost > 0:
            cost += self._loss(self.me, card.life_cost)
        self.spending, self.paying = 1 + card.card_cost, card.life_cost
        worth = self._forecast(casting, len(self.state.stack))
        self.spending = self.paying = 0
        return worth - cost

    def impatience(self, move: int) -> float:
        """What a play loses for keeping the turn yet again, when nothing has come of the last."""
        idle, excess = self.state.idle_turns, 0
        effects = self.state.rules.moves.all_effects[move]
        last = None if self.state.lasting is None else self.state.lasting.last_spell
        if last is not None and any(isinstance(effect, Copy) for effect in effects):
            effects = effects + unfolded(last.effects)
        for inner in effects:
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
        worth = weights.hold_counter + weights.hold_last / max(1, self.counters)
        worth += weights.hold_early * min(self.weakest, 10) / 10.0
        for effect in counter.effects:
            if isinstance(effect, Cancel):
                worth += weights.hold_cancel
            elif isinstance(effect, (Redirect, Double, Copy)):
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
        if isinstance(effect, Look):
            return GLIMPSE * self.weights.keep_draw
        if isinstance(effect, (HandOver, DiscardAll)):
            return 3.0 * self.weights.keep_draw
        if isinstance(effect, CounterEffect):
            return 0.0
        if isinstance(effect, Pay):
            return -PAID * effect.amount
        if isinstance(effect, EffectChoice):
            return max([self._size(option) for option in effect.options])
        if isinstance(effect, Conditional):
            return self._size(effect.effect) * (0.5 if effect.per is None else 2.0)
        if isinstance(effect, Later):
            return A_TURN_LATER * self._size(effect.effect) * (effect.turns if effect.each else 1)
        if isinstance(effect, (GainShield, Poison)):
            return BLOCKED * effect.amount
        if isinstance(effect, RecallCards):
            return PICKED * self.weights.keep_draw * effect.amount
        return 1.0

    def _forecast(self, top: Casting, depth: int) -> float:
        """What I gain if `top`, lying on `depth` cards of the stack, goes unanswered."""
        worth, last = 0.0, max(0, depth - FORESIGHT)
        while True:
            below = self.state.stack[depth - 1] if depth > 0 else top
            if not top.cancelled:
                if self.effects_vary:
                    top, aside = plain_parts(self._situation(top, depth))
                    for casting in aside:
                        worth += top.times * self._forecast(casting, 0)
                damage = 0  # summed, since two small hits can be one knockout
                for effect in top.effects if top.times == 1 else top.effects * top.times:
                    if isinstance(effect, Damage):
                        damage += effect.amount
                    # Compiled, naming the classes is much quicker than asking for their base.
                    elif isinstance(effect, (Cancel, Redirect, Add, Double)):
                        below = effect.alter(below, top)
                    elif isinstance(effect, OnCaster):
                        worth += self._gain(effect.effect, 0, top.caster)
                    elif isinstance(effect, (Steal, SwapHands, Look)):
                        worth += self._gain_in_cards(effect, top)
                    else:
                        worth += self._gain_on_targets(effect, 0, top)
                if damage > 0:
                    worth += self._gain_on_targets(None, damage, top)
            if depth == last:
                return worth
            top = below
            depth -= 1

    def _situation(self, top: Casting, depth: int) -> Situation:
        now = Situation(self.state, top, depth)
        now.expect(Counted.HAND, self.me, -self.spending)
        now.expect(Counted.LIFE, self.me, -self.paying)
        return now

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
        elif isinstance(effect, Look):
            for seat in others:
                worth += self._mine(GLIMPSE * self.weights.draw * min(1, self._held(seat)), caster)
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
        if isinstance(effect, RecallCards):
            return PICKED * self._cards(
                seat, min(effect.amount, len(recallable(state, effect.only)))
            )
        return self._lasting_good(effect, seat)

    def _lasting_good(self, effect: Effect, seat: int) -> float:
        lasting = self.state.lasting
        if lasting is None:
            return 0.0
        poison = lasting.poison[seat]
        if isinstance(effect, GainShield):
            covered = self.state.life[seat] + lasting.shields[seat]
            return effect.amount * (self.weights.heal + self.weights.heal_peril / covered)
        if isinstance(effect, Poison):
            return self._bleeding(seat, 1, poison) - self._bleeding(seat, 1, poison + effect.amount)
        if isinstance(effect, Cure):
            return self._bleeding(seat, 1, poison)
        if not isinstance(effect, Later):
            return 0.0
        if not effect.each:
            return pow(A_TURN_LATER, effect.turns) * self._good(effect.effect, seat)
        if isinstance(effect.effect, Damage):
            return -self._bleeding(seat, effect.effect.amount, effect.turns)
        times = A_TURN_LATER * (1.0 - pow(A_TURN_LATER, effect.turns)) / (1.0 - A_TURN_LATER)
        return max(-A_TURN_LATER * KNOCKOUT, times * self._good(effect.effect, seat))

    def _bleeding(self, seat: int, amount: int, turns: int) -> float:
        """The harm of losing so much life on each of so many turns."""
        worth, share, before = 0.0, 1.0, 0.0
        for turn in range(1, min(turns, self.state.life[seat], MOST_TURNS_WEIGHED) + 1):
            share *= A_TURN_LATER
            harm = self._loss(seat, turn * amount)
            worth += share * (harm - before)
            before = harm
        return worth

    def _harm(self, seat: int, damage: int) -> float:
        lasting = self.state.lasting
        if lasting is None or lasting.shields[seat] == 0:
            return self._loss(seat, damage)
        blocked = min(damage, lasting.shields[seat])
        harm = BLOCKED * blocked * (self.weights.own_life if seat == self.me else 1.0)
        return harm if blocked == damage else harm + self._loss(seat, damage - blocked)

    def _loss(self, seat: int, damage: int) -> float:
        """The harm of losing so much life, whatever the shield."""
        weights, left = self.weights, self.state.life[seat] - damage
        if self.paying > 0 and seat == self.me:
            left -= self.paying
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
