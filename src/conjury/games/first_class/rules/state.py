"""A game of First Class in progress, and the small acts that every rule uses."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from conjury.engine import Decision, Json, Knowledge, Rng, State
from conjury.games.first_class.rules.board import (
    CARS_BEFORE_MAIL,
    FROM_COINS,
    FROM_RACE,
    FROM_ROUTE,
    LADDER,
    MOST_CARS,
    SOURCES,
    TILE_PLACE,
    TRAINS,
    Board,
    place_of,
)
from conjury.games.first_class.rules.cards import NO_CARD, Effects
from conjury.games.first_class.rules.lists import count, minus, plus
from conjury.games.first_class.rules.module import Module

if TYPE_CHECKING:
    from conjury.games.first_class.rules.game import FirstClass

ROUNDS: Final = 6
TURNS_EACH: Final = 3
OFFER_SIZE: Final = 4
RACE_PRIZES: Final[list[int]] = [20, 10, 5]
NOBODY: Final = -1
_EMPTY: Final[list[int]] = []
_NO_LISTS: Final[list[list[int]]] = []


class FirstClassState(State):
    """Clones share every list but `boards`, `modules` and `display`: replace, never change them.

    Face-down piles have their top card first.
    """

    def __init__(
        self,
        rules: FirstClass,
        rng: Rng,
        boards: list[Board],
        modules: list[Module],
        display: list[int],
    ) -> None:
        super().__init__(rules, rng)
        self.rules = rules
        self.boards = boards
        self.modules = modules
        self.display = display  # row by row
        self.phase = "draft"
        self.round = 1
        self.turns_done = 0  # in this round, by all players
        self.first = 0
        self.active = 0  # whose turn or scoring it is
        self.tile_holder = NOBODY
        self.thrown = _EMPTY
        self.offer = _EMPTY
        self.tiles = _EMPTY  # lowest first
        self.arrivals = 0  # conductors that have reached a tile
        self.bonuses = _EMPTY  # cards whose bonus waits for the action to end
        self.mail_due = -1  # the train that waits for its mail car
        self.paid = _EMPTY  # cities that have paid in this seat's scoring
        self.scorings = _NO_LISTS  # round, seat, points before, upper, lower, points after
        # The secrets.
        self.decks = _NO_LISTS
        self.end_pile = _EMPTY
        self.stacked = 0  # top cards of `end_pile` that `arrange` has fixed
        self.drafters = _EMPTY  # the seats, in the order of the draft
        self.drafted = _EMPTY  # by seat
        self.packet = _EMPTY  # the cards being passed round, sorted
        self.returned = NO_CARD  # the card that nobody drafted

    def clone(self) -> FirstClassState:
        twin = FirstClassState(
            self.rules,
            self.rng.copy(),
            [board.clone() for board in self.boards],
            [module.clone() for module in self.modules],
            self.display.copy(),
        )
        twin.copy_progress(self)
        twin.phase = self.phase
        twin.round = self.round
        twin.turns_done = self.turns_done
        twin.first = self.first
        twin.active = self.active
        twin.tile_holder = self.tile_holder
        twin.thrown = self.thrown
        twin.offer = self.offer
        twin.tiles = self.tiles
        twin.arrivals = self.arrivals
        twin.bonuses = self.bonuses
        twin.mail_due = self.mail_due
        twin.paid = self.paid
        twin.scorings = self.scorings
        twin.decks = self.decks
        twin.end_pile = self.end_pile
        twin.stacked = self.stacked
        twin.drafters = self.drafters
        twin.drafted = self.drafted
        twin.packet = self.packet
        twin.returned = self.returned
        return twin

    def scores(self) -> list[int]:
        return [board.points for board in self.boards]

    def knowledge(self, seat: int) -> Knowledge:
        return self.rules.knowledge_of(self, seat)

    def show(self, seat: int) -> Json:
        return self.rules.view_of(self, seat)

    def inventory(self) -> list[str]:
        cards = self.display + self.thrown + self.offer + self.tiles + self.end_pile
        cards += self.drafted + self.packet
        for deck in self.decks:
            cards += deck
        for board in self.boards:
            cards += board.pile + board.end_cards + board.mail
            cards += [board.upper.mail, board.upper.tile, board.lower.mail, board.lower.tile]
        for module in self.modules:
            cards += module.inventory()
        return self.names([card for card in cards if card != NO_CARD])

    def ask_among(self, decision: Decision[Any], moves: list[int]) -> None:
        """Wait on a decision whose moves have been worked out already."""
        self.decision = decision
        self._current_moves = moves

    def name(self, card: int) -> str | None:
        return None if card == NO_CARD else self.rules.ids[card]

    def names(self, cards: list[int]) -> list[str]:
        return [self.rules.ids[card] for card in cards]

    def after(self, seat: int, places: int) -> int:
        """The seat so many places clockwise."""
        return (seat + places) % len(self.boards)

    def next_first(self) -> int:
        return self.first if self.tile_holder == NOBODY else self.tile_holder

    def may_win(self, seat: int) -> bool:
        """Once the game is over, whether no module bars the seat from winning."""
        return all(module.may_win(seat) for module in self.modules)

    # Points and coins.

    def gain_points(self, seat: int, points: int, source: int) -> None:
        self.boards[seat].score(points, source)
        if self.heard():
            self.tell("points", {"seat": seat, "points": points, "source": SOURCES[source]})

    def gain_coins(self, seat: int, coins: int) -> None:
        board = self.boards[seat]
        spare = board.store(coins)
        if spare > 0:
            board.score(spare, FROM_COINS)
        if self.heard():
            self.tell("coins", {"seat": seat, "coins": coins, "spare": spare})

    # Trains.

    def add_car(self, seat: int, side: int) -> None:
        train = self.boards[seat].train(side)
        train.add_car(0)
        if self.heard():
            self.tell("car", {"seat": seat, "train": TRAINS[side], "place": train.last_place()})
        if train.cars == CARS_BEFORE_MAIL:
            self.mail_due = side
            return
        if train.cars == MOST_CARS and self.tiles:
            train.tile = self.tiles[0]
            self.tiles = self.tiles[1:]
            self.bonuses = plus(self.bonuses, train.tile)
            if self.heard():
                told = {"seat": seat, "train": TRAINS[side], "card": self.name(train.tile)}
                self.tell("complete", told)
        self.announce_car(seat, side)

    def announce_car(self, seat: int, side: int) -> None:
        for module in self.modules:
            module.on_new_car(self, seat, side)

    def upgrade(self, seat: int, side: int, level: int, steps: int = 1) -> None:
        train = self.boards[seat].train(side)
        train.upgrade(level, steps)
        if self.heard():
            place = place_of(train.cars_from(level + steps) - 1)
            told = {"seat": seat, "train": TRAINS[side], "place": place}
            self.tell("upgrade", {**told, "from": LADDER[level], "to": LADDER[level + steps]})

    def move_conductor(self, seat: int, side: int) -> None:
        train = self.boards[seat].train(side)
        train.conductor += 1
        if self.heard():
            self.tell("conductor", {"seat": seat, "train": TRAINS[side], "place": train.conductor})
        if train.conductor == TILE_PLACE:
            prize = self.next_prize()
            self.arrivals += 1
            if prize > 0:
                self.gain_points(seat, prize, FROM_RACE)

    def next_prize(self) -> int:
        return RACE_PRIZES[self.arrivals] if self.arrivals < len(RACE_PRIZES) else 0

    def train_points(self, seat: int, side: int) -> int:
        """What the train scores, up to and including its conductor's place."""
        train = self.boards[seat].train(side)
        points = train.value_of_first(train.cars_visited())
        if train.conductor == TILE_PLACE:
            points += self.rules.cards[train.tile].value
        for module in self.modules:
            points += module.extra_train_points(self, seat, side)
        return points

    # The route. Here cities count from 0.

    def move_locomotive(self, seat: int) -> None:
        board = self.boards[seat]
        city = self.rules.cities[board.route[board.locomotive]]
        board.locomotive += 1
        if self.heard():
            self.tell("locomotive", {"seat": seat, "city": board.locomotive})
        if city.points > 0:
            self.gain_points(seat, city.points, FROM_ROUTE)

    def payments(self, seat: int, city: int) -> int:
        """How often a city pays in each scoring phase, once it is reached."""
        if self.rules.cities[self.boards[seat].route[city]].bonus is None:
            return 0
        times = 1
        for module in self.modules:
            times += module.extra_payments(seat, city)
        return times

    def still_owed(self, seat: int, city: int) -> int:
        """How often a reached city has yet to pay in the seat's scoring."""
        return self.payments(seat, city) - count(self.paid, city)

    # Display cards and game-end cards.

    def is_reduced(self, seat: int, card: int) -> bool:
        for module in self.modules:  # noqa: SIM110 - compiled, a loop beats `any`
            if module.reduces(self, seat, card):
                return True
        return False

    def collected(self, seat: int, symbol: int) -> int:
        """The cards of one kind in the seat's pile."""
        cards = 0
        for card in self.boards[seat].pile:
            if self.rules.cards[card].symbol == symbol:
                cards += 1
        return cards

    def gives(self, seat: int, effects: Effects, taking: int = NO_CARD) -> Effects:
        """What the effects come to for the seat now, or once it has taken one more card."""
        if not effects.per:
            return effects
        total = Effects(effects.parts.copy(), effects.coins, effects.points, effects.notation)
        for per in effects.per:
            times = per.tally.count(self, seat, taking)
            total.parts.extend(per.each.parts * times)
            total.coins += per.each.coins * times
            total.points += per.each.points * times
        return total

    def take_end_card(self, seat: int, card: int) -> None:
        board = self.boards[seat]
        self.offer = minus(self.offer, card)
        board.end_cards = plus(board.end_cards, card)
        self.bonuses = plus(self.bonuses, card)
        if self.heard():
            self.tell("endcard", {"seat": seat, "card": self.name(card)})

    def refill_offer(self) -> None:
        missing = OFFER_SIZE - len(self.offer)
        if missing > 0 and self.end_pile:
            cards = self.end_pile[:missing]
            self.end_pile = self.end_pile[missing:]
            self.offer = self.offer + cards
            if self.heard():
                self.tell("offer", {"cards": self.names(cards)}, reveals=True)
