"""Casting a card, the round of answers, and resolving the stack."""

from __future__ import annotations

from typing import ClassVar, Final

from mypy_extensions import i64

from conjury.engine import Decision, Step
from conjury.games.wands.rules.cards import CardKind, Casting, Target
from conjury.games.wands.rules.hands import PickDiscard
from conjury.games.wands.rules.moves import NOBODY, PlayMove
from conjury.games.wands.rules.state import WandsState
from conjury.games.wands.rules.ways import can_pay, why_not_paid

# Doubled counters can make millions of events in one move. Past so many effects in a turn, each
# further card is told only by where it leaves the players.
MOST_EFFECTS_TOLD: Final = 12_000


def plays(state: WandsState, seat: int, usable: list[PlayMove | None], barred: i64) -> list[int]:
    """The moves that play one of the `usable` cards, at anyone living but `barred`."""
    moves: list[int] = []
    players: i64 = len(state.life)
    previous: i64 = -1
    card: i64
    for card in state.hands[seat]:
        play = usable[card]
        if play is None or card == previous:
            continue
        previous = card
        if not play.plain:
            moves += _affordable(state, seat, play, barred)
            continue
        if not play.chooses:
            moves.append(play.move)
            continue
        for target in range(players):
            if target != barred and state.is_alive(target):
                moves.append(play.move + target)
    return moves


def _affordable(state: WandsState, seat: int, play: PlayMove, barred: i64) -> list[int]:
    space = state.rules.moves
    moves: list[int] = []
    for move in range(play.move, play.end):
        target = space.seat_chosen[move]
        is_aimed_well = target == NOBODY or (target != barred and state.is_alive(target))
        if is_aimed_well and can_pay(state, seat, space.card_played[move]):
            moves.append(move)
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
    elif card.target is Target.PREVIOUS:
        aim = state.previous_living(seat)
    elif card.target is Target.ALL:
        casting = Casting(card, seat, seat, True, card.effects)
        casting.everyone = True
        return casting
    return Casting(card, seat, aim, card.target is Target.OTHERS, card.effects)


def cast(state: WandsState, seat: int, move: int) -> None:
    """The card goes on the stack, and its costs are paid before anything else happens."""
    casting = casting_for(state, seat, move)
    state.take_from_hand(seat, casting.card.number)
    state.stack.append(casting)
    if state.heard():
        told = state.describe(casting)
        if casting.card.kind is CardKind.COUNTER:
            told["answers"] = state.stack[-2].card.id
        state.tell("cast", told, reveals=True)
    card = casting.card
    if card.has_cost:
        if card.life_cost > 0:
            state.lose_life(seat, card.life_cost, "pay")
        if card.card_cost > 0:
            state.push(Paid())
            state.push(PickDiscard(seat, card.card_cost, True))
            return
    _set_off(state, casting)


def _set_off(state: WandsState, casting: Casting) -> None:
    """A Blast resolves at once. Any other card starts a round of answers."""
    if casting.card.kind is CardKind.BLAST:
        resolve_top(state)
    else:
        ask_after(state, casting.caster)


class Paid(Step[WandsState]):
    def run(self, state: WandsState) -> None:
        _set_off(state, state.stack[-1])


def ask_after(state: WandsState, seat: int) -> None:
    """Ask the next player who holds any card, or resolve if the round is back at the caster."""
    caster = state.stack[-1].caster
    seat = state.after(seat)
    while seat != caster and not state.hands[seat]:
        seat = state.after(seat)
    if seat == caster:
        resolve_top(state)
    else:
        state.ask(state.rules.responses[seat])


def why_not_played(state: WandsState, seat: int, move: int) -> str:
    """The faults that a turn and an answer share. Empty if the move has none of them."""
    moves = state.rules.moves
    card = moves.card_played[move]
    if card.number not in state.hands[seat]:
        return f"You hold no {card.name}."
    if not can_pay(state, seat, card):
        return why_not_paid(state, seat, card)
    target = moves.seat_chosen[move]
    if target != NOBODY and not state.is_alive(target):
        return f"Seat {target} is out of the game, so {card.name} cannot aim there."
    return ""


