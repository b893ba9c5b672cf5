"""How each faction's vote is counted, in the terms in which it is shown."""

from functools import lru_cache
from typing import NamedTuple

from conjury.engine import Json
from conjury.engine.wording import counted, listed
from conjury.games.claim.powers.votes import DefectsTo, HasFakes, VoteScoresDiscards
from conjury.games.claim.table.faces import FaceBook

# By a vote's rule: what it goes to, and what breaks a tie.
_RULES = {
    "most": ("", "higher card"),
    "fewest": ("fewest wins", "lower card"),
    "run": ("longest run", "higher run"),
    "display": ("rank + tucked", "higher card"),
}


class Count(NamedTuple):
    """One side's bid for a vote, which is `shown` as a number or a dash.

    `ranks` are what it has scored, and `remarks` say why the number is not simply how many.
    """

    shown: str
    ranks: tuple[str, ...]
    remarks: tuple[str, ...] = ()


class Race(NamedTuple):
    """`rule` is empty if most cards win. `edge` is what decides, if the counts alone do not."""

    faction: str
    ahead: int | None
    counts: tuple[Count, ...]
    rule: str = ""
    edge: str = ""


def races(faces: FaceBook, view: Json) -> tuple[Race, ...]:
    piles = tuple(map(tuple, view["score_piles"]))
    plain = _by_most_cards(faces, tuple(view["votes"].items()), piles)
    if "vote_counts" not in view:
        return plain
    return tuple(_by_its_power(faces, view, race) for race in plain)


@lru_cache(maxsize=2048)
def _by_most_cards(
    faces: FaceBook, votes: tuple[tuple[str, int | None], ...], piles: tuple[tuple[str, ...], ...]
) -> tuple[Race, ...]:
    found = []
    for faction, ahead in votes:
        counts = tuple(_counts_of(faces, pile)[faction] for pile in piles)
        sizes = [count.shown for count in counts]
        is_tied = ahead is not None and sizes.count(sizes[ahead]) > 1
        found.append(Race(faction, ahead, counts, edge=_RULES["most"][1] * is_tied))
    return tuple(found)


@lru_cache(maxsize=2048)  # a trick adds to one pile, as a rule
def _counts_of(faces: FaceBook, pile: tuple[str, ...]) -> dict[str, Count]:
    scored = {faction: faces.ranks_of(pile, faction) for faction in faces.factions}
    return {faction: Count(str(len(ranks)), tuple(ranks)) for faction, ranks in scored.items()}


def _by_its_power(faces: FaceBook, view: Json, race: Race) -> Race:
    told = view["vote_counts"][race.faction]
    rule, tie_break = _RULES.get(told["rule"], (told["rule"], "tie-break"))
    counts = []
    for side, total in enumerate(told["totals"]):
        shown = ("–" if rule else "0") if total is None else str(total)
        remarks = (*_moves(faces, view, race.faction, side), *_sums(faces, view, told, side))
        counts.append(Count(shown, race.counts[side].ranks, remarks))
    edge = tie_break * told["on_tie"]
    if race.ahead is not None and faces.power(race.faction, VoteScoresDiscards):
        totals = [total or 0 for total in told["totals"]]
        edge = "count before the draw" if totals[race.ahead] < max(totals) else edge
    if view["winners"] and faces.power(race.faction, HasFakes):
        rule = rule or "without fakes"
    return Race(race.faction, race.ahead, tuple(counts), rule, edge)


def _moves(faces: FaceBook, view: Json, faction: str, side: int) -> list[str]:
    """The cards of the faction that leave the side's pile for the count, or join it."""
    remarks = []
    for change in view["vote_changes"]:
        if change["side"] != side or not change["left"]:
            continue
        left, joined = (faces.ranks_of(change[key], faction)[::-1] for key in ("left", "joined"))
        cause = change["faction"]
        if joined:
            remarks.append(f"the {listed(joined)} from the {faces.plural(cause)}")
        elif left and change["joined"] and faces.power(cause, DefectsTo):
            to = faces.plural(faces.of(change["joined"][0]).faction)
            remarks.append(f"the {listed(left)} lost to the {to}")
        elif left and cause == faction and len(left) == len(change["left"]):
            remarks.append(f"a fake {listed(left)}")
        elif left:
            remarks.append(f"the {listed(left)} paired off")
    return remarks


def _sums(faces: FaceBook, view: Json, told: Json, side: int) -> list[str]:
    """How the cards that stay make the side's total."""
    total, cards = told["totals"][side], told["cards"][side]
    if told["rule"] == "display":
        if total is None:
            return ["none on display"] if cards else []
        tucked = len(view["tucked"][side])
        under = f", {counted(tucked, 'card')} tucked" if tucked else ""
        return [f"{total - tucked} on display{under}"]
    remarks = []
    for weight, words in ((2, "counted twice"), (0, "not counted")):
        own = [each["card"] for each in cards if each["weight"] == weight]
        if own:
            ranks = faces.ranks_of(own, faces.of(own[0]).faction)[::-1]
            remarks.append(f"the {listed(ranks)} {words}")
    if told["rule"] == "run" and total and total > 1:
        held = {int(faces.of(each["card"]).rank) for each in cards if ":" not in each["card"]}
        tops = [top for top in held if held >= set(range(top - total + 1, top + 1))]
        remarks += [f"{top - total + 1} to {top}" for top in sorted(tops)[-1:]]
    return remarks


def result_row(faces: FaceBook, race: Race) -> tuple[str, list[str]]:
    """A label, and a cell for each side, starred if it has the vote."""
    cells = []
    for side, count in enumerate(race.counts):
        has_vote = side == race.ahead
        why = "; ".join([*count.remarks, race.edge] if has_vote and race.edge else count.remarks)
        cells.append(f"{'★ ' * has_vote}{count.shown}{f' ({why})' if why else ''}")
    return faces.plural(race.faction) + (f" ({race.rule})" if race.rule else ""), cells
