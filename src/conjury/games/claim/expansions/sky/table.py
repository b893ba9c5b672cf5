"""The Sky box at the table."""

from dataclasses import replace

from conjury.engine import Json, Perspective
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture, Offer
from conjury.games.claim.table.hooks import ExpansionTable, MacroCall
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

    def amend_offer(
        self, offer: Offer, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
    ) -> Offer:
        """One thing under the hand, and then a button for each rank."""
        names = map(seen.game.move_name, seen.legal_moves())
        boosts = [
            Gesture(f"Discard the {self.faces.of(name.split()[1]).rank}", [name], ["boost"])
            for name in names
            if name.startswith("boost ")
        ]
        if len(boosts) == 1:  # a click would be the whole gesture
            card = self.faces.title(boosts[0].moves[0].split()[1])
            boosts = [replace(boosts[0], question=f"Discard your scored {card}, for +1?")]
        follow_up = {"boost": "Which scored Lightning Elemental do you discard, for +1?"}
        gestures = [*offer.gestures, *boosts]
        return replace(offer, gestures=gestures, follow_ups=offer.follow_ups | follow_up)

    def kit(self, view: Json, cast: PlayerNames) -> list[MacroCall]:
        pile = view["score_piles"][view["seats"][view["seat"]]["side"]]
        count = sum(card.rpartition("-")[0] == "lightning" for card in pile)
        return [("sky_boost", count)] if count and view["phase"] == 2 and view["hand"] else []

    def hint(self, move: str, view: Json, cast: PlayerNames) -> str:
        if not move.startswith("boost "):
            return ""
        return f"It leaves the score pile, and adds 1 to {cast.whose(view['seat'])} next card."
