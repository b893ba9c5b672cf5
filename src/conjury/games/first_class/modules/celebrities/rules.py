"""Who has which celebrities and postcards, and placing them."""

from __future__ import annotations

from conjury.engine import Json
from conjury.engine.arrange import Arrangement
from conjury.engine.checks import whole_number
from conjury.engine.errors import OptionError
from conjury.games.first_class.rules.board import MOST_CARS, TRAINS, place_of
from conjury.games.first_class.rules.cards import Condition
from conjury.games.first_class.rules.lists import count, include, plus
from conjury.games.first_class.rules.module import Module
from conjury.games.first_class.rules.moves import FirstClassMoves
from conjury.games.first_class.rules.parts import CLOSE_FIT, NO_FIT, Part
from conjury.games.first_class.rules.state import FirstClassState


class Celebrities(Module):
    """Celebrities fill a train from the front, so `aboard` is a count for each seat and train.

    `postcards` lists each seat's cities that have one, from 0. Nothing is hidden.
    """

    def __init__(
        self, first_board: int, first_post: int, aboard: list[int], postcards: list[list[int]]
    ) -> None:
        self.first_board = first_board
        self.first_post = first_post
        self.aboard = aboard
        self.postcards = postcards

    def clone(self) -> Celebrities:
        return Celebrities(
            self.first_board, self.first_post, self.aboard.copy(), self.postcards.copy()
        )

    def riders(self, seat: int, side: int) -> int:
        return self.aboard[2 * seat + side]

    def can_post(self, state: FirstClassState, seat: int, city: int) -> bool:
        route = state.boards[seat].route
        return (
            len(state.rules.start_route) <= city < len(route)
            and state.rules.cities[route[city]].bonus is not None
            and count(self.postcards[seat], city) == 0
        )

    def board_keys(self) -> list[str]:
        """A count for each train, and the numbers of the cities."""
        return ["celebrities", "postcards"]

    def arrange_board(
        self, state: FirstClassState, seat: int, given: Arrangement, pool: list[int]
    ) -> None:
        for side, riders in enumerate(given.numbers("celebrities", 2, 0, MOST_CARS) or []):
            if riders > state.boards[seat].train(side).cars:
                raise OptionError("arrange: a train cannot have more celebrities than cars.")
            self.aboard[2 * seat + side] = riders
        for item in given.items("postcards") or []:
            city = whole_number(item, "arrange: a postcard's city", 1) - 1
            if not self.can_post(state, seat, city):
                raise OptionError(f"arrange: city {city + 1} cannot take a postcard.")
            self.postcards[seat] = plus(self.postcards[seat], city)

    def extra_payments(self, seat: int, city: int) -> int:
        return count(self.postcards[seat], city)

    def extra_train_points(self, state: FirstClassState, seat: int, side: int) -> int:
        train = state.boards[seat].train(side)
        return train.value_of_first(min(self.riders(seat, side), train.cars_visited()))

    def show(self, state: FirstClassState, seat: int, view: Json) -> None:
        for owner, board in enumerate(view["boards"]):
            board["celebrities"] = [self.riders(owner, 0), self.riders(owner, 1)]
            board["postcards"] = [city + 1 for city in self.postcards[owner]]


def new_celebrities(moves: FirstClassMoves, players: int) -> Celebrities:
    boarding, posting = moves.add("celebrity", list(TRAINS)), moves.add_cities("postcard")
    return Celebrities(boarding, posting, [0] * (2 * players), [[] for _ in range(players)])


def celebrities_in(state: FirstClassState) -> Celebrities:
    for module in state.modules:
        if isinstance(module, Celebrities):
            return module
    raise AssertionError("a card that needs module B brings it into play")


class Placed(Condition):
    """Celebrities and postcards, counted together."""

    def progress(self, state: FirstClassState, seat: int) -> int:
        module = celebrities_in(state)
        return module.riders(seat, 0) + module.riders(seat, 1) + len(module.postcards[seat])

    def notation(self) -> str:
        return f"celebrities and postcards {self.goal}"

    def words(self) -> str:
        if self.goal == 1:
            return "a celebrity or a postcard"
        return f"{self.goal} celebrities and postcards together"


class Celebrity(Part):
    """The front-most car that has no celebrity gets this one."""

    def notation(self) -> str:
        return "celebrity"

    def add_moves(self, state: FirstClassState, seat: int, moves: list[int]) -> None:
        module = celebrities_in(state)
        for side in range(2):
            if module.riders(seat, side) < state.boards[seat].train(side).cars:
                include(moves, module.first_board + side)

    def fit(self, state: FirstClassState, move: int) -> int:
        return CLOSE_FIT if 0 <= move - celebrities_in(state).first_board < 2 else NO_FIT

    def use(self, state: FirstClassState, seat: int, move: int) -> None:
        module = celebrities_in(state)
        side = move - module.first_board
        place = place_of(module.riders(seat, side))
        module.aboard[2 * seat + side] += 1
        if state.heard():
            state.tell("celebrity", {"seat": seat, "train": TRAINS[side], "place": place})

    def obstacle(self, state: FirstClassState, seat: int, move: int) -> str:
        train = TRAINS[move - celebrities_in(state).first_board]
        return f"A car takes one celebrity, and every car of your {train} train has one."


class Postcard(Part):
    """Any bonus city on a route card can take a postcard, even one not yet reached."""

    def notation(self) -> str:
        return "postcard"

    def add_moves(self, state: FirstClassState, seat: int, moves: list[int]) -> None:
        module = celebrities_in(state)
        for city in range(len(state.boards[seat].route)):
            if module.can_post(state, seat, city):
                include(moves, module.first_post + city)

    def fit(self, state: FirstClassState, move: int) -> int:
        city = move - celebrities_in(state).first_post
        return CLOSE_FIT if 0 <= city < state.rules.moves.most_cities else NO_FIT

    def use(self, state: FirstClassState, seat: int, move: int) -> None:
        module = celebrities_in(state)
        city = move - module.first_post
        module.postcards[seat] = plus(module.postcards[seat], city)
        if state.heard():
            state.tell("postcard", {"seat": seat, "city": city + 1})

    def obstacle(self, state: FirstClassState, seat: int, move: int) -> str:
        module = celebrities_in(state)
        city = move - module.first_post
        if city < len(state.rules.start_route):
            return "A postcard goes on one of your route cards, not on the starting route."
        if city in module.postcards[seat]:
            return f"City {city + 1} has a postcard already, and a city takes only one."
        return f"Only your route's bonus cities take a postcard, and city {city + 1} is not one."
