"""A table's clock, which gives a person so many seconds for each move."""

from dataclasses import replace
from time import time

from conjury.server.refusal import Refusal
from conjury.server.tables.position import Position
from conjury.server.tables.table import Table

_MOVES_KEPT = 20
_LEAST_LEFT = 1.0  # seconds


def note_time_left(table: Table, after: Position) -> Position:
    """`after` a person's move, with the time that they had left kept for a take-back."""
    left = _time_left(table)
    if left is None:
        return after
    return after.with_standing(time_left=(*after.standing.time_left, left)[-_MOVES_KEPT:])


def wind_back(table: Table, seat: int, after: Position) -> Position:
    """`after` a take-back, with the time left for the undone move, less any used up since."""
    seconds, now_left = table.setup.clock, _time_left(table)
    if seconds is None:
        return after
    *earlier, left = after.standing.time_left or (seconds,)
    if now_left is not None and table.position.to_move == seat:
        left -= seconds - now_left
    if left < _LEAST_LEFT:
        raise Refusal(422, "The time for that move has run out, so it stands.")
    after = after.with_standing(time_left=tuple(earlier))
    return replace(after, moved_at=time() - (seconds - left))


def _time_left(table: Table) -> float | None:
    seconds, deadline = table.setup.clock, table.deadline(table.position)
    return None if seconds is None or deadline is None else min(deadline - time(), seconds)
