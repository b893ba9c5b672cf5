"""The Maps box at the table."""

from collections.abc import Mapping
from typing import ClassVar

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.games.claim.table.hooks import ExpansionTable, Keep
from conjury.games.claim.table.presenter import ClaimPresenter

EVENTS = EventCatalog()


@EVENTS.declare("rebirth", "seat by", optional="card", pace=0.9)
def _rebirth(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    card = table.faces.title(event["card"]) if "card" in event else "a Fire Phoenix"
    return f"{cast.does(event['seat'], 'draw')} {card}, as {table.faces.title(event['by'])} lost."


class MapsTable(ExpansionTable):
    events = EVENTS
    outcomes: ClassVar[Mapping[str, str]] = {"rebirth": "draw a Fire Phoenix"}

    def keeps(self, view: Json) -> list[Keep]:
        if view["phase"] == 1 or "fire_phoenixes_left" not in view:
            return []
        left = view["fire_phoenixes_left"]
        tip = f"Fire Phoenixes in their side pile: {left}. A Phoenix that loses draws one."
        return [Keep("phoenix", f"Side pile: {left}", tip, tone="" if left else "absent")]

    def keeps_at(self, view: Json, seat: int) -> list[Keep]:
        held = view["seats"][seat].get("fire_phoenixes")
        if not held or seat == view["seat"]:
            return []
        return [Keep("phoenix", str(held), f"Fire Phoenixes in hand: {held}.")]