def sole_target(state: WandsState, casting: Casting) -> int:
    """The single player whom a card aims at, or `NOBODY` if there are more."""
    if not casting.group:
        return casting.aim
    targets = state.targets(casting)
    return targets[0] if len(targets) == 1 else NOBODY


class Respond(Decision[WandsState]):
    """Counter the top card, or pass. A player with no counter is asked all the same."""

    kind: ClassVar[str] = "respond"

    def moves(self, state: WandsState) -> list[int]:
        barred = sole_target(state, state.stack[-1])
        moves = plays(state, self.seat, state.rules.moves.in_answer, barred)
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
        if card.kind is not CardKind.COUNTER:
            return f"Only a Counter-Spell can answer {top}. {card.name} is for your own turn."
        return why_not_played(state, self.seat, move) or (
            f"{top} already aims at that player, so {card.name} must choose another."
        )


def resolve_top(state: WandsState) -> None:
    """The top card acts, unless it was cancelled. It stays on the stack until it is done."""
    casting = state.stack[-1]
    if state.heard():
        state.tell("resolve", state.describe(casting))
    state.just_fallen = ()
    if casting.cancelled:
        clear_top(state)
    else:
        carry_out_from(state, 0)


def carry_out_from(state: WandsState, first: int) -> None:
    if _carry_out_and_tell(state, state.stack[-1], first):
        clear_top(state)


def _carry_out_and_tell(state: WandsState, casting: Casting, first: int) -> bool:
    listener = state.listener
    if listener is None or state.effects_this_turn <= MOST_EFFECTS_TOLD:
        return _carry_out_effects(state, casting, first)
    state.listener = None
    is_done = _carry_out_effects(state, casting, first)
    state.listener = listener
    told = {"life": state.life.copy(), "hand_sizes": [len(hand) for hand in state.hands]}
    state.tell("summary", told, reveals=True, chance=True)
    return is_done


def _carry_out_effects(state: WandsState, casting: Casting, first: int) -> bool:
    """Left to right, each to its end before the next. False if the rest must wait for a move."""
    count = len(casting.effects)
    for place in range(first, count * casting.times):
        effect = casting.effects[place % count]
        state.effects_this_turn += 1
        if effect.may_ask():
            is_copy = casting is not state.stack[-1]
            state.push(RestOfCopy(casting, place + 1) if is_copy else RestOfCard(place + 1))
            effect.carry_out(state, casting)
            return False
        effect.carry_out(state, casting)
    return True


def clear_top(state: WandsState) -> None:
    """The used card is discarded. Then the game ends, the next card resolves, or the turn ends."""
    card = state.stack.pop().card
    state.discards.append(card.number)
    if state.lasting is not None and state.rules.copied_later[card.number]:
        state.lasting.last_spell = card
    if state.survivors == 1:
        state.finish(state.living(), "last standing")
    elif state.survivors == 0:
        state.finish(sorted(state.just_fallen), "fell together")
    elif state.stack:
        state.push(NextCard())
    else:
        state.rules.end_turn.run(state)


class RestOfCard(Step[WandsState]):
    def __init__(self, place: int) -> None:
        self.place = place

    def run(self, state: WandsState) -> None:
        carry_out_from(state, self.place)


class RestOfCopy(Step[WandsState]):
    """A copy is not on the stack: it acts as a part of the top card."""

    def __init__(self, copy: Casting, place: int) -> None:
        self.copy = copy
        self.place = place

    def run(self, state: WandsState) -> None:
        _carry_out_and_tell(state, self.copy, self.place)


class NextCard(Step[WandsState]):
    def run(self, state: WandsState) -> None:
        resolve_top(state)
