"""The events of Wands: each one's fields, pace and sentence."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted, listed
from conjury.games.wands.rules.lasting import MOST_WAITING
from conjury.games.wands.table.wording import (
    added_words,
    aim_words,
    card_names,
    face_as_cast,
    times_words,
    waiting_words,
)

if TYPE_CHECKING:
    from conjury.games.wands.table.presenter import WandsPresenter

EVENTS = EventCatalog()

_CASTING = "card caster targets added cancelled"  # a card on the stack, as a view has it
_CHANGED = "times everyone option"

EVENTS.declare_silent("deal", "seat count", optional="cards")


def _name(table: WandsPresenter, event: Json) -> str:
    return table.faces[event["card"]].name


def _cards(table: WandsPresenter, event: Json) -> str:
    """By name if the reader may see them, and otherwise by number."""
    return card_names(event.get("cards", ()), table.faces) or counted(event["count"], "card")


def _is_blast(table: WandsPresenter, event: Json) -> bool:
    """A Blast resolves as it is cast, so nothing can have changed it since it was shown."""
    return table.faces[event["card"]].kind == "blast"


@EVENTS.declare("turn", "seat number", optional="extra", heading=True)
def _turn(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.whose(event['seat'], opening=True)} {'extra ' * ('extra' in event)}turn"


@EVENTS.declare("draw", "seat count", optional="cards")
def _draw(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    if not event["count"]:
        return f"No card is left for {cast.whom(event['seat'])} to draw."
    names = listed(table.faces[card].name for card in event.get("cards", ()))
    return f"{cast.does(event['seat'], 'draw')} {names or counted(event['count'], 'card')}."


@EVENTS.declare("reshuffle", "count", pace=0.5)
def _reshuffle(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return "The discards are shuffled into a new deck."


@EVENTS.declare("cast", _CASTING, optional=f"{_CHANGED} answers", pace=0.8)
def _cast(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    seat, card, aim = event["caster"], face_as_cast(event, table.faces), aim_words(event, cast)
    choice = f" Chosen: {card.chosen}" * ("option" in event)
    if "answers" in event:
        answered, aiming = table.faces[event["answers"]].name, f", aiming at {aim}" * card.shifts
        return f"{cast.does(seat, 'answer')} {answered} with {card.name}{aiming}.{choice}"
    aiming = f" at {aim}" * (event["targets"] != [seat])
    return f"{cast.does(seat, 'cast')} {card.name}{aiming}.{choice}"


@EVENTS.declare("pay", "seat amount life", pace=0.7)
def _pay(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'pay')} {event['amount']} life, down to {event['life']}."


@EVENTS.declare("pass", "seat")
def _pass(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'pass')}."


@EVENTS.declare(
    "resolve",
    _CASTING,
    optional=_CHANGED,
    pace=lambda table, event: 0.0 if _is_blast(table, event) else 0.55,
)
def _resolve(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    if _is_blast(table, event):
        return ""
    fate = "was cancelled, and does nothing" if event["cancelled"] else "resolves"
    return f"{cast.whose(event['caster'], opening=True)} {_name(table, event)} {fate}."


@EVENTS.declare("cancel", _CASTING, optional=_CHANGED, pace=0.75)
def _cancel(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"It cancels {cast.whose(event['caster'])} {_name(table, event)}."


@EVENTS.declare("shift", _CASTING, optional=_CHANGED, pace=0.85)
def _shift(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    aim = "everyone" if "everyone" in event else cast.several(event["targets"]) or "nobody"
    return f"{_name(table, event)} now aims at {aim}."


@EVENTS.declare("double", _CASTING, optional=_CHANGED, pace=0.85)
def _double(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{_name(table, event)} will act {times_words(event)}."


@EVENTS.declare("add", _CASTING, optional=_CHANGED, pace=0.85)
def _add(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{_name(table, event)} gains an effect. {added_words(event['added'][-1])}"


@EVENTS.declare("copy", _CASTING, optional=_CHANGED, pace=0.85)
def _copy(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    seat = event["caster"]
    aiming = f", aiming at {aim_words(event, cast)}" * (event["targets"] != [seat])
    return f"{cast.does(seat, 'copy')} {_name(table, event)}{aiming}."


@EVENTS.declare("uncopied", "card", pace=0.5)
def _uncopied(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{_name(table, event)} finds nothing to copy."


@EVENTS.declare("unmet", "card", pace=0.4)
def _unmet(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"A condition of {_name(table, event)} is not met."


@EVENTS.declare("zero", "card", pace=0.4)
def _zero(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{_name(table, event)} finds nothing to count."


@EVENTS.declare("damage", "seat amount life", pace=0.7)
def _damage(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'lose')} {event['amount']} life, down to {event['life']}."


@EVENTS.declare("sacrifice", "seat amount life", pace=0.7)
def _sacrifice(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return (
        f"{cast.does(event['seat'], 'sacrifice')} {event['amount']} life, down to {event['life']}."
    )


@EVENTS.declare("heal", "seat amount life", pace=0.7)
def _heal(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'gain')} {event['amount']} life, up to {event['life']}."


def _gets(event: Json, what: str, cast: PlayerNames) -> str:
    total = f", up to {event[what]}" * (event[what] != event["amount"])
    return f"{cast.does(event['seat'], 'get')} {event['amount']} {what}{total}."


@EVENTS.declare("shield", "seat amount shield", pace=0.7)
def _shield(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return _gets(event, "shield", cast)


@EVENTS.declare("block", "seat amount shield", pace=0.7)
def _block(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    left = f"has {event['shield']} left" if event["shield"] else "is used up"
    whose = cast.whose(event["seat"], opening=True)
    return f"{whose} shield stops {event['amount']} damage, and {left}."


@EVENTS.declare("poison", "seat amount poison", pace=0.7)
def _poison(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return _gets(event, "poison", cast)


@EVENTS.declare("poisoned", "seat amount life", pace=0.7)
def _poisoned(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    loses = cast.does(event["seat"], "lose")
    return f"{loses} {event['amount']} life to poison, down to {event['life']}."


@EVENTS.declare("cure", "seat amount", pace=0.6)
def _cure(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    if not event["amount"]:
        return f"{cast.does(event['seat'], 'have')} no poison to cure."
    return f"{cast.does(event['seat'], 'are')} cured of {event['amount']} poison."


@EVENTS.declare("later", "seat card effect", pace=0.85)
def _later(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    seat = event["seat"]
    return f"{_name(table, event)} waits on {cast.whom(seat)}. {waiting_words(event, seat, cast)}"


@EVENTS.declare("crowded", "seat card effect", pace=0.4)
def _crowded(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    whom = cast.whom(event["seat"])
    return f"{MOST_WAITING} effects wait on {whom} already, so {_name(table, event)} adds none."


@EVENTS.declare("due", "seat card", pace=0.4)
def _due(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{_name(table, event)} acts on {cast.whom(event['seat'])}."


@EVENTS.declare("out", "seat cards", pace=0.9)
def _out(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'are')} out."


@EVENTS.declare("discard", "seat card", pace=0.35)
def _discard(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'discard')} {_name(table, event)}."


@EVENTS.declare("shed", "seat cards random", pace=0.8)
def _shed(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    seat, names = event["seat"], card_names(event["cards"], table.faces)
    if not names:
        return f"{cast.does(seat, 'have')} no card to discard."
    if event["random"]:
        return f"{cast.does(seat, 'discard')} {names}, at random."
    whose = "your" if cast.is_you(seat) else "their"
    return f"{cast.does(seat, 'discard')} {whose} whole hand: {names}."


@EVENTS.declare("steal", "seat from count", optional="cards", pace=0.9)
def _steal(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    thief, victim = event["seat"], event["from"]
    if not event["count"]:
        return f"{cast.does(victim, 'have')} no card for {cast.whom(thief)} to steal."
    return f"{cast.does(thief, 'steal')} {_cards(table, event)} from {cast.whom(victim)}."


@EVENTS.declare("look", "seat at count", optional="cards", pace=0.9)
def _look(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    looker, seat = event["seat"], event["at"]
    if not event["count"]:
        return f"{cast.does(seat, 'have')} no card for {cast.whom(looker)} to look at."
    cards = f": {_cards(table, event)}" * ("cards" in event and not cast.is_you(seat))
    return f"{cast.does(looker, 'look')} at {cast.whose(seat)} hand{cards}."


@EVENTS.declare("take", "seat", optional="card", pace=0.7)
def _take(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    if "card" not in event:
        return f"The discards have nothing for {cast.whom(event['seat'])} to take back."
    return f"{cast.does(event['seat'], 'take')} {_name(table, event)} back from the discards."


@EVENTS.declare("swap", "seats", pace=1.0)
def _swap(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    seats = event["seats"]
    if len(seats) == 2:
        return f"{cast.does(seats[0], 'swap')} hands with {cast.whom(seats[1])}."
    return f"{cast.several(seats, opening=True)} each pass their hand on."


@EVENTS.declare("handed", "seat from count", optional="cards")
def _handed(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    got = _cards(table, event) if event["count"] else "no cards"
    return f"{cast.does(event['seat'], 'get')} {got} from {cast.whom(event['from'])}."


@EVENTS.declare("skip", "seat skips", pace=0.6)
def _skip(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.who(event['seat'])} will miss {counted(event['skips'], 'turn')}."


@EVENTS.declare("skipped", "seat", pace=0.6)
def _skipped(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'miss')} a turn."


@EVENTS.declare("extra", "seat turns", pace=0.6)
def _extra(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    turns = "an extra turn" if event["turns"] == 1 else f"{event['turns']} extra turns"
    return f"{cast.who(event['seat'])} will take {turns}."


@EVENTS.declare("reverse", "direction", pace=0.7)
def _reverse(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    return "Play changes direction."


@EVENTS.declare("summary", "life hand_sizes", pace=0.5)
def _summary(table: WandsPresenter, event: Json, cast: PlayerNames) -> str:
    lives = listed(f"{cast.whom(seat)} {life}" for seat, life in enumerate(event["life"]))
    return f"Too much happens to tell. Life after it: {lives}."
