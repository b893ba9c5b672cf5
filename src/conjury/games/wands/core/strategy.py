"""Rules of thumb for Wands. They read the effects, so they suit any card set."""

from __future__ import annotations

from typing import Final

from conjury.engine import Rng, State, Strategy
from conjury.games.wands.core.cards import Card, Casting, Kind
from conjury.games.wands.core.effects import (
    CounterEffect,
    Damage,
    Discard,
    Draw,
    Effect,
    Heal,
    OnCaster,
    PickDiscard,
    Reverse,
    Skip,
)
from conjury.games.wands.core.stack import casting_for
from conjury.games.wands.core.state import WandsState

# Worths, in points of life.
CARD: Final = 0.55
TURN: Final = 1.2
KNOCKOUT: Final = 12.0
COUNTER_IN_HAND: Final = 1.3
WHIM: Final = 0.6  # the noise that breaks ties and varies playouts


class WandsStrategy(Strategy):
    def rule_of_thumb(self, state: State, rng: Rng) -> int:
        assert isinstance(state, WandsState)
        moves = state.options()
        best = moves[0]
        if len(moves) == 1:
            return best
        best_worth = -1e9
        for move in moves:
            worth = _worth_of_move(state, move) + WHIM * rng.fraction()
            if worth > best_worth:
                best, best_worth = move, worth
        return best


def _worth_of_move(state: WandsState, move: int) -> float:
    decision = state.decision
    assert decision is not None
    me, moves = decision.seat, state.rules.moves
    if isinstance(decision, PickDiscard):
        return -_worth_in_hand(state.rules.cards[move - moves.first_discard])
    if move == moves.sacrifice:
        return -KNOCKOUT if state.life[me] == 1 else -1.0
    if move == moves.pass_:
        return _forecast(state, me, state.stack[-1], len(state.stack) - 1)
    casting = casting_for(state, me, move)
    cost = COUNTER_IN_HAND if casting.card.kind is Kind.COUNTER else 0.0
    return _forecast(state, me, casting, len(state.stack)) - cost


def _worth_in_hand(card: Card) -> float:
    worth = COUNTER_IN_HAND if card.kind is Kind.COUNTER else 0.0
    for effect in card.effects:
        inner = effect.effect if isinstance(effect, OnCaster) else effect
        if isinstance(inner, (Damage, Heal)):
            worth += inner.amount
        elif isinstance(inner, Draw):
            worth += CARD * inner.amount
        else:
            worth += 1.0
    return worth


def _forecast(state: WandsState, me: int, top: Casting, depth: int) -> float:
    """What I gain if `top`, lying on `depth` cards of the stack, goes unanswered."""
    worth = 0.0
    while True:
        below = state.stack[depth - 1] if depth > 0 else top
        if not top.cancelled:
            for effect in top.effects:
                if isinstance(effect, CounterEffect):
                    below = effect.alter(below, top)
                elif isinstance(effect, OnCaster):
                    worth += _gain(state, me, effect.effect, top.caster)
                elif top.group:
                    for seat in state.targets(top):
                        worth += _gain(state, me, effect, seat)
                else:
                    worth += _gain(state, me, effect, top.aim)
        if depth == 0:
            return worth
        top = below
        depth -= 1


def _gain(state: WandsState, me: int, effect: Effect, seat: int) -> float:
    """What I gain when an effect falls on `seat`. Among many rivals, one's loss is worth less."""
    rivals = state.survivors - 1
    good = _good_for(state, effect, seat, rivals)
    return good if seat == me else -good * 2.0 / (rivals + 1)


def _good_for(state: WandsState, effect: Effect, seat: int, rivals: int) -> float:
    life = state.life[seat]
    if isinstance(effect, Damage):
        if effect.amount >= life:
            return -KNOCKOUT
        return -effect.amount * (1.0 + 1.0 / (life - effect.amount))
    if isinstance(effect, Heal):
        return effect.amount * (0.7 + 1.0 / life)
    if isinstance(effect, Draw):
        return CARD * effect.amount
    if isinstance(effect, Discard):
        return -CARD * effect.count(len(state.hands[seat]))
    if isinstance(effect, Skip):
        return -TURN
    return TURN if isinstance(effect, Reverse) and rivals == 1 else 0.0
