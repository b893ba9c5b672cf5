"""The base game's events, and how the log tells each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted, listed
from conjury.games.first_class.rules.moves import END_CARD_PRICE
from conjury.games.first_class.rules.state import ROUNDS
from conjury.games.first_class.table.effects import gathered

if TYPE_CHECKING:
    from conjury.games.first_class.table.presenter import FirstClassPresenter

EVENTS = EventCatalog()
EVENTS.declare_silent("packet", "seat count", optional="cards")
EVENTS.declare_silent("shuffle")
EVENTS.declare_silent("route", "seat card cities")
EVENTS.declare_silent("account", "seat")

_ROWS = ("top", "middle", "bottom")


@EVENTS.declare("start", "first")
def _start(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['first'], 'are')} the start player."


@EVENTS.declare("draft", "seat", optional="card")
def _draft(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    name = table.faces[event["card"]].name if "card" in event else "game-end card"
    return f"{cast.does(event['seat'], 'keep')} a {name} in secret."


@EVENTS.declare("offer", "cards")
def _offer(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"The offer gets {counted(len(event['cards']), 'new game-end card')}."


@EVENTS.declare("round", "round first cards", heading=True)
def _round(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"Round {event['round']} of {ROUNDS}"


@EVENTS.declare("turn", "seat number", heading=True)
def _turn(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.whose(event['seat'], opening=True)} turn"


@EVENTS.declare("take", "seat card row slot reduced", pace=0.45)
def _take(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    reduced = f" {table.reduced(event['card'])}" if event["reduced"] else ""
    return f"{cast.does(event['seat'], 'take')} a {table.faces[event['card']].name}.{reduced}"


@EVENTS.declare("refuse", "seat card row slot reduced", pace=0.45)
def _refuse(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return (
        f"{cast.does(event['seat'], 'refuse')} a {table.faces[event['card']].name}, for an upgrade."
    )


@EVENTS.declare("tile", "seat card row slot", pace=0.45)
def _tile(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    name = table.faces[event["card"]].name
    return f"{cast.does(event['seat'], 'take')} the start-player tile. A {name} is thrown out."


@EVENTS.declare("clear", "row cards", pace=0.3)
def _clear(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"The rest of the {_ROWS[event['row']]} row is thrown out."


@EVENTS.declare("gift", "seat effects")
def _gift(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"The tile gives {cast.whom(event['seat'])} {table.in_words(event['effects'])}."


@EVENTS.declare("spend", "seat column")
def _spend(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'spend')} a coin from the {event['column']} column."


@EVENTS.declare("cash", "seat column")
def _cash(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'cash')} a coin for 1 point."


@EVENTS.declare("buy", "seat coins")
def _buy(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'pay')} {END_CARD_PRICE} coins."


@EVENTS.declare("unused", "seat parts origin card reduced by_choice")
def _unused(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    seat, words = event["seat"], table.in_words(gathered(event["parts"]))
    if event["by_choice"]:
        return f"{cast.does(seat, 'give')} up {words}."
    if event["reduced"] and len(event["parts"]) == 1:
        return f"The {table.words.reducer} costs {cast.whom(seat)} {words}."
    return f"{cast.who(seat)} cannot use {words}."


@EVENTS.declare("car", "seat train place", pace=0.3)
def _car(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'add')} a car to the {event['train']} train."


@EVENTS.declare("upgrade", "seat train place from to", pace=0.3)
def _upgrade(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    step = f"from {event['from']} to {event['to']}"
    return f"{cast.does(event['seat'], 'upgrade')} a car of the {event['train']} train {step}."


@EVENTS.declare("conductor", "seat train place", pace=0.25)
def _conductor(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    whose = cast.whose(event["seat"], opening=True)
    return f"{whose} {event['train']} conductor moves to place {event['place']}."


@EVENTS.declare("locomotive", "seat city", pace=0.25)
def _locomotive(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.whose(event['seat'], opening=True)} locomotive reaches city {event['city']}."


@EVENTS.declare("coins", "seat coins spare", pace=0.3)
def _coins(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    spare = counted(event["spare"], "point")
    rest = f" Those with no room are worth {spare}." if event["spare"] else ""
    return f"{cast.does(event['seat'], 'get')} {counted(event['coins'], 'coin')}.{rest}"


@EVENTS.declare("points", "seat points source", pace=0.45)
def _points(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    why = " in the race to the engine" if event["source"] == "race" else ""
    return f"{cast.does(event['seat'], 'score')} {counted(event['points'], 'point')}{why}."


@EVENTS.declare("mail", "seat train card", pace=0.45)
def _mail(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'couple')} a mail car to the {event['train']} train."


@EVENTS.declare("complete", "seat train card", pace=0.45)
def _complete(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    name = table.faces[event["card"]].name
    return f"{cast.does(event['seat'], 'complete')} the {event['train']} train with the {name}."


@EVENTS.declare("endcard", "seat card", pace=0.45)
def _endcard(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'take')} a {table.faces[event['card']].name}."


@EVENTS.declare("bonus", "seat card")
def _bonus(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    face = table.faces[event["card"]]
    source = "game-end card" if face.kind == "end" else face.kind_title.lower()
    return f"The {source} gives {cast.whom(event['seat'])} {table.in_words(face.effects)}."


@EVENTS.declare("per", "seat of cards effects")
def _per(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    cards = event["cards"]
    held = f"{cards or 'no'} {table.words.cards_of(event['of'], cards)}"
    each = f", for {table.in_words(event['effects'])}{' each' * (cards > 1)}" if cards else ""
    return f"{cast.does(event['seat'], 'have')} {held}{each}."


@EVENTS.declare("scoring", "round", pace=0.9, heading=True)
def _scoring(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"Scoring after round {event['round']}"


@EVENTS.declare("city", "seat city effects", pace=0.3)
def _city(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    gives = table.in_words(event["effects"])
    return f"City {event['city']} gives {cast.whom(event['seat'])} {gives}."


@EVENTS.declare("trains", "seat upper lower", pace=1.6)
def _trains(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    whose, upper, lower = cast.whose(event["seat"], opening=True), event["upper"], event["lower"]
    return f"{whose} trains score {upper + lower}: {upper} for the upper and {lower} for the lower."


@EVENTS.declare("final", "seat drafted lines")
def _final(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    seat, drafted = event["seat"], event["drafted"]
    lines = [
        f"{points} for {table.words.final_lines.get(line, line)}".replace("-", "−")
        for line, points in event["lines"].items()
        if points
    ]
    shown = f"{cast.does(seat, 'show')} a {table.faces[drafted].name}. " if drafted else ""
    return f"{shown}{cast.does(seat, 'get')} {listed(lines) or 'no more points'}."
