"""A turn: what was waiting for it, the draw, a play or a sacrifice, and on to the next player."""

from __future__ import annotations

from typing import ClassVar

from conjury.engine import Decision, Json, Step
from conjury.games.wands.rules.cards import CardKind
from conjury.games.wands.rules.lasting import Later, Waiting, lasting_of
from conjury.games.wands.rules.stack import cast, plays, why_not_played
from conjury.games.wands.rules.state import WandsState


class FirstTurn(Step[WandsState]):
    def run(self, state: WandsState) -> None:
        if state.heard():
            for seat, hand in enumerate(state.hands):
                told = {"seat": seat, "count": len(hand)}
                secret = {"cards": state.names(hand)}
                state.tell("deal", told, secret, (seat,), reveals=True, chance=True)
        begin_turn(state, state.turn)


def begin_turn(state: WandsState, seat: int, extra: bool = False) -> None:
    if seat != state.turn:
        state.idle_turns = 0
    elif tuple(state.life) == state.life_when_idle:
        state.idle_turns += 1
    else:
        state.idle_turns, state.life_when_idle = 0, tuple(state.life)
    state.turn = seat
    state.turns_begun += 1
    state.effects_this_turn = 0
    if state.heard():
        told: Json = {"seat": seat, "number": state.turns_begun}
        if extra:
            told["extra"] = True
        state.tell("turn", told)
    if state.lasting is None:
        _draw_and_ask(state, seat)
    else:
        state.push(StartOfTurn(0))


class StartOfTurn(Step[WandsState]):
    """The player's waiting effects from `place` on, then their poison, and then the draw."""

    def __init__(self, place: int) -> None:
        self.place = place

    def run(self, state: WandsState) -> None:
        lasting, seat = lasting_of(state), state.turn
        if self.place < len(lasting.waiting[seat]):
            self._count_down(state, seat, lasting.waiting)
            return
        if lasting.poison[seat] > 0:
            lasting.poison[seat] -= 1
            state.lose_life(seat, 1, "poisoned")
        if state.is_alive(seat):
            _draw_and_ask(state, seat)
        else:
            _finish_turn(state)

    def _count_down(self, state: WandsState, seat: int, waiting: list[tuple[Waiting, ...]]) -> None:
        own = waiting[seat]
        card, later = own[self.place].card, own[self.place].later
        rest: tuple[Waiting, ...] = ()
        if later.turns > 1:
            rest = (Waiting(card, Later(later.effect, later.turns - 1, later.each)),)
        waiting[seat] = own[: self.place] + rest + own[self.place + 1 :]
        state.push(StartOfTurn(self.place + len(rest)))
        if later.each or not rest:
            if state.heard():
                state.tell("due", {"seat": seat, "card": state.rules.ids[card]})
            later.effect.fall_on(state, seat)


def _finish_turn(state: WandsState) -> None:
    if state.survivors == 1:
        state.finish(state.living(), "last standing")
    else:
        state.rules.end_turn.run(state)


def _draw_and_ask(state: WandsState, seat: int) -> None:
    """Draw one card, or two if the hand has been empty since the last draw step."""
    state.draw(seat, 2 if state.was_empty[seat] else 1)
    state.was_empty[seat] = not state.hands[seat]
    state.ask(state.rules.acts[seat])


class Act(Decision[WandsState]):
    """The turn's one choice: a Blast, a Spell or a sacrifice, even of the last life."""

    kind: ClassVar[str] = "turn"

    def moves(self, state: WandsState) -> list[int]:
        moves = plays(state, self.seat, state.rules.moves.on_turn, self.seat)
        moves.append(state.rules.moves.sacrifice)
        return moves

    def apply(self, state: WandsState, move: int) -> None:
        if move != state.rules.moves.sacrifice:
            cast(state, self.seat, move)
            return
        state.lose_life(self.seat, 1, "sacrifice")
        _finish_turn(state)

    def refusal(self, state: WandsState, move: int) -> str:
        moves = state.rules.moves
        if move == moves.pass_:
            return "You cannot pass your turn: play a Blast or a Spell, or sacrifice 1 life."
        if not moves.is_play(move):
            deed = "makes you discard" if move < moves.first_take else "lets you take a card back"
            return f"Nothing {deed} now: play a Blast or a Spell, or sacrifice 1 life."
        card = moves.card_played[move]
        if card.kind is CardKind.COUNTER:
            return f"{card.name} is a Counter-Spell: it can only answer a card on the stack."
        return why_not_played(state, self.seat, move) or (
            f"{card.name} must aim at another player, not at you."
        )


class EndTurn(Step[WandsState]):
    """Extra turns come first. Then the next living player has theirs, unless they must skip it."""

    def run(self, state: WandsState) -> None:
        if state.turns_begun >= state.rules.max_turns:
            most = max(state.life)
            state.finish([s for s in state.living() if state.life[s] == most], "turn limit")
            return
        while state.extra_turns:
            seat = state.last_in_order
            while state.extra_turns[seat] == 0:
                seat = state.after(seat)
            state.add_extra_turns(seat, -1)
            if state.skips[seat] == 0:
                begin_turn(state, seat, True)
                return
            _use_skip(state, seat)
        seat = state.next_living(state.last_in_order)
        while state.skips[seat] > 0:
            _use_skip(state, seat)
            seat = state.next_living(seat)
        state.last_in_order = seat
        begin_turn(state, seat)


def _use_skip(state: WandsState, seat: int) -> None:
    state.skips[seat] -= 1
    if state.heard():
        state.tell("skipped", {"seat": seat})
