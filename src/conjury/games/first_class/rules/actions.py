"""An action: parts used in any order, and then the bonuses earned on the way."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final

from conjury.engine import Decision, Json, Step
from conjury.engine.wording import listed
from conjury.games.first_class.rules.board import FROM_CARDS, FROM_ROUTE, TRAINS
from conjury.games.first_class.rules.cards import NO_CARD, Effects
from conjury.games.first_class.rules.lists import include, minus, plus
from conjury.games.first_class.rules.moves import CAR, DONE
from conjury.games.first_class.rules.parts import (
    ANY,
    ConductorStep,
    Either,
    EndCard,
    LocomotiveStep,
    NewCar,
    Part,
    Upgrade,
    best_fit,
)
from conjury.games.first_class.rules.state import FirstClassState

if TYPE_CHECKING:
    from conjury.games.first_class.rules.game import FirstClass


def _one(part: Part) -> Effects:
    return Effects([part], 0, 0, part.notation())


NEW_CAR: Final = _one(NewCar())
UPGRADE_ANY: Final = _one(Upgrade(ANY))
END_CARD: Final = _one(EndCard())
ONE_STEP: Final = _one(
    Either([[ConductorStep(ANY)], [LocomotiveStep()]], "conductor 1 or locomotive 1")
)
CAR_OR_UPGRADE: Final = _one(Either([[NewCar()], [Upgrade(0)]], "car 1 or upgrade 0"))


def begin(
    state: FirstClassState,
    seat: int,
    effects: Effects,
    origin: str,
    card: int = NO_CARD,
    reduced: bool = False,
) -> None:
    """Pay the coins and points, and put the parts on the stack. `origin` is for people."""
    worded = effects
    if worded.per:
        effects = state.gives(seat, worded)
    state.push(new_action(state.rules, seat, effects.parts, origin, card, reduced))
    if worded.per and state.heard():
        for per in worded.per:
            told = {
                "seat": seat,
                "of": per.tally.word,
                "cards": per.tally.count(state, seat, NO_CARD),
            }
            state.tell("per", {**told, "effects": per.each.notation})
    if effects.coins > 0:
        state.gain_coins(seat, effects.coins)
    if effects.points > 0:
        state.gain_points(seat, effects.points, FROM_ROUTE if origin == "city" else FROM_CARDS)


def new_action(
    rules: FirstClass, seat: int, parts: list[Part], origin: str, card: int, reduced: bool
) -> Action:
    """A reduced `conductors N` is `conductors N-1`. Any other card loses the part left unused."""
    if reduced and rules.reduces_both_conductors and _moves_both_conductors(parts):
        return Action(seat, parts[:-2], origin, card, False)
    return Action(seat, parts, origin, card, reduced)


def _moves_both_conductors(parts: list[Part]) -> bool:
    """Whether they all come from `conductors N`, which gives a step for each in turn."""
    for part in parts:
        if not isinstance(part, ConductorStep) or part.side == ANY:
            return False
    return len(parts) > 0


class Gift(Step[FirstClassState]):
    """An action that a player gets in someone else's turn."""

    def __init__(self, seat: int, effects: Effects, origin: str) -> None:
        self.seat = seat
        self.effects = effects
        self.origin = origin

    def run(self, state: FirstClassState) -> None:
        if state.heard():
            state.tell("gift", {"seat": self.seat, "effects": self.effects.notation})
        begin(state, self.seat, self.effects, self.origin)


