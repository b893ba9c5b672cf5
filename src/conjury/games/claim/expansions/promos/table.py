"""The promotional factions at the table."""

from collections.abc import Mapping
from typing import ClassVar

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.games.claim.table.hooks import ExpansionTable, Question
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
            "Keep your Ghost as your follower, or pass to get the card that you are due.",
            "may keep a Ghost",
        ),
        "forfeit": Question(
            "You kept your Ghost. Choose the prize that is discarded.",
            "is choosing a prize to discard",
        ),
        "minotaur": Question(
            "A led Minotaur has won. Take back your card, or pass.", "may take back a card"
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
        return f"prize:{card}" if view["asked"]["kind"] == "forfeit" else ""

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
