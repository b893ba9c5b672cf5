"""Casting a card, the round of answers, and resolving the stack."""

from __future__ import annotations

from typing import ClassVar

from conjury.engine import Decision, Step
from conjury.games.wands.core.cards import Casting, Kind, Target
from conjury.games.wands.core.moves import NOBODY
from conjury.games.wands.core.state import WandsState


def plays(state: WandsState, seat: int, counters: bool, barred: int) -> list[int]:
    """The moves that play a counter, or else a Blast or Spell, at anyone living but `barred`."""
    rules = state.rules
    moves: list[int] = []
    previous = -1
    for number in state.hands[seat]:
        if number == previous:
            continue
        previous = number
        card = rules.cards[number]
        if (card.kind is Kind.COUNTER) != counters:
            continue
        first = rules.moves.first_play[number]
        if card.target is not Target.CHOSEN:
            moves.append(first)
            continue
        for target in range(rules.players):
            if target != barred and state.is_alive(target):
                moves.append(first + target)
    return moves


def casting_for(state: WandsState, seat: int, move: int) -> Casting:
    """The card that a move would put on the stack. Its aim is fixed here."""
    card = state.rules.moves.card_played[move]
    aim = seat
    if card.target is Target.CHOSEN:
        aim = state.rules.moves.seat_chosen[move]
    elif card.target is Target.NEXT:
        aim = state.next_living(seat)
    elif card.target is Target.ANSWERED:
        aim = state.stack[-1].caster
    return Casting(card, seat, aim, card.target is Target.OTHERS, card.effects)


def cast(state: WandsState, seat: int, move: int) -> None:
    """A Blast resolves at once. Any other card starts a round of answers."""
    casting = casting_for(state, seat, move)
    state.take_from_hand(seat, casting.card.number)
    state.stack.append(casting)
    if state.heard():
        told = state.describe(casting)
        if casting.card.kind is Kind.COUNTER:
            told["answers"] = state.stack[-2].card.id
        state.tell("cast", told, reveals=True)
    if casting.card.kind is Kind.BLAST:
        state.push(ResolveTop())
    else:
        ask_after(state, seat)


def ask_after(state: WandsState, seat: int) -> None:
    """Ask the next player who holds any card, or resolve if the round is back at the caster."""
    caster = state.stack[-1].caster
    seat = state.after(seat)
    while seat != caster and not state.hands[seat]:
        seat = state.after(seat)
    if seat == caster:
        state.push(ResolveTop())
    else:
        state.push(Respond(seat))


def why_not_played(state: WandsState, seat: int, move: int) -> str:
    """The faults that a turn and an answer share. Empty if the move has none of them."""
    moves = state.rules.moves
    card = moves.card_played[move]
    if card.number not in state.hands[seat]:
        return f"You hold no {card.name}."
    target = moves.seat_chosen[move]
    if target != NOBODY and not state.is_alive(target):
        return f"Seat {target} is out of the game, so {card.name} cannot aim there."
    return ""


class Respond(Decision[WandsState]):
    """Counter the top card, or pass. A player with no counter is asked all the same."""

    kind: ClassVar[str] = "respond"

    def moves(self, state: WandsState) -> list[int]:
        targets = state.targets(state.stack[-1])
        moves = plays(state, self.seat, True, targets[0] if len(targets) == 1 else NOBODY)
        moves.append(state.rules.moves.pass_)
        return moves

    def apply(self, state: WandsState, move: int) -> None:
        if move != state.rules.moves.pass_:
            cast(state, self.seat, move)
            return
        if state.heard():
            state.tell("pass", {"seat": self.seat})
        ask_after(state, self.seat)

    def refusal(self, state: WandsState, move: int) -> str:
        top = state.stack[-1].card.name
        if not state.rules.moves.is_play(move):
            return f"{top} is waiting for your answer: play a Counter-Spell or pass."
        card = state.rules.moves.card_played[move]
        if card.kind is not Kind.COUNTER:
            return f"Only a Counter-Spell can answer {top}. {card.name} is for your own turn."
        return why_not_played(state, self.seat, move) or (
            f"{top} already aims at that player, so {card.name} must choose another."
        )


class ResolveTop(Step[WandsState]):
    """The top card acts, unless it was cancelled. It stays on the stack until it is done."""

    def run(self, state: WandsState) -> None:
        casting = state.stack[-1]
        if state.heard():
            state.tell("resolve", state.describe(casting))
        state.push(ClearTop(state.living()))
        if not casting.cancelled:
            state.push(NextEffect(0))


class NextEffect(Step[WandsState]):
    """Effects are carried out left to right, each to its end before the next begins."""

    def __init__(self, place: int) -> None:
        self.place = place

    def run(self, state: WandsState) -> None:
        casting = state.stack[-1]
        if self.place + 1 < len(casting.effects):
            state.push(NextEffect(self.place + 1))
        casting.effects[self.place].carry_out(state, casting)


class ClearTop(Step[WandsState]):
    """The used card is discarded. Then the game may end, or the card under it resolves."""

    def __init__(self, alive_before: list[int]) -> None:
        self.alive_before = alive_before

    def run(self, state: WandsState) -> None:
        state.discards.append(state.stack.pop().card.number)
        living = state.living()
        if len(living) == 1:
            state.finish(living, "last standing")
        elif not living:
            state.finish(self.alive_before, "fell together")
        elif state.stack:
            state.push(ResolveTop())
