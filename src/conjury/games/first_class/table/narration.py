"""Events as sentences for the log."""

from collections.abc import Mapping

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted, listed
from conjury.games.first_class.table.faces import Face, gathered, in_words, kind_words

FINAL_LINES = {
    "coins": "coins",
    "car": "car cards",
    "conductor": "conductor cards",
    "locomotive": "locomotive cards",
    "baddies": "Baddies",
}
_ROWS = ("top", "middle", "bottom")


def narrate(event: Json, cast: PlayerNames, faces: Mapping[str, Face]) -> str:
    face = faces.get(event.get("card") or "")
    name = face.name if face else ""
    if "seat" not in event:
        return _of_the_table(event, cast, name)
    return (
        _of_the_turn(event, cast, name)
        or _of_the_board(event, cast, face)
        or _of_scoring(event, cast, faces)
        or _of_the_magician(event, cast, face)
    )


def _of_the_table(event: Json, cast: PlayerNames, name: str) -> str:
    match event["kind"]:
        case "start":
            return f"{cast.does(event['first'], 'are')} the start player."
        case "round":
            return f"Round {event['round']} of 6"
        case "scoring":
            return f"Scoring after round {event['round']}"
        case "clear":
            return f"The rest of the {_ROWS[event['row']]} row is thrown out."
        case "offer":
            return f"The offer gets {counted(len(event['cards']), 'new game-end card')}."
        case "banish":
            return f"The {name} has everyone's marker, and goes back under the pile."
        case "over":
            return cast.victory(event["winners"])
    return ""


def _of_the_turn(event: Json, cast: PlayerNames, name: str) -> str:
    seat = event["seat"]
    match event["kind"]:
        case "draft":
            return f"{cast.does(seat, 'keep')} a {name or 'game-end card'} in secret."
        case "turn":
            return f"{cast.whose(seat, opening=True)} turn"
        case "take":
            reduced = " A Baddy reduces it by one part." if event["reduced"] else ""
            return f"{cast.does(seat, 'take')} a {name}.{reduced}"
        case "refuse":
            return f"{cast.does(seat, 'refuse')} a {name}, for an upgrade."
        case "tile":
            return f"{cast.does(seat, 'take')} the start-player tile. A {name} is thrown out."
        case "gift":
            return f"The tile gives {cast.whom(seat)} {in_words(event['effects'])}."
        case "spend":
            return f"{cast.does(seat, 'spend')} a coin from the {event['column']} column."
        case "cash":
            return f"{cast.does(seat, 'cash')} a coin for 1 point."
        case "buy":
            return f"{cast.does(seat, 'pay')} 4 coins."
        case "fulfil":
            return f"{cast.does(seat, 'fulfil')} the {name}."
        case "unused":
            words = in_words(gathered(event["parts"]))
            if event["by_choice"]:
                return f"{cast.does(seat, 'give')} up {words}."
            if event["reduced"] and len(event["parts"]) == 1:
                return f"The Baddy costs {cast.whom(seat)} {words}."
            return f"{cast.who(seat)} cannot use {words}."
    return ""


def _of_the_board(event: Json, cast: PlayerNames, face: Face | None) -> str:
    seat, train = event["seat"], f"the {event.get('train')} train"
    match event["kind"]:
        case "car":
            return f"{cast.does(seat, 'add')} a car to {train}."
        case "upgrade":
            step = f"from {event['from']} to {event['to']}"
            return f"{cast.does(seat, 'upgrade')} a car of {train} {step}."
        case "conductor":
            whose = cast.whose(seat, opening=True)
            return f"{whose} {event['train']} conductor moves to place {event['place']}."
        case "locomotive":
            return f"{cast.whose(seat, opening=True)} locomotive reaches city {event['city']}."
        case "coins":
            spare = counted(event["spare"], "point")
            rest = f" Those with no room are worth {spare}." if event["spare"] else ""
            return f"{cast.does(seat, 'get')} {counted(event['coins'], 'coin')}.{rest}"
        case "points":
            why = " in the race to the engine" if event["source"] == "race" else ""
            return f"{cast.does(seat, 'score')} {counted(event['points'], 'point')}{why}."
        case "mail":
            return f"{cast.does(seat, 'couple')} a mail car to {train}."
        case "complete" if face:
            return f"{cast.does(seat, 'complete')} {train} with the {face.name}."
        case "endcard" if face:
            return f"{cast.does(seat, 'take')} a {face.name}."
        case "bonus" if face:
            source = "game-end card" if face.kind == "end" else face.kind_title.lower()
            return f"The {source} gives {cast.whom(seat)} {in_words(face.effects)}."
        case "per":
            held = f"{event['cards'] or 'no'} {kind_words(event['of'], event['cards'])}"
            each = f", for {in_words(event['effects'])}{' each' * (event['cards'] > 1)}"
            return f"{cast.does(seat, 'have')} {held}{each * (event['cards'] > 0)}."
        case "celebrity":
            return f"A celebrity boards {cast.whose(seat)} {event['train']} train."
        case "postcard":
            return f"{cast.does(seat, 'send')} a postcard from city {event['city']}."
    return ""


def _of_scoring(event: Json, cast: PlayerNames, faces: Mapping[str, Face]) -> str:
    seat = event["seat"]
    match event["kind"]:
        case "city":
            return f"City {event['city']} gives {cast.whom(seat)} {in_words(event['effects'])}."
        case "trains":
            upper, lower = event["upper"], event["lower"]
            return (
                f"{cast.whose(seat, opening=True)} trains score {upper + lower}: "
                f"{upper} for the upper and {lower} for the lower."
            )
        case "final":
            lines = [
                f"{points} for {FINAL_LINES.get(line, line)}".replace("-", "−")
                for line, points in event["lines"].items()
                if points
            ]
            drafted = event["drafted"]
            shown = f"{cast.does(seat, 'show')} a {faces[drafted].name}. " if drafted else ""
            return f"{shown}{cast.does(seat, 'get')} {listed(lines) or 'no more points'}."
    return ""


def _of_the_magician(event: Json, cast: PlayerNames, face: Face | None) -> str:
    seat = event["seat"]
    match event["kind"]:
        case "give":
            return f"{cast.does(seat, 'give')} the Choice cards to {cast.whom(event['to'])}."
        case "hide":
            hand = f"the {event['hand']} hand" if "hand" in event else "one hand"
            return f"{cast.does(seat, 'hide')} the Goody in {hand}."
        case "pick":
            found = event["found"].capitalize()
            return f"{cast.does(seat, 'pick')} the {event['hand']} hand: a {found}!"
        case "goodies":
            return f"{cast.does(seat, 'draw')} three Goodies."
        case "keep" | "share" | "drop" if face:
            return f"{cast.does(seat, event['kind'])} the {face.name}."
        case "accept":
            return f"{cast.does(seat, 'accept')} the Goody."
        case "decline":
            return f"{cast.does(seat, 'refuse')} the Goody, for an upgrade."
        case "baddy" if face:
            return f"The Baddy gives {cast.whom(seat)} {in_words(face.effects)}."
        case "haunt" if face:
            return f"The {face.name} goes on display, with {cast.whose(seat)} marker."
        case "mark" if face:
            return f"{cast.does(seat, 'put')} a marker on the {face.name}."
    return ""
