"""A view, rearranged for the templates. Arguments of cached parts are tuples, which hash."""

from collections.abc import Mapping
from typing import NamedTuple

from conjury.engine import Json
from conjury.games.first_class.core.board import MAIL_PLACE, TILE_PLACE, TRAINS, place_of
from conjury.games.first_class.core.cards import SYMBOLS
from conjury.games.first_class.core.state import TURNS_EACH
from conjury.games.first_class.table import sheets
from conjury.games.first_class.table.faces import Face, city_words, gathered

_CHOICE = ("give", "hide", "pick")  # as events and as decisions


class TrainShape(NamedTuple):
    """`fresh` is the place that has just changed, or 0."""

    seat: int
    name: str
    cars: tuple[int, ...]
    conductor: int
    mail: str | None
    tile: str | None
    riders: int
    worth: int
    fresh: int


class Place(NamedTuple):
    """`holds` is `car`, `mail`, `tile` or `nothing`; `slot` is what the place is meant for."""

    number: int
    slot: str
    holds: str
    value: int
    doubled: bool
    words: str


class CityShape(NamedTuple):
    number: int
    points: int
    bonus: str | None
    postcard: bool
    owed: int
    words: str


def places(train: TrainShape, faces: Mapping[str, Face]) -> list[Place]:
    row = [
        Place(n, "car", "nothing", 0, False, "Room for a new car.")
        for n in range(1, TILE_PLACE + 1)
    ]
    for car, value in enumerate(train.cars):
        doubled = car < train.riders
        words = f"A car worth {value}{', doubled by a celebrity' if doubled else ''}."
        if place_of(car) > train.conductor:
            words += " It scores once the conductor has come this far."
        row[place_of(car) - 1] = Place(place_of(car), "car", "car", value, doubled, words)
    for number, slot, card, awaited in (
        (MAIL_PLACE, "mail", train.mail, "A mail car, with a bonus, follows the fifth car."),
        (TILE_PLACE, "tile", train.tile, "An engine tile, with a bonus, closes a full train."),
    ):
        if card is None:
            row[number - 1] = Place(number, slot, "nothing", 0, False, awaited)
        else:
            row[number - 1] = Place(number, slot, slot, faces[card].value, False, faces[card].text)
    return row


def scene(view: Json, event: Json | None, faces: Mapping[str, Face]) -> Json:
    boards, me = view["boards"], view["seat"]
    event = event or {"kind": ""}
    focus = view["active"] if me is None else me
    action = view["action"]
    haunted = [b for b in view.get("baddies", []) if focus not in b["markers"]]
    return {
        "focus": focus,
        "rivals": [(focus + n) % len(boards) for n in range(1, len(boards))],
        "acting": view["asked"]["seat"] if view["asked"] else event.get("seat", view["active"]),
        "stage": _stage(view, event),
        "turn_number": min(TURNS_EACH, view["turns_done"] // len(boards) + 1),
        "leaders": _leaders(view["scores"]),
        "seats": [_seat(view, seat, event) for seat in range(len(boards))],
        "reduced_symbols": sorted({faces[baddy["card"]].symbol for baddy in haunted}),
        "to_use": gathered(action["parts"]) if action else "",
        "forecast": _frozen(sheets.forecast(view)),
        "scorings": [
            (number, _frozen(sheets.scoring_phase(view, number)))
            for number in sorted(_scored_rounds(view))
        ],
    }


def _frozen(rows: sheets.Rows) -> tuple[tuple[str, tuple[str, ...]], ...]:
    return tuple((label, tuple(cells)) for label, cells in rows)


def _scored_rounds(view: Json) -> set[int]:
    rounds = {line["round"] for line in view["scorings"]}
    return rounds | {view["round"]} if view["phase"] == "scoring" else rounds


def _leaders(scores: list[int]) -> list[int]:
    ahead = [seat for seat, score in enumerate(scores) if score == max(scores)]
    return [] if len(ahead) == len(scores) else ahead


def _stage(view: Json, event: Json) -> str:
    """The scene that covers the three rows, if any."""
    trick, asked = view.get("trick"), view["asked"] or {"kind": "", "seat": None}
    if view["phase"] == "draft":
        return "draft"
    if asked["kind"] == "mail" and asked["seat"] == view["seat"]:
        return "mail"
    if trick and (event["kind"] in _CHOICE or asked["kind"] in _CHOICE):
        return "choice"
    if trick and trick["goodies"]:
        return "goodies"
    if trick and trick["baddy"]:
        return "baddy"
    return "" if view["phase"] == "play" else "scoring"


def _seat(view: Json, seat: int, event: Json) -> Json:
    board = view["boards"][seat]
    own_event = event if event.get("seat") == seat else {}
    riders, postcards = board.get("celebrities", [0, 0]), board.get("postcards", [])
    trains = [
        TrainShape(
            seat,
            name,
            tuple(train["cars"]),
            train["conductor"],
            train["mail"],
            train["tile"],
            riders[side],
            train["worth"],
            _fresh_place(own_event) if own_event.get("train") == name else 0,
        )
        for side, (name, train) in enumerate(zip(TRAINS, board["trains"], strict=True))
    ]
    route = tuple(
        CityShape(
            number,
            city["points"],
            city["bonus"],
            number in postcards,
            city["owed"],
            city_words(city["points"], city["bonus"]),
        )
        for number, city in enumerate(board["route"], 1)
    )
    return {
        "trains": trains,
        "route": route,
        "coins": tuple(board["coins"]),
        "contracts": tuple((c["card"], c["have"], c["need"]) for c in board.get("contracts", [])),
        "tallies": tuple((s, board["collected"][s], board["multipliers"][s]) for s in SYMBOLS),
        "now": sheets.still_to_score(view, seat),
        "gain": _gain(own_event),
    }


def _fresh_place(event: Json) -> int:
    return int({"mail": MAIL_PLACE, "complete": TILE_PLACE}.get(event["kind"]) or event["place"])


def _gain(event: Json) -> int:
    """The points that an event has just brought its seat."""
    if event.get("kind") == "trains":
        return int(event["upper"] + event["lower"])
    return int(event.get("points", 0))
