"""The race for each faction's vote, and where each card is as far as one seat knows."""

from collections import defaultdict
from dataclasses import dataclass

from conjury.engine import Json
from conjury.engine.errors import listed
from conjury.engine.words import Cast
from conjury.games.claim.table.faces import FACTION, face_of, ranks_in, side_name


@dataclass(frozen=True)
class Race:
    """`pips` has a rank and a place for each card. `counts` is by side."""

    faction: str
    counts: list[int]
    ahead: int | None
    pips: list[tuple[str, str]]
    tip: str


def whereabouts(view: Json) -> dict[str, list[str]]:
    """For each card, the places in which its copies have been seen."""
    zones = [("gone", view["discards"])]
    zones += [(f"side-{side}", pile) for side, pile in enumerate(view["score_piles"])]
    lying = [item["card"] for item in view["trick"] + view["aside"] + view["hauls"]]
    zones.append(("table", lying + view["prizes"] + view["waiting"] + view["deck_top"]))
    for seat, player in enumerate(view["seats"]):
        own = seat == view["seat"]
        zones.append(("gone", [charm["card"] for charm in player["charms"] if charm["card"]]))
        zones.append(("hand" if own else "known", player["known_hand"]))
        zones.append(("follower" if own else "known", player["known_followers"]))
    places: dict[str, list[str]] = defaultdict(list)
    for place, cards in zones:
        for card in cards:
            places[card].append(place)
    return places


def races(deck: list[str], view: Json, cast: Cast) -> list[Race]:
    places = whereabouts(view)
    pips: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for card in deck + [card for card in places if ":" in card]:
        face = face_of(card)
        pips[face.faction].append((face.rank, places[card].pop(0) if places[card] else "unseen"))
    return [_race(faction, pips[faction], view, cast) for faction in view["votes"]]


def _race(faction: str, pips: list[tuple[str, str]], view: Json, cast: Cast) -> Race:
    scored = [ranks_in(view, side, faction) for side in range(len(view["score_piles"]))]
    ahead, counts = view["votes"][faction], [len(ranks) for ranks in scored]
    tip = [f"{FACTION[faction].plural}. {FACTION[faction].text}"]
    if ahead is not None:
        how = ", on the highest card" if counts.count(counts[ahead]) > 1 else ""
        tip.append(f"They now vote for {side_name(view, ahead, cast, opening=False)}{how}.")
    for side, ranks in enumerate(scored):
        if ranks:
            tip.append(f"{side_name(view, side, cast)} scored {listed(ranks)}.")
    if unseen := [rank for rank, place in pips if place == "unseen"]:
        tip.append(f"Not seen: {listed(unseen)}.")
    return Race(faction, counts, ahead, pips, " ".join(tip))
