"""The move space. Moves that every set has are constants; the others follow in blocks."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from conjury.engine.core.movespace import MoveSpace
from conjury.games.first_class.rules.board import COLUMNS, LADDER, ROOM, TOP_LEVEL, TRAINS
from conjury.games.first_class.rules.cards import NO_CARD, FirstClassCard

ROWS: Final = 3
SLOTS: Final = 6
DISPLAY: Final = 18
END_CARD_PRICE: Final = 4
# Each way to pay for a game-end card: the coins from the left, middle and right column.
PAYMENTS: Final[list[tuple[int, int, int]]] = [
    (left, END_CARD_PRICE - left - right, right)
    for right in range(ROOM[2] + 1)
    for left in range(END_CARD_PRICE - right, -1, -1)
]

TAKE: Final = 0
REFUSE: Final = TAKE + DISPLAY
TAKE_TILE: Final = REFUSE + DISPLAY
END: Final = TAKE_TILE + 1
SPEND: Final = END + 1
CASH: Final = SPEND + 3
BUY: Final = CASH + 3
CAR: Final = BUY + 12
UPGRADE: Final = CAR + 2
CONDUCTOR: Final = UPGRADE + 10
LOCOMOTIVE: Final = CONDUCTOR + 2
DONE: Final = LOCOMOTIVE + 1
CITY: Final = DONE + 1


@mypyc_attr(serializable=True)
class CardMoves:
    """A block of moves such as `mail CARD`, one for each card of a kind."""

    def __init__(self, first: int, cards: list[int], total: int) -> None:
        self.first = first
        self.cards = cards
        self.by_card = [NO_CARD] * total
        for place, card in enumerate(cards):
            self.by_card[card] = first + place

    def has(self, move: int) -> bool:
        return self.first <= move < self.first + len(self.cards)

    def move(self, card: int) -> int:
        return self.by_card[card]

    def card(self, move: int) -> int:
        return self.cards[move - self.first]


class FirstClassMoves(MoveSpace):
    """Modules add their own blocks while the game is being built."""

    def __init__(self, cards: list[FirstClassCard], most_cities: int) -> None:
        super().__init__()
        self.cards = cards
        self.most_cities = most_cities
        slots = [f"{row} {slot}" for row in range(ROWS) for slot in range(SLOTS)]
        self.add("take", slots)
        self.add("refuse", slots)
        self.add("take", ["tile"])
        self.add_word("end")
        self.add("spend", list(COLUMNS))
        self.add("cash", list(COLUMNS))
        self.add("buy", [f"{left} {middle} {right}" for left, middle, right in PAYMENTS])
        self.add("car", list(TRAINS))
        self.add("upgrade", [f"{t} {value}" for t in TRAINS for value in LADDER[:TOP_LEVEL]])
        self.add("conductor", list(TRAINS))
        self.add_word("locomotive")
        self.add_word("done")
        self.add_cities("city")
        self.draft = self.add_cards("draft", "end")
        self.end_card = self.add_cards("endcard", "end")
        self.mail = self.add_cards("mail", "mail")

    def add_cities(self, verb: str) -> int:
        return self.add(verb, [str(city + 1) for city in range(self.most_cities)])

    def add_cards(self, verb: str, kind: str) -> CardMoves:
        cards = [number for number, card in enumerate(self.cards) if card.kind == kind]
        first = self.add(verb, [self.cards[card].id for card in cards])
        return CardMoves(first, cards, len(self.cards))

    def is_city(self, move: int) -> bool:
        return CITY <= move < CITY + self.most_cities
