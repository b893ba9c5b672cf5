"""How the report writes its figures."""

from math import floor, log10

from conjury.engine.catalog import find_box
from conjury.engine.intervals import Estimate
from conjury.engine.survey import Survey
from conjury.engine.wording import counted, listed
from conjury.lab.balance.estimates import SHARES
from conjury.lab.balance.fairness import FAIRER, LESS_FAIR, UNCLEAR
from conjury.lab.balance.report import Figures, Report, SweepReport

NO_FINDING = "Nothing stands out: no figure is both clear and large enough to matter."
NO_DIFFERENCE = "No difference between the sets is both clear and large enough to matter."
IMBALANCE = (
    "Imbalance is how far seats and the luck of the cards typically move a player’s chance of "
    "winning, in points. Lower is fairer."
)

_NO_WIDTH = 1e-6  # of an interval, apart from rounding
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")


def games(number: int) -> str:
    return f"{number:,} game{'' if number == 1 else 's'}"


def bots(report: Report) -> str:
    """`medium bots`, or `hard and easy bots (200 iterations a move)`."""
    limits = [counted(report.iterations, "iteration")] if report.iterations else []
    limits += [f"{report.seconds:g} s"] if report.seconds else []
    budget = f" ({listed(limits, 'or')} a move)" if limits else ""
    return f"{listed(dict.fromkeys(report.bots))} bots{budget}"


def options(report: Report) -> list[tuple[str, str]]:
    """Each one's label and value."""
    return [
        (option.label, option.describe(report.options[option.name]))
        for option in find_box(report.game).options
        if report.options.get(option.name) is not None
    ]


def caution(report: Report, figures: Figures) -> str:
    """What the findings allow for, and what they may have missed."""
    text = (
        "Brackets hold 95% intervals. Findings allow for the "
        f"{counted(report.comparisons, 'comparison')} in the report."
    )
    if figures.resolution is not None:
        points = f"{100 * figures.resolution:.1f} points"
        return f"{text} A typical card needed an effect of {points} to stand out."
    return f"{text} There were too few games to judge the cards." if figures.families else text


def fairness(report: Report) -> tuple[str, str]:
    """A headline on the set as a whole, and the figures behind it."""
    before, against = report.figures and report.figures.imbalance, report.against
    if not (report.figures and before):
        return "Too few games to judge the set as a whole", ""
    if not (against and against.figures.imbalance and against.imbalance_change):
        return f"The imbalance is {with_interval(before, 'imbalance', 'points')}", ""
    first, second = report.figures.cards, against.figures.cards
    ends = [written(each, "imbalance")[0] for each in (before, against.figures.imbalance)]
    change = with_interval(against.imbalance_change, "imbalance", "points", is_change=True)
    detail = f"The imbalance goes from {ends[0]} to {ends[1]}, a change of {change}."
    if against.imbalance_change.high - against.imbalance_change.low < _NO_WIDTH:
        same = f"The imbalance is {with_interval(before, 'imbalance', 'points')} with both."
        return f"In these games, {second} plays exactly as {first} does", same
    if against.verdict == UNCLEAR:
        headline = f"These games do not show whether {second} is fairer than {first}"
        return headline, f"{detail} More games can show a smaller change."
    return f"As a whole, {second} is {against.verdict} than {first}", detail


def verdicts(sweep: SweepReport) -> list[str]:
    """A sentence on each variant: the numbers of players with which it is fairer, and less fair."""
    sentences = []
    for name in dict.fromkeys(row.cards for row in sweep.summary if row.verdict):
        rows, first = [row for row in sweep.summary if row.cards == name], sweep.summary[0].cards
        counts = {
            verdict: f"with {listed(numbers)} players"
            for verdict in (FAIRER, LESS_FAIR, UNCLEAR)
            if (numbers := [str(row.players) for row in rows if row.verdict == verdict])
        }
        unclear = counts.pop(UNCLEAR, "")
        if not counts:
            sentences.append(f"These games do not show whether {name} is fairer than {first}.")
            continue
        sure = ", but ".join(f"{verdict} {players}" for verdict, players in counts.items())
        rest = unclear and f" The games do not show a change {unclear}."
        sentences.append(f"Beside {first}, {name} is {sure}.{rest}")
    return sentences


def seat_name(place: int, survey: Survey, players: int) -> str:
    """`First player`, or `Second team`."""
    noun = "player" if survey.sides == players else "team"
    return f"{_ORDINALS[place]} {noun}" if place < len(_ORDINALS) else f"{noun.title()} {place + 1}"


def spread_title(name: str) -> str:
    return {
        "length": "Game length",
        "highest": "Highest score",
        "lowest": "Lowest score",
        "gap": "Gap between the best two",
    }[name]


def spread_unit(name: str, survey: Survey) -> str:
    return survey.length_unit if name == "length" else survey.score_unit


def written(estimate: Estimate, measure: str, is_change: bool = False) -> tuple[str, str]:
    """A value and its interval. Effects, and changes in shares, are in percentage points."""
    in_hundredths = measure in SHARES or measure in ("effect", "imbalance")
    numbers = [
        number * (100 if in_hundredths else 1)
        for number in (estimate.value, estimate.low, estimate.high)
    ]
    digits = _share_digits(*numbers) if in_hundredths else _digits(*numbers)
    sign = "+" if is_change or measure == "effect" else ""
    unit = "%" if measure in SHARES and not sign else ""
    value, low, high = (_number(number, digits, sign) + unit for number in numbers)
    return value, f"{low} to {high}"


def with_interval(estimate: Estimate, measure: str, unit: str = "", is_change: bool = False) -> str:
    """`+3.1 points (+2.0 to +4.2)`."""
    value, interval = written(estimate, measure, is_change)
    return f"{value} {unit}".rstrip() + f" ({interval})"


def unsigned(estimate: Estimate, measure: str, unit: str) -> str:
    """`3.1 points (2.0 to 4.2)`, for a sentence whose verb gives the direction."""
    if estimate.value < 0:
        estimate = Estimate(-estimate.value, -estimate.high, -estimate.low)
    return with_interval(estimate, measure, unit, True).replace("+", "")


def _share_digits(value: float, low: float, high: float) -> int:
    """One, unless that would close up the interval, or pass off "nearly" as never or always."""
    is_nearly = 0 < abs(value) < 0.1 or 99.9 < value < 100
    return 2 if 0 < high - low < 0.1 or (is_nearly and high - low < 1) else 1


def _digits(value: float, low: float, high: float) -> int:
    """Enough to show the interval's width, but no more than three."""
    if all(number == round(number) for number in (value, low, high)):
        return 0
    return 1 if high == low else min(3, max(1, -floor(log10((high - low) / 2))))


def _number(number: float, digits: int, sign: str) -> str:
    if round(number, digits) == 0:
        return f"{0:.{digits}f}"
    return f"{number:{sign},.{digits}f}".replace("-", "−")
