"""Trains and routes, rearranged for their macros."""

from collections.abc import Mapping
from typing import NamedTuple

from conjury.engine import Json
from conjury.games.first_class.rules.board import MAIL_PLACE, TILE_PLACE, place_of
from conjury.games.first_class.table.faces import FirstClassFace
from conjury.games.first_class.table.hooks import Badge
from conjury.games.first_class.table.phrasebook import Phrasebook


class TrainShape(NamedTuple):
    """`fresh` is the place that has just changed, or 0."""

    seat: int
    name: str
    cars: list[int]
    conductor: int
    mail: str | None
    tile: str | None
    badges: list[Badge]
    worth: int
    fresh: int


class Place(NamedTuple):
    """`holds` is `car`, `mail`, `tile` or `nothing`; `slot` is what the place is meant for."""

    number: int
    slot: str
    holds: str
    value: int
    badges: tuple[Badge, ...]
    words: str


class CityShape(NamedTuple):
    number: int
    points: int
    bonus: str | None
    badges: tuple[Badge, ...]
    owed: int
    words: str


def places(train: TrainShape, faces: Mapping[str, FirstClassFace]) -> list[Place]:
    row = [
        Place(n, "car", "nothing", 0, (), "Room for a new car.") for n in range(1, TILE_PLACE + 1)
    ]
    for car, value in enumerate(train.cars):
        badges = tuple(badge for badge in train.badges if badge.on == car)
        words = ", ".join([f"A car worth {value}", *(badge.words for badge in badges)]) + "."
        if place_of(car) > train.conductor:
            words += " It scores once the conductor has come this far."
        row[place_of(car) - 1] = Place(place_of(car), "car", "car", value, badges, words)
    for badge in train.badges:
        if badge.on >= len(train.cars):
            number, words = place_of(badge.on), f"Room for a new car, {badge.words}."
            row[number - 1] = Place(number, "car", "nothing", 0, (badge,), words)
    for number, slot, card, awaited in (
        (MAIL_PLACE, "mail", train.mail, "A mail car, with a bonus, follows the fifth car."),
        (TILE_PLACE, "tile", train.tile, "An engine tile, with a bonus, closes a full train."),
    ):
        if card is None:
            row[number - 1] = Place(number, slot, "nothing", 0, (), awaited)
        else:
            row[number - 1] = Place(number, slot, slot, faces[card].value, (), faces[card].text)
    return row


def train(seat: int, name: str, shown: Json, badges: list[Badge], fresh: int) -> TrainShape:
    cars, conductor, mail, tile = (shown[key] for key in ("cars", "conductor", "mail", "tile"))
    return TrainShape(seat, name, cars, conductor, mail, tile, badges, shown["worth"], fresh)


def cities(route: list[Json], badges: list[Badge], words: Phrasebook) -> list[CityShape]:
    return [
        CityShape(
            index + 1,
            city["points"],
            city["bonus"],
            tuple(badge for badge in badges if badge.on == index),
            city["owed"],
            words.city(city["points"], city["bonus"]),
        )
        for index, city in enumerate(route)
    ]
