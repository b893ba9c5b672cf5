"""The events of Wands as sentences."""

from collections import Counter
from collections.abc import Iterable, Mapping

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted, listed
from conjury.games.wands.notation import parse_effect
from conjury.games.wands.table.faces import ITS_TARGET, Face, sentence


def aim_words(casting: Json, cast: PlayerNames) -> str:
    """Whom a card on the stack aims at."""
    targets = casting["targets"]
    if casting.get("everyone"):
        return "everyone"
    if targets == [casting["caster"]]:
        return "yourself" if cast.is_you(casting["caster"]) else "themselves"
    if len(targets) > 3 and casting["caster"] not in targets:
        return "everyone else"
    return cast.several(targets) or "nobody"


def aim_caption(stack: list[Json], place: int, cast: PlayerNames, faces: Mapping[str, Face]) -> str:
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
    return sentence(parse_effect(notation), ITS_TARGET)


def changes(casting: Json) -> list[str]:
    """What counters have added to a card on the stack, in words."""
    doubled = [f"Acts {_times(casting)}."] if "times" in casting else []
    return [*map(added_words, casting["added"]), *doubled]


def _times(casting: Json) -> str:
    return "twice" if casting["times"] == 2 else f"{casting['times']} times"


def card_names(cards: Iterable[str], faces: Mapping[str, Face]) -> str:
    """Each card once, with its count if there are several."""
    return listed(faces[card].name + f" ×{n}" * (n > 1) for card, n in Counter(cards).items())


def seen_groups(view: Json, cast: PlayerNames) -> list[tuple[str, list[int], list[str]]]:
    """The cards that a seat knows others to hold: a caption, the seats, and the cards."""
    groups: dict[tuple[int, ...], list[str]] = {}
    for seen in view.get("seen", ()):
        groups.setdefault(tuple(seen["seats"]), []).append(seen["card"])
    return [
        (f"{listed(map(cast.whom, seats), 'or')} holds", list(seats), groups[seats])
        for seats in sorted(groups, key=lambda seats: (len(seats), seats))
    ]


def narrate(event: Json, cast: PlayerNames, faces: Mapping[str, Face]) -> str:
    seat: int = event["caster"] if "caster" in event else event.get("seat", 0)
    card = faces[event["card"]].name if "card" in event else ""
    match event["kind"]:
        case "turn":
            return f"{cast.whose(seat, opening=True)} {'extra ' * ('extra' in event)}turn"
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
        case "shift" if "everyone" in event:
            return f"{card} now aims at everyone."
        case "shift":
            return f"{card} now aims at {cast.several(event['targets']) or 'nobody'}."
        case "double":
            return f"{card} will act {_times(event)}."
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
        case "extra":
            turns = "an extra turn" if event["turns"] == 1 else f"{event['turns']} extra turns"
            return f"{cast.who(seat)} will take {turns}."
        case "shed" | "steal" | "swap" | "handed":
            return _of_hands(event, cast, faces)
        case "skipped":
            return f"{cast.does(seat, 'miss')} a turn."
        case "reverse":
            return "Play changes direction."
        case "out":
            return f"{cast.does(seat, 'are')} out."
        case "over":
            return cast.victory(event["winners"])
    return ""


def _of_hands(event: Json, cast: PlayerNames, faces: Mapping[str, Face]) -> str:
    seat, names = event.get("seat", 0), card_names(event.get("cards", ()), faces)
    match event["kind"]:
        case "shed" if not names:
            return f"{cast.does(seat, 'have')} no card to discard."
        case "shed" if event["random"]:
            return f"{cast.does(seat, 'discard')} {names}, at random."
        case "shed":
            whose = "your" if cast.is_you(seat) else "their"
            return f"{cast.does(seat, 'discard')} {whose} whole hand: {names}."
        case "steal" if not event["count"]:
            return f"{cast.does(event['from'], 'have')} no card for {cast.whom(seat)} to steal."
        case "steal":
            taken = names or counted(event["count"], "card")
            return f"{cast.does(seat, 'steal')} {taken} from {cast.whom(event['from'])}."
        case "swap" if len(event["seats"]) == 2:
            first, second = event["seats"]
            return f"{cast.does(first, 'swap')} hands with {cast.whom(second)}."
        case "swap":
            return f"{cast.several(event['seats'], opening=True)} each pass their hand on."
    got = names or (counted(event["count"], "card") if event["count"] else "no cards")
    return f"{cast.does(seat, 'get')} {got} from {cast.whom(event['from'])}."
