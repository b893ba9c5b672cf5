"""What a seat knows in First Class, as numbers."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from conjury.engine.core.observation import (
    MOST,
    NO_PLACE,
    Axis,
    Kept,
    Observer,
    Places,
    Sheet,
    numbered,
)
from conjury.games.first_class.rules import actions
from conjury.games.first_class.rules.actions import action_at_hand
from conjury.games.first_class.rules.board import (
    COLUMNS,
    LADDER,
    MOST_CARS,
    ROOM,
    TILE_PLACE,
    TOP_LEVEL,
    TRAINS,
)
from conjury.games.first_class.rules.cards import NO_CARD, NO_SYMBOL, SYMBOLS, Effects
from conjury.games.first_class.rules.game import DECKS, FirstClass
from conjury.games.first_class.rules.knowledge import holds_packet, passed_on
from conjury.games.first_class.rules.moves import ROWS, SLOTS
from conjury.games.first_class.rules.parts import Either
from conjury.games.first_class.rules.state import NOBODY, ROUNDS, TURNS_EACH, FirstClassState

_COLUMNS: Final[i64] = len(COLUMNS)
_LEVELS: Final = TOP_LEVEL + 1
_SYMBOLS: Final[i64] = len(SYMBOLS)
_KINDS: Final = ["draft", "turn", "action", "mail", "wind-up", "scoring"]


@mypyc_attr(allow_interpreted_subclasses=True)
class ModuleFields:
    """A module's fields. It is made from the observer and the game, and adds them to the former."""

    @abstractmethod
    def fill(self, state: FirstClassState, sheet: Sheet) -> None:
        """Write what `sheet.seat` knows of the module. Called only while that is in play."""
        raise NotImplementedError


AddFields = Callable[[Observer, FirstClass], ModuleFields]


@final
class CardAxis:
    """Some of the set's cards, as an axis of their own."""

    def __init__(self, game: FirstClass, name: str, cards: list[int]) -> None:
        self.axis = Axis(name, [game.ids[card] for card in cards])
        self.size: i64 = len(cards)
        self.copies = max([1] + [game.cards[card].copies for card in cards])
        places = {card: place for place, card in enumerate(cards)}
        self._places = Places([places.get(card, NO_PLACE) for card in range(len(game.cards))])

    def add(self, sheet: Sheet, start: i64, row: i64, card: i64, amount: i64 = 1) -> None:
        if card != NO_CARD and (place := self._places.of(card)) != NO_PLACE:
            sheet.add(start + row * self.size + place, amount)

    def count(self, sheet: Sheet, start: i64, row: i64, cards: list[int]) -> None:
        """None of them may be `NO_CARD`."""
        sheet.count_by(start + row * self.size, self._places, cards)

    def mark_each(self, sheet: Sheet, start: i64, cards: list[int]) -> None:
        """One card to a row."""
        places = self._places
        for card in cards:
            if card != NO_CARD and (place := places.of(i64(card))) != NO_PLACE:
                sheet.mark(start + place)
            start += self.size


def axis_of_kinds(game: FirstClass, name: str, kinds: list[str]) -> CardAxis:
    return CardAxis(game, name, [n for n, card in enumerate(game.cards) if card.kind in kinds])


def _part_names(game: FirstClass) -> list[str]:
    """The parts that the rules and the set's cards name."""
    sources: list[Effects] = [actions.NEW_CAR, actions.UPGRADE_ANY, actions.END_CARD]
    sources += [actions.ONE_STEP, actions.CAR_OR_UPGRADE]
    sources += [effects for card in game.cards for effects in card.all_effects()]
    sources += [per.each for effects in sources for per in effects.per]
    parts = [part for effects in sources for part in effects.parts]
    for part in parts.copy():
        if isinstance(part, Either):
            parts += [inner for option in part.options for inner in option]
    return sorted({part.notation() for part in parts})


