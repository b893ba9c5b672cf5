"""From scores to chances of winning, where a module may bar a seat from the win."""

from __future__ import annotations

from math import exp

from conjury.games.first_class.rules.state import NOBODY, FirstClassState


def winning_chances(totals: list[float], bars: list[float], scale: float) -> list[float]:
    """A lead of `scale` is 73% of a win. `bars` has each seat's chance to be the one barred."""
    barring = 0.0
    for bar in bars:
        barring += bar
    chances = [0.0] * len(totals)
    _share_out(chances, 1.0 - barring, totals, NOBODY, scale)
    for seat in range(len(totals)):
        _share_out(chances, bars[seat] / max(1.0, barring), totals, seat, scale)
    return chances


def final_chances(state: FirstClassState, scale: float) -> list[float]:
    """A finished game's `returns`, blurred by `scale`. A barred seat still gets nothing."""
    seats = range(len(state.boards))
    bars = [0.0 if state.may_win(seat) else 1.0 for seat in seats]
    return winning_chances([float(board.points) for board in state.boards], bars, scale)


def _share_out(
    chances: list[float], share: float, totals: list[float], barred: int, scale: float
) -> None:
    if share <= 0.0:
        return
    seats = [seat for seat in range(len(totals)) if seat != barred]
    top = max([totals[seat] for seat in seats])
    weights = [exp(max(-30.0, (totals[seat] - top) / scale)) for seat in seats]
    whole = 0.0
    for weight in weights:
        whole += weight
    for place, seat in enumerate(seats):
        chances[seat] += share * weights[place] / whole
