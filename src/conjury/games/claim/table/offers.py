"""What the seat to move may click, and what it is told."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from conjury.engine import Json, Perspective
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture, Offer
from conjury.engine.wording import listed
from conjury.games.claim.table.faces import FaceBook
from conjury.games.claim.table.reasons import leveller
from conjury.games.claim.table.scene import played_by

if TYPE_CHECKING:
    from conjury.games.claim.table.presenter import ClaimPresenter

_ZONES = {"play": "hand", "take": "prize"}


def offer(
    table: ClaimPresenter, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
) -> Offer:
    names, kind = [seen.game.move_name(move) for move in seen.legal_moves()], view["asked"]["kind"]
    things = {name: thing for name in names if (thing := _thing(table, name, view))}
    made = Offer(
        _turn_prompt(table.faces, view, names) if kind == "play" else table.questions[kind].prompt,
        [Gesture(table.label(name, view, cast), [name], [things[name]]) for name in things],
    )
    for part in table.parts:
        made = part.amend_offer(made, seen, view, cast, prefs)
    # A move that nothing has claimed is a button, so that no expansion can leave a player stuck.
    offered = {gesture.moves[0] for gesture in made.gestures}
    buttons = [Gesture(table.label(n, view, cast), [n]) for n in names if n not in offered]
    reasons = _reasons(
        table, seen, view, {thing for each in made.gestures for thing in each.clicks}
    )
    return replace(made, gestures=[*made.gestures, *buttons], reasons=reasons)


def _thing(table: ClaimPresenter, move: str, view: Json) -> str:
    for part in table.parts:
        if thing := part.thing(move, view):
            return thing
    verb, _, card = move.partition(" ")
    return f"{_ZONES[verb]}:{card}" if verb in _ZONES else ""


def _reasons(table: ClaimPresenter, seen: Perspective, view: Json, lit: set[str]) -> dict[str, str]:
    """Why the seat's own things are not lit. Cards are dimmed only when a card is wanted."""
    hand = view["hand"] if view["asked"]["kind"] == "play" else []
    tried = {f"hand:{card}": seen.game.parse_move(f"play {card}") for card in hand}
    for part in table.parts:
        tried |= part.moves_to_try(view)
    world = seen.sample(0)
    return {thing: world.why_not(move) for thing, move in tried.items() if thing not in lit}


def _turn_prompt(faces: FaceBook, view: Json, names: Sequence[str]) -> str:
    played = played_by(view, view["seat"])
    which = ("Your first card", "Your second card")[played] if view["cards_each"] > 1 else ""
    opening = which or "Your turn"
    playable = {faces.of(name.split()[1]).faction for name in names if name.startswith("play ")}
    if faction := leveller(faces, view):
        prize = faces.factions[faction].name
        return f"{opening}: play any card. With the {prize} as a prize, the highest wins."
    if view["led"] is None:
        held = dict.fromkeys(faces.of(card).faction for card in view["hand"])
        barred = listed(faces.plural(faction) for faction in held if faction not in playable)
        return f"{opening}: lead any card{f' but your {barred}' if barred else ''}."
    led, marks = faces.factions[view["led"]], view["marks"]
    if marks["free"] or marks["guise"] == led.id:
        return f"{opening}: play any card. It will count as following."
    if led.id in playable:
        lowest = " The lowest wins." if any(p.get("lowest_wins") for p in view["trick"]) else ""
        return f"{opening}: follow with one of your {led.plural}.{lowest}"
    return f"{opening}: you hold no {led.plural}, so play any card."
