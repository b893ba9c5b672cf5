"""Where each seat of a finished game stands in the league's eyes."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from conjury.engine import Json
from conjury.engine.player_names import PlayedBy


class Outcome(StrEnum):
    WON = "won"
    TIED = "tied"  # for first place, with another side
    LOST = "lost"
    RESIGNED = "resigned"
    PLAYED_FOR = "played for"  # a bot made some of the seat's moves


class Placing(NamedTuple):
    """Seats with the same `side` are a team. The first `place` is 1, and a tie shares one."""

    side: int
    place: int
    outcome: Outcome


_FORFEITS = {PlayedBy.PLAYER: 0, PlayedBy.BOTH: 1, PlayedBy.STAND_IN: 1, PlayedBy.RESIGNED: 2}


def placings(
    result: Json,
    played_by: Sequence[PlayedBy],
    teams: Sequence[Sequence[int]] = (),
    disqualified: Sequence[int] = (),
) -> list[Placing]:
    """For each seat: the winners first, since the best score need not win, and then by score.

    Next come the `disqualified`, then whoever did not make all their own moves, and a resignation
    is last. That does not touch a partner who played on.
    """
    seats = range(len(played_by))
    side_of = {seat: side for side, team in enumerate(teams) for seat in team}
    sides = [side_of.get(seat, seat) for seat in seats]
    winners = result["winners"]

    def merit(seat: int) -> tuple[int, int, int]:
        """The lower, the better. In a game that nobody wins, all are level."""
        forfeit = _FORFEITS[played_by[seat]]
        if forfeit or not winners:
            return forfeit, 0, 0
        if seat in disqualified:
            return 0, 2, 0
        return 0, seat not in winners, 0 if seat in winners else -result["scores"][seat]

    groups = {(sides[seat], merit(seat)) for seat in seats}
    places = [1 + sum(other < merit(seat) for _, other in groups) for seat in seats]
    is_shared = len({sides[seat] for seat in seats if places[seat] == 1}) > 1
    return [
        Placing(sides[seat], places[seat], _outcome(played_by[seat], places[seat], is_shared))
        for seat in seats
    ]


def _outcome(played_by: PlayedBy, place: int, is_first_shared: bool) -> Outcome:
    if played_by is PlayedBy.RESIGNED:
        return Outcome.RESIGNED
    if played_by is not PlayedBy.PLAYER:
        return Outcome.PLAYED_FOR
    if place > 1:
        return Outcome.LOST
    return Outcome.TIED if is_first_shared else Outcome.WON
