"""A measurement, and what the Cards page shows of it, in words and ready-written figures."""

from collections.abc import Callable

from conjury.cardfiles import format_of
from conjury.engine import Game, Json
from conjury.engine.catalog import find_box
from conjury.engine.intervals import Estimate
from conjury.engine.survey import Family
from conjury.lab.balance import Report, Simulation, Sweep, SweepReport, wording
from conjury.lab.balance.measures import Measures
from conjury.lab.balance.report import ItemFigures, SweepRow
from conjury.server.workshop.balance.job import RunOutcome, TimeToFinish
from conjury.server.workshop.balance.request import BOTS, RunRequest, choices_of


def measure(request: RunRequest, progress: Callable[[int], None]) -> RunOutcome:
    sweep, note = Sweep([s for n in request.players for s in _simulations(request, n)]), ""
    games_a_seed = request.total_games // request.games
    try:
        sweep.play(1, lambda seeds: progress(seeds * games_a_seed))
    except TimeToFinish as stop:
        if sweep.played < request.games:
            why = "at this server’s time limit" if stop.is_out_of_time else "early"
            note = f" It stopped {why}, short of {request.games:,}."
    found = sweep.report()
    # With each number of players, the designer's set is in the last of the reports.
    own = {
        report.options["players"]: _of_own_set(report, simulation.job.measures[-1], request)
        for simulation, report in zip(sweep.simulations, found.reports, strict=True)
    }
    each = " with each set" * (len(request.sets) > 1)
    about = f"{wording.games(found.games)}{each}, between {wording.bots(found.reports[0])}.{note}"
    result = {
        **_as_a_whole(found),
        "about": about,
        "table": [_table_row(row) for row in found.summary] if len(found.reports) > 1 else [],
        "by_players": list(own.values()),
    }
    return RunOutcome(result, found.html())


def choices_in_play(game: Game) -> str:
    """`Factions: Goblins, Knights`."""
    return " ".join(
        f"{option.label}: {option.describe(game.options[option.name])}."
        for option, _ in choices_of(find_box(game.name))
        if game.options.get(option.name)
    )


def _simulations(request: RunRequest, players: int) -> list[Simulation]:
    (first, game), *variants = request.open(players).items()
    others: list[tuple[str, Game | None]] = [*variants] or [("", None)]
    return [
        Simulation(
            game,
            request.games,
            bots=request.bots,
            against=other,
            iterations=BOTS[request.bots],
            cards_name=first,
            against_name=name,
        )
        for name, other in others
    ]


def _as_a_whole(found: SweepReport) -> Json:
    last = found.reports[-1]
    if len(found.reports) == 1:
        headline, detail = wording.fairness(last)
    else:
        *others, headline = wording.verdicts(found) or ["The imbalance by number of players"]
        detail = " ".join(others)
    own = [r.verdict for r in found.summary if r.cards == found.summary[-1].cards and r.verdict]
    return {
        "headline": headline.removesuffix("."),
        "detail": f"{detail} {wording.IMBALANCE}".lstrip(),
        "verdict": own[0] if len(set(own)) == 1 else "",
    }


def _table_row(row: SweepRow) -> Json:
    return {
        "players": row.players,
        "cards": row.cards,
        "first_wins": row.first_wins and wording.written(row.first_wins, "wins"),
        "imbalance": row.imbalance and wording.written(row.imbalance, "imbalance"),
        "change": row.change and wording.written(row.change, "imbalance", is_change=True),
        "verdict": row.verdict or "",
    }


def _of_own_set(report: Report, measures: Measures, request: RunRequest) -> Json:
    against = report.against
    lists = [
        ("What stands out", against.findings if against else report.findings, wording.NO_FINDING)
    ]
    if against:
        lists.insert(0, ("What changed", against.differences, wording.NO_DIFFERENCE))
    lines, card_id = _lines(report, measures), format_of(find_box(report.game)).card_id
    items = {card: measures.survey.item_of(card) for card in map(card_id, request.rows)}
    return {
        "players": report.options["players"],
        "choices": choices_in_play(measures.game),
        "lists": [
            {
                "title": title,
                "findings": [[each.headline, each.detail] for each in findings],
                "otherwise": otherwise,
            }
            for title, findings, otherwise in lists
        ],
        "cards": {card: lines[item] for card, item in items.items() if item in lines},
    }


def _lines(report: Report, measures: Measures) -> dict[str, list[Json]]:
    """By an item's id, a line for each table that it is in."""
    figures = report.against.figures if report.against else report.figures
    assert figures is not None
    changed = {
        (change.family, change.item): change.before
        for change in (report.against.changes if report.against else [])
        if change.measure == "effect" and change.clear
    }
    tables = {family.id: family for family in figures.families}
    lines: dict[str, list[Json]] = {}
    for family in measures.card_families:
        for item in tables[family.id].items if family.items else []:
            line = _line(family, item, changed.get((family.id, item.id)))
            lines.setdefault(item.id, []).append(line)
    return lines


def _line(family: Family, item: ItemFigures, before: Estimate | None) -> Json:
    """`how` tells a card's lines apart, as in "as a follower"."""
    effect, margin, way = "too few games" if family.getting else "", "", ""
    if item.effect:
        effect = _effect(item.effect)
        margin = f"±{100 * (item.effect.high - item.effect.value):.1f}"
        way = "" if not item.clear else "up" if item.effect.value > 0 else "down"
    return {
        "how": family.subject.removeprefix("{} ") if family.subject.startswith("{} ") else "",
        "effect": effect,
        "margin": margin,
        "way": way,
        "was": _effect(before),
        "use": f"{family.used} {_share(item.rate.value)}" if item.rate else "",
        "of": family.of,
    }


def _effect(effect: Estimate | None) -> str:
    return wording.written(effect, "effect")[0] if effect else ""


def _share(share: float) -> str:
    """Whole percents, unless that would pass off "nearly" as never or always."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
