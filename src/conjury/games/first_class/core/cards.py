"""Cards, cities and effects, as read from the card file. None of them ever changes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from conjury.games.first_class.core.parts import Part

NO_CARD: Final = -1
NO_SYMBOL: Final = -1
# The kinds of card that game-end cards count and that Baddies reduce.
SYMBOLS: Final = ("car", "conductor", "locomotive")


@mypyc_attr(serializable=True)
class Effects:
    """What an action gives: coins and points as it begins, then parts to use, one move each."""

    def __init__(self, parts: list[Part], coins: int, points: int, notation: str) -> None:
        self.parts = parts
        self.coins = coins
        self.points = points
        self.notation = notation


@mypyc_attr(serializable=True)
class City:
    """It pays `points` once, when reached, or else its `bonus` in every scoring phase."""

    def __init__(self, points: int, bonus: Effects | None) -> None:
        self.points = points
        self.bonus = bonus


@mypyc_attr(serializable=True)
class Card:
    """One row of the card file. In a state, a card is its place in the game's `cards`.

    `deck` counts from 1, and is 0 for a card that is never on display. `symbol` is a place in
    `SYMBOLS`: the kind of a display card, or the symbol that a game-end card or a Baddy shows.
    """

    def __init__(
        self,
        id: str,
        kind: str,
        module: str,
        deck: int,
        copies: int,
        value: int,
        symbol: int,
        condition: str,
        effects: Effects,
        cities: list[City],
        source: str,
    ) -> None:
        self.id = id
        self.kind = kind
        self.module = module
        self.deck = deck
        self.copies = copies
        self.value = value
        self.symbol = symbol
        self.condition = condition
        self.effects = effects
        self.cities = cities
        self.source = source
