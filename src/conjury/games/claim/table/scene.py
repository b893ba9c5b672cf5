"""The middle of the table: the cards in the trick, and the caption beneath them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.games.claim.table.faces import FaceBook, number
from conjury.games.claim.table.hooks import SidePile
from conjury.games.claim.table.reasons import ahead, lead_words, standing_note, verdict_words

if TYPE_CHECKING:
    from conjury.games.claim.table.presenter import ClaimPresenter

# The most cards' widths that a fan takes up, and one to be picked from: `--span` in the styles.
_FAN = 1.7
_SPREAD = 5
_ORDINALS = ("Winner", "2nd", "3rd", "4th")


class Laid(NamedTuple):
    """A card in the middle. `copy` tells it from others alike, and `sum` works out its `rank`."""

    card: str
    copy: int
    rank: str = ""
    sum: tuple[str, ...] = ()
    note: str = ""
    strays: bool = False
    best: bool = False
    face_down: bool = False


class Slot(NamedTuple):
    """One seat's place in the trick. `coming` is what its next card will get."""

    seat: int
    cards: list[Laid]
    tag: str
    won: bool
    coming: list[str]


class Caption(NamedTuple):
    words: str
    icon: str = ""
    is_loud: bool = False


def numbered(cards: Sequence[str]) -> list[tuple[str, int]]:
    """Each card with the count of its like before it, which makes a key for the page."""
    return [(card, cards[:place].count(card)) for place, card in enumerate(cards)]


def slots(faces: FaceBook, view: Json) -> list[Slot]:
    """The seats in the order of play, with their cards. While collecting, only the collectors."""
    players, trick, verdict = len(view["seats"]), view["trick"], view["verdict"]
    decided = view["winner"] is not None
    best = verdict["plays"][verdict["best"]] if decided else ahead(trick)
    found = []
    for seat in [(view["leader"] + n) % players for n in range(players)]:
        plays = [play for play in trick if play["seat"] == seat]
        hauls = [haul["card"] for haul in view["hauls"] if haul["seat"] == seat]
        copies = numbered([play["card"] for play in plays])
        cards = [
            _laid(faces, play, copy, view, play == best)
            for play, (_, copy) in zip(plays, copies, strict=True)
        ]
        cards += [Laid(card, copy) for card, copy in numbered(hauls)]
        tag = "Leads" if seat == view["leader"] else ""
        if hauls:
            tag = "Collects"
        elif decided:
            tag = _ORDINALS[verdict["order"].index(seat)]
        elif not plays and seat in _captured(view):
            tag = "Captured"
        elif best is not None and best["seat"] == seat and len(trick) > 1:
            tag = "Ahead"
        found.append(Slot(seat, cards, tag, seat == view["winner"], _coming(faces, view, seat)))
    return [slot for slot in found if slot.cards] if view["hauls"] else found


def _laid(faces: FaceBook, play: Json, copy: int, view: Json, best: bool) -> Laid:
    is_own_secret = "face_down" in view and play is view["trick"][0]
    card = view["face_down"] if is_own_secret else play["card"]
    face, note = faces.of(card), standing_note(faces, play, view["led"])
    if note and view["cards_each"] > 1:
        note = f"{face.title}: {note[0].lower()}{note[1:]}"
    terms = faces.sum_terms(play["changes"])
    return Laid(
        card,
        copy,
        rank=number(play["rank"]) if terms and play["rank"] is not None else "",
        sum=(face.rank, *terms) if terms else (),
        note="Face down to the others" if is_own_secret else note,
        strays=play["standing"] == "strays",
        best=best,
        face_down=is_own_secret or face.rank == "?",
    )


def is_played_out(view: Json) -> bool:
    """Whether the last trick has been cleared away."""
    is_empty = not view["trick"] and _is_a_hand_empty(view)
    return is_empty and view["phase"] == 2 and view["winner"] is None


def _is_a_hand_empty(view: Json) -> bool:
    return not all(player["hand_size"] for player in view["seats"])


def _captured(view: Json) -> list[int]:
    """The seat of each card that was played to this trick, and has been taken out of it."""
    return [each["seat"] for each in view.get("captured", ())]


def played_by(view: Json, seat: int) -> int:
    """How many cards the seat has played to this trick."""
    return [play["seat"] for play in view["trick"]].count(seat) + _captured(view).count(seat)


def on_turn(view: Json) -> int | None:
    """Who owes the trick a card. A frame has no one who is asked, so this goes by the cards."""
    played = len(view["trick"]) + len(view.get("captured", ()))
    players, done = len(view["seats"]), played // view["cards_each"]
    if view["winner"] is not None or done == players or is_played_out(view):
        return None
    return int((view["leader"] + done) % players)


def cards_across(view: Json, prizes: int, slots: list[Slot], piles: list[SidePile]) -> float:
    """How many cards wide the middle is, so that its cards can shrink to fit one row."""
    span = _SPREAD if view["hauls"] else _FAN
    across = sum(min(max(len(slot.cards), view["cards_each"]), span) for slot in slots)
    across += sum(min(len(pile.cards), _SPREAD if pile.is_in_trick else _FAN) for pile in piles)
    return across + (max(1, len(view["deck_top"])) + prizes if view["phase"] == 1 else 0)


def tricks_in_phase(view: Json) -> int:
    """As things stand: a trick of two cards each makes the phase a trick shorter."""
    left: list[int] = [player["hand_size"] for player in view["seats"]]
    if view["winner"] is None and not is_played_out(view):
        left = [size - view["cards_each"] + played_by(view, seat) for seat, size in enumerate(left)]
    return min(left) + max(1, int(view["trick_number"]))


def _coming(faces: FaceBook, view: Json, seat: int) -> list[str]:
    if seat != on_turn(view):
        return []
    marks = view["marks"]
    coming = faces.sum_terms(marks["changes"] + view["seats"][seat]["charms"])
    if marks["guise"]:
        coming.append(f"as {faces.factions[marks['guise']].name}")
    return [*coming, "will follow"] if marks["free"] else coming


def caption(table: ClaimPresenter, view: Json, cast: PlayerNames, event: Json | None) -> Caption:
    """The line under the trick: what has just happened, or else where the trick stands."""
    if event is None or event["kind"] == "trick" or not (told := table.narrate(event, cast)):
        return Caption(_standing(table, view, cast))
    is_loud = event["kind"] in table.loud_events
    for part in table.parts:
        if footnote := part.footnote(event):
            return Caption(f"{told} {footnote[1]}", footnote[0], is_loud)
    return Caption(told, "", is_loud)


def _standing(table: ClaimPresenter, view: Json, cast: PlayerNames) -> str:
    faces = table.faces
    if view["winners"]:
        return table.narrate({"kind": "over", "winners": view["winners"]}, cast)
    if is_played_out(view):
        return "The last trick is over."
    if view["winner"] is not None:
        usurper = view["next_leader"] != view["winner"] and not _is_a_hand_empty(view)
        lead = f" {cast.does(view['next_leader'], 'lead')} next." if usurper else ""
        return verdict_words(faces, view["verdict"], cast) + lead
    if view["led"] is not None:
        return lead_words(faces, view)
    return f"{cast.does(view['leader'], 'lead')}."
