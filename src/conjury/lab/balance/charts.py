"""Histograms, drawn by matplotlib as SVG that takes its colours and type from the page.

No card's name goes into a chart. Names are text in the page, where the browser has their script.
"""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from matplotlib import rc_context, rcParamsDefault
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from conjury.engine.intervals import Estimate, wilson
from conjury.lab.balance.report import Spread

_MOST_BARS = 32
_SHOWN = 0.998  # of the games; the long tail beyond them joins the last bar
# Stand-ins, each of which becomes one of the page's colours.
_COLOURS = {"main": "#000001", "against": "#000002", "muted": "#000003", "rule": "#000004"}
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 15,  # for the narrowest phone; the page makes it smaller in a wider chart
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.major.pad": 6,
    "grid.color": _COLOURS["rule"],
    **dict.fromkeys(
        ("axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"), _COLOURS["muted"]
    ),
}


@dataclass(frozen=True)
class Histogram:
    """`drawing` is the inside of an `svg` element. `tail` is where a pooled last bar begins."""

    drawing: str
    view_box: str
    tail: int | None


def histogram(spreads: Sequence[Spread]) -> Histogram:
    """The first set as bars with their intervals, and the second, if any, as an outline."""
    least = min(spread.counts[0][0] for spread in spreads)
    most = max(_end_of_bulk(spread) for spread in spreads)
    width = (most - least) // _MOST_BARS + 1
    bars = (most - least) // width + 1
    edges = [least - 0.5 + width * bar for bar in range(bars + 1)]
    middles = [edge + width / 2 for edge in edges[:-1]]
    first, *others = (_shares(spread, least, width, bars) for spread in spreads)
    # Someone's matplotlibrc must not restyle the report.
    defaults: Any = {key: value for key, value in rcParamsDefault.items() if key != "backend"}
    with rc_context(defaults | _STYLE):
        figure = Figure(figsize=(4.8, 2.7))
        axes = figure.add_axes((0.135, 0.24, 0.825, 0.72))
        heights = [share.value for share in first]
        axes.bar(middles, heights, 0.84 * width, color=_COLOURS["main"], clip_on=False)
        lows, highs = [share.low for share in first], [share.high for share in first]
        axes.vlines(middles, lows, highs, _COLOURS["muted"], linewidth=1, clip_on=False)
        for shares in others:
            outline = [share.value for share in shares]
            axes.stairs(outline, edges, color=_COLOURS["against"], linewidth=2, clip_on=False)
        spare = width * max(0.3, (5 - bars) / 2)
        axes.set(xlabel=spreads[0].unit, xlim=(edges[0] - spare, edges[-1] + spare), ylim=(0, None))
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="y")
        svg = io.StringIO()
        figure.savefig(svg, format="svg", transparent=True)
    is_pooled = any(spread.counts[-1][0] > edges[-1] for spread in spreads)
    return _for_page(svg.getvalue(), least + width * (bars - 1) if is_pooled else None)


def _end_of_bulk(spread: Spread) -> int:
    reached = list(accumulate(count for _, count in spread.counts))
    pairs = zip(spread.counts, reached, strict=True)
    return next(value for (value, _), total in pairs if total >= _SHOWN * reached[-1])


def _shares(spread: Spread, least: int, width: int, bars: int) -> list[Estimate]:
    counts = [0] * bars
    for value, count in spread.counts:
        counts[min(bars - 1, (value - least) // width)] += count
    return [wilson(count / sum(counts), sum(counts)) for count in counts]


def _for_page(svg: str, tail: int | None) -> Histogram:
    parts = re.search(r'viewBox="([^"]*)".*?(<g id="figure_1">.*)</svg>', svg, re.DOTALL)
    assert parts is not None
    drawing = " ".join(re.sub(r' id="[^"]*"', "", parts[2]).split())
    for name, stand_in in _COLOURS.items():
        drawing = drawing.replace(stand_in, f"var(--{name})")
    return Histogram(drawing, parts[1], tail)
