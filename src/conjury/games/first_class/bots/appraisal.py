"""What things are worth to one player, in points at the end of the game.

The worths follow from the card data and the position, so they suit an edited set.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from conjury.engine.core.assessor import FigureWriter
from conjury.games.first_class.bots.routes import bonus_worth, step_worth, worth_ahead
from conjury.games.first_class.bots.weights import FirstClassWeights
from conjury.games.first_class.rules.actions import new_action
from conjury.games.first_class.rules.board import (
    CARS_BEFORE_MAIL,
    LADDER,
    MAIL_PLACE,
    MOST_CARS,
    TILE_PLACE,
    TOP_LEVEL,
    Board,
    Train,
    place_of,
)
from conjury.games.first_class.rules.cards import NO_CARD, SYMBOLS, Effects, FirstClassCard
from conjury.games.first_class.rules.parts import (
    ANY,
    ConductorStep,
    Either,
    EndCard,
    LocomotiveStep,
    NewCar,
    Part,
    Upgrade,
)
from conjury.games.first_class.rules.scoring import multiplier
from conjury.games.first_class.rules.state import ROUNDS, TURNS_EACH, FirstClassState

ALL_TURNS: Final = ROUNDS * TURNS_EACH
# With the whole game ahead, what a car at each level is worth beyond its value: it will grow.
PROMISE: Final[list[float]] = [5.0, 5.0, 9.0, 10.0, 9.0, 0.0]
OTHER_SHARE: Final = 0.1  # of a player's turns, those that add to a tally other than a symbol's
NEVER: Final = -1000.0  # the worth of a move that is not to be made
UNKNOWN: Final = -1e9  # what a module says of a card, part or move that is not its own


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class ModuleValues:
    """What a module's things are worth to the appraisal's seat. It keeps no state."""

    def card(self, appraisal: Appraisal, card: int) -> float:
        """Taking a display card that the module carries out itself."""
        return UNKNOWN

    def part(self, appraisal: Appraisal, part: Part) -> float:
        """One of its parts, used where it does most good."""
        return UNKNOWN

    def move(self, appraisal: Appraisal, move: int) -> float:
        """One of its moves, beside the others of the decision. Ending the turn is worth 0."""
        return UNKNOWN

    def reduction(self, appraisal: Appraisal) -> float:
        """What taking a reduced card gains, apart from the card's effects."""
        return 0.0

    def doubled_cars(self, state: FirstClassState, seat: int, side: int) -> int:
        """How many cars at the front of a train score double."""
        return 0

    def minds_trains(self, state: FirstClassState, seat: int) -> bool:
        """Whether `train` has anything to add now."""
        return False

    def train(self, appraisal: Appraisal, train: Train, side: int) -> float:
        """What the seat's things of this module would be worth, if this were its train."""
        return 0.0

    def chance_of_bar(self, state: FirstClassState, seat: int) -> float:
        """In a sampled world, the chance that the seat will be the one that may not win."""
        return 0.0

    def total(self, appraisal: Appraisal, worth: float) -> float:
        """The estimate of the final score, with what the seat holds of the module added."""
        return worth

    def describe(self, appraisal: Appraisal, figures: FigureWriter) -> None:
        """What `master` should know of the seat's holdings, besides their share of `total`."""


_NO_MODULES: Final[list[ModuleValues]] = []


def _by_symbol(symbol: int, car: float, conductor: float, locomotive: float) -> float:
    return car if symbol == 0 else conductor if symbol == 1 else locomotive