@final
class _SideCards:
    """The cells of the cards beside the display, which stay the same for many steps.

    They are the public fields from `thrown` to `tiles`. A state replaces these lists and never
    changes them.
    """

    def __init__(self, state: FirstClassState, cells: bytearray) -> None:
        self.cells: Final = cells
        self._thrown: Final = state.thrown
        self._offer: Final = state.offer
        self._decks: Final = state.decks
        self._end_pile: Final = state.end_pile
        self._tiles: Final = state.tiles

    def holds_for(self, state: FirstClassState) -> bool:
        return (
            state.thrown is self._thrown
            and state.offer is self._offer
            and state.decks is self._decks
            and state.end_pile is self._end_pile
            and state.tiles is self._tiles
        )


@final
class _Passed:
    """What a seat passed on in the draft, which can change only along with `drafted`."""

    def __init__(self, state: FirstClassState, seat: int) -> None:
        self.cards: Final = passed_on(state, seat)
        self.drafted: Final = state.drafted


@final
class FirstClassObserver(Observer):
    """`modules` adds each module's fields, by letter, and `kinds` are those of their decisions."""

    def __init__(self, game: FirstClass, kinds: list[str], modules: dict[str, AddFields]) -> None:
        super().__init__(game, _KINDS + kinds)
        shown = self._shown = CardAxis(
            game, "card", [n for n, card in enumerate(game.cards) if card.deck > 0]
        )
        ends = self._ends = axis_of_kinds(game, "game-end card", ["end"])
        mail = self._mail_cars = axis_of_kinds(game, "mail car", ["mail"])
        tiles = self._tile_sort = axis_of_kinds(game, "tile", ["tile"])
        due = self._due = axis_of_kinds(game, "bonus card", ["end", "mail", "tile"])
        parts = _part_names(game)
        self._part_places = {name: place for place, name in enumerate(parts)}
        gifts = ["" if city.bonus is None else city.bonus.notation for city in game.cities]
        bonuses = sorted({gift for gift in gifts if gift})
        self._bonus_of = Places([bonuses.index(gift) if gift else NO_PLACE for gift in gifts])
        self._symbols = Places(
            [NO_PLACE if each.symbol == NO_SYMBOL else each.symbol for each in game.cards]
        )
        self._bonus_kinds: i64 = len(bonuses)
        self._side_cards: Kept[_SideCards] = Kept(is_public=True)
        self._passed_cards: Kept[_Passed] = Kept()
        self._cities: i64 = game.moves.most_cities
        seat, train, field = self.seats, Axis("train", list(TRAINS)), self.field
        card, end, symbol = shown.axis, ends.axis, Axis("symbol", list(SYMBOLS))
        city = Axis("city", [str(place + 1) for place in range(game.moves.most_cities)])
        place = [numbered("row", ROWS), numbered("slot", SLOTS)]
        level = Axis("value", [str(value) for value in LADDER])
        total, turns = sum([each.copies for each in game.cards]), TURNS_EACH * game.players

        self._round = field(
            "round", "The round", [Axis("round", [str(n + 1) for n in range(ROUNDS)])]
        )
        self._scoring = field("scoring", "Whether it is a scoring phase", [])
        self._turns_done = field("turns_done", "Turns ended in this round", [], turns)
        self._first = field("first", "Who began the round", [seat])
        self._active = field("active", "Whose turn or scoring it is", [seat])
        self._holder = field("tile_holder", "Who took the start-player tile", [seat])
        self._display = field("display", "The cards on display", [*place, card])
        self._thrown = field("thrown", "Cards thrown out", [card], shown.copies)
        self._deck_sizes = field(
            "deck_sizes", "Cards in each deck", [numbered("deck", DECKS)], total
        )
        self._offer = field("offer", "Game-end cards on offer", [end], ends.copies)
        self._end_pile = field("end_pile_size", "Game-end cards face down", [], total)
        self._packet = field("packet", "Those that you are drafting from", [end], ends.copies)
        self._passed = field("passed", "Those that you passed on", [end], ends.copies)
        self._tiles = field("tiles", "Tiles left", [tiles.axis], tiles.copies)
        self._arrivals = field("arrivals", "Conductors that reached a tile", [], 2 * game.players)
        self._parts = field(
            "parts", "What is left of the action", [Axis("part", [*parts, "other"])], MOST
        )
        self._reduced = field("reduced", "Whether one of those must stay unused", [])
        self._bonuses = field("bonuses", "Bonuses that wait for its end", [due.axis], due.copies)
        self._mail_due = field("mail_due", "The train that waits for a mail car", [train])

        self._points = field("points", "Points", [seat], MOST, -MOST)
        self._coins = field("coins", "Coins", [seat, Axis("column", list(COLUMNS))], max(ROOM))
        self._cars = field("cars", "Cars of each value", [seat, train, level], MOST_CARS)
        self._conductors = field("conductors", "The conductor's place", [seat, train], TILE_PLACE)
        self._places = field("lengths", "The train's last place", [seat, train], TILE_PLACE)
        self._worth = field("worth", "What the train would score", [seat, train], MOST)
        self._tile_values = field("tile_values", "The value of its tile", [seat, train], MOST)
        self._mail = field("mail", "Mail cars still unused", [seat, mail.axis], mail.copies)
        self._locomotive = field("locomotive", "Cities reached", [seat], self._cities)
        self._route = field("route_length", "Cities in the route", [seat], self._cities)
        self._city_points = field("city_points", "What a city pays once", [seat, city], MOST)
        self._city_bonus = field("city_bonus", "Its bonus", [seat, city, Axis("bonus", bonuses)])
        self._pays = field("city_pays", "How often it pays that in a scoring", [seat, city], MOST)
        self._owed = field("city_owed", "How often it has yet to, in this one", [city], MOST)
        self._piles = field("piles", "Cards taken or refused", [seat, card], shown.copies)
        self._collected = field("collected", "Those, by symbol", [seat, symbol], total)
        self._end_cards = field(
            "end_cards", "Game-end cards, with your drafted one", [seat, end], ends.copies
        )
        self._multipliers = field("multipliers", "Those, summed by symbol", [seat, symbol], MOST)

        added = {letter: add_fields(self, game) for letter, add_fields in modules.items()}
        self._modules = [added[letter] for letter in added if letter in game.modules]

    def fill(self, state: Any, sheet: Sheet) -> None:
        self._fill(state, sheet)  # so that its type is checked only once

    def _fill(self, state: FirstClassState, sheet: Sheet) -> None:
        self._fill_market(state, sheet)
        self._fill_action(state, sheet)
        for seat in range(sheet.players):
            self._fill_board(state, sheet, seat)
            self._fill_route(state, sheet, seat)
        for module in self._modules:
            module.fill(state, sheet)

    def _fill_market(self, state: FirstClassState, sheet: Sheet) -> None:
        sheet.mark(self._round + state.round - 1)
        if state.phase == "scoring":
            sheet.mark(self._scoring)
        sheet.put(self._turns_done, state.turns_done)
        sheet.mark(self._first + sheet.row(state.first))
        sheet.mark(self._active + sheet.row(state.active))
        if state.tile_holder != NOBODY:
            sheet.mark(self._holder + sheet.row(state.tile_holder))
        self._shown.mark_each(sheet, self._display, state.display)
        self._fill_side_cards(state, sheet)
        self._fill_draft(state, sheet)  # after those, since its fields lie among them
        sheet.put(self._arrivals, state.arrivals)

    def _fill_side_cards(self, state: FirstClassState, sheet: Sheet) -> None:
        kept = self._side_cards.get(sheet)
        if kept is not None and kept.holds_for(state):
            sheet.paste(self._thrown, kept.cells)
        else:
            self._count_side_cards(state, sheet)
            self._side_cards.put(sheet, _SideCards(state, sheet.copy(self._thrown, self._arrivals)))

    def _count_side_cards(self, state: FirstClassState, sheet: Sheet) -> None:
        self._shown.count(sheet, self._thrown, 0, state.thrown)
        for deck in range(i64(DECKS)):
            sheet.put(self._deck_sizes + deck, len(state.decks[deck]))
        self._ends.count(sheet, self._offer, 0, state.offer)
        sheet.put(self._end_pile, len(state.end_pile))
        self._tile_sort.count(sheet, self._tiles, 0, state.tiles)

    def _fill_draft(self, state: FirstClassState, sheet: Sheet) -> None:
        if holds_packet(state, sheet.seat):
            self._ends.count(sheet, self._packet, 0, state.packet)
        passed = self._passed_cards.get(sheet)
        if passed is None or passed.drafted is not state.drafted:
            passed = _Passed(state, sheet.seat)
            self._passed_cards.put(sheet, passed)
        self._ends.count(sheet, self._passed, 0, passed.cards)

    def _fill_action(self, state: FirstClassState, sheet: Sheet) -> None:
        action = action_at_hand(state)
        if action is not None:
            for part in action.parts:
                place = self._part_places.get(part.notation(), len(self._part_places))
                sheet.add(self._parts + place, 1)
            if action.reduced:
                sheet.mark(self._reduced)
        self._due.count(sheet, self._bonuses, 0, state.bonuses)
        if state.mail_due >= 0:
            sheet.mark(self._mail_due + state.mail_due)

    def _fill_board(self, state: FirstClassState, sheet: Sheet, seat: i64) -> None:
        board, row, cards = state.boards[seat], sheet.row(seat), state.rules.cards
        sheet.put(self._points + row, board.points)
        for column in range(_COLUMNS):
            sheet.put(self._coins + row * _COLUMNS + column, board.coins_in(column))
        for side in range(i64(2)):
            train, place = board.train(side), 2 * row + side
            sheet.put_digits(self._cars + place * _LEVELS, train.census, _LEVELS)
            sheet.put(self._conductors + place, train.conductor)
            sheet.put(self._places + place, train.last_place())
            sheet.put(self._worth + place, state.train_points(seat, side))
            if train.tile != NO_CARD:
                sheet.put(self._tile_values + place, cards[train.tile].value)
        self._mail_cars.count(sheet, self._mail, row, board.mail)
        self._fill_pile(sheet, row, board.pile)
        for card in board.end_cards:
            self._fill_end_card(state, sheet, row, card)
        if (row == 0 or state.phase == "over") and state.drafted[seat] != NO_CARD:
            self._fill_end_card(state, sheet, row, state.drafted[seat])

    def _fill_pile(self, sheet: Sheet, row: i64, pile: list[int]) -> None:
        shown, symbols, collected = self._shown, self._symbols, self._collected + row * _SYMBOLS
        for card in pile:
            shown.add(sheet, self._piles, row, card)
            if (symbol := symbols.of(card)) != NO_PLACE:
                sheet.add(collected + symbol, 1)

    def _fill_end_card(self, state: FirstClassState, sheet: Sheet, row: i64, card: i64) -> None:
        self._ends.add(sheet, self._end_cards, row, card)
        if (symbol := self._symbols.of(card)) != NO_PLACE:
            place = self._multipliers + row * _SYMBOLS + symbol
            sheet.add(place, state.rules.cards[card].value)

    def _fill_route(self, state: FirstClassState, sheet: Sheet, seat: i64) -> None:
        board, row = state.boards[seat], sheet.row(seat)
        sheet.put(self._locomotive + row, board.locomotive)
        sheet.put(self._route + row, len(board.route))
        collecting = state.phase == "scoring" and state.active == seat
        for stop in range(i64(len(board.route))):
            city, place = i64(board.route[stop]), row * self._cities + stop
            sheet.put(self._city_points + place, state.rules.cities[city].points)
            if (bonus := self._bonus_of.of(city)) != NO_PLACE:
                sheet.mark(self._city_bonus + place * self._bonus_kinds + bonus)
                sheet.put(self._pays + place, state.payments(seat, stop))
                if collecting and stop < board.locomotive:
                    sheet.put(self._owed + stop, state.still_owed(seat, stop))
