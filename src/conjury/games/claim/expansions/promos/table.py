"""The promotional factions at the table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from conjury.engine import Json, Perspective
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture, Offer
from conjury.engine.wording import counted
from conjury.games.claim.table.hooks import ExpansionTable, Keep, Question
from conjury.games.claim.table.presenter import ClaimPresenter

EVENTS = EventCatalog()


@EVENTS.declare("haunt", "seat card", pace=0.7)
def _haunt(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'keep')} {table.faces.title(event['card'])} as a follower."


@EVENTS.declare("forfeit", "seat", optional="card", pace=0.6)
def _forfeit(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    if "card" in event:
        return f"{table.faces.title(event['card'])} is discarded in its place."
    return "The top card of the deck is discarded in its place, unseen."


@EVENTS.declare("escape", "seat card", pace=0.7)
def _escape(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    card = table.faces.title(event["card"])
    return f"{cast.does(event['seat'], 'take')} back {card} from the Minotaur."


@EVENTS.declare("betray", "seat card", pace=0.9)
def _betray(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    card = table.faces.title(event["card"])
    return f"{cast.does(event['seat'], 'discard')} the scored {card}, for collecting a Dark Elf."


class PromosTable(ExpansionTable):
    events = EVENTS
    questions: ClassVar[Mapping[str, Question]] = {
        "ghost": Question(
            "Keep your Ghost as your follower, in place of the card that you are due?",
            "may keep a Ghost",
        ),
        "forfeit": Question(
            "You kept your Ghost. Choose the prize that is discarded.",
            "is choosing a prize to discard",
        ),
        "minotaur": Question(
            "A led Minotaur has won. Keep your card, back in your hand?", "may take back a card"
        ),
        "dark-elf": Question(
            "You collected a Dark Elf. Discard a card of another faction from your score pile.",
            "is discarding a card for a Dark Elf",
        ),
    }

    def thing(self, move: str, view: Json) -> str:
        verb, _, card = move.partition(" ")
        if verb == "keep":
            return f"table:{card}"
        zone = {"forfeit": "prize", "dark-elf": "scored"}.get(view["asked"]["kind"])
        return f"{zone}:{card}" if zone else ""

    def amend_offer(
        self, offer: Offer, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
    ) -> Offer:
        """Keeping a card is a yes or a no, so both are buttons as well."""
        kind, prizes = view["asked"]["kind"], view["prizes"]
        if kind not in ("ghost", "minotaur"):
            return offer
        if kind == "minotaur":
            refusal = "Leave it"
        elif len(set(prizes)) == 1:
            refusal = f"Take {self.faces.title(prizes[0])}"
        else:
            refusal = "Take a prize" if prizes else "Draw from the deck"
        buttons = [replace(each, clicks=()) for each in offer.gestures]
        return replace(offer, gestures=[*offer.gestures, *buttons, Gesture(refusal, ["pass"])])

    def tray(self, view: Json) -> list[str]:
        asked = view["asked"]
        if not asked or (asked["seat"], asked["kind"]) != (view["seat"], "dark-elf"):
            return []
        pile = view["score_piles"][view["seats"][view["seat"]]["side"]]
        others = {c for c in pile if ":" not in c and self.faces.of(c).faction != "dark-elf"}
        return sorted(others, key=self.game.cards.ids.index)

    def keeps(self, view: Json) -> list[Keep]:
        if not (count := view.get("unseen_discards")):
            return []
        tip = f"{counted(count, 'card')} from the deck went to the discards face down."
        return [Keep("ghost", f"{count} discarded unseen", tip)]

    def hint(self, move: str, view: Json, cast: PlayerNames) -> str:
        whose, passes = cast.whose(view["seat"]), move == "pass"
        match view["asked"]["kind"]:
            case "ghost" if passes:
                due = "a prize" if view["prizes"] else "a card from the deck"
                return f"The Ghost is discarded, and {whose} follower is {due}."
            case "ghost":
                due = "A prize" if view["prizes"] else "The top card of the deck"
                return f"It joins {whose} hand for phase 2. {due} is discarded instead."
            case "forfeit":
                return "Nobody gets it as a follower."
            case "minotaur":
                return "The card stays." if passes else f"It goes back to {whose} hand."
            case "dark-elf":
                faction = self.faces.plural(self.faces.of(move.split()[1]).faction)
                return f"It no longer counts among the {faction}."
        return ""
