"""Claim 2 at the table."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.games.claim.table.hooks import ExpansionTable, Question, SidePile
from conjury.games.claim.table.presenter import ClaimPresenter

EVENTS = EventCatalog()
EVENTS.add_fields("given", "waiting")


@EVENTS.declare("crush", "seat card by", pace=1.1)
def _crush(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    giant, gnome = table.faces.title(event["by"]), table.faces.title(event["card"])
    return f"{giant} crushes {cast.whose(event['seat'])} {gnome}."


class Claim2Table(ExpansionTable):
    events = EVENTS
    questions: ClassVar[Mapping[str, Question]] = {
        "seer": Question(
            "Your Seer shows you the top of the deck. Take that card, or a prize.",
            "is looking at the top of the deck",
        )
    }
    loud_events = ("crush",)
    pile_zones = ("waiting",)

    def label(self, move: str, cast: PlayerNames) -> str:
        return "Take the top card of the deck" if move == "take blind" else ""

    def thing(self, move: str, view: Json) -> str:
        return f"deck:{view['deck_top'][0]}" if move == "take blind" else ""

    def hint(self, move: str, view: Json, cast: PlayerNames) -> str:
        if move != "take blind":
            return ""
        whose = cast.whose(view["seat"])
        return f"That card joins {whose} hand for phase 2, and nobody else sees it."

    def not_given(self, event: Json) -> str:
        return f"Left waiting: {self.faces.titles(event['waiting'])}." if event["waiting"] else ""

    def piles(self, view: Json) -> list[SidePile]:
        tip = "Each trick's winner collects the highest. The last trick wins them all."
        return [SidePile("Waiting", view["waiting"], "waiting", tip)] if view["waiting"] else []
