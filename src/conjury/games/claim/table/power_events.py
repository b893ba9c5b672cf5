"""The events of the powers that boxes and card files share, and their sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.games.claim.powers.ranks import LosersTakeTokens
from conjury.games.claim.table.faces import FaceBook
from conjury.games.claim.table.narration import PLAY_FIELDS

if TYPE_CHECKING:
    from conjury.games.claim.table.presenter import ClaimPresenter

EVENTS = EventCatalog()
EVENTS.add_fields("play", "face_down")
for _kind in ("play", "swap", "replace", "unveil"):
    EVENTS.add_fields(_kind, "cause lowest_wins")

LOUD = {"capture", "sign", "fate", "seize", "destroy", "overshoot", "unearth", "fakes", "recount"}


def outcomes(faces: FaceBook) -> dict[str, str]:
    """For hints: what a card may bring its player, as `ExpansionTable.outcomes` has it."""
    found = {
        "capture": "capture the card before it",
        "fate": "be sure of the next trick too",
        "seize": "score the losing cards",
        "destroy": "see the other cards discarded",
        "overshoot": "win by too much, and lose this card",
    }
    powers = [faces.power(faction, LosersTakeTokens) for faction in faces.factions]
    if things := {power.thing for power in powers if power}:
        found["token"] = f"take a {things.pop() if len(things) == 1 else 'token'}"
    return found


def _whose_pile(table: ClaimPresenter, side: int, cast: PlayerNames) -> str:
    seats = list(range(side, table.game.players, len(table.teams) or table.game.players))
    if len(seats) == 1:
        return f"{cast.whose(side)} score pile"
    if any(map(cast.is_you, seats)):
        return "your team's score pile"
    return f"the score pile of {cast.several(seats, False)}"


@EVENTS.declare("rise", "seat card", pace=0.45)
def _rise(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    card = table.faces.title(event["card"])
    return f"{card} rises to join {cast.whose(event['seat'])} score pile."


@EVENTS.declare("lead", "seat card", pace=0.7)
def _lead(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    card = table.faces.title(event["card"])
    return f"{cast.whose(event['seat'], opening=True)} {card} takes the lead."


@EVENTS.declare("yield", "seat card", pace=0.7)
def _yield(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{table.faces.title(event['card'])} passes the lead to {cast.whom(event['seat'])}."


@EVENTS.declare("unveil", f"{PLAY_FIELDS} old", pace=0.9)
def _unveil(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    old, new = table.faces.title(event["old"]), table.faces.play_words(event)
    return f"{cast.whose(event['seat'], opening=True)} {old} turns out to be {new}."


@EVENTS.declare("capture", "seat by card from", pace=1.2)
def _capture(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    taker = f"{cast.whose(event['seat'], opening=True)} {table.faces.title(event['by'])}"
    taken = f"{cast.whose(event['from'])} {table.faces.title(event['card'])}"
    return f"{taker} captures {taken}, which is scored at once."


@EVENTS.declare("token", "seat card token", optional="from", pace=0.7)
def _token(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    source = f" from {cast.whom(event['from'])}" if "from" in event else ""
    takes = f"{cast.does(event['seat'], 'take')} a {event['token']}{source}"
    return f"{takes}, as {table.faces.title(event['card'])} lost."


@EVENTS.declare("sign", "faction sign comes", pace=0.9)
def _sign(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    change, wins = ("comes", "highest") if event["comes"] else ("goes", "lowest")
    lead = f"a lead of {table.faces.plural(event['faction'])}"
    return f"The {event['sign']} {change}: the {wins} card now wins {lead}."


@EVENTS.declare("fate", "seat card", pace=0.9)
def _fate(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    card = table.faces.title(event["card"])
    return f"{card} makes sure of the next trick for {cast.whom(event['seat'])}."


@EVENTS.declare("seize", "seat by cards", pace=0.9)
def _seize(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    winner, cards = table.faces.title(event["by"]), table.faces.titles(event["cards"])
    return f"{winner} drags {cards} into {cast.whose(event['seat'])} score pile."


@EVENTS.declare("destroy", "seat by cards", pace=0.9)
def _destroy(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{table.faces.title(event['by'])} discards {table.faces.titles(event['cards'])}."


@EVENTS.declare("overshoot", "seat card margin", pace=0.9)
def _overshoot(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    card = table.faces.title(event["card"])
    return f"{card} won by {event['margin']} or more, and so is discarded."


@EVENTS.declare("unearth", "side faction cards", pace=1.2)
def _unearth(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    faction, cards = table.faces.plural(event["faction"]), table.faces.titles(event["cards"])
    pile = _whose_pile(table, event["side"], cast)
    return f"The {faction} bring {cards} from the discards to {pile}."


@EVENTS.declare("fakes", "faction cards", pace=1.8)
def _fakes(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    found = [
        f"{table.faces.titles(cards)} in {_whose_pile(table, side, cast)}"
        for side, cards in enumerate(event["cards"])
        if cards
    ]
    faction = table.faces.plural(event["faction"])
    return (
        f"Fake {faction} leave: {'; '.join(found)}." if found else f"No fake {faction} were scored."
    )


@EVENTS.declare("recount", "faction side left joined", pace=1.5)
def _recount(table: ClaimPresenter, event: Json, cast: PlayerNames) -> str:
    left, pile = table.faces.titles(event["left"]), _whose_pile(table, event["side"], cast)
    if not event["joined"]:
        return f"{left} leave {pile} before the vote."
    joined = table.faces.plural(table.faces.of(event["joined"][0]).faction)
    return f"In {pile}, the vote counts {left} among the {joined}."
