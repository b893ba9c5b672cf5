"""The first box at the table."""

from __future__ import annotations

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.games.claim.table.hooks import ExpansionTable
from conjury.games.claim.table.presenter import ClaimPresenter

EVENTS = EventCatalog()


@EVENTS.declare("rise", "seat card", pace=0.45)
def _rise(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    return (
        f"{table.faces.title(event['card'])} rises to join {cast.whose(event['seat'])} score pile."
    )


class BaseTable(ExpansionTable):
    events = EVENTS
