"""What a seat is asked, and each move in plain words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted, listed
from conjury.games.first_class.rules.board import COLUMNS
from conjury.games.first_class.table.effects import gathered, upgraded_to
from conjury.games.first_class.table.phrasebook import Phrasebook
from conjury.games.first_class.table.reductions import of_parts

if TYPE_CHECKING:
    from conjury.games.first_class.table.presenter import FirstClassPresenter

COIN_USES = {
    "left": "a new car",
    "middle": "a conductor or locomotive step",
    "right": "an upgrade of any car",
}
_CARD_VERBS = {"draft": "Keep", "endcard": "Take", "mail": "Couple"}


def prompt(table: FirstClassPresenter, view: Json, moves: list[str]) -> str:
    words, verbs = table.words, list(dict.fromkeys(move.split()[0] for move in moves))
    extras = list(dict.fromkeys(filter(None, (_extra(table, move.split()) for move in moves))))
    extras += ["use coins"] * ("spend" in verbs or "buy" in verbs)
    may = f"You may {listed(extras, 'or')}" if extras else ""
    match view["asked"]["kind"]:
        case "turn":
            return f"Your turn: take a card.{f' {may} first.' if may else ''}"
        case "wind-up":
            return f"{may}, then end your turn." if may else "Your turn is over."
        case "scoring" if "city" in verbs:
            return "Scoring: collect from each of your lit bonus cities, in any order."
        case "scoring":
            return f"{may}, then score your trains." if may else "Now your trains score."
        case "action":
            return _action_prompt(words, view["action"], verbs)
        case kind if kind in words.decisions and words.decisions[kind].prompt:
            return words.decisions[kind].prompt
    return next(filter(None, (m.prompt(table, view, verbs) for m in table.modules)), "Your move.")


def _extra(table: FirstClassPresenter, move: list[str]) -> str:
    """Modules may share a verb, so the kind of the card that a move names comes first."""
    extras, face = table.words.extras, table.faces.get(move[-1])
    return extras.get(face.kind if face else "") or extras.get(move[0], "")


def _action_prompt(words: Phrasebook, action: Json, verbs: list[str]) -> str:
    parts = words.in_words(gathered(action["parts"]))
    opening = words.origins.get(action["origin"], "You have")
    if action["reduced"]:
        opening, parts = f"The {words.reducer} leaves you", of_parts(action["parts"], words).words
    how = listed([words.targets[verb] for verb in verbs if verb in words.targets], "or")
    return f"{opening} {parts}.{f' Choose {how}.' if how else ''}"


def label(table: FirstClassPresenter, move: str, view: Json, cast: PlayerNames) -> str:
    faces = table.faces
    match words := move.split():
        case ["take", "tile"]:
            return "Take the start-player tile and 2 coins"
        case ["take", row, slot]:
            return f"Take the {faces[view['display'][int(row)][int(slot)]].name}"
        case ["refuse", row, slot]:
            return f"Refuse the {faces[view['display'][int(row)][int(slot)]].name}, for an upgrade"
        case ["end"]:
            return "Score the trains" if view["phase"] == "scoring" else "End turn"
        case ["done"]:
            return "Give up the rest"
        case ["spend", column]:
            return f"Spend a {column} coin on {COIN_USES[column]}"
        case ["cash", column]:
            return f"Cash a {column} coin for 1 point"
        case ["buy", *coins]:
            paid = zip(map(int, coins), COLUMNS, strict=True)
            price = listed(counted(number, f"{column} coin") for number, column in paid if number)
            return f"Buy a game-end card with {price}"
        case ["car", train]:
            return f"Add a car to the {train} train"
        case ["upgrade", train, value]:
            after = upgraded_to(int(value), view["action"]["parts"] if view["action"] else ())
            return f"Upgrade a car of the {train} train from {value} to {after}"
        case ["conductor", train]:
            return f"Move the {train} conductor"
        case ["locomotive"]:
            return "Move the locomotive"
        case ["city", city]:
            bonus = view["boards"][view["asked"]["seat"]]["route"][int(city) - 1]["bonus"]
            return f"Collect {table.in_words(bonus)} from city {city}"
        case [verb, card] if verb in _CARD_VERBS:
            return f"{_CARD_VERBS[verb]} the {faces[card].name}"
    labels = (module.label(table, words, cast) for module in table.modules)
    return next(filter(None, labels), move.capitalize())
