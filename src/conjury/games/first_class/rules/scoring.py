"""The scoring phases after rounds 2, 4 and 6, and the final score."""

from __future__ import annotations

from typing import ClassVar

from conjury.engine import Decision, Step
from conjury.games.first_class.rules.actions import begin
from conjury.games.first_class.rules.between_actions import (
    add_free_moves,
    apply_free_move,
    why_not_free,
)
from conjury.games.first_class.rules.board import FROM_TRAINS
from conjury.games.first_class.rules.cards import NO_CARD, SYMBOLS
from conjury.games.first_class.rules.lists import include, plus
from conjury.games.first_class.rules.moves import CITY, END
from conjury.games.first_class.rules.state import FirstClassState


def begin_scoring(state: FirstClassState) -> None:
    state.phase = "scoring"
    if state.heard():
        state.tell("scoring", {"round": state.round})
    for places in range(len(state.boards) - 1, -1, -1):
        state.push(BeginScoring(state.after(state.next_first(), places)))


class BeginScoring(Step[FirstClassState]):
    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, state: FirstClassState) -> None:
        state.active = self.seat
        if state.heard():
            state.tell("account", {"seat": self.seat})
        state.push(Collect(self.seat, state.boards[self.seat].points))


class Collect(Decision[FirstClassState]):
    """Each reached bonus city pays, in any order. Then `end` scores the trains."""

    kind: ClassVar[str] = "scoring"

    def __init__(self, seat: int, points_before: int) -> None:
        self.seat = seat
        self.points_before = points_before

    def moves(self, state: FirstClassState) -> list[int]:
        moves: list[int] = []
        add_free_moves(state, self.seat, moves)
        settled = True
        for city in range(state.boards[self.seat].locomotive):
            if state.still_owed(self.seat, city) > 0:
                include(moves, CITY + city)
                settled = False
        if settled:
            include(moves, END)
        return moves

    def apply(self, state: FirstClassState, move: int) -> None:
        if move == END:
            self._score_trains(state)
            return
        state.push(self)
        if not state.rules.moves.is_city(move):
            apply_free_move(state, self.seat, move)
            return
        city = move - CITY
        bonus = state.rules.cities[state.boards[self.seat].route[city]].bonus
        assert bonus is not None
        state.paid = plus(state.paid, city)
        if state.heard():
            state.tell("city", {"seat": self.seat, "city": city + 1, "effects": bonus.notation})
        begin(state, self.seat, bonus, "city")

    def refusal(self, state: FirstClassState, move: int) -> str:
        if move == END:
            return "Every bonus city that you have reached must pay before your trains score."
        if state.rules.moves.is_city(move):
            city = move - CITY
            if city >= state.boards[self.seat].locomotive:
                return f"Your locomotive has not reached city {city + 1}, so it does not pay."
            if state.payments(self.seat, city) == 0:
                return f"City {city + 1} has no bonus, and only bonus cities pay now."
            return f"City {city + 1} has already paid in this scoring phase."
        return why_not_free(state, self.seat, move) or (
            'This is a scoring phase: collect from your cities, use any coins, then "end".'
        )

    def _score_trains(self, state: FirstClassState) -> None:
        seat, board = self.seat, state.boards[self.seat]
        upper, lower = state.train_points(seat, 0), state.train_points(seat, 1)
        board.score(upper + lower, FROM_TRAINS)
        line = [state.round, seat, self.points_before, upper, lower, board.points]
        state.scorings = state.scorings.copy()
        state.scorings.append(line)
        if state.heard():
            state.tell("trains", {"seat": seat, "upper": upper, "lower": lower})
        state.paid = []
        state.refill_offer()


def multiplier(state: FirstClassState, seat: int, symbol: int, with_drafted: bool) -> int:
    """The sum of the seat's game-end values for one symbol."""
    cards = state.rules.cards
    total = 0
    for card in state.boards[seat].end_cards:
        if cards[card].symbol == symbol:
            total += cards[card].value
    drafted = state.drafted[seat]
    if with_drafted and drafted != NO_CARD and cards[drafted].symbol == symbol:
        total += cards[drafted].value
    return total


def final_points(state: FirstClassState, seat: int, with_drafted: bool) -> dict[str, int]:
    """What follows the last scoring phase, line by line."""
    lines = {"coins": state.boards[seat].coins()}
    for symbol in range(len(SYMBOLS)):
        each = multiplier(state, seat, symbol, with_drafted)
        lines[SYMBOLS[symbol]] = each * state.collected(seat, symbol)
    for module in state.modules:
        lines.update(module.final_points(seat))
    return lines


class FinalScore(Step[FirstClassState]):
    def run(self, state: FirstClassState) -> None:
        for module in state.modules:
            module.before_final_score(state)
        state.phase = "over"
        for seat, board in enumerate(state.boards):
            for points in final_points(state, seat, True).values():
                board.points += points
        if state.heard():
            for seat in range(len(state.boards)):
                lines = final_points(state, seat, True)
                told = {"seat": seat, "drafted": state.name(state.drafted[seat]), "lines": lines}
                state.tell("final", told, reveals=True)
        scores = state.scores()
        eligible = [seat for seat in range(len(scores)) if state.may_win(seat)]
        most = max([scores[seat] for seat in eligible])
        state.finish([seat for seat in eligible if scores[seat] == most], "final score")
