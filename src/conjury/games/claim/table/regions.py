"""What each region of the board shows. This runs for every frame, so the macros do the rest."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import PartCall, Regions
from conjury.games.claim.table import ledger, scene
from conjury.games.claim.table.hooks import SidePile
from conjury.games.claim.table.reasons import verdict_words

if TYPE_CHECKING:
    from conjury.games.claim.table.presenter import ClaimPresenter


def regions(table: ClaimPresenter, view: Json, cast: PlayerNames, event: Json | None) -> Regions:
    piles, on_turn = table.piles(view), scene.on_turn(view)
    found: Regions = {
        "phase": str(view["phase"]),
        "title": ("title", view["phase"]),
        "banner": [call for part in table.parts for call in part.banner(view)],
        "progress": ("progress", view["trick_number"], scene.tricks_in_phase(view)),
        "about strip" if scene.is_played_out(view) else "about trick": "data-about",
    }
    if cast.me is not None:
        found["hand"] = ("hand", cast.me, len(view["hand"]))
        found["held"] = _held(*view["hand"])
        found["kit"] = [call for part in table.parts for call in part.kit(view, cast)]
    found |= _players(table, view, cast, event, on_turn)
    found |= _middle(table, view, cast, event, on_turn, piles)
    return found | ledger.regions(table, view, piles, cast)


def _players(
    table: ClaimPresenter, view: Json, cast: PlayerNames, event: Json | None, on_turn: int | None
) -> Regions:
    asked, winners, voted = view["asked"], view["winners"], list(view["votes"].values())
    acting = asked["seat"] if asked and asked["kind"] not in table.responses else on_turn
    taker = event["seat"] if event and event["kind"] in ("take", "draw") else None
    found: Regions = {}
    for seat, player in enumerate(view["seats"]):
        side, own = player["side"], seat == cast.me
        team = _team(view, side, cast) if table.teams and not own else ""
        looks = seat == acting and not winners, seat in winners, seat == taker
        found["seat", seat] = ("panel", seat, side, own, team, voted.count(side), *looks)
        charms: list[PartCall] = [("charm", charm) for charm in player["charms"]]
        keeps: list[PartCall] = [("keep", keep) for keep in table.keeps_at(view, seat)]
        found["tokens", seat] = keeps + charms + table.badges(player, own)
        if not own and (size := player["hand_size"]):
            known = player["known_hand"]
            found["hand row", seat] = ("hand_row", seat, size, size - len(known), player["lacks"])
            found["known hand", seat] = _chips(*known)
        if view["phase"] == 1:
            count, known = player["follower_count"], player["known_followers"]
            found["follower row", seat] = ("follower_row", seat, count, count - len(known))
            found["known followers", seat] = _chips(*known)
    return found


def _team(view: Json, side: int, cast: PlayerNames) -> str:
    if cast.me is None or cast.onlooker:
        return f"Team {side + 1}"
    return "Partner" if side == view["seats"][cast.me]["side"] else "Rival"


def _middle(
    table: ClaimPresenter,
    view: Json,
    cast: PlayerNames,
    event: Json | None,
    on_turn: int | None,
    piles: list[SidePile],
) -> Regions:
    """What is played for, the trick, and the lines beneath."""
    hauling, origin = bool(view["hauls"]), _origin(table, event)
    slots, caption = scene.slots(table.faces, view), scene.caption(table, view, cast, event)
    calls: list[PartCall] = []
    for slot in slots:
        held = [view["hand"].count(laid.card) for laid in slot.cards if slot.seat == cast.me]
        side = view["seats"][slot.seat]["side"]
        calls.append(("slot", slot, side, slot.seat == on_turn, hauling, origin, held))
    found: Regions = {
        "across": f"{scene.cards_across(view, table.game.options['prizes'], slots, piles):.1f}",
        "hauling": " hauling" * hauling,
        "slots": calls,
        "caption": ("caption", caption.icon, caption.is_loud),
        "caption words": caption.words,
    }
    if view["phase"] == 1 or piles:
        deck = view["deck_size"], view["deck_top"], view["shuffled_in"]
        whom = "" if cast.me is None else cast.whom(cast.me)
        found["stakes"] = ("stakes", view["phase"], *deck, view["prizes"], piles, whom)
    if keeps := table.keeps(view):
        found["keeps"] = ("keeps", keeps)
    if tray := [card for part in table.parts for card in part.tray(view)]:
        found["slots"] = ("tray", tray)
    if (verdict := view["verdict"]) and view["winner"] is None and not view["winners"]:
        found["last trick"] = ("last_trick",)
        found["last cards"] = [("chip", play["card"]) for play in verdict["plays"]]
        found["last verdict"] = verdict_words(table.faces, verdict, cast, past=True)
    return found


def _origin(table: ClaimPresenter, event: Json | None) -> str:
    """The key that a card which is new to the trick flies in from, if not its player."""
    if event and event["kind"] in table.prize_events:
        return f"prize:{event['card']}:0"
    if event and event["kind"] == "unveil":
        return f"laid:{event['seat']}:{event['old']}:0"
    return ""


# Most frames leave the hands and the followers as they were.


@lru_cache(maxsize=2048)
def _held(*cards: str) -> list[PartCall]:
    return [("held", card, copy) for card, copy in scene.numbered(cards)]


@lru_cache(maxsize=2048)
def _chips(*cards: str) -> list[PartCall]:
    return [("chip", card) for card in cards]
