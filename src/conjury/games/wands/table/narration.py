"""The events of Wands as sentences."""

from collections.abc import Mapping

from conjury.engine import Json
from conjury.engine.errors import counted, listed
from conjury.engine.words import Cast
from conjury.games.wands.cardfile import parse_effect
from conjury.games.wands.table.faces import Face, sentence


def aim_words(casting: Json, cast: Cast) -> str:
    """Whom a card on the stack aims at."""
    targets = casting["targets"]
    if targets == [casting["caster"]]:
        return "yourself" if cast.me == casting["caster"] else "themself"
    return "everyone else" if len(targets) > 3 else cast.several(targets) or "nobody"


def aim_caption(stack: list[Json], place: int, cast: Cast, faces: Mapping[str, Face]) -> str:
    """What a card on the stack is about to do, and to whom, in a few words."""
    casting = stack[place]
    face, aim = faces[casting["card"]], aim_words(casting, cast)
    if place == 0:
        if casting["targets"] != [casting["caster"]]:
            return f"at {aim}"
        return f"for {aim}" if face.for_self else f"back at {cast.whom(casting['caster'])}"
    answered = faces[stack[place - 1]["card"]].name
    if face.shifts:
        return f"turns {answered} on {aim}"
    if face.only_alters and not casting["added"]:
        return f"on {answered}"
    return f"on {answered}, at {aim}"


def added_words(notation: str) -> str:
    return sentence(parse_effect(notation), "its target")


def narrate(event: Json, cast: Cast, faces: Mapping[str, Face]) -> str:
    seat: int = event["caster"] if "caster" in event else event.get("seat", 0)
    card = faces[event["card"]].name if "card" in event else ""
    match event["kind"]:
        case "turn":
            return f"{cast.whose(seat, opening=True)} turn"
        case "draw" if event["count"] == 0:
            return f"No card is left for {cast.whom(seat)} to draw."
        case "draw":
            names = listed(faces[drawn].name for drawn in event.get("cards", ()))
            return f"{cast.does(seat, 'draw')} {names or counted(event['count'], 'card')}."
        case "reshuffle":
            return "The discards are shuffled into a new deck."
        case "cast" if "answers" in event:
            answered = faces[event["answers"]].name
            shifts = faces[event["card"]].shifts
            aim = f", aiming at {aim_words(event, cast)}" if shifts else ""
            return f"{cast.does(seat, 'answer')} {answered} with {card}{aim}."
        case "cast":
            aim = "" if event["targets"] == [seat] else f" at {aim_words(event, cast)}"
            return f"{cast.does(seat, 'cast')} {card}{aim}."
        case "pass":
            return f"{cast.does(seat, 'pass')}."
        case "resolve" if faces[event["card"]].kind != "blast":
            fate = "was cancelled, and does nothing" if event["cancelled"] else "resolves"
            return f"{cast.whose(seat, opening=True)} {card} {fate}."
        case "cancel":
            return f"It cancels {cast.whose(seat)} {card}."
        case "shift":
            return f"{card} now aims at {cast.several(event['targets']) or 'nobody'}."
        case "add":
            return f"{card} gains an effect. {added_words(event['added'][-1])}"
        case "damage":
            return f"{cast.does(seat, 'lose')} {event['amount']} life, down to {event['life']}."
        case "sacrifice":
            return f"{cast.does(seat, 'sacrifice')} 1 life, down to {event['life']}."
        case "heal":
            return f"{cast.does(seat, 'gain')} {event['amount']} life, up to {event['life']}."
        case "discard":
            return f"{cast.does(seat, 'discard')} {card}."
        case "skip":
            return f"{cast.who(seat)} will miss {counted(event['skips'], 'turn')}."
        case "skipped":
            return f"{cast.does(seat, 'miss')} a turn."
        case "reverse":
            return "Play turns round."
        case "out":
            return f"{cast.does(seat, 'are')} out."
        case "over":
            return cast.victory(event["winners"])
    return ""
