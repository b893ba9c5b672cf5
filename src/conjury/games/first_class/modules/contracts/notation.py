"""How a card file writes what a contract asks for."""

from conjury.cardfiles.notation import LikelySlip, Phrase, amount, but_not
from conjury.games.first_class.modules.contracts.rules.conditions import (
    CarsWorth,
    CitiesReached,
    ConductorsAt,
    MailCars,
    RunOfCars,
)
from conjury.games.first_class.notation import MAX_AMOUNT, read_level
from conjury.games.first_class.rules.board import MOST_CARS, TILE_PLACE
from conjury.games.first_class.rules.cards import Condition


def _cars(text: str) -> Condition:
    words = text.split()
    if len(words) != 3 or words[1] != "of":
        raise LikelySlip(
            f'write "cars N of V", as in "cars 4 of 1"{but_not(f"cars {text}".strip())}.'
        )
    return CarsWorth(amount("cars", words[0], 2 * MOST_CARS), read_level(words[2]))


def _run(text: str) -> Condition:
    if not 0 < len(text.split()) <= MOST_CARS:
        raise ValueError(f'"run" needs 1 to {MOST_CARS} car values, as in "run 2 1 1".')
    return RunOfCars([read_level(word) for word in text.split()])


CONDITIONS: list[Phrase[Condition]] = [
    Phrase("cars N of V", "N cars worth V or more, in both trains together.", "cars 4 of 1", _cars),
    Phrase(
        "run A B …", "Neighbouring cars in one train, worth at least A, B, …", "run 2 1 1", _run
    ),
    Phrase(
        "conductors N",
        "Both conductors at place N or beyond.",
        "conductors 4",
        ConductorsAt,
        TILE_PLACE,
    ),
    Phrase("mail N", "N mail cars in your trains.", "mail 2", MailCars, 2),
    Phrase(
        "cities N", "The locomotive at city N or beyond.", "cities 7", CitiesReached, MAX_AMOUNT
    ),
]
