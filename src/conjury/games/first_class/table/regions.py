"""What each region of the board shows. This runs for every frame, so the macros do the rest."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import PartCall, Regions
from conjury.games.first_class.rules.board import MAIL_PLACE, TILE_PLACE, TRAINS
from conjury.games.first_class.rules.state import TURNS_EACH
from conjury.games.first_class.table import reductions, score_sheets
from conjury.games.first_class.table.effects import gathered
from conjury.games.first_class.table.score_sheets import Prospects

if TYPE_CHECKING:
    from conjury.games.first_class.table.presenter import FirstClassPresenter

_PLACES = {"mail": MAIL_PLACE, "complete": TILE_PLACE}  # that these events fill
_NO_EVENT: Json = {"kind": ""}


def regions(
    table: FirstClassPresenter, view: Json, cast: PlayerNames, event: Json | None
) -> Regions:
    event = event or _NO_EVENT
    players, me, asked = len(view["boards"]), view["seat"], view["asked"]
    focus, over = view["active"] if me is None else me, view["phase"] == "over"
    acting = None if over else asked["seat"] if asked else event.get("seat", view["active"])
    prospects = score_sheets.prospects(view)
    stage = _stage(table, view, cast, event)
    own_kind = asked["kind"] if asked and asked["seat"] == me else ""
    about = _about(view, own_kind, bool(stage))
    turn = min(TURNS_EACH, view["turns_done"] // players + 1)
    counter: list[PartCall] = [
        ("counter", view["tile_holder"] is not None, view["offer"], about == "offer")
    ]
    reduced = table.reduced_symbols(view, focus)
    for module in table.modules:
        if call := module.market(view, focus, cast):
            counter.append(call)
    found: Regions = {
        "classes": " fc-staged" * bool(stage) + (own_kind and f" fc-asked-{own_kind}"),
        "about front": "data-about" * (about in ("rows", "stage")),
        "about tracks": "data-about" * (about == "tracks"),
        "clock": ("clock", view["round"], view["phase"], turn),
        "front": stage or ("rows",),
        "counter": counter,
        "main": ("main_board", focus),
        "race": ("race", *view["prizes"]),
        "rivals": [("rival_board", (focus + n) % players) for n in range(1, players)],
        "ledger": ("ledger", view["scorings"], over, "open" in view, me is None),
        "forecast": _forecast(table, prospects, over),
    }
    for row, cards in enumerate(view["display"]):
        found["row", row] = _row(table, view["round"], row, reduced, *cards)
    for seat, board in enumerate(view["boards"]):
        own_event = event if event.get("seat") == seat else _NO_EVENT
        to_come = None if over else prospects[seat][1]
        found["acting", seat] = "fc-acting" * (seat == acting)
        found["score", seat] = _score(view, seat, to_come, own_event, seat == acting)
        found["heading", seat] = _heading(table, view, seat)
        found["beside name", seat] = [call for m in table.modules if (call := m.beside_name(board))]
        found["change", seat] = ("change", *board["coins"])
        found["tracks", seat] = _tracks(table, seat, board, own_event, seat == me)
        found["pile", seat] = _pile(view, seat, own_event)
        if seat == focus:
            found["holdings", seat] = _desk(table, board, seat == me, about == "desk", over)
        else:
            found["holdings", seat] = _rival_holdings(table, board)
    return found


def _stage(table: FirstClassPresenter, view: Json, cast: PlayerNames, event: Json) -> PartCall:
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
        return "scoring_stage", view["round"], rows
    if view["phase"] == "over":
        rows = score_sheets.forecast(score_sheets.prospects(view), True, table.words.final_lines)
        return "scoring_stage", None, rows
    return ()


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


@lru_cache(maxsize=4096)
def _row(
    table: FirstClassPresenter, number: int, row: int, reduced: tuple[str, ...], *cards: str | None
) -> list[PartCall]:
    """A row in the round of that `number`. `reduced` are the kinds of card that would be."""
    slots: list[PartCall] = [
        ("slot", card, number, row, slot, table.faces[card].symbol in reduced)
        if card
        else ("hole",)
        for slot, card in enumerate(cards)
    ]
    return [*slots, ("fuse", len(cards) - cards.count(None))]


@lru_cache(maxsize=4096)
def _forecast(
    table: FirstClassPresenter, seats: tuple[Prospects, ...], over: bool
) -> list[PartCall]:
    rows = score_sheets.forecast(seats, over, table.words.final_lines)
    return [("sheet_row", label, *cells) for label, cells in rows]


def _score(view: Json, seat: int, to_come: int | None, event: Json, acting: bool) -> PartCall:
    scores = view["scores"]
    leads = min(scores) < scores[seat] == max(scores)
    if view["phase"] == "over":  # the highest score may not be allowed to win
        leads = seat in view["winners"]
    gain = event["upper"] + event["lower"] if event["kind"] == "trains" else event.get("points", 0)
    return "score", seat, scores[seat], to_come, gain, leads, acting


def _heading(table: FirstClassPresenter, view: Json, seat: int) -> PartCall:
    holder, action = view["tile_holder"], view["action"]
    starter = "tile" if seat == holder else "first" * (holder is None and seat == view["first"])
    if not action or action["seat"] != seat:
        return "heading", seat, starter, "", ""
    if not action["reduced"]:
        return "heading", seat, starter, gathered(action["parts"]), ""
    _, left, badge = reductions.of_parts(action["parts"], table.words)
    if left is None:
        return "heading", seat, starter, gathered(action["parts"]), badge
    return "heading", seat, starter, left, ""


def _tracks(
    table: FirstClassPresenter, seat: int, board: Json, event: Json, own: bool
) -> list[PartCall]:
    calls: list[PartCall] = []
    for side, name in enumerate(TRAINS):
        badges = [badge for module in table.modules for badge in module.car_badges(board, side)]
        fresh = event.get("train") == name and (_PLACES.get(event["kind"]) or event.get("place", 0))
        calls.append(("train", seat, name, board["trains"][side], badges, int(fresh), own))
    calls[1:1] = [call for module in table.modules if (call := module.between_trains(board, own))]
    badges = [badge for module in table.modules for badge in module.city_badges(board)]
    return [*calls, ("route", seat, board["route"], badges, board["locomotive"], own)]


def _pile(view: Json, seat: int, event: Json) -> PartCall:
    pile, taken = view["boards"][seat]["pile"], event["kind"] in ("take", "refuse")
    card_from = f"card-{view['round']}-{event['row']}-{event['slot']}" if taken else ""
    return "pile", seat, len(pile), pile[-1:], card_from


def _desk(
    table: FirstClassPresenter, board: Json, own: bool, about: bool, over: bool
) -> list[PartCall]:
    counts = board["collected"], board["multipliers"]
    return [
        ("money", board["coins"], own, about),
        *[call for module in table.modules if (call := module.desk(board, own, about))],
        ("game_end", *counts, board["drafted"], board["has_drafted"], board["end_cards"], over),
    ]


def _rival_holdings(table: FirstClassPresenter, board: Json) -> list[PartCall]:
    calls: list[PartCall] = [("tallies", board["collected"], board["multipliers"])]
    if board["drafted"]:
        calls.append(("shown", board["drafted"]))
    return calls + [call for module in table.modules if (call := module.rival(board))]
