"""What lies in front of one player. All of it is public."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from conjury.games.first_class.rules.cards import NO_CARD

TRAINS: Final = ("upper", "lower")
COLUMNS: Final = ("left", "middle", "right")
# A car's level is its place on the ladder.
LADDER: Final[list[int]] = [0, 1, 2, 4, 7, 12]
_VALUES: Final[i64] = sum([value << (4 * level) for level, value in enumerate(LADDER)])
TOP_LEVEL: Final = 5
CARS_BEFORE_MAIL: Final = 5
MOST_CARS: Final = 8
MAIL_PLACE: Final = 6
TILE_PLACE: Final = 10
ROOM: Final[list[int]] = [5, 5, 2]

# Where points come from, for the score sheet.
SOURCES: Final = ("trains", "route", "race", "cards", "coins")
FROM_TRAINS: Final = 0
FROM_ROUTE: Final = 1
FROM_RACE: Final = 2
FROM_CARDS: Final = 3
FROM_COINS: Final = 4


@mypyc_attr(serializable=True)
class Train:
    """Cars never rise in value from front to back, so a count for each level says it all.

    `census` holds those counts, four bits each. `cars` leaves out the mail car and the tile.
    """

    def __init__(self, census: i64, cars: int, conductor: int, mail: int, tile: int) -> None:
        self.census = census
        self.cars = cars
        self.conductor = conductor
        self.mail = mail
        self.tile = tile

    def clone(self) -> Train:
        return Train(self.census, self.cars, self.conductor, self.mail, self.tile)

    def cars_at(self, level: i64) -> int:
        return int((self.census >> (4 * level)) & 15)

    def cars_from(self, level: i64) -> int:
        """How many cars are at this level or better. Modulo 15, the counts add up."""
        return int((self.census >> (4 * level)) % 15)

    def level_of(self, car: int) -> int:
        """The level of a car, counted from 0 at the front."""
        level = TOP_LEVEL
        car -= self.cars_at(level)
        while car >= 0 and level > 0:
            level -= 1
            car -= self.cars_at(level)
        return level

    def values(self) -> list[int]:
        return [LADDER[self.level_of(car)] for car in range(self.cars)]

    def add_car(self, level: i64) -> None:
        one: i64 = 1
        self.census += one << (4 * level)
        self.cars += 1

    def upgrade(self, level: i64, steps: i64 = 1) -> None:
        """A car that leaps several steps moves up past any that it now outranks."""
        one: i64 = 1
        self.census += (one << (4 * (level + steps))) - (one << (4 * level))

    def last_place(self) -> int:
        return self.cars + (self.mail != NO_CARD) + (self.tile != NO_CARD)

    def cars_visited(self) -> int:
        """The cars up to and including the conductor's place."""
        if self.conductor < MAIL_PLACE:
            return self.conductor
        return min(self.conductor - 1, self.cars)

    def value_of_first(self, cars: i64) -> int:
        """It goes through every level, since a processor cannot foresee where to stop."""
        total: i64 = 0
        for level in range(i64(TOP_LEVEL), 0, -1):
            here = min(cars, (self.census >> (4 * level)) & 15)
            total += here * ((_VALUES >> (4 * level)) & 15)
            cars -= here
        return int(total)


def place_of(car: int) -> int:
    """The place of a car that is counted from 0 at the front."""
    return car + 1 if car < CARS_BEFORE_MAIL else car + 2


@mypyc_attr(serializable=True)
class Board:
    """Its lists are replaced and never changed. `route` holds places in the game's `cities`."""

    def __init__(
        self,
        upper: Train,
        lower: Train,
        route: list[int],
        mail: list[int],
        pile: list[int],
        end_cards: list[int],
        earned: list[int],
    ) -> None:
        self.upper = upper
        self.lower = lower
        self.route = route
        self.mail = mail  # still unused
        self.pile = pile
        self.end_cards = end_cards  # taken from the offer, so not the drafted one
        self.earned = earned  # points so far, by source
        self.locomotive = 0
        self.left = 1
        self.middle = 0
        self.right = 0
        self.points = 0

    def clone(self) -> Board:
        twin = Board(
            self.upper.clone(),
            self.lower.clone(),
            self.route,
            self.mail,
            self.pile,
            self.end_cards,
            self.earned,
        )
        twin.locomotive = self.locomotive
        twin.left = self.left
        twin.middle = self.middle
        twin.right = self.right
        twin.points = self.points
        return twin

    def train(self, side: int) -> Train:
        return self.upper if side == 0 else self.lower

    def tiles(self) -> int:
        return int(self.upper.tile != NO_CARD) + int(self.lower.tile != NO_CARD)

    def coins(self) -> int:
        return self.left + self.middle + self.right

    def coins_in(self, column: int) -> int:
        return self.left if column == 0 else self.middle if column == 1 else self.right

    def pay(self, column: int, coins: int) -> None:
        if column == 0:
            self.left -= coins
        elif column == 1:
            self.middle -= coins
        else:
            self.right -= coins

    def store(self, coins: int) -> int:
        """Fill the columns from the left, and return how many coins found no room."""
        left = min(coins, ROOM[0] - self.left)
        middle = min(coins - left, ROOM[1] - self.middle)
        right = min(coins - left - middle, ROOM[2] - self.right)
        self.left += left
        self.middle += middle
        self.right += right
        return coins - left - middle - right

    def score(self, points: int, source: int) -> None:
        self.points += points
        self.earned = self.earned.copy()
        self.earned[source] += points
