"""The ledger beside the table: the race for each faction's vote, and the cards seen."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Regions
from conjury.engine.wording import listed
from conjury.games.claim.table import counting, tracker
from conjury.games.claim.table.counting import Race
from conjury.games.claim.table.hooks import SidePile

if TYPE_CHECKING:
    from conjury.games.claim.table.presenter import ClaimPresenter

SideNames = tuple[tuple[str, str], ...]  # by side: to open a sentence, and inside one


def regions(
    table: ClaimPresenter, view: Json, side_piles: list[SidePile], cast: PlayerNames
) -> Regions:
    seat_sides = tuple([player["side"] for player in view["seats"]])
    order, names, headings = _sides(seat_sides, cast.me, cast.onlooker, *cast.names)
    kept = [zone for part in table.parts for zone in part.tracked(view)]
    rows = tracker.pips(table.faces, table.deck, view, side_piles, kept)
    marks: tuple[str, ...] = ()
    if "vote_counts" in view:
        marks = tuple({pip[2].partition(" ")[2] for row in rows.values() for pip in row})
    found: Regions = {
        **headings,
        **_races(counting.races(table.faces, view), order, view["led"], names),
        "key": ("key", order, cast.me, view["phase"], "twice" in marks, "void" in marks),
    }
    for faction, pips in rows.items():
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
    races: tuple[Race, ...], order: tuple[int, ...], led: str | None, names: SideNames
) -> Regions:
    voted = [race.ahead for race in races]
    brief = [(r.faction, [count.shown for count in r.counts], r.ahead, order) for r in races]
    return {
        "columns": [("column", side, voted.count(side)) for side in order],
        "strip": [("brief_race", *race) for race in brief],
        "races": [
            ("race", *shown, race.faction == led, race.rule)
            for race, shown in zip(races, brief, strict=True)
        ],
        **{("standing", race.faction): _standing(race, names) for race in races},
    }


@lru_cache(maxsize=8192)
def _standing(race: Race, names: SideNames) -> str:
    """The sentences of a faction's tip that say who has scored what, and how that is counted."""
    words = ""
    if race.ahead is not None:
        edge = f", on the {race.edge}" if race.edge else ""
        words = f" They now vote for {names[race.ahead][1]}{edge}."
    for (name, inside), count in zip(names, race.counts, strict=True):
        if count.ranks:
            words += f" {name} scored {listed(count.ranks)}."
        if count.remarks:
            words += f" The count for {inside} is {count.shown}: {'; '.join(count.remarks)}."
    return words


@lru_cache(maxsize=8192)
def _row(faction: str, *pips: tracker.Pip) -> Regions:
    unseen, pile = [], ""
    for _, rank, place in pips:
        if place == "heading":
            pile = f"{rank} "
        elif place == "unseen":
            unseen.append(pile + rank)
    words = f" Not seen: {listed(unseen)}." if unseen else ""
    return {("pips", faction): list(pips), ("unseen", faction): words}
