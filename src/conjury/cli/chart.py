"""A chance over the moves of a game, drawn in characters."""

from bisect import bisect_right
from collections.abc import Sequence

Line = Sequence[tuple[int, float]]  # a ply and the chance there, by rising ply from 0

_ROWS = 8
_BLOCKS = " ▁▂▃▄▅▆▇█"
_PLAIN_BLOCKS = " ...:::##"


def chart(line: Line, marks: Sequence[int], width: int, plain: bool = False) -> list[str]:
    """Bars under a scale, with a caret below each ply in `marks`. `plain` keeps to ASCII."""
    blocks, last = _PLAIN_BLOCKS if plain else _BLOCKS, line[-1][0]
    eighths = [round(chance * _ROWS * 8) for chance in _columns(line, width)]
    scale = {_ROWS - 1: "100%", _ROWS // 2 - 1: "50%", 0: "0%"}
    rows = [
        f"{scale.get(row, ''):>4} {'|' if plain else '│'}"
        + "".join(blocks[min(8, max(0, height - 8 * row))] for height in eighths).rstrip()
        for row in reversed(range(_ROWS))
    ]
    marked = {min(width - 1, round(ply * (width - 1) / max(1, last))) for ply in marks}
    axis = "".join("^" if column in marked else "-" if plain else "─" for column in range(width))
    legend = "^ a mistake" if marks and width > 40 else ""
    end = f"move {last}"
    caption = f"deal{legend:^{max(1, width - len(end) - 4)}}{end}"
    return [*rows, f"     {'+' if plain else '└'}{axis}", f"      {caption}"]


def sparkline(line: Line, width: int, plain: bool = False) -> str:
    blocks = _PLAIN_BLOCKS if plain else _BLOCKS
    return "".join(blocks[round(8 * chance)] for chance in _columns(line, width)).rstrip()


def _columns(line: Line, width: int) -> list[float]:
    """A chance holds until the next one."""
    plies = [ply for ply, _ in line]
    shown = [round(column * plies[-1] / (width - 1)) for column in range(width)]
    return [line[bisect_right(plies, ply) - 1][1] for ply in shown]
