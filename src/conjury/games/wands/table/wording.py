"""Phrases for the stack and for cards, shared by the board, the log and the terminal."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import listed
from conjury.games.wands.notation import parse_effect
from conjury.games.wands.table.card_text import ITS_TARGET, sentence
from conjury.games.wands.table.faces import WandsFace


def aim_words(casting: Json, cast: PlayerNames) -> str:
    """Whom a card on the stack aims at."""
    targets = casting["targets"]
    if casting.get("everyone"):
        return "everyone"
    if targets == [casting["caster"]]:
        return "yourself" if cast.is_you(casting["caster"]) else "themselves"
    if len(targets) == 1:
        return cast.whom(targets[0])
    if len(targets) > 3 and casting["caster"] not in targets:
        return "everyone else"
    return cast.several(targets) or "nobody"


def face_as_cast(casting: Json, faces: Mapping[str, WandsFace]) -> WandsFace:
    return faces[casting["card"]].as_cast(casting.get("option", 0))


def aim_caption(
    stack: list[Json], place: int, cast: PlayerNames, faces: Mapping[str, WandsFace]
) -> str:
    """What a card on the stack is about to do, and to whom, in a few words."""
    casting = stack[place]
    face, aim = face_as_cast(casting, faces), aim_words(casting, cast)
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


@lru_cache(maxsize=1024)
def _effect_words(notation: str, target: str) -> str:
    return sentence(parse_effect(notation), target)


def added_words(notation: str) -> str:
    return _effect_words(notation, ITS_TARGET)


def waiting_words(waiting: Json, seat: int, cast: PlayerNames) -> str:
    """`They lose 5 life in 2 turns.`"""
    return _effect_words(waiting["effect"], "you" if cast.is_you(seat) else "they")


def waiting_groups(waiting: list[Json], seat: int, cast: PlayerNames) -> list[tuple[str, str]]:
    """What waits on a seat: each card, and what it will do. Equal ones are told once."""
    counts = Counter((each["card"], waiting_words(each, seat, cast)) for each in waiting)
    return [(card, words + f" ×{n}" * (n > 1)) for (card, words), n in counts.items()]


def changes(casting: Json) -> list[str]:
    """What counters have added to a card on the stack, in words."""
    if not casting["added"] and "times" not in casting:
        return []
    doubled = [f"Acts {times_words(casting)}."] if "times" in casting else []
    added = Counter[str](casting["added"]).items()
    return [added_words(effect) + f" ×{n}" * (n > 1) for effect, n in added] + doubled


def times_words(casting: Json) -> str:
    return "twice" if casting["times"] == 2 else f"{casting['times']} times"


def card_names(cards: Iterable[str], faces: Mapping[str, WandsFace]) -> str:
    """Each card once, with its count if there are several."""
    return listed(faces[card].name + f" ×{n}" * (n > 1) for card, n in Counter(cards).items())


def seen_groups(seen: list[Json], cast: PlayerNames) -> list[tuple[str, list[int], list[str]]]:
    """The cards that a seat knows others to hold: a caption, the seats, and the cards."""
    groups: dict[tuple[int, ...], list[str]] = {}
    for each in seen:
        groups.setdefault(tuple(each["seats"]), []).append(each["card"])
    return [
        (f"{listed(map(cast.whom, seats), 'or')} holds", list(seats), groups[seats])
        for seats in sorted(groups, key=lambda seats: (len(seats), seats))
    ]
