"""What `conjury simulate` prints of a report. Importing it needs the report's libraries."""

from conjury.cli.screen import Screen
from conjury.engine.catalog import find_box
from conjury.engine.wording import listed
from conjury.lab.balance import wording
from conjury.lab.balance.report import BalanceFinding, Report, SweepReport


def show(found: Report | SweepReport, written: dict[str, str | None]) -> None:
    screen = Screen()
    if found.interrupted:
        planned = wording.games(found.planned)
        screen.say(f"Stopped after {found.games:,} of {planned}.", style="yellow")
    if not found.games:
        return
    reports = found.reports if isinstance(found, SweepReport) else [found]
    counts = listed(dict.fromkeys(str(each.options["players"]) for each in reports))
    screen.say(
        f"{find_box(found.game).title}, {counts} players: {wording.games(found.games)} "
        f"from seed {reports[0].seed}, between {wording.bots(reports[0])}",
        style="bold",
    )
    if isinstance(found, SweepReport):
        _show_sweep(screen, found)
    else:
        _show_report(screen, found)
    screen.say(*(f"{what.title()}: {path}" for what, path in written.items() if path))


def _show_report(screen: Screen, report: Report) -> None:
    assert report.figures is not None
    headline, detail = wording.fairness(report)
    screen.say("", f"{headline}.", style="bold")
    screen.say(f"{detail} {wording.IMBALANCE}".lstrip())
    if against := report.against:
        title = f"From {report.figures.cards} to {against.figures.cards}"
        _list(screen, title, against.differences, wording.NO_DIFFERENCE)
    _list(screen, f"With {report.figures.cards}", report.findings, wording.NO_FINDING)
    if against:
        _list(screen, f"With {against.figures.cards}", against.findings, wording.NO_FINDING)
    screen.say("", wording.caution(report, report.figures))


def _show_sweep(screen: Screen, sweep: SweepReport) -> None:
    for sentence in wording.verdicts(sweep):
        screen.say("", sentence, style="bold")
    for players in dict.fromkeys(row.players for row in sweep.summary):
        screen.say("", f"Imbalance with {players} players:", style="bold")
        for row in (row for row in sweep.summary if row.players == players):
            words = row.imbalance and wording.with_interval(row.imbalance, "imbalance")
            if row.change:
                change = wording.with_interval(row.change, "imbalance", is_change=True)
                words = f"{words}, a change of {change}: {row.verdict}"
            screen.say(f"- {row.cards}: {words or 'too few games'}")
    screen.say("", f"{wording.IMBALANCE} Brackets hold 95% intervals.")


def _list(screen: Screen, title: str, findings: list[BalanceFinding], otherwise: str) -> None:
    screen.say("", f"{title}:", style="bold")
    for finding in findings:
        screen.say(f"- {finding.headline}. ", style="bold", end="")
        screen.say(finding.detail)
    if not findings:
        screen.say(otherwise)