class Appraisal:
    """One seat's prospects. `future` falls from 1 to 0 as its turns run out."""

    def __init__(
        self,
        state: FirstClassState,
        seat: int,
        modules: list[ModuleValues],
        weights: FirstClassWeights,
    ) -> None:
        self.state = state
        self.weights = weights
        self.modules = modules
        self.seat = seat
        self.board = state.boards[seat]
        players = len(state.boards)
        turns = (ROUNDS - state.round) * TURNS_EACH
        if state.phase != "scoring":
            turns += TURNS_EACH - 1 - min(state.turns_done // players, TURNS_EACH - 1)
        self.scorings = float((ROUNDS - state.round) // 2 + 1)
        self.turns = float(turns)
        self.future = self.turns / ALL_TURNS
        # The chance that a piece gets one step further than it must, in good time.
        self.reach = 0.37 + weights.reach * min(1.0, self.turns / 6.0)
        self.unit = weights.part * (0.7 + 0.75 * min(1.0, 2.0 * self.future))
        self._doubled_upper = 0
        self._doubled_lower = 0
        self._on_trains = _NO_MODULES
        for module in modules:
            if module.minds_trains(state, seat):
                self._on_trains = [*self._on_trains, module]
            self._doubled_upper += module.doubled_cars(state, seat, 0)
            self._doubled_lower += module.doubled_cars(state, seat, 1)

    def of(self, seat: int) -> Appraisal:
        """Another seat's prospects, by the same lights."""
        return Appraisal(self.state, seat, self.modules, self.weights)

    def share(self, symbol: int) -> float:
        """Of the seat's remaining turns, the share that will bring a card of this symbol."""
        weights = self.weights
        usual = _by_symbol(
            symbol, weights.car_share, weights.conductor_share, weights.locomotive_share
        )
        return usual + 0.1 * weights.focus * multiplier(self.state, self.seat, symbol, True)

    def _counted_later(self, symbol: int) -> float:
        """What game-end cards that are still to come will pay for a card of this symbol."""
        weights = self.weights
        return self.future * _by_symbol(
            symbol, weights.car_counted, weights.conductor_counted, weights.locomotive_counted
        )

    # Trains.

    def train(self, train: Train, side: int) -> float:
        worth = self.train_with(train, self._doubled_lower if side else self._doubled_upper)
        for module in self._on_trains:
            worth += module.train(self, train, side)
        return worth

    def train_with(self, train: Train, doubled: int) -> float:
        """Cars that the conductor has yet to visit count for less, the further away they are."""
        worth, odds, car = 0.0, 1.0, 0
        conductor, growth, weights = train.conductor, self.future, self.weights
        for level in range(TOP_LEVEL, -1, -1):
            value, promise = (
                LADDER[level] * self.scorings,
                PROMISE[level] * growth * weights.promise,
            )
            for _ in range(train.cars_at(level)):
                if place_of(car) > conductor:
                    odds *= self.reach * (0.85 if odds == 1.0 else 1.0)
                each = (value + promise) * odds * (1.0 - 0.04 * car)
                worth += each if car >= doubled else 2.0 * each
                car += 1
        worth += (0.4 + growth * weights.walked) * conductor + 0.3 * car
        away = TILE_PLACE - conductor + 2 * (MOST_CARS - car)
        finish = 0.0 if away == 0 else float(self.state.next_prize())
        if train.tile != NO_CARD:
            finish += self.state.rules.cards[train.tile].value * self.scorings
        elif self.state.tiles:
            finish += self.state.rules.cards[self.state.tiles[0]].value * self.scorings
        odds = 1.0
        for _ in range(away):
            odds *= self.reach
        if car < CARS_BEFORE_MAIL:
            worth += weights.mail * growth * car * car / 23.0
        return worth + finish * odds

    def new_car(self, train: Train, side: int) -> float:
        longer = train.clone()
        longer.add_car(0)
        bonus = 0.0
        if longer.cars == CARS_BEFORE_MAIL:
            bonus = self.weights.mail + self.unit
        elif longer.cars == MOST_CARS:
            bonus = 2.0 * self.unit
        return self.train(longer, side) - self.train(train, side) + bonus

    def upgrade(self, train: Train, side: int, level: int, steps: int = 1) -> float:
        better = train.clone()
        better.upgrade(level, steps)
        return self.train(better, side) - self.train(train, side)

    def conductor(self, train: Train, side: int) -> float:
        further = train.clone()
        further.conductor += 1
        prize = self.state.next_prize() if further.conductor == TILE_PLACE else 0
        stride = 1.0 if further.conductor == MAIL_PLACE else 0.0
        return self.train(further, side) - self.train(train, side) + prize + stride

    # Later.

    def rough(self, effects: Effects) -> float:
        """Effects that will be used on a board that is not known yet."""
        steps = float(effects.leaps)
        for part in effects.parts:
            steps += self._later(part)
        worth = effects.points + effects.coins * self.coin() + steps * self.unit
        for per in effects.per:
            times, word = per.tally.count(self.state, self.seat, NO_CARD), per.tally.word
            share = self.share(SYMBOLS.index(word)) if word in SYMBOLS else OTHER_SHARE
            worth += self.rough(per.each) * (times + 0.5 * share * self.turns)
        return worth

    def _later(self, part: Part) -> float:
        weights = self.weights
        if isinstance(part, Upgrade):
            return weights.later_any_upgrade if part.level == ANY else weights.later_upgrade
        if isinstance(part, NewCar):
            return weights.later_car
        if isinstance(part, ConductorStep):
            return weights.later_conductor
        return weights.later_locomotive if isinstance(part, LocomotiveStep) else 1.0

    def coin(self) -> float:
        return self.weights.coin + self.weights.early_coin * min(1.0, 2.0 * self.future)

    # Cards.

    def end_card(self, card: FirstClassCard) -> float:
        """Without its bonus."""
        expected = (
            self.state.collected(self.seat, card.symbol) + self.share(card.symbol) * self.turns
        )
        return card.value * expected

    def best_end_card(self) -> float:
        best = 0.0
        for number in self.state.offer:
            card = self.state.rules.cards[number]
            best = max(best, self.end_card(card) + self.rough(card.effects))
        return best

    def effects(self, effects: Effects, reduced: bool) -> float:
        """Effects used now, each part where it does most good."""
        if effects.per:
            effects = self.state.gives(self.seat, effects)
        worth = effects.points + effects.coins * self.coin()
        if not effects.parts:
            return worth
        board, least = self.board.clone(), 1e9
        for part in effects.parts:
            gain = self._use(part, board)
            worth += gain
            least = min(least, gain)
        return worth - least if reduced else worth

    def _use(self, part: Part, board: Board) -> float:
        """Try a part on a copy of the board, and say what it gains."""
        if isinstance(part, (NewCar, Upgrade, ConductorStep)):
            return self._use_on_train(part, board)
        best = 0.0
        if isinstance(part, LocomotiveStep):
            if board.locomotive < len(board.route):
                best = step_worth(self, board)
                board.locomotive += 1
        elif isinstance(part, Either):
            for option in part.options:
                best = max(best, self.effects(Effects(option, 0, 0, ""), False))
        elif isinstance(part, EndCard):
            best = self.best_end_card()
        else:
            best = self._module_part(part)
        return best

    def _module_part(self, part: Part) -> float:
        for module in self.modules:
            worth = module.part(self, part)
            if worth != UNKNOWN:
                return worth
        return self.unit

    def _use_on_train(self, part: Part, board: Board) -> float:
        best, chosen, chosen_level = 0.0, -1, 0
        for side in range(2):
            train, gain, level = board.train(side), 0.0, 0
            if isinstance(part, Upgrade):
                level = part.level
                if level == ANY:
                    level = TOP_LEVEL - 1
                    while level > 0 and train.cars_at(level) == 0:
                        level -= 1
                if train.cars_at(level) > 0:
                    gain = self.upgrade(train, side, level, part.steps)
            elif isinstance(part, ConductorStep):
                if part.side != 1 - side and train.conductor < train.last_place():
                    gain = self.conductor(train, side)
            elif train.cars < MOST_CARS:
                gain = self.new_car(train, side)
            if gain > best:
                best, chosen, chosen_level = gain, side, level
        if chosen >= 0:
            train = board.train(chosen)
            if isinstance(part, Upgrade):
                train.upgrade(chosen_level, part.steps)
            elif isinstance(part, ConductorStep):
                train.conductor += 1
            else:
                train.add_car(0)
        return best

    def in_pile(self, card: FirstClassCard) -> float:
        """What a card adds to the game-end score, whether it is taken or refused."""
        if card.symbol < 0:
            return 0.0
        state, worth = self.state, self._counted_later(card.symbol)
        if self.weights.denial > 0.0:
            rivals = len(state.boards) - 1
            for places in range(1, rivals + 1):
                theirs = multiplier(state, state.after(self.seat, places), card.symbol, False)
                worth += self.weights.denial * theirs / rivals
        return multiplier(state, self.seat, card.symbol, True) + worth

    def taking(self, number: int) -> float:
        state = self.state
        card = state.rules.cards[number]
        if card.cities:
            route, at = self.board.route, self.board.locomotive
            longer = route + state.rules.cities_on[number]
            return (
                worth_ahead(self, longer, at)
                - worth_ahead(self, route, at)
                + self.weights.route_card * self.future
            )
        for module in self.modules:
            worth = module.card(self, number)
            if worth != UNKNOWN:
                return worth
        reduced = state.is_reduced(self.seat, number)
        effects = state.gives(self.seat, card.effects, number)
        if not reduced:
            worth = self.effects(effects, False)
            return (worth if worth > 0.0 else worth - self.weights.waste) + self.in_pile(card)
        action = new_action(state.rules, self.seat, effects.parts, "", number, True)
        left = Effects(action.parts, effects.coins, effects.points, "")
        worth = self.effects(left, action.reduced) + self.in_pile(card)
        for module in self.modules:
            worth += module.reduction(self)
        return worth

    def total(self) -> float:
        """An estimate of the seat's final score, but for what its remaining turns will add."""
        state, board, seat = self.state, self.board, self.seat
        worth = board.points + board.coins() * self.coin()
        for side in range(2):
            worth += self.train(board.train(side), side)
        for place in range(board.locomotive):
            worth += bonus_worth(self, board.route, place) + self.weights.stride * self.future
        worth += worth_ahead(self, board.route, board.locomotive)
        for symbol in range(len(SYMBOLS)):
            each, held = multiplier(state, seat, symbol, True), state.collected(seat, symbol)
            worth += each * (held + self.share(symbol) * self.turns)
            worth += self._counted_later(symbol) * held
        for module in self.modules:
            worth = module.total(self, worth)
        return worth
