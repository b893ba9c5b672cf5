"""A report as one HTML page, with no script and nothing to fetch."""

from collections.abc import Iterable
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from conjury.engine.catalog import find_box
from conjury.engine.intervals import Estimate
from conjury.engine.plaintext import without_controls
from conjury.engine.wording import listed
from conjury.lab.balance import wording
from conjury.lab.balance.charts import histogram
from conjury.lab.balance.report import Report, Spread, SweepReport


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


_PAGES = Environment(
    loader=PackageLoader("conjury.lab.balance"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: without_controls(value) if type(value) is str else value,
)
_PAGES.globals.update(wording=wording, listed=listed, Scale=Scale)


def render(report: Report) -> str:
    return _PAGES.get_template("report.html").render(
        report=report,
        title=find_box(report.game).title,
        options=wording.options(report),
        sections=_sections(report),
    )


def render_sweep(sweep: SweepReport) -> str:
    """The heading has the options that all its reports share, and each report its others."""
    first, *others = sweep.reports
    if not others:
        return render(first)
    shared = [
        option
        for option in wording.options(first)
        if all(option in wording.options(each) for each in others)
    ]
    box, parts = find_box(sweep.game), []
    for number, each in enumerate(sweep.reports, 1):
        own = [o for o in wording.options(each) if o not in shared and o[0] != box.players.label]
        parts.append((each, own, _sections(each, f"r{number}-")))
    return _PAGES.get_template("sweep.html").render(
        sweep=sweep, report=first, title=box.title, options=shared, parts=parts
    )


def _sections(report: Report, prefix: str = "") -> Markup:
    """Their ids begin with `prefix`."""
    sets = [(report.figures, report.findings)] if report.figures else []
    if report.against:
        sets.append((report.against.figures, report.against.findings))
    drawn, remarks = _worth_drawing(zip(*(figures.spreads for figures, _ in sets), strict=True))
    charts = [(each, histogram(each)) for each in drawn]
    return Markup(
        _PAGES.get_template("sections.html").render(
            report=report, sets=sets, charts=charts, remarks=remarks, prefix=prefix
        )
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
