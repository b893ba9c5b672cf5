"""The Sky box at the table."""

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.games.claim.table.hooks import ExpansionTable
from conjury.games.claim.table.presenter import ClaimPresenter

EVENTS = EventCatalog()


@EVENTS.declare("boost", "seat card", pace=0.6)
def _boost(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    card = table.faces.title(event["card"])
    return f"{cast.does(event['seat'], 'discard')} the scored {card}: +1 on the next card."


class SkyTable(ExpansionTable):
    events = EVENTS

    def label(self, move: str, cast: PlayerNames) -> str:
        verb, _, card = move.partition(" ")
        return f"Discard {self.faces.title(card)} for +1" if verb == "boost" else ""

    def hint(self, move: str, view: Json, cast: PlayerNames) -> str:
        if not move.startswith("boost "):
            return ""
        return f"It leaves the score pile, and adds 1 to {cast.whose(view['seat'])} next card."
