"""Passengers and luggage: choosing a side, waiting for a car, boarding and paying."""

from __future__ import annotations

from typing import ClassVar, Final

from conjury.engine import Decision, Json
from conjury.engine.arrange import Arrangement
from conjury.engine.errors import OptionError
from conjury.engine.wording import counted, quoted
from conjury.games.first_class.rules.actions import begin
from conjury.games.first_class.rules.board import MOST_CARS, TRAINS, place_of
from conjury.games.first_class.rules.cards import Condition, Effects, FirstClassCard
from conjury.games.first_class.rules.lists import plus
from conjury.games.first_class.rules.module import Module
from conjury.games.first_class.rules.moves import FirstClassMoves
from conjury.games.first_class.rules.state import FirstClassState

TRAVELLER: Final = "traveller"
# A card's sides, and what they are called together. Each rides in the train of its own number.
SIDES: Final = ("passenger", "luggage")
GROUPS: Final = ("passengers", "luggage")
POINTS_PER_LUGGAGE: Final = 2


def fare(card: FirstClassCard, side: int, number: int) -> Effects:
    """What a card pays on boarding as its train's first, second or later traveller."""
    effects = card.sides[SIDES[side]]
    return effects.plus(number, 0) if side == 0 else effects.plus(0, POINTS_PER_LUGGAGE * number)


class Travellers(Module):
    """`queues` has the cards of each seat and train, oldest first. The first `aboard` have a car.

    `unpaid` has the train and the number of each traveller whose pay waits among the state's
    bonuses. Lists are replaced and never changed. Nothing is hidden.
    """

    def __init__(
        self,
        first_move: int,
        queues: list[list[int]],
        aboard: list[int],
        unpaid: list[tuple[int, int]],
    ) -> None:
        self.first_move = first_move
        self.queues = queues
        self.aboard = aboard
        self.unpaid = unpaid

    def clone(self) -> Travellers:
        return Travellers(self.first_move, self.queues, self.aboard, self.unpaid)

    def queue(self, seat: int, side: int) -> list[int]:
        return self.queues[2 * seat + side]

    def riders(self, seat: int, side: int) -> int:
        return self.aboard[2 * seat + side]

    def is_waiting(self, seat: int, side: int) -> bool:
        return len(self.queue(seat, side)) > self.riders(seat, side)

    def board_keys(self) -> list[str]:
        """Traveller cards, oldest first. Those beyond the train's last car wait."""
        return list(GROUPS)

    def arrange_board(
        self, state: FirstClassState, seat: int, given: Arrangement, pool: list[int]
    ) -> None:
        board = state.boards[seat]
        for side in range(2):
            for card in given.cards(GROUPS[side], pool, state.rules.ids) or []:
                if SIDES[side] not in state.rules.cards[card].sides:
                    raise OptionError(
                        f"arrange: {quoted(state.name(card))} has no {SIDES[side]} side."
                    )
                board.pile = plus(board.pile, card)
                self._join_queue(seat, side, card)
            self._set_riders(seat, side, min(len(self.queue(seat, side)), board.train(side).cars))

    def carry_out(self, state: FirstClassState, seat: int, card: int) -> bool:
        if state.rules.cards[card].kind != TRAVELLER:
            return False
        state.push(ChooseSide(seat, card))
        return True

    def arrive(self, state: FirstClassState, seat: int, side: int, card: int) -> None:
        self._join_queue(seat, side, card)
        if self.riders(seat, side) < state.boards[seat].train(side).cars:
            self._pay(state, seat, side, self._board(state, seat, side))
        elif state.heard():
            state.tell("wait", {"seat": seat, "side": SIDES[side], "card": state.name(card)})

    def on_new_car(self, state: FirstClassState, seat: int, side: int) -> None:
        if self.is_waiting(seat, side):
            number = self._board(state, seat, side)
            self.unpaid = [*self.unpaid, (side, number)]
            state.bonuses = plus(state.bonuses, self.queue(seat, side)[number - 1])

    def pay_bonus(self, state: FirstClassState, seat: int, card: int) -> bool:
        if state.rules.cards[card].kind != TRAVELLER:
            return False
        side, number = self.unpaid[0]
        self.unpaid = self.unpaid[1:]
        self._pay(state, seat, side, number)
        return True

    def _join_queue(self, seat: int, side: int, card: int) -> None:
        self.queues = self.queues.copy()
        self.queues[2 * seat + side] = plus(self.queue(seat, side), card)

    def _set_riders(self, seat: int, side: int, riders: int) -> None:
        self.aboard = self.aboard.copy()
        self.aboard[2 * seat + side] = riders

    def _board(self, state: FirstClassState, seat: int, side: int) -> int:
        """The oldest that waits takes the first free car. It returns how many are then aboard."""
        number = self.riders(seat, side) + 1
        self._set_riders(seat, side, number)
        if state.heard():
            told = {"seat": seat, "side": SIDES[side], "train": TRAINS[side]}
            state.tell("board", {**told, "place": place_of(number - 1)})
        return number

    def _pay(self, state: FirstClassState, seat: int, side: int, number: int) -> None:
        card = self.queue(seat, side)[number - 1]
        effects = fare(state.rules.cards[card], side, number)
        if state.heard():
            told = {"seat": seat, "side": SIDES[side], "number": number}
            state.tell("fare", {**told, "effects": effects.notation})
        begin(state, seat, effects, SIDES[side], card)

    def show(self, state: FirstClassState, seat: int, view: Json) -> None:
        decision = state.decision
        view["traveller"] = decision.describe(state) if isinstance(decision, ChooseSide) else None
        for owner, board in enumerate(view["boards"]):
            for side in range(2):
                queue, riders = self.queue(owner, side), self.riders(owner, side)
                board[GROUPS[side]] = {"aboard": riders, "waiting": state.names(queue[riders:])}


