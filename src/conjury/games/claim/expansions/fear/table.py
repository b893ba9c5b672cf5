"""The Fear box at the table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from conjury.engine import Json, Perspective
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture, Offer
from conjury.games.claim.table.hooks import ExpansionTable, Keep, Question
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

    def amend_offer(
        self, offer: Offer, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
    ) -> Offer:
        if view["asked"]["kind"] != "vampire":
            return offer
        tucked = view["tucked"][view["seats"][view["seat"]]["side"]]
        question = f"That discards the tucked {self.faces.titles(tucked)}. Display it?"
        gestures = [
            replace(each, question=question) if tucked and "display" in each.moves[0] else each
            for each in offer.gestures
        ]
        verbs = {each.moves[0].split()[0] for each in gestures}
        choices = {"display": "a Vampire to display it", "tuck": "a card to tuck it, for +1"}
        picks = ", or ".join(words for verb, words in choices.items() if verb in verbs)
        done = Gesture("Score the cards", ["pass"], tone="main")
        return replace(offer, prompt=f"Pick {picks}.", gestures=[*gestures, done])

    def keeps_at(self, view: Json, seat: int) -> list[Keep]:
        """Partners share a display, which both their panels show."""
        side = view["seats"][seat]["side"]
        if "displayed" not in view or view["displayed"][side] is None:
            return []
        face, tucked = self.faces.of(view["displayed"][side]), view["tucked"][side]
        under = f", with {self.faces.titles(tucked)} tucked under it" if tucked else ""
        tip = f"{face.title} is on display{under}. It bids {int(face.rank) + len(tucked)}."
        label = f"{face.rank} + {len(tucked)}" if tucked else face.rank
        return [Keep("vampire", label, tip, tuple(tucked))]

    def tracked(self, view: Json) -> list[tuple[str, list[str]]]:
        zones = []
        for side, card in enumerate(view.get("displayed", ())):
            if card is not None:
                zones += [(f"side-{side}", [card]), (f"side-{side} void", view["tucked"][side])]
        return zones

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
