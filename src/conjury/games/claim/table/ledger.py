"""The race for each faction's vote, and where each card is as far as one seat knows."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import listed
from conjury.games.claim.table.faces import FaceBook, side_name
from conjury.games.claim.table.hooks import SidePile

Pip = tuple[str, str]  # a card's rank and its place


class Race(NamedTuple):
    """`counts` is by side."""

    faction: str
    counts: tuple[int, ...]
    ahead: int | None
    pips: tuple[Pip, ...]
    tip: str


def _zones(view: Json, piles: list[SidePile]) -> list[tuple[str, list[str]]]:
    """The cards seen, by place."""
    zones = [("gone", view["discards"])]
    zones += [(f"side-{side}", pile) for side, pile in enumerate(view["score_piles"])]
    lying = [item["card"] for item in view["trick"] + view["hauls"]]
    zones.append(("table", lying + view["prizes"] + view["deck_top"]))
    zones += [("table", pile.cards) for pile in piles]
    for seat, player in enumerate(view["seats"]):
        own = seat == view["seat"]
        zones.append(("gone", [charm["card"] for charm in player["charms"] if charm["card"]]))
        zones.append(("hand" if own else "known", player["known_hand"]))
        zones.append(("follower" if own else "known", player["known_followers"]))
    return zones


@lru_cache(maxsize=64)
def _unseen(
    faces: FaceBook, deck: tuple[str, ...]
) -> tuple[dict[str, list[Pip]], dict[str, tuple[str, int]]]:
    """Each faction's pips before any card is seen, and where each card's first copy is there."""
    pips: dict[str, list[Pip]] = defaultdict(list)
    spots: dict[str, tuple[str, int]] = {}
    for card in deck:
        face = faces.of(card)
        spots.setdefault(card, (face.faction, len(pips[face.faction])))
        pips[face.faction].append((face.rank, "unseen"))
    return pips, spots


def _pips(
    faces: FaceBook, deck: tuple[str, ...], view: Json, piles: list[SidePile]
) -> dict[str, list[Pip]]:
    blank, spots = _unseen(faces, deck)
    pips = {faction: row.copy() for faction, row in blank.items()}
    for place, cards in _zones(view, piles):
        for card in cards:
            if card not in spots:  # a token
                pips[faces.of(card).faction].append((faces.of(card).rank, place))
                continue
            faction, spot = spots[card]
            row = pips[faction]
            while row[spot][1] != "unseen":  # copies lie side by side
                spot += 1
            row[spot] = (row[spot][0], place)
    return pips


def races(
    faces: FaceBook,
    deck: tuple[str, ...],
    view: Json,
    side_piles: list[SidePile],
    cast: PlayerNames,
) -> list[Race]:
    pips = _pips(faces, deck, view, side_piles)
    piles = tuple(map(tuple, view["score_piles"]))
    names = tuple(
        (side_name(view, side, cast), side_name(view, side, cast, opening=False))
        for side in range(len(piles))
    )
    return [
        _race(faces, faction, tuple(pips[faction]), ahead, piles, names)
        for faction, ahead in view["votes"].items()
    ]


@lru_cache(maxsize=8192)  # most moves change one faction's race at the most
def _race(
    faces: FaceBook,
    faction: str,
    pips: tuple[Pip, ...],
    ahead: int | None,
    piles: tuple[tuple[str, ...], ...],
    names: tuple[tuple[str, str], ...],
) -> Race:
    """`names` has each side's name to open a sentence, and inside one."""
    scored = [faces.ranks_of(pile, faction) for pile in piles]
    counts = tuple(map(len, scored))
    tip = [f"{faces.factions[faction].plural}. {faces.factions[faction].text}"]
    if ahead is not None:
        how = ", on the higher card" if faces.is_won_on_rank(faction, counts, ahead) else ""
        tip.append(f"They now vote for {names[ahead][1]}{how}.")
    for (name, _), ranks in zip(names, scored, strict=True):
        if ranks:
            tip.append(f"{name} scored {listed(ranks)}.")
    if unseen := [rank for rank, place in pips if place == "unseen"]:
        tip.append(f"Not seen: {listed(unseen)}.")
    return Race(faction, counts, ahead, pips, " ".join(tip))