class ChooseSide(Decision[FirstClassState]):
    kind: ClassVar[str] = "side"

    def __init__(self, seat: int, card: int) -> None:
        self.seat = seat
        self.card = card

    def moves(self, state: FirstClassState) -> list[int]:
        first, sides = travellers_in(state).first_move, state.rules.cards[self.card].sides
        return [first + side for side in range(2) if SIDES[side] in sides]

    def apply(self, state: FirstClassState, move: int) -> None:
        module = travellers_in(state)
        module.arrive(state, self.seat, move - module.first_move, self.card)

    def refusal(self, state: FirstClassState, move: int) -> str:
        side = move - travellers_in(state).first_move
        if 0 <= side < 2:
            return f'This card has no {SIDES[side]} side, so choose "{SIDES[1 - side]}".'
        return "You took a traveller card, so first choose one of its sides."

    def describe(self, state: FirstClassState) -> Json:
        """For each side, its pay and the cars that it would wait for, or `None` if in vain."""
        card, sides = state.rules.cards[self.card], []
        for name in card.sides:
            side = SIDES.index(name)
            number = len(travellers_in(state).queue(self.seat, side)) + 1
            lacking = max(0, number - state.boards[self.seat].train(side).cars)
            pay = fare(card, side, number).notation
            wait = lacking if number <= MOST_CARS else None
            sides.append({"side": name, "pay": pay, "wait": wait})
        return {"card": card.id, "sides": sides}


class OnBoard(Condition):
    """Passengers or luggage that have a car. Those that wait do not count."""

    def __init__(self, side: int, goal: int) -> None:
        super().__init__(goal)
        self.side = side

    def progress(self, state: FirstClassState, seat: int) -> int:
        return travellers_in(state).riders(seat, self.side)

    def notation(self) -> str:
        return f"{GROUPS[self.side]} {self.goal}"

    def words(self) -> str:
        if self.side == 0:
            return f"{counted(self.goal, 'passenger')} on board"
        return f"{counted(self.goal, 'piece')} of luggage on board"


def new_travellers(moves: FirstClassMoves, players: int) -> Travellers:
    first = moves.add_word(SIDES[0])
    moves.add_word(SIDES[1])
    return Travellers(first, [[] for _ in range(2 * players)], [0] * (2 * players), [])


def travellers_in(state: FirstClassState) -> Travellers:
    for module in state.modules:
        if isinstance(module, Travellers):
            return module
    raise AssertionError("a card that needs module D brings it into play")
