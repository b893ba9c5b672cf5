"""The gaps between the trains, and the switches and mechanics that lie in them."""

from __future__ import annotations

from typing import Final

from conjury.engine import Json
from conjury.engine.arrange import Arrangement
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted
from conjury.games.first_class.rules.actions import begin
from conjury.games.first_class.rules.board import LADDER, MOST_CARS, Board, Train, place_of
from conjury.games.first_class.rules.cards import NO_CARD, Condition, Effects, FirstClassCard
from conjury.games.first_class.rules.lists import count, include, plus
from conjury.games.first_class.rules.module import Module
from conjury.games.first_class.rules.moves import CardMoves, FirstClassMoves
from conjury.games.first_class.rules.state import FirstClassState

SWITCH: Final = "switch"
MECHANIC: Final = "mechanic"
GAPS: Final = MOST_CARS  # a gap has the number of the cars beside it, from 0
NO_GAP: Final = -1


class Beside(Condition):
    """The cars above and below a gap. For a card on display, that is the gap that it would get."""

    def __init__(self, level: int) -> None:
        super().__init__(2)
        self.level = level

    def progress(self, state: FirstClassState, seat: int) -> int:
        return self.cars_at(state.boards[seat], len(switches_in(state).gaps[seat]))

    def holds(self, train: Train, gap: int) -> bool:
        return train.cars_from(self.level) > gap

    def cars_at(self, board: Board, gap: int) -> int:
        return int(self.holds(board.upper, gap)) + int(self.holds(board.lower, gap))

    def notation(self) -> str:
        return f"beside {LADDER[self.level]}"

    def words(self) -> str:
        return f"cars worth {LADDER[self.level]} or more above and below it"


def beside_of(card: FirstClassCard) -> Beside:
    condition = card.condition
    assert isinstance(condition, Beside)
    return condition


def reward_of(card: FirstClassCard) -> Effects:
    """What a switch pays for each car, or a mechanic once."""
    if card.kind == SWITCH:
        return card.effects
    return card.effects.plus(0, 2 * LADDER[beside_of(card).level])


def switch_pays(card: FirstClassCard, train: Train, gap: int) -> bool:
    return gap < train.cars_visited() and beside_of(card).holds(train, gap)


class Switches(Module):
    """`gaps` has each seat's cards from the front, and `done` the gaps of its spent mechanics.

    Lists are replaced and never changed. Nothing is hidden.
    """

    def __init__(self, fulfil: CardMoves, gaps: list[list[int]], done: list[list[int]]) -> None:
        self.fulfil = fulfil
        self.gaps = gaps
        self.done = done

    def clone(self) -> Switches:
        return Switches(self.fulfil, self.gaps, self.done)

    def board_keys(self) -> list[str]:
        """Switches and unspent mechanics, from the front."""
        return ["gaps"]

    def arrange_board(
        self, state: FirstClassState, seat: int, given: Arrangement, pool: list[int]
    ) -> None:
        cards = given.cards("gaps", pool, state.rules.ids) or []
        if len(cards) > GAPS:
            raise OptionError(f"arrange: there are {GAPS} gaps, not {len(cards)}.")
        for card in cards:
            if not self.carry_out(state, seat, card):
                raise OptionError(f"arrange: {quoted(state.name(card))} is no switch or mechanic.")
            state.boards[seat].pile = plus(state.boards[seat].pile, card)

    def carry_out(self, state: FirstClassState, seat: int, card: int) -> bool:
        if not isinstance(state.rules.cards[card].condition, Beside):
            return False
        gap = len(self.gaps[seat])
        if gap < GAPS:
            self.gaps = self.gaps.copy()
            self.gaps[seat] = plus(self.gaps[seat], card)
        if state.heard():
            place = place_of(gap) if gap < GAPS else None
            state.tell("gap", {"seat": seat, "card": state.name(card), "at": place})
        return True

    # Mechanics.

    def is_open(self, seat: int, gap: int) -> bool:
        """Whether a mechanic lies there that has yet to be fulfilled."""
        is_mechanic = self.fulfil.move(self.gaps[seat][gap]) != NO_CARD
        return is_mechanic and count(self.done[seat], gap) == 0

    def is_ready(self, state: FirstClassState, seat: int, gap: int) -> bool:
        card = state.rules.cards[self.gaps[seat][gap]]
        return self.is_open(seat, gap) and beside_of(card).cars_at(state.boards[seat], gap) == 2

    def open_gap(self, seat: int, card: int) -> int:
        """Of several copies, the one in front has the better cars, so it is ready first."""
        for gap in range(len(self.gaps[seat])):
            if self.gaps[seat][gap] == card and self.is_open(seat, gap):
                return gap
        return NO_GAP

    def add_free_moves(self, state: FirstClassState, seat: int, moves: list[int]) -> None:
        for gap in range(len(self.gaps[seat])):
            if self.is_ready(state, seat, gap):
                include(moves, self.fulfil.move(self.gaps[seat][gap]))

    def apply_free_move(self, state: FirstClassState, seat: int, move: int) -> bool:
        if not self.fulfil.has(move):
            return False
        card = self.fulfil.card(move)
        gap = self.open_gap(seat, card)
        self.done = self.done.copy()
        self.done[seat] = plus(self.done[seat], gap)
        if state.heard():
            state.tell("mechanic", {"seat": seat, "card": state.name(card), "at": place_of(gap)})
        begin(state, seat, reward_of(state.rules.cards[card]), MECHANIC, card)
        return True

    def why_not_free(self, state: FirstClassState, seat: int, move: int) -> str:
        if not self.fulfil.has(move):
            return ""
        card = self.fulfil.card(move)
        if self.open_gap(seat, card) == NO_GAP:
            return "You can fulfil only a mechanic between your trains, and only once."
        return f"That mechanic needs {beside_of(state.rules.cards[card]).words()}."

    # Switches.

    def extra_train_points(self, state: FirstClassState, seat: int, side: int) -> int:
        train, points = state.boards[seat].train(side), 0
        for gap in range(len(self.gaps[seat])):
            card = state.rules.cards[self.gaps[seat][gap]]
            if card.kind == SWITCH and switch_pays(card, train, gap):
                points += card.effects.points
        return points

    def show(self, state: FirstClassState, seat: int, view: Json) -> None:
        for owner, board in enumerate(view["boards"]):
            board["gaps"] = [self._gap(state, owner, gap) for gap in range(len(self.gaps[owner]))]

    def _gap(self, state: FirstClassState, seat: int, gap: int) -> Json:
        """`met` says for each train whether it has done its part."""
        card, board = state.rules.cards[self.gaps[seat][gap]], state.boards[seat]
        met = [
            switch_pays(card, train, gap)
            if card.kind == SWITCH
            else beside_of(card).holds(train, gap)
            for train in [board.upper, board.lower]
        ]
        return {"card": card.id, "place": place_of(gap), "met": met, "done": gap in self.done[seat]}


def new_switches(moves: FirstClassMoves, players: int) -> Switches:
    nothing: list[list[int]] = [[] for _ in range(players)]
    return Switches(moves.add_cards("fulfil", MECHANIC), nothing, nothing)


def switches_in(state: FirstClassState) -> Switches:
    for module in state.modules:
        if isinstance(module, Switches):
            return module
    raise AssertionError("a switch or a mechanic brings module E into play")
