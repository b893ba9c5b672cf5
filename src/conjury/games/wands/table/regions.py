"""What each region of the board shows. This runs for every frame, so the macros do the rest."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import PartCall, Regions
from conjury.games.wands.table.faces import WandsFace
from conjury.games.wands.table.wording import aim_caption, changes, face_as_cast

_KIND_ORDER = {"blast": 0, "spell": 1, "counter": 2}
_TOP_SHOWN = 6  # cards of a deeper stack, beside its bottom one
_MOST_LAID_OUT = 20  # in a larger hand, equal cards lie as one
_LIFE_EVENTS = {"damage": -1, "sacrifice": -1, "pay": -1, "poisoned": -1, "heal": 1}
_ALTERATIONS = ("cancel", "shift", "add", "double")


class WandsRegions:
    def __init__(self, faces: Mapping[str, WandsFace]) -> None:
        self._faces = faces

    def of(self, view: Json, cast: PlayerNames, event: Json | None) -> Regions:
        happening = event["kind"] if event else ""
        stack, discards, held = view["stack"], view["discards"], _held(self, *view["hand"])
        found: Regions = {
            "direction": "backward" if view["direction"] < 0 else "",
            "ring": ("ring", bool(stack), happening == "reverse"),
            "deck": ("deck", view["deck_size"]),
            "stack": ("stack",) if stack else ("no_stack", view["turn_number"], view["direction"]),
            "discards": ("discards", discards[-1:]),
            "discarded": _tally(self, *discards),
            "discard count": str(len(discards)),
            "hand": ("hand", len(held)),
            "held": held,
        }
        if "open" in view:
            found["other hands"] = ("open_hands", view["open"], cast.me)
        seen = [] if "open" in view else view["seen"]
        waiting, last = view.get("waiting", ()), view.get("last_spell")
        takeable = view["takeable"] if "takeable" in view and _is_asked(view, cast.me) else []
        if seen or last or takeable or any(waiting):
            found["notes"] = ("notes", seen, waiting, last, takeable, cast)
        aimed: set[int] = set()
        if stack:
            aimed = self._aimed(stack)
            found |= self._stack(view, cast, happening)
        for seat, life in enumerate(view["life"]):
            change = 0
            if event and happening in _LIFE_EVENTS and event["seat"] == seat:
                change = _LIFE_EVENTS[happening] * event["amount"]
            if change:
                found["change", seat] = ("life_change", seat, life, change)
            marks = (view["shields"][seat], view["poison"][seat]) if "shields" in view else ()
            found["life", seat] = ("heart", life, *marks)
            found["cards", seat] = ("card_count", view["hand_sizes"][seat])
            is_me = cast.is_you(seat)
            found["wizard", seat] = _wizard(view, seat, is_me, change < 0, seat in aimed)
        return found

    def _stack(self, view: Json, cast: PlayerNames, happening: str) -> Regions:
        """Its bottom card and its top few."""
        stack, top = view["stack"], len(view["stack"]) - 1
        buried = max(0, top - _TOP_SHOWN)
        castings: list[PartCall] = []
        # The key is unlike that of the last turn's stack.
        found: Regions = {"castings": castings, "stack key": str(view["turn_number"] % 2)}
        if happening in _ALTERATIONS:
            found["looks", top - 1] = " altered"
        found["looks", top] = " top" if happening in ("", "cast") else " acting top"
        for place in (0, *range(buried + 1, top + 1)):
            casting = stack[place]
            card, caster = casting["card"], casting["caster"]
            if caster == cast.me:
                found["origin", place] = f"hand:{card}:{view['hand'].count(card)} "
            fate = casting["cancelled"], changes(casting), face_as_cast(casting, self._faces).chosen
            castings.append(("casting", place, card, caster, *fate))
            found["aim", place] = aim_caption(stack, place, cast, self._faces)
        if buried:
            castings.insert(1, ("buried", buried))
        return found

    def _aimed(self, stack: list[Json]) -> set[int]:
        """The players at whom the stack's cards aim, bar a card meant for its own caster."""
        seats = set()
        for casting in stack:
            face = face_as_cast(casting, self._faces)
            is_own = face.for_self and casting["targets"] == [casting["caster"]]
            if not (casting["cancelled"] or face.only_alters or is_own):
                seats.update(casting["targets"])
        return seats

    def held(self, *cards: str) -> list[PartCall]:
        """Each card to lay out, which copy of it that is, and how many copies it stands for."""
        kinds = sorted(dict.fromkeys(cards), key=lambda card: _KIND_ORDER[self._faces[card].kind])
        if len(cards) > _MOST_LAID_OUT:
            return [("held", card, 0, cards.count(card)) for card in kinds]
        return [("held", card, copy, 1) for card in kinds for copy in range(cards.count(card))]

    def tally(self, *cards: str) -> str:
        """`2 Zap, 1 Dispel`."""
        counts = Counter([self._faces[card].name for card in cards]).most_common()
        return ", ".join([f"{count} {name}" for name, count in counts])


# Most frames leave the hand and the discards as they were.
_held = lru_cache(maxsize=2048)(WandsRegions.held)
_tally = lru_cache(maxsize=2048)(WandsRegions.tally)


def _is_asked(view: Json, seat: int | None) -> bool:
    return view["asked"] is not None and view["asked"]["seat"] == seat


def _wizard(view: Json, seat: int, is_me: bool, hurt: bool, aimed: bool) -> PartCall:
    life, winners, is_asked = view["life"][seat], view["winners"], _is_asked(view, seat)
    plate = "wizard", seat, not life, is_me, is_asked, seat in winners, hurt
    if life <= 0 or winners:
        return plate
    has_turn = view["turn"] == seat
    draws_two = view["draws_two"][seat] and not has_turn
    return *plate, has_turn, aimed, view["skips"][seat], view["extra_turns"][seat], draws_two
