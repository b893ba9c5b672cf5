"""A view, rearranged for the templates. Arguments of cached parts are tuples, which hash."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.games.first_class.rules.board import MAIL_PLACE, TILE_PLACE, TRAINS, place_of
from conjury.games.first_class.rules.state import TURNS_EACH
from conjury.games.first_class.table import score_sheets
from conjury.games.first_class.table.effects import gathered
from conjury.games.first_class.table.faces import FirstClassFace
from conjury.games.first_class.table.hooks import Badge, MacroCall
from conjury.games.first_class.table.score_sheets import Rows

if TYPE_CHECKING:
    from conjury.games.first_class.table.presenter import FirstClassPresenter


_PLACES = {"mail": MAIL_PLACE, "complete": TILE_PLACE}  # that these events fill


class SeatStatus(NamedTuple):
    """What a seat's panel shows that is not on its board. `about` is what its decision concerns."""

    acting: bool
    starter: str  # why it starts the next round, if it does
    to_use: str
    reduced: bool
    about: str
    fresh_train: str
    fresh_place: int
    card_from: str  # the key of the display card that it has just taken


class TrainShape(NamedTuple):
    """`fresh` is the place that has just changed, or 0."""

    seat: int
    name: str
    cars: tuple[int, ...]
    conductor: int
    mail: str | None
    tile: str | None
    badges: tuple[Badge, ...]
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
    for number, slot, card, awaited in (
        (MAIL_PLACE, "mail", train.mail, "A mail car, with a bonus, follows the fifth car."),
        (TILE_PLACE, "tile", train.tile, "An engine tile, with a bonus, closes a full train."),
    ):
        if card is None:
            row[number - 1] = Place(number, slot, "nothing", 0, (), awaited)
        else:
            row[number - 1] = Place(number, slot, slot, faces[card].value, (), faces[card].text)
    return row


def trains(
    table: FirstClassPresenter, seat: int, board: Json, status: SeatStatus
) -> list[TrainShape]:
    return [
        TrainShape(
            seat,
            name,
            tuple(train["cars"]),
            train["conductor"],
            train["mail"],
            train["tile"],
            tuple(badge for module in table.modules for badge in module.car_badges(board, side)),
            train["worth"],
            status.fresh_place if status.fresh_train == name else 0,
        )
        for side, (name, train) in enumerate(zip(TRAINS, board["trains"], strict=True))
    ]


def cities(table: FirstClassPresenter, board: Json) -> tuple[CityShape, ...]:
    badges = [badge for module in table.modules for badge in module.city_badges(board)]
    return tuple(
        CityShape(
            index + 1,
            city["points"],
            city["bonus"],
            tuple(badge for badge in badges if badge.on == index),
            city["owed"],
            table.words.city(city["points"], city["bonus"]),
        )
        for index, city in enumerate(board["route"])
    )


def scene(table: FirstClassPresenter, view: Json, cast: PlayerNames, event: Json) -> Json:
    """The variables of board.html. They are made for every frame, so the macros do the rest."""
    players, me, asked = len(view["boards"]), view["seat"], view["asked"]
    focus = view["active"] if me is None else me
    acting = asked["seat"] if asked else event.get("seat", view["active"])
    acting = None if view["phase"] == "over" else acting
    forecast = score_sheets.forecast(view, table.words.final_lines)
    stage = _stage(table, view, cast, event, forecast)
    own_kind = asked["kind"] if asked and asked["seat"] == me else ""
    about = _about(view, own_kind, bool(stage))
    reduced = {kind for m in table.modules for kind in m.reduced_symbols(table, view, focus)}
    return {
        "focus": focus,
        "rivals": [(focus + n) % players for n in range(1, players)],
        "own_kind": own_kind,
        "about": about,
        "stage": stage,
        "market": [call for m in table.modules if (call := m.market(view, focus, cast))],
        "turn_number": min(TURNS_EACH, view["turns_done"] // players + 1),
        "scores": [_score(view, seat, acting, event) for seat in range(players)],
        "statuses": [
            _status(view, seat, acting, event, about if seat == me else "")
            for seat in range(players)
        ],
        "reduced_symbols": sorted(reduced),
        "forecast": forecast,
    }


def _stage(
    table: FirstClassPresenter, view: Json, cast: PlayerNames, event: Json, forecast: Rows
) -> MacroCall:
    """The scene that covers the three rows, if any."""
    asked, me = view["asked"], view["seat"]
    if view["phase"] == "draft":
        return "draft_stage", view["active"], view["packet"], view["packet_size"], cast
    if asked and asked["kind"] == "mail" and asked["seat"] == me:
        return "mail_stage", me, view["mail_due"], view["boards"][me]["mail"], cast
    for module in table.modules:
        if call := module.stage(view, event, cast):
            return call
    if view["phase"] == "scoring":
        rows = score_sheets.scoring_phase(view["scorings"], view["round"], len(view["boards"]))
        return "scoring_stage", view["round"], rows, cast
    return ("scoring_stage", None, forecast, cast) if view["phase"] == "over" else ()


def _about(view: Json, kind: str, staged: bool) -> str:
    """The part of the board that must be in view at the viewer's own decision."""
    match kind:
        case "":
            return ""
        case "turn":
            return "rows"
        case "action":
            return "offer" if set(view["action"]["parts"]) == {"endcard"} else "tracks"
        case "scoring" if any(city["owed"] for city in view["boards"][view["seat"]]["route"]):
            return "tracks"
        case "wind-up" | "scoring":
            return "desk"
    return "stage" if staged else "tracks"


def _score(view: Json, seat: int, acting: int | None, event: Json) -> tuple[object, ...]:
    """The arguments of the macro `score`."""
    scores = view["scores"]
    leads = min(scores) < scores[seat] == max(scores)
    to_come = None if view["phase"] == "over" else score_sheets.still_to_score(view, seat)
    gain = 0
    if event.get("seat") == seat:
        gain = (
            event["upper"] + event["lower"] if event["kind"] == "trains" else event.get("points", 0)
        )
    return seat, scores[seat], to_come, gain, leads, seat == acting


def _status(view: Json, seat: int, acting: int | None, event: Json, about: str) -> SeatStatus:
    holder, action = view["tile_holder"], view["action"]
    action = action if action and action["seat"] == seat else None
    event = event if event.get("seat") == seat else {"kind": ""}
    starter = "tile" if seat == holder else "first" * (holder is None and seat == view["first"])
    taken = event["kind"] in ("take", "refuse")
    return SeatStatus(
        acting=seat == acting,
        starter=starter,
        to_use=gathered(action["parts"]) if action else "",
        reduced=bool(action and action["reduced"]),
        about=about,
        fresh_train=event.get("train", ""),
        fresh_place=_PLACES.get(event["kind"]) or event.get("place", 0),
        card_from=f"card-{view['round']}-{event['row']}-{event['slot']}" if taken else "",
    )
