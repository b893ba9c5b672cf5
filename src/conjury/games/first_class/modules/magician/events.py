"""The Magician's events."""

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.games.first_class.table.presenter import FirstClassPresenter

EVENTS = EventCatalog()


@EVENTS.declare("give", "seat to")
def _give(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'give')} the Choice cards to {cast.whom(event['to'])}."


@EVENTS.declare("hide", "seat", optional="hand")
def _hide(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    hand = f"the {event['hand']} hand" if "hand" in event else "one hand"
    return f"{cast.does(event['seat'], 'hide')} the Goody in {hand}."


@EVENTS.declare("pick", "seat hand found", pace=1.3)
def _pick(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    found = event["found"].capitalize()
    return f"{cast.does(event['seat'], 'pick')} the {event['hand']} hand: a {found}!"


@EVENTS.declare("goodies", "seat cards", pace=0.6)
def _goodies(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'draw')} three Goodies."


@EVENTS.declare("keep", "seat card", pace=0.6)
@EVENTS.declare("share", "seat card", pace=0.6)
@EVENTS.declare("drop", "seat card", pace=0.6)
def _settle(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], event['kind'])} the {table.faces[event['card']].name}."


@EVENTS.declare("accept", "seat card")
def _accept(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'accept')} the Goody."


@EVENTS.declare("decline", "seat card")
def _decline(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'refuse')} the Goody, for an upgrade."


@EVENTS.declare("baddy", "seat card", pace=1.1)
def _baddy(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    gives = table.in_words(table.faces[event["card"]].effects)
    return f"The Baddy gives {cast.whom(event['seat'])} {gives}."


@EVENTS.declare("haunt", "seat card", pace=0.5)
def _haunt(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    name = table.faces[event["card"]].name
    return f"The {name} goes on display, with {cast.whose(event['seat'])} marker."


@EVENTS.declare("mark", "seat card", pace=0.5)
def _mark(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'put')} a marker on the {table.faces[event['card']].name}."


@EVENTS.declare("banish", "card", pace=0.5)
def _banish(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    name = table.faces[event["card"]].name
    return f"The {name} has everyone's marker, and goes back under the pile."
