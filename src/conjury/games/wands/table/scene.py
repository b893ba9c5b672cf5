"""Slices of a view, rearranged for the board. Its cached parts ask for them as they need them."""

from collections import Counter
from collections.abc import Mapping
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
    extra_turns: int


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
    added: list[str]
    aim: str


class BoardLayout:
    def __init__(self, faces: Mapping[str, WandsFace]) -> None:
        self._faces = faces

    def plates(self, view: Json, cast: PlayerNames, event: Json | None) -> list[WizardPlate]:
        aimed = self._aimed(view["stack"])
        return [_plate(view, cast, seat, event, seat in aimed) for seat in range(len(view["life"]))]

    def hand(self, cards: list[str]) -> list[tuple[str, int, int]]:
        """Each card to lay out, which copy of it that is, and how many copies it stands for."""
        counts = sorted(Counter(cards).items(), key=lambda n: _KIND_ORDER[self._faces[n[0]].kind])
        if len(cards) > _MOST_LAID_OUT:
            return [(card, 0, copies) for card, copies in counts]
        return [(card, copy, 1) for card, copies in counts for copy in range(copies)]

    def stack(
        self, stack: list[Json], turn: int, hand: list[str], happening: str, cast: PlayerNames
    ) -> list[Stacked]:
        """Its bottom card and its top few. `happening` is the kind of the frame's event, if any."""

        def stacked(place: int) -> Stacked:
            casting, above = stack[place], len(stack) - 1 - place
            card, caster = casting["card"], casting["caster"]
            held = f"hand:{card}:{hand.count(card)} " if caster == cast.me else ""
            return Stacked(
                key=f"{turn % 2}:{place}",  # unlike the keys of the last turn's stack
                card=card,
                caster=caster,
                origin=f"{held}seat:{caster}",
                cancelled=casting["cancelled"],
                top=above == 0,
                acting=above == 0 and happening not in ("", "cast"),
                altered=above == 1 and happening in ("cancel", "shift", "add", "double"),
                added=changes(casting),
                aim=aim_caption(stack, place, cast, self._faces),
            )

        return list(map(stacked, [0, *range(max(1, len(stack) - _TOP_SHOWN), len(stack))]))

    def seen(
        self, seen: list[Json], cast: PlayerNames
    ) -> list[tuple[str, list[int], Counter[str]]]:
        return [(words, seats, Counter(cards)) for words, seats, cards in seen_groups(seen, cast)]

    def tally(self, cards: list[str]) -> str:
        """`2 Zap, 1 Dispel`."""
        counts = Counter(self._faces[card].name for card in cards).most_common()
        return ", ".join(f"{count} {name}" for name, count in counts)

    def _aimed(self, stack: list[Json]) -> set[int]:
        """The players at whom the stack's cards aim, bar a card meant for its own caster."""
        seats = set()
        for casting in stack:
            face = self._faces[casting["card"]]
            is_own = face.for_self and casting["targets"] == [casting["caster"]]
            if not (casting["cancelled"] or face.only_alters or is_own):
                seats.update(casting["targets"])
        return seats


def _plate(
    view: Json, cast: PlayerNames, seat: int, event: Json | None, aimed: bool
) -> WizardPlate:
    playing = view["life"][seat] > 0 and not view["winners"]
    change = 0
    if event and event["kind"] in _LIFE_EVENTS and event["seat"] == seat:
        change = _LIFE_EVENTS[event["kind"]] * event["amount"]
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
        change,
        view["extra_turns"][seat] if playing else 0,
    )
