"""The race for each faction's vote, and where each card is as far as one seat knows."""

from collections import defaultdict
from functools import lru_cache

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Regions
from conjury.engine.wording import listed
from conjury.games.claim.table.faces import FaceBook
from conjury.games.claim.table.hooks import SidePile

Pip = tuple[str, str, str]  # the macro `pip`, a card's rank and its place
Piles = tuple[tuple[str, ...], ...]  # the scored cards, by side
Votes = tuple[tuple[str, int | None], ...]  # each faction, and the side that it would vote for
SideNames = tuple[tuple[str, str], ...]  # by side: to open a sentence, and inside one
_MOST_DESCRIBED = 5  # with more factions, there is no room for their powers


def regions(
    faces: FaceBook,
    deck: tuple[str, ...],
    view: Json,
    side_piles: list[SidePile],
    cast: PlayerNames,
) -> Regions:
    piles, votes = tuple(map(tuple, view["score_piles"])), tuple(view["votes"].items())
    seat_sides = tuple([player["side"] for player in view["seats"]])
    order, names, headings = _sides(seat_sides, cast.me, cast.onlooker, *cast.names)
    found: Regions = {
        **headings,
        **_races(faces, votes, piles, order, view["led"]),
        **_standings(faces, votes, piles, names),
        "key": ("key", order, cast.me, view["phase"]),
    }
    for faction, pips in _pips(faces, deck, view, side_piles).items():
        found |= _row(faction, *pips)
    return found


@lru_cache(maxsize=2048)
def _sides(
    seat_sides: tuple[int, ...], me: int | None, onlooker: bool, *players: str
) -> tuple[tuple[int, ...], SideNames, Regions]:
    """The sides, the viewer's first, with their names and the regions that show those."""
    cast, count = PlayerNames(players, me, onlooker), max(seat_sides) + 1
    own = 0 if me is None else seat_sides[me]
    names, found = [], Regions()
    for side in range(count):
        seats = [seat for seat, its_side in enumerate(seat_sides) if its_side == side]
        heading = cast.who(seats[0])
        if len(seats) > 1:
            ours_or_theirs = "Us" if side == own else "Them"
            heading = f"Team {side + 1}" if me is None or onlooker else ours_or_theirs
        names.append((cast.several(seats, opening=True), cast.several(seats)))
        found["side name", side], found["side heading", side] = names[side][0], heading
    return tuple((own + n) % count for n in range(count)), tuple(names), found


@lru_cache(maxsize=2048)
def _races(
    faces: FaceBook, votes: Votes, piles: Piles, order: tuple[int, ...], led: str | None
) -> Regions:
    scored = [[faces.of(card).faction for card in pile] for pile in piles]
    voted, roomy = [side for _, side in votes], len(votes) <= _MOST_DESCRIBED
    races = [
        (faction, [factions.count(faction) for factions in scored], ahead, order)
        for faction, ahead in votes
    ]
    return {
        "columns": [("column", side, voted.count(side)) for side in order],
        "strip": [("brief_race", *race) for race in races],
        "races": [("race", *race, race[0] == led, roomy) for race in races],
    }


@lru_cache(maxsize=2048)
def _standings(faces: FaceBook, votes: Votes, piles: Piles, names: SideNames) -> Regions:
    """The sentences of each faction's tip that say who has scored what."""
    found: Regions = {}
    for faction, ahead in votes:
        scored, words = [_ranks_of(faces, pile).get(faction, ()) for pile in piles], ""
        if ahead is not None:
            on_rank = faces.is_won_on_rank(faction, list(map(len, scored)), ahead)
            words = f" They now vote for {names[ahead][1]}{', on the higher card' * on_rank}."
        for (name, _), ranks in zip(names, scored, strict=True):
            if ranks:
                words += f" {name} scored {listed(ranks)}."
        found["standing", faction] = words
    return found


@lru_cache(maxsize=2048)  # a trick adds to one pile, as a rule
def _ranks_of(faces: FaceBook, pile: tuple[str, ...]) -> dict[str, list[str]]:
    by_faction = defaultdict(list)
    for card in pile:
        by_faction[faces.of(card).faction].append(card)
    return {faction: faces.ranks_of(cards, faction) for faction, cards in by_faction.items()}


@lru_cache(maxsize=8192)
def _row(faction: str, *pips: Pip) -> Regions:
    unseen = [rank for _, rank, place in pips if place == "unseen"]
    words = f" Not seen: {listed(unseen)}." if unseen else ""
    return {("pips", faction): list(pips), ("unseen", faction): words}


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
        pips[face.faction].append(("pip", face.rank, "unseen"))
    return pips, spots


def _pips(
    faces: FaceBook, deck: tuple[str, ...], view: Json, piles: list[SidePile]
) -> dict[str, list[Pip]]:
    blank, spots = _unseen(faces, deck)
    pips = {faction: row.copy() for faction, row in blank.items()}
    for place, cards in _zones(view, piles):
        for card in cards:
            if card not in spots:  # a token
                pips[faces.of(card).faction].append(("pip", faces.of(card).rank, place))
                continue
            faction, spot = spots[card]
            row = pips[faction]
            while row[spot][2] != "unseen":  # copies lie side by side
                spot += 1
            row[spot] = ("pip", row[spot][1], place)
    return pips
