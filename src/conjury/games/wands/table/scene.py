"""A view, rearranged for the board. The tuples here are the arguments of cached parts."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.games.wands.table.faces import WandsFace
from conjury.games.wands.table.wording import aim_caption, changes, seen_groups

_KIND_ORDER = {"blast": 0, "spell": 1, "counter": 2}
_TOP_SHOWN = 6  # cards of a deeper stack, beside its bottom one
_MOST_LAID_OUT = 20  # in a larger hand, equal cards lie as one
_LIFE_EVENTS = {"damage": -1, "sacrifice": -1, "heal": 1}


class WizardPlate(NamedTuple):
    """A player's plate. `change` is the life that the frame's event gave or took."""

    seat: int
    life: int
    cards: int
    is_me: bool
    has_turn: bool
    asked: bool
    aimed: bool
    skips: int
    draws_two: bool
    won: bool
    change: int
    extra_turns: int = 0


class Stacked(NamedTuple):
    """A card on the stack. `origin` is the key of where it flies in from."""

    key: str
    card: str
    caster: int
    origin: str
    cancelled: bool
    top: bool
    acting: bool
    altered: bool
    added: tuple[str, ...]


def scene(
    view: Json, cast: PlayerNames, event: Json | None, faces: Mapping[str, WandsFace]
) -> Json:
    players, me = len(view["life"]), cast.me
    event = event or {"kind": ""}
    aimed = _aimed(view["stack"], faces)
    depth = len(view["stack"])
    shown = [place for place in range(depth) if place == 0 or place >= depth - _TOP_SHOWN]
    return {
        "others": range(players) if me is None else [(me + n) % players for n in range(1, players)],
        "wizards": [_wizard(view, cast, seat, event, seat in aimed) for seat in range(players)],
        "stack": [
            (_stacked(view, place, event["kind"]), aim_caption(view["stack"], place, cast, faces))
            for place in shown
        ],
        "buried": depth - len(shown),
        "hand": _hand(view["hand"], faces),
        "seen": [
            (caption, seats, list(Counter(cards).items()))
            for caption, seats, cards in seen_groups(view, cast)
        ],
        "discarded": _tally(tuple([faces[card].name for card in view["discards"]])),
    }


def _hand(cards: list[str], faces: Mapping[str, WandsFace]) -> list[tuple[str, int, int]]:
    """Each card to lay out, which copy of it that is, and how many copies it stands for."""
    counts = sorted(Counter(cards).items(), key=lambda held: _KIND_ORDER[faces[held[0]].kind])
    if len(cards) > _MOST_LAID_OUT:
        return [(card, 0, copies) for card, copies in counts]
    return [(card, copy, 1) for card, copies in counts for copy in range(copies)]


def _wizard(view: Json, cast: PlayerNames, seat: int, event: Json, aimed: bool) -> WizardPlate:
    playing = view["life"][seat] > 0 and not view["winners"]
    sign = _LIFE_EVENTS.get(event["kind"], 0) if event.get("seat") == seat else 0
    return WizardPlate(
        seat,
        view["life"][seat],
        view["hand_sizes"][seat],
        cast.is_you(seat),
        playing and view["turn"] == seat,
        view["asked"] is not None and view["asked"]["seat"] == seat,
        playing and aimed,
        view["skips"][seat] if playing else 0,
        playing and view["draws_two"][seat] and view["turn"] != seat,
        seat in view["winners"],
        sign and sign * event["amount"],
        view["extra_turns"][seat] if playing else 0,
    )


def _stacked(view: Json, place: int, happening: str) -> Stacked:
    casting, above = view["stack"][place], len(view["stack"]) - 1 - place
    card, caster = casting["card"], casting["caster"]
    held = f"hand:{card}:{view['hand'].count(card)} " if caster == view["seat"] else ""
    return Stacked(
        f"{view['turn_number'] % 2}:{place}",  # unlike the keys of the last turn's stack
        card,
        caster,
        f"{held}seat:{caster}",
        casting["cancelled"],
        above == 0,
        above == 0 and happening not in ("", "cast"),
        above == 1 and happening in ("cancel", "shift", "add", "double"),
        tuple(changes(casting)),
    )


def _aimed(stack: list[Json], faces: Mapping[str, WandsFace]) -> set[int]:
    """The players at whom the stack's cards aim, bar a card meant for its own caster."""
    seats = set()
    for casting in stack:
        face = faces[casting["card"]]
        is_own = face.for_self and casting["targets"] == [casting["caster"]]
        if not (casting["cancelled"] or face.only_alters or is_own):
            seats.update(casting["targets"])
    return seats


@lru_cache(maxsize=64)  # the frames of a move mostly share their discards
def _tally(names: tuple[str, ...]) -> str:
    """`2 Zap, 1 Dispel`."""
    return ", ".join([f"{count} {name}" for name, count in Counter(names).most_common()])
