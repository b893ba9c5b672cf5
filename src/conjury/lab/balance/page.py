"""A report as one HTML page, with no script and nothing to fetch."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from conjury.engine.catalog import find_box
from conjury.engine.intervals import Estimate
from conjury.engine.plaintext import without_controls
from conjury.engine.wording import counted
from conjury.lab.balance import wording
from conjury.lab.balance.charts import histogram
from conjury.lab.balance.report import Report, Spread


@dataclass(frozen=True)
class Scale:
    """Where values lie along an interval's bar, which has `null` in its middle."""

    null: float
    reach: float

    @classmethod
    def around(cls, null: float, estimates: Iterable[Estimate | None], least: float) -> "Scale":
        ends = [abs(end - null) for each in estimates if each for end in (each.low, each.high)]
        return cls(null, max([least, *ends]))

    def at(self, value: float) -> str:
        return f"{50 + 46 * (value - self.null) / self.reach:.1f}%"


def render(report: Report) -> str:
    box, own = find_box(report.game), files(__package__)
    pages = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: without_controls(value) if type(value) is str else value,
    )
    pages.globals.update(wording=wording, counted=counted, Scale=Scale)
    sets = [(report.figures, report.findings)] if report.figures else []
    if report.against:
        sets.append((report.against.figures, report.against.findings))
    drawn, remarks = _worth_drawing(zip(*(figures.spreads for figures, _ in sets), strict=True))
    options = [
        (option.label, option.describe(report.options[option.name]))
        for option in box.options
        if report.options.get(option.name) is not None
    ]
    return pages.from_string((own / "page.html").read_text("utf-8")).render(
        report=report,
        title=box.title,
        options=options,
        sets=sets,
        charts=[(each, histogram(each)) for each in drawn],
        remarks=remarks,
        style=Markup((own / "page.css").read_text("utf-8")),
    )


def _worth_drawing(
    spreads: Iterable[tuple[Spread, ...]],
) -> tuple[list[tuple[Spread, ...]], list[str]]:
    """A figure that never varied, or that repeats another, gets a sentence in place of a chart."""
    drawn: list[tuple[Spread, ...]] = []
    remarks = []
    for each in spreads:
        title, counts = each[0].title.lower(), [spread.counts for spread in each]
        values = {value for spread in each for value, _ in spread.counts}
        twins = [other for other in drawn if [spread.counts for spread in other] == counts]
        if len(values) == 1 and drawn:
            remarks.append(f"The {title} was {values.pop()} in every game.")
        elif twins:
            remarks.append(f"The {title} is spread exactly as the {twins[0][0].title.lower()} is.")
        else:
            drawn.append(each)
    return drawn, remarks
