"""How a card file writes what a contract asks for."""

from conjury.cardfiles.notation import LikelySlip, Phrase, amount, but_not
from conjury.games.first_class.modules.contracts.rules.conditions import (
    Always,
    CarsWorth,
    CitiesReached,
    ConductorAt,
    ConductorsAt,
    EngineTiles,
    MailCars,
    RunInBothTrains,
    RunOfCars,
)
from conjury.games.first_class.modules.contracts.rules.hooks import Fulfilled
from conjury.games.first_class.notation import MAX_AMOUNT, per_phrase, read_level
from conjury.games.first_class.rules.board import MOST_CARS, TILE_PLACE
from conjury.games.first_class.rules.cards import Condition


def _cars(text: str) -> Condition:
    words = text.split()
    if len(words) != 3 or words[1] != "of":
        raise LikelySlip(
            f'write "cars N of V", as in "cars 4 of 1"{but_not(f"cars {text}".strip())}.'
        )
    return CarsWorth(amount("cars", words[0], 2 * MOST_CARS), read_level(words[2]))


def _levels(words: str, text: str) -> list[int]:
    if not 0 < len(text.split()) <= MOST_CARS:
        raise ValueError(f'"{words}" needs 1 to {MOST_CARS} car values, as in "{words} 2 1 1".')
    return [read_level(word) for word in text.split()]


def _run(text: str) -> Condition:
    return RunOfCars(_levels("run", text))


def _both_run(text: str) -> Condition:
    return RunInBothTrains(_levels("both run", text))


PER_FULFILLED = per_phrase(
    Fulfilled(0), "fulfilled contract of yours, counting this one", "coins 1"
)

CONDITIONS: list[Phrase[Condition]] = [
    Phrase("cars N of V", "N cars worth V or more, in both trains together.", "cars 4 of 1", _cars),
    Phrase(
        "run A B …", "Neighbouring cars in one train, worth at least A, B, …", "run 2 1 1", _run
    ),
    Phrase("both run A B …", "Such a run in each train.", "both run 1 1", _both_run),
    Phrase(
        "conductor N",
        "Either conductor at place N or beyond.",
        "conductor 7",
        ConductorAt,
        TILE_PLACE,
    ),
    Phrase(
        "conductors N",
        "Both conductors at place N or beyond.",
        "conductors 4",
        ConductorsAt,
        TILE_PLACE,
    ),
    Phrase("mail N", "N mail cars in your trains.", "mail 2", MailCars, 2),
    Phrase("tiles N", "N of your trains closed by an engine tile.", "tiles 1", EngineTiles, 2),
    Phrase(
        "cities N", "The locomotive at city N or beyond.", "cities 7", CitiesReached, MAX_AMOUNT
    ),
    Phrase("always", "Nothing: it can be fulfilled at any time.", "always", Always),
]
