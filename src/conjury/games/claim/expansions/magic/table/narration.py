"""Magic's events, and their sentences."""

from __future__ import annotations

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.games.claim.expansions.magic.table.words import ARTIFACT
from conjury.games.claim.table.faces import signed
from conjury.games.claim.table.narration import PLAY_FIELDS
from conjury.games.claim.table.presenter import ClaimPresenter

EVENTS = EventCatalog()
EVENTS.add_fields("deal", "artifacts")
EVENTS.declare_silent("pass", "seat")


@EVENTS.declare("brew", "seat", pace=0.6)
def _brew(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.whose(event['seat'], opening=True)} Wizard wins a potion."


@EVENTS.declare("potion", "seat amount", pace=0.9)
def _potion(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'turn')} up a potion: {signed(event['amount'])}."


@EVENTS.declare("bear", "seat card", pace=0.7)
def _bear(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    druid = f"{cast.whose(event['seat'], opening=True)} {table.faces.title(event['card'])}"
    return f"{druid} becomes a Bear: +3 on the next card."


@EVENTS.declare("swap", f"{PLAY_FIELDS} old", pace=1.0)
def _swap(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    old, new = table.faces.title(event["old"]), table.faces.play_words(event)
    return f"{old} becomes a prize, and {new} is played."


@EVENTS.declare("use", "seat artifact", optional="target faction card", pace=1.5)
def _use(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    aim = ""
    if "target" in event:
        aim = f" on {cast.whom(event['target'])}"
    elif "faction" in event:
        aim = f", naming the {table.faces.plural(event['faction'])}"
    elif "card" in event:
        aim = f" on {table.faces.title(event['card'])}"
    return f"{cast.does(event['seat'], 'use')} the {ARTIFACT[event['artifact']].name}{aim}."


@EVENTS.declare("replace", f"{PLAY_FIELDS} old", pace=1.0)
def _replace(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    old, new = table.faces.title(event["old"]), table.faces.play_words(event)
    return f"{cast.does(event['seat'], 'take')} back {old}, for {new}."


@EVENTS.declare("rewind", "seat cards", pace=0.8)
def _rewind(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    return f"The cards go back to their hands, and {cast.whom(event['seat'])} must lead again."


@EVENTS.declare("freeze", "seat cards", pace=0.8)
def _freeze(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{table.faces.titles(event['cards'])} are set aside, to go with the next trick."


@EVENTS.declare("shuffle")
def _shuffle(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    return "The deck is shuffled."


@EVENTS.declare("spy", "seat target", optional="cards", pace=1.5)
def _spy(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    cards = table.faces.titles(event["cards"]) if "cards" in event else "three cards"
    return f"{cast.does(event['seat'], 'see')} {cards} in {cast.whose(event['target'])} hand."


@EVENTS.declare("exchange", "seat card kept", pace=0.9)
def _exchange(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    kept, given = table.faces.title(event["kept"]), table.faces.title(event["card"])
    return f"{cast.does(event['seat'], 'keep')} {kept}, for {given}."


@EVENTS.declare("carve", "seat card token", pace=0.9)
def _carve(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    faces = table.faces
    discards = f"{cast.does(event['seat'], 'discard')} {faces.title(event['card'])}"
    faction = faces.plural(faces.of(event["token"]).faction)
    return f"{discards}, and the Runestone joins the {faction}."
