"""A round robin's standings: a win is 1 point and a tie ½."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

Points = tuple[float, float]


class Meeting(NamedTuple):
    """A game between two entrants. `points` is `None` until it is played or decided."""

    first: int
    second: int
    points: Points | None = None


class StandingsRow(NamedTuple):
    """`rank` is `None` for someone whose games were struck out."""

    entrant: int
    rank: int | None
    points: float
    won: int
    tied: int
    lost: int
    head_to_head: float  # points against those who have the same total
    sonneborn_berger: float  # each game's points, times that opponent's total


def struck_out(meetings: Sequence[Meeting], left: Collection[int]) -> set[int]:
    """Those who left with fewer than half of their games played."""
    own = {e: [m for m in meetings if e in (m.first, m.second)] for e in left}
    return {e for e in left if 2 * sum(m.points is not None for m in own[e]) < len(own[e])}


def counted_points(meetings: Sequence[Meeting], left: Collection[int]) -> list[Points | None]:
    """What each game counts for. Someone who left, and is not struck out, forfeits the rest."""
    struck = struck_out(meetings, left)

    def points(meeting: Meeting) -> Points | None:
        pair = {meeting.first, meeting.second}
        if pair & struck:
            return None
        if meeting.points is None and pair & set(left):
            return float(meeting.first not in left), float(meeting.second not in left)
        return meeting.points

    return [points(meeting) for meeting in meetings]


def standings(
    entrants: int, meetings: Sequence[Meeting], left: Collection[int] = ()
) -> list[StandingsRow]:
    """Best first: by points, head to head, Sonneborn-Berger and wins. Equals share a rank."""
    games: list[list[tuple[int, float]]] = [[] for _ in range(entrants)]  # opponent, own points
    for meeting, points in zip(meetings, counted_points(meetings, left), strict=True):
        if points is not None:
            games[meeting.first].append((meeting.second, points[0]))
            games[meeting.second].append((meeting.first, points[1]))
    totals = [sum(points for _, points in own) for own in games]
    rows = [_row(entrant, own, totals) for entrant, own in enumerate(games)]
    struck = struck_out(meetings, left)
    ranked = sorted((row for row in rows if row.entrant not in struck), key=_merit, reverse=True)
    return [
        *(row._replace(rank=1 + sum(_merit(r) > _merit(row) for r in ranked)) for row in ranked),
        *(row for row in rows if row.entrant in struck),
    ]


def _row(entrant: int, games: list[tuple[int, float]], totals: Sequence[float]) -> StandingsRow:
    scored = [points for _, points in games]
    return StandingsRow(
        entrant,
        None,
        totals[entrant],
        scored.count(1),
        scored.count(0.5),
        scored.count(0),
        sum(points for other, points in games if totals[other] == totals[entrant]),
        sum(points * totals[other] for other, points in games),
    )


def _merit(row: StandingsRow) -> tuple[float, ...]:
    return row.points, row.head_to_head, row.sonneborn_berger, row.won
