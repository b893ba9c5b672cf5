"""Where each card is, as far as one seat knows: a row of pips for each faction."""

from collections import defaultdict
from functools import lru_cache

from conjury.engine import Json
from conjury.games.claim.table.faces import FaceBook
from conjury.games.claim.table.hooks import SidePile

Pip = tuple[str, str, str]  # the macro `pip`, a card's rank and its place
Zone = tuple[str, list[str]]  # a place, and the cards that are known to be there

_WEIGHTS = {0: " void", 2: " twice"}


def pips(
    faces: FaceBook, deck: tuple[str, ...], view: Json, piles: list[SidePile], kept: list[Zone]
) -> dict[str, list[Pip]]:
    """What is not in `deck` gets a pip of its own: so a hidden rank marks no real one as seen."""
    blank, spots = _unseen(faces, deck)
    rows = {faction: row.copy() for faction, row in blank.items()}
    for place, cards in _zones(view, piles) + kept:
        for card in cards:
            if card not in spots:
                rows[faces.of(card).faction].append(("pip", faces.of(card).rank, place))
                continue
            faction, spot = spots[card]
            row = rows[faction]
            while row[spot][2] != "unseen":  # copies lie side by side
                spot += 1
            row[spot] = ("pip", row[spot][1], place)
    return rows


def _zones(view: Json, piles: list[SidePile]) -> list[Zone]:
    zones = [("gone", view["discards"]), ("gone", view.get("known_discards", []))]
    if "vote_counts" in view:
        zones += [zone for side in range(len(view["score_piles"])) for zone in _scored(view, side)]
    else:
        zones += [(f"side-{side}", pile) for side, pile in enumerate(view["score_piles"])]
    lying = [item["card"] for item in view["trick"] + view["hauls"]]
    if "face_down" in view:
        lying[0] = view["face_down"]
    zones.append(("table", lying + view["prizes"] + view["deck_top"]))
    zones += [("table", pile.cards) for pile in piles]
    for seat, player in enumerate(view["seats"]):
        own = seat == view["seat"]
        zones.append(("gone", [charm["card"] for charm in player["charms"] if charm["card"]]))
        zones.append(("hand" if own else "known", player["known_hand"]))
        zones.append(("follower" if own else "known", player["known_followers"]))
    return zones


def _scored(view: Json, side: int) -> list[Zone]:
    """A side's cards, each marked by how often it counts. One that is not in the count has left."""
    counted = [each for told in view["vote_counts"].values() for each in told["cards"][side]]
    zones = []
    for card in view["score_piles"][side]:
        entry = next((each for each in counted if each["card"] == card), None)
        if entry is not None:
            counted.remove(entry)
        mark = _WEIGHTS.get(0 if entry is None else entry["weight"], "")
        zones.append((f"side-{side}{mark}", [card]))
    return zones


@lru_cache(maxsize=64)
def _unseen(
    faces: FaceBook, deck: tuple[str, ...]
) -> tuple[dict[str, list[Pip]], dict[str, tuple[str, int]]]:
    """Each faction's pips before any card is seen, and where each card's first copy is there."""
    rows: dict[str, list[Pip]] = defaultdict(list)
    spots: dict[str, tuple[str, int]] = {}
    names = {faction.name for faction in faces.factions.values()}
    for card in deck:
        face = faces.of(card)
        name, row = face.title.removesuffix(f" {face.rank}"), rows[face.faction]
        if name not in names:  # the first card of a side pile
            names.add(name)
            row.append(("pip", name.split()[0], "heading"))
        spots.setdefault(card, (face.faction, len(row)))
        row.append(("pip", face.rank, "unseen"))
    return rows, spots
