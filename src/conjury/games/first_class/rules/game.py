"""First Class with its modules and cards fixed, and the deal."""

from __future__ import annotations

from typing import Final

from conjury.engine import Game, Json, Knowledge, Rng, State, Strategy
from conjury.engine.arrange import Arrangement
from conjury.games.first_class.rules.board import SOURCES, Board, Train
from conjury.games.first_class.rules.cards import NO_CARD, City, FirstClassCard, copies_of
from conjury.games.first_class.rules.draft import BeginGame
from conjury.games.first_class.rules.knowledge import FirstClassKnowledge
from conjury.games.first_class.rules.module import Module
from conjury.games.first_class.rules.moves import DISPLAY, FirstClassMoves
from conjury.games.first_class.rules.positions import arrange_position
from conjury.games.first_class.rules.state import FirstClassState
from conjury.games.first_class.rules.views import view_of

RULES_VERSION: Final = 2
DECKS: Final = 3


class FirstClass(Game):
    """`moves.cards` are the cards in play, and `modules` have added their moves to `moves`.

    `modules` is by letter. `absent_keys` has the letter of the module, not in play, that a key of
    `arrange` belongs to.
    """

    def __init__(
        self,
        options: Json,
        rows: list[dict[str, str]],
        moves: FirstClassMoves,
        modules: dict[str, Module],
        absent_keys: dict[str, str],
        strategy: Strategy,
        rules_version: int,
    ) -> None:
        super().__init__("first-class", rules_version, options, rows, moves.names)
        # Under version 1, a reduced `conductors N` lost one step of one conductor.
        self.reduces_both_conductors = rules_version >= 2
        self.moves = moves
        self.modules = modules
        self.absent_keys = absent_keys
        self._strategy = strategy
        self.cards: list[FirstClassCard] = moves.cards
        self.ids = [card.id for card in self.cards]
        self.cities: list[City] = []
        self.cities_on: list[list[int]] = []  # by card, as places in `cities`
        self.full_decks: list[list[int]] = [[] for _ in range(DECKS)]
        for number, card in enumerate(self.cards):
            first = len(self.cities)
            self.cities.extend(card.cities)
            self.cities_on.append(list(range(first, len(self.cities))))
            if card.deck > 0:
                self.full_decks[card.deck - 1].extend([number] * card.copies)
        self.end_cards = copies_of(self.cards, "end")
        self.mail_cars = copies_of(self.cards, "mail")
        tiles = sorted([(self.cards[tile].value, tile) for tile in copies_of(self.cards, "tile")])
        self.tiles = [tile for _, tile in tiles]
        self.start_route = self.cities_on[copies_of(self.cards, "start")[0]]

    def strategy(self) -> Strategy:
        return self._strategy

    def knowledge_of(self, state: FirstClassState, seat: int) -> Knowledge:
        return FirstClassKnowledge(state, seat)

    def view_of(self, state: FirstClassState, seat: int) -> Json:
        return view_of(state, seat)

    def deal(self, rng: Rng, arrange: Arrangement | None) -> State:
        boards = [self._new_board() for _ in range(self.players)]
        modules = [module.clone() for module in self.modules.values()]
        state = FirstClassState(self, rng, boards, modules, [NO_CARD] * DISPLAY)
        state.decks = [deck.copy() for deck in self.full_decks]
        for deck in state.decks:
            rng.shuffle(deck)
        state.end_pile = self.end_cards.copy()
        rng.shuffle(state.end_pile)
        state.tiles = self.tiles
        state.drafted = [NO_CARD] * self.players
        state.first = rng.below(self.players)
        for module in modules:
            module.set_up(rng)
        state.push(BeginGame(True, False) if arrange is None else arrange_position(state, arrange))
        state.active = state.first
        return state

    def _new_board(self) -> Board:
        train = Train(0, 0, 0, NO_CARD, NO_CARD)
        train.add_car(0)
        earned = [0] * len(SOURCES)
        return Board(train, train.clone(), self.start_route, self.mail_cars, [], [], earned)
