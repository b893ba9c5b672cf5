"""The Fear box at the table."""

from collections.abc import Mapping
from typing import ClassVar

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.games.claim.table.hooks import ExpansionTable, Question
from conjury.games.claim.table.presenter import ClaimPresenter

EVENTS = EventCatalog()


@EVENTS.declare("display", "seat card discarded", pace=0.9)
def _display(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    displays = f"{cast.does(event['seat'], 'display')} {table.faces.title(event['card'])}"
    if not event["discarded"]:
        return f"{displays}."
    return f"{displays}, which discards {table.faces.titles(event['discarded'])}."


@EVENTS.declare("tuck", "seat card under", pace=0.6)
def _tuck(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    card, vampire = table.faces.title(event["card"]), table.faces.title(event["under"])
    return f"{cast.does(event['seat'], 'tuck')} {card} under {vampire}."


class FearTable(ExpansionTable):
    events = EVENTS
    questions: ClassVar[Mapping[str, Question]] = {
        "vampire": Question(
            "Display a Vampire, or tuck a card under yours. Pass to score the rest.",
            "may display a Vampire or tuck a card",
        )
    }

    def thing(self, move: str, view: Json) -> str:
        verb, _, card = move.partition(" ")
        return f"table:{card}" if verb in ("display", "tuck") else ""

    def hint(self, move: str, view: Json, cast: PlayerNames) -> str:
        if view["asked"]["kind"] != "vampire":
            return ""
        verb, _, card = move.partition(" ")
        if verb == "tuck":
            return "It adds 1 to the Vampire on display, and does not count for its own faction."
        if verb == "pass":
            return "The cards are scored as they are."
        tucked = view["tucked"][view["seats"][view["seat"]]["side"]]
        lost = f" That discards {self.faces.titles(tucked)}." if tucked else ""
        return f"It bids {self.faces.of(card).rank} for the Vampires' vote.{lost}"
