"""Cards, cities and effects, as read from the card file. None of them ever changes."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from conjury.games.first_class.rules.parts import Part
    from conjury.games.first_class.rules.state import FirstClassState

BASE: Final = "base"  # the `module` of a card that is in every game
NO_CARD: Final = -1
NO_SYMBOL: Final = -1
# The kinds of card that game-end cards count.
SYMBOLS: Final = ("car", "conductor", "locomotive")


@mypyc_attr(serializable=True)
class Effects:
    """What an action gives: coins and points as it begins, then parts to use, one move each.

    `per` gives more, by what the player has. `leaps` is how many steps its upgrades
    climb beyond one each.
    """

    def __init__(self, parts: list[Part], coins: int, points: int, notation: str) -> None:
        self.parts = parts
        self.coins = coins
        self.points = points
        self.notation = notation
        self.per: tuple[Per, ...] = ()
        self.leaps = 0

    def plus(self, coins: int, points: int) -> Effects:
        """The same with more coins and points, written as one amount of each."""
        paid = {"coins": self.coins + coins, "points": self.points + points}
        clauses = [f"{word} {amount}" for word, amount in paid.items() if amount]
        for clause in self.notation.split("; "):
            if clause and (clause.split()[0] not in paid or " per " in clause):
                clauses.append(clause)
        more = Effects(self.parts, paid["coins"], paid["points"], "; ".join(clauses))
        more.per, more.leaps = self.per, self.leaps
        return more


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Tally:
    """Something that `per` counts. `word` follows `per` in the card file."""

    def __init__(self, word: str) -> None:
        self.word = word

    @abstractmethod
    def count(self, state: FirstClassState, seat: int, taking: int) -> int:
        """How many the seat has, once the display card `taking`, if any, is in its pile."""
        raise NotImplementedError

    def printed_on(self, kind: str) -> Tally:
        """The tally as a card of this kind means it, which may count itself."""
        return self


@mypyc_attr(serializable=True)
class Per:
    """`each` is given once for everything that the tally counts."""

    def __init__(self, each: Effects, tally: Tally) -> None:
        self.each = each
        self.tally = tally


@mypyc_attr(serializable=True)
class City:
    """It pays `points` once, when reached, and its `bonus` in every scoring phase from then on."""

    def __init__(self, points: int, bonus: Effects | None, notation: str) -> None:
        self.points = points
        self.bonus = bonus
        self.notation = notation


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Condition:
    """What a card asks of its holder. It holds once `progress` reaches `goal`."""

    def __init__(self, goal: int) -> None:
        self.goal = goal

    @abstractmethod
    def progress(self, state: FirstClassState, seat: int) -> int:
        raise NotImplementedError

    @abstractmethod
    def notation(self) -> str:
        """In the words of the card file."""
        raise NotImplementedError

    @abstractmethod
    def words(self) -> str:
        """What is needed, to follow "It needs"."""
        raise NotImplementedError


@mypyc_attr(serializable=True)
class FirstClassCard:
    """One row of the card file. In a state, a card is its place in the game's `cards`.

    `deck` counts from 1, and is 0 for a card that is never on display. `symbol` is a place in
    `SYMBOLS`: the kind of a display card, or the symbol that another card shows. A module's kind
    may have a `sign` in its place, or `sides` by name in place of effects.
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
        condition: Condition | None,
        effects: Effects,
        cities: list[City],
        source: str,
        name: str = "",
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
        self.name = name
        self.sign = ""
        self.sides: dict[str, Effects] = {}

    def all_effects(self) -> list[Effects]:
        """Its own, and those of its cities and its sides."""
        bonuses = [city.bonus for city in self.cities if city.bonus is not None]
        return [self.effects, *bonuses, *self.sides.values()]


def copies_of(cards: list[FirstClassCard], kind: str) -> list[int]:
    """Every copy of every card of a kind."""
    return [n for n, card in enumerate(cards) if card.kind == kind for _ in range(card.copies)]
