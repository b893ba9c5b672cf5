"""Each porter earns a point for every later car. One secret seat has no ticket, and cannot win."""

from conjury.games.first_class.rules.board import FROM_CARDS
from conjury.games.first_class.rules.cards import Condition
from conjury.games.first_class.rules.lists import include
from conjury.games.first_class.rules.module import Module
from conjury.games.first_class.rules.parts import CLOSE_FIT, NO_FIT, Part

UNKNOWN_SEAT = -1


class Porters(Module):
    def __init__(self, hire, hired, tips, stowaway):
        self.hire, self.hired, self.tips, self.stowaway = hire, hired, tips, stowaway

    def clone(self):
        return Porters(self.hire, self.hired.copy(), self.tips, self.stowaway)

    def set_up(self, rng):
        self.stowaway = rng.below(len(self.hired))

    def on_new_car(self, state, seat, side):
        self.tips += self.hired[seat]

    def after_action(self, state, seat):
        tips, self.tips = self.tips, 0
        if tips:
            state.gain_points(seat, tips, FROM_CARDS)

    def before_final_score(self, state):
        state.tell("stowaway", {"seat": self.stowaway}, reveals=True)

    def may_win(self, seat):
        return seat != self.stowaway

    def show(self, state, seat, view):
        view["stowaway"] = self.stowaway if state.phase == "over" else None
        for owner, board in enumerate(view["boards"]):
            board["porters"] = self.hired[owner]

    def forget(self, state, seat):
        if state.phase != "over":
            self.stowaway = UNKNOWN_SEAT

    def imagine(self, state, rng):
        if self.stowaway == UNKNOWN_SEAT:
            self.set_up(rng)


def new_porters(moves, players):
    return Porters(moves.add_word("hire"), [0] * players, 0, UNKNOWN_SEAT)


def porters_in(state):
    return next(module for module in state.modules if isinstance(module, Porters))


class Hire(Part):
    def notation(self):
        return "porter"

    def add_moves(self, state, seat, moves):
        include(moves, porters_in(state).hire)

    def fit(self, state, move):
        return CLOSE_FIT if move == porters_in(state).hire else NO_FIT

    def use(self, state, seat, move):
        porters_in(state).hired[seat] += 1
        state.tell("hire", {"seat": seat})

    def obstacle(self, state, seat, move):
        return "A porter can always be hired."


class PortersHired(Condition):
    def progress(self, state, seat):
        return porters_in(state).hired[seat]

    def notation(self):
        return f"porters {self.goal}"

    def words(self):
        return f"{self.goal} or more porters"
