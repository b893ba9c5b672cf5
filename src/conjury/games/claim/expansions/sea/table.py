"""The Sea box at the table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from conjury.engine import Json, Perspective
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Offer
from conjury.games.claim.table.hooks import ExpansionTable, Keep, Question
from conjury.games.claim.table.presenter import ClaimPresenter

EVENTS = EventCatalog()


@EVENTS.declare("chosen", "seat", optional="card", pace=0.3)
def _chosen(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    card = table.faces.title(event["card"]) if "card" in event else "a card"
    return f"{cast.does(event['seat'], 'pick')} {card} to pass on."


@EVENTS.declare("send", "seat to", optional="card", pace=0.6)
def _send(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    card = table.faces.title(event["card"]) if "card" in event else "a card"
    return f"{cast.does(event['seat'], 'hand')} {card} to {cast.whom(event['to'])}."


class SeaTable(ExpansionTable):
    events = EVENTS
    questions: ClassVar[Mapping[str, Question]] = {
        "send": Question(
            "A Sea Monster is a prize. Choose a card to pass to the next player.",
            "is choosing a card to pass on",
        )
    }

    def label(self, move: str, cast: PlayerNames) -> str:
        verb, _, card = move.partition(" ")
        return f"Pass on {self.faces.title(card)}" if verb == "send" else ""

    def thing(self, move: str, view: Json) -> str:
        verb, _, card = move.partition(" ")
        return f"hand:{card}" if verb == "send" else ""

    def amend_offer(
        self, offer: Offer, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
    ) -> Offer:
        if view["asked"]["kind"] != "send":
            return offer
        after = cast.whom((view["seat"] + 1) % self.game.players)
        return replace(offer, prompt=f"A Sea Monster is a prize. Choose a card to pass to {after}.")

    def keeps_at(self, view: Json, seat: int) -> list[Keep]:
        if seat != view["seat"] or not (card := view.get("sending")):
            return []
        tip = f"{self.faces.title(card)} is passed on once everyone has chosen."
        return [Keep("sea-monster", "Passing", tip, (card,))]

    def hint(self, move: str, view: Json, cast: PlayerNames) -> str:
        if not move.startswith("send "):
            return ""
        after = (view["seat"] + 1) % self.game.players
        return f"It goes to {cast.whose(after)} hand, once everyone has chosen."
