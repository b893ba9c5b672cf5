"""The events of every game of Claim, and their sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted, listed
from conjury.games.claim.table.reasons import verdict_words

if TYPE_CHECKING:
    from conjury.games.claim.table.presenter import ClaimPresenter

EVENTS = EventCatalog()
PLAY_FIELDS = "seat card rank standing changes guise free"

EVENTS.declare_silent("clear")


@EVENTS.declare("deal", "seat count", optional="cards")
def _deal(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    if "cards" not in event:
        return ""
    others = [words for part in table.parts for words in part.dealt(event)]
    dealt = listed([counted(event["count"], "card"), *others])
    return f"{cast.does(event['seat'], 'are')} dealt {dealt}."


@EVENTS.declare("trick", "phase number seat prizes", pace=0.3, heading=True)
def _trick(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    prizes = f", for {table.faces.titles(event['prizes'])}" if event["prizes"] else ""
    return f"Phase {event['phase']}, trick {event['number']}{prizes}"


@EVENTS.declare("muster", pace=1.8)
def _muster(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    return "Phase 2 begins. The followers are the new hands, and cards won now score."


@EVENTS.declare("play", f"{PLAY_FIELDS} leads", pace=0.45)
def _play(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    plays = cast.does(event["seat"], "lead" if event["leads"] else "play")
    secret = f" It is {table.faces.title(event['face_down'])}." if "face_down" in event else ""
    return f"{plays} {table.faces.play_words(event)}.{secret}"


@EVENTS.declare("won", "seat order led plays best", pace=1.2)
def _won(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    return verdict_words(table.faces, event, cast)


@EVENTS.declare("take", "seat card", pace=0.5)
def _take(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'take')} {table.faces.title(event['card'])} as a follower."


@EVENTS.declare("draw", "seat", optional="card", pace=0.5)
def _draw(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    card = table.faces.title(event["card"]) if "card" in event else "a follower"
    return f"{cast.does(event['seat'], 'draw')} {card} from the deck."


@EVENTS.declare("look", "seat count", optional="cards")
def _look(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    seat, count = event["seat"], event["count"]
    if "cards" in event:
        return f"{cast.does(seat, 'see')} {table.faces.titles(event['cards'])} on top of the deck."
    cards = "card" if count == 1 else counted(count, "card")
    return f"{cast.does(seat, 'look')} at the top {cards} of the deck."


@EVENTS.declare("given", "hauls", pace=0.45)
def _given(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    return " ".join(filter(None, (part.not_given(event) for part in table.parts)))


@EVENTS.declare("score", "hauls", pace=0.45)
def _score(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    by_seat: dict[int, list[str]] = {}
    for haul in event["hauls"]:
        by_seat.setdefault(haul["seat"], []).append(haul["card"])
    titles = table.faces.titles
    return " ".join(f"{cast.does(seat, 'score')} {titles(c)}." for seat, c in by_seat.items())
