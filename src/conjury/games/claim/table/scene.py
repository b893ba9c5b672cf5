"""The middle of the table: the cards in the trick, and the caption beneath them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.games.claim.table.faces import FaceBook, change_words, number
from conjury.games.claim.table.hooks import SidePile
from conjury.games.claim.table.narration import verdict_words

if TYPE_CHECKING:
    from conjury.games.claim.table.presenter import ClaimPresenter

_STANDINGS = ("strays", "follows", "trumps", "beats all", "fated")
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
    best = verdict["plays"][verdict["best"]] if decided else _ahead(trick)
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
        elif best is not None and best["seat"] == seat and len(trick) > 1:
            tag = "Ahead"
        found.append(Slot(seat, cards, tag, seat == view["winner"], _coming(faces, view, seat)))
    return [slot for slot in found if slot.cards] if view["hauls"] else found


def _ahead(trick: list[Json]) -> Json | None:
    """Nobody is known to be ahead while a rank is hidden."""

    def strength(play: Json) -> tuple[int, int]:
        rank = -play["rank"] if play.get("lowest_wins") else play["rank"]
        return _STANDINGS.index(play["standing"]), rank

    if any(play["rank"] is None for play in trick):
        return None
    return max(trick, key=strength, default=None)


def _laid(faces: FaceBook, play: Json, copy: int, view: Json, best: bool) -> Laid:
    face, led = faces.of(play["card"]), faces.factions[view["led"]]
    note = ""
    if play["standing"] == "strays":
        note = "Does not follow"
    elif play["standing"] == "trumps":
        note = f"Beats {led.plural}"
    elif play["guise"] or face.faction != led.id:
        note = f"Counts as {led.name}"
    if note and view["cards_each"] > 1:
        note = f"{face.title} {note[0].lower()}{note[1:]}"
    changed = bool(play["changes"])
    return Laid(
        play["card"],
        copy,
        rank=number(play["rank"]) if changed and play["rank"] is not None else "",
        sum=(face.rank, *map(change_words, play["changes"])) if changed else (),
        note=note,
        strays=play["standing"] == "strays",
        best=best,
    )


def is_played_out(view: Json) -> bool:
    """Whether the last trick has been cleared away."""
    is_empty = not view["trick"] and not any(player["hand_size"] for player in view["seats"])
    return is_empty and view["phase"] == 2 and view["winner"] is None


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
    leader = view["leader"]
    left: int = view["seats"][leader]["hand_size"]
    if view["winner"] is None and not is_played_out(view):
        left -= view["cards_each"] - sum(play["seat"] == leader for play in view["trick"])
    return left + max(1, int(view["trick_number"]))


def _coming(faces: FaceBook, view: Json, seat: int) -> list[str]:
    if seat != on_turn(view):
        return []
    marks = view["marks"]
    coming = [change_words(change) for change in marks["changes"] + view["seats"][seat]["charms"]]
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
        usurper = view["next_leader"] != view["winner"] and view["seats"][0]["hand_size"]
        lead = f" {cast.does(view['next_leader'], 'lead')} next." if usurper else ""
        return verdict_words(faces, view["verdict"], cast) + lead
    if view["led"] is not None:
        return f"{faces.factions[view['led']].plural} are led."
    return f"{cast.does(view['leader'], 'lead')}."
