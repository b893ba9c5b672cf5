"""What a seat is asked, what the others read meanwhile, and each move in plain words."""

from collections.abc import Mapping

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted, listed
from conjury.games.first_class.core.board import COLUMNS
from conjury.games.first_class.table.faces import Face, gathered, in_words, upgraded_to

COIN_USES = {
    "left": "a new car",
    "middle": "a conductor or locomotive step",
    "right": "an upgrade of any car",
}
_ORIGINS = {
    "refusal": "In its place you get",
    "coin": "Your coin buys",
    "city": "The city gives you",
    "bonus": "Your bonus is",
    "tile": "The start-player tile gives you",
    "goody": "The Goody gives you",
    "baddy": "The Baddy gives you",
    "contract": "The contract gives you",
}
_HOW = {
    "car": "an empty place for a car",
    "upgrade": "a car to upgrade",
    "conductor": "a place to walk to",
    "locomotive": "a city to travel to",
    "endcard": "a card in the offer",
    "celebrity": "a car for the celebrity",
    "postcard": "a city for the postcard",
}
_ASKED = {
    "draft": "Keep one game-end card in secret. The others are passed on.",
    "mail": "Your train has five cars. Choose the mail car to follow them.",
    "give": "Who shall hide the Choice cards?",
    "hide": "Hide the Goody in one hand. The Baddy goes in the other.",
    "pick": "Pick a hand. One holds the Goody, the other the Baddy.",
}
_DOING = {
    "draft": "choosing a game-end card",
    "turn": "choosing a card",
    "action": "building",
    "wind-up": "finishing the turn",
    "scoring": "scoring",
    "mail": "choosing a mail car",
    "give": "handing over the Choice cards",
    "hide": "hiding the Goody",
    "pick": "picking a hand",
    "goodies": "sharing out the Goodies",
    "goody": "deciding on a Goody",
}


def waiting(view: Json, cast: PlayerNames) -> str:
    asked = view["asked"]
    if asked is None:
        return "The game is over."
    return f"{cast.does(asked['seat'], 'are')} {_DOING.get(asked['kind'], 'to move')}."


def prompt(view: Json, moves: list[str], faces: Mapping[str, Face]) -> str:
    verbs = list(dict.fromkeys(move.split()[0] for move in moves))
    extras = ["fulfil a contract"] * ("fulfil" in verbs)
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
            return _action_prompt(view["action"], verbs)
        case "goodies":
            uses = [f"{verb} one" for verb in ("keep", "share", "drop") if verb in verbs]
            return f"Goodies! {listed(uses).capitalize()}."
        case "goody":
            gives = in_words(faces[view["trick"]["current"]].effects)
            return f"Accept {gives}, or refuse the Goody and upgrade any car."
        case kind:
            return _ASKED.get(kind, "Your move.")


def _action_prompt(action: Json, verbs: list[str]) -> str:
    parts = in_words(gathered(action["parts"]))
    opening = _ORIGINS.get(action["origin"], "You have")
    reduced = ", but the Baddy takes one part" if action["reduced"] else ""
    how = listed([_HOW[verb] for verb in verbs if verb in _HOW], "or")
    return f"{opening} {parts}{reduced}.{f' Choose {how}.' if how else ''}"


def label(move: str, view: Json, cast: PlayerNames, faces: Mapping[str, Face]) -> str:
    match move.split():
        case ["take", "tile"]:
            return "Take the start-player tile and 2 coins"
        case ["take", row, slot]:
            return f"Take the {faces[view['display'][int(row)][int(slot)]].name}"
        case ["refuse", row, slot]:
            return f"Refuse the {faces[view['display'][int(row)][int(slot)]].name}, for an upgrade"
        case ["end"]:
            return "Score my trains" if view["phase"] == "scoring" else "End turn"
        case ["done"]:
            return "Give up the rest"
        case ["spend", column]:
            return f"Spend a {column} coin on {COIN_USES[column]}"
        case ["cash", column]:
            return f"Cash a {column} coin for 1 point"
        case ["buy", *coins]:
            return f"Buy a game-end card with {_payment(coins)}"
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
            return f"Collect {in_words(bonus)} from city {city}"
        case ["celebrity", train]:
            return f"Seat the celebrity in the {train} train"
        case ["postcard", city]:
            return f"Put the postcard on city {city}"
        case ["give", seat]:
            return f"Give the Choice cards to {cast.whom(int(seat))}"
        case ["hide", hand]:
            return f"Hide the Goody in the {hand} hand"
        case ["pick", hand]:
            return f"Pick the {hand} hand"
        case ["accept"]:
            return "Accept the Goody"
        case ["refuse"]:
            return "Refuse it for an upgrade"
        case [verb, card] if card in faces:
            spoken = {"draft": "keep", "endcard": "take", "mail": "couple"}.get(verb, verb)
            return f"{spoken.capitalize()} the {faces[card].name}"
    return move.capitalize()


def _payment(coins: list[str]) -> str:
    """`3 left coins and 1 middle coin`."""
    paid = zip(map(int, coins), COLUMNS, strict=True)
    return listed(counted(number, f"{column} coin") for number, column in paid if number)