class Action(Decision[FirstClassState]):
    """The parts still to be used. A `reduced` action ends while one of them is left."""

    kind: ClassVar[str] = "action"

    def __init__(self, seat: int, parts: list[Part], origin: str, card: int, reduced: bool) -> None:
        self.seat = seat
        self.parts = parts
        self.origin = origin
        self.card = card
        self.reduced = reduced

    def run(self, state: FirstClassState) -> None:
        if self.parts:
            moves = self.moves(state)
            if len(moves) > 1:
                state.ask_among(self, moves)
                return
        self._close(state, False)

    def moves(self, state: FirstClassState) -> list[int]:
        moves: list[int] = []
        for part in self.parts:
            part.add_moves(state, self.seat, moves)
        if self.reduced and len(self.parts) == 1:
            moves = [move for move in moves if self.parts[0].leaves(state, move)]
        include(moves, DONE)
        return moves

    def apply(self, state: FirstClassState, move: int) -> None:
        if move == DONE:
            self._close(state, True)
            return
        rest = self.parts.copy()
        part = rest.pop(best_fit(state, rest, move))
        for other in part.leaves(state, move):
            rest.append(other)
        state.push(Action(self.seat, rest, self.origin, self.card, self.reduced))
        part.use(state, self.seat, move)
        if state.mail_due >= 0:
            state.push(PickMail(self.seat))

    def refusal(self, state: FirstClassState, move: int) -> str:
        place = best_fit(state, self.parts, move)
        if place >= 0:
            usable: list[int] = []
            self.parts[place].add_moves(state, self.seat, usable)
            if move in usable:
                return "This card is reduced, so one of its parts must stay unused."
            return self.parts[place].obstacle(state, self.seat, move)
        left = listed(_notations(self.parts))
        if move < CAR or state.rules.moves.is_city(move):
            return f'Nothing else happens inside an action. Use {left}, or stop with "done".'
        return f'This action has no such part. Use {left}, or stop with "done".'

    def describe(self, state: FirstClassState) -> Json:
        return {
            "seat": self.seat,
            "parts": [part.notation() for part in self.parts],
            "origin": self.origin,
            "card": state.name(self.card),
            "reduced": self.reduced,
        }

    def _close(self, state: FirstClassState, by_choice: bool) -> None:
        if self.parts and state.heard():
            state.tell("unused", {**self.describe(state), "by_choice": by_choice})
        if state.bonuses:
            card = state.bonuses[0]
            state.bonuses = state.bonuses[1:]
            for module in state.modules:
                if module.pay_bonus(state, self.seat, card):
                    return
            effects = state.rules.cards[card].effects
            if effects.notation and state.heard():
                state.tell("bonus", {"seat": self.seat, "card": state.name(card)})
            begin(state, self.seat, effects, "bonus", card)
        else:
            for module in state.modules:
                module.after_action(state, self.seat)


def _notations(parts: list[Part]) -> list[str]:
    """Each different part once, since `per` can give hundreds."""
    return list(dict.fromkeys([f'"{part.notation()}"' for part in parts]))


class PickMail(Decision[FirstClassState]):
    """A train's fifth car is followed at once by a mail car of its owner's choice."""

    kind: ClassVar[str] = "mail"

    def moves(self, state: FirstClassState) -> list[int]:
        moves: list[int] = []
        for card in state.boards[self.seat].mail:
            include(moves, state.rules.moves.mail.move(card))
        return moves

    def apply(self, state: FirstClassState, move: int) -> None:
        board, side = state.boards[self.seat], state.mail_due
        card = state.rules.moves.mail.card(move)
        state.mail_due = -1
        board.mail = minus(board.mail, card)
        board.train(side).mail = card
        state.bonuses = plus(state.bonuses, card)
        if state.heard():
            state.tell("mail", {"seat": self.seat, "train": TRAINS[side], "card": state.name(card)})
        state.announce_car(self.seat, side)

    def refusal(self, state: FirstClassState, move: int) -> str:
        if state.rules.moves.mail.has(move):
            return "Each mail car is used once, and that one is in your other train."
        return "Your train has its fifth car, so you must first pick a mail car to follow it."


class Guess(Decision[FirstClassState]):
    """A decision of a pure guessing game, which bots play at even odds."""


def action_at_hand(state: FirstClassState) -> Action | None:
    """The action being played, or the one that waits for a mail car to be picked."""
    decision = state.decision
    if isinstance(decision, Action):
        return decision
    for step in state.steps:
        if isinstance(step, Action):
            return step
    return None
