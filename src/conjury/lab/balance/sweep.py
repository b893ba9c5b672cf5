"""Several player counts and card sets in one run, and one report."""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from conjury.engine.catalog import find_box
from conjury.engine.errors import OptionError
from conjury.lab.balance.batch_job import BatchJob, PlayedSets, Totals
from conjury.lab.balance.files import RowFile
from conjury.lab.balance.report import Report, SweepReport, SweepRow
from conjury.lab.balance.rows import Columns
from conjury.lab.balance.simulation import Simulation, name_of, play_batches

MOST_VARIANTS = 20

_Results = list[tuple[Totals, list[Columns]]]


@dataclass(frozen=True)
class SweepJob:
    """A game that several of the jobs have is played only once."""

    jobs: tuple[BatchJob, ...]

    def __call__(self, seeds: range) -> _Results:
        played: PlayedSets = {}
        return [job.summed(seeds, played) for job in self.jobs]


class Sweep:
    """Simulations with the same seeds, played side by side. `Sweep.over` makes the usual ones.

    However early it is stopped, each has played as many games as the others.
    """

    def __init__(self, simulations: Sequence[Simulation]) -> None:
        if len({(each.seeds, each.job.games[0].name) for each in simulations}) != 1:
            raise OptionError("A sweep needs simulations of one game, all with the same seeds.")
        self.simulations = list(simulations)

    @classmethod
    def over(
        cls,
        game: str,
        games: int,
        seed: int = 0,
        *,
        players: Sequence[int] = (),
        against: Sequence[object] | Mapping[str, object] = (),
        options: Mapping[str, object] | None = None,
        bots: str | Sequence[str] = "medium",
        seconds: float | None = None,
        iterations: int | None = None,
        cards_name: str | None = None,
    ) -> Self:
        """With each number of `players`: the game's own set, and each of those `against` it.

        `against` lists card sets, or maps names to them. The rest is as in `Simulation`.
        """
        box, options = find_box(game), dict(options or {})
        if players and options.get("players") is not None:
            raise OptionError("Give the players to sweep, or the option players, but not both.")
        variants = _named(against)
        counts: list[object] = [*sorted({box.players.check(count) for count in players})]
        simulations = []
        for count in counts or [options.get("players")]:
            rules = box.open({**options, "players": count})
            simulations += [
                Simulation(
                    rules,
                    games,
                    seed,
                    bots=bots,
                    against=cards,
                    seconds=seconds,
                    iterations=iterations,
                    cards_name=cards_name,
                    against_name=name,
                )
                for name, cards in variants.items() or [("", None)]
            ]
        return cls(simulations)

    @property
    def played(self) -> int:
        """The games so far with each set and number of players."""
        return self.simulations[0].played

    def run(
        self,
        workers: int | None = None,
        progress: Callable[[int], object] | None = None,
        *,
        scheduler: str | None = None,
        rows: str | os.PathLike[str] | None = None,
    ) -> SweepReport:
        """`play`, then `report`."""
        self.play(workers, progress, scheduler=scheduler, rows=rows)
        return self.report()

    def play(
        self,
        workers: int | None = None,
        progress: Callable[[int], object] | None = None,
        *,
        scheduler: str | None = None,
        rows: str | os.PathLike[str] | None = None,
    ) -> None:
        """As `Simulation.play`. `progress` is told `played`."""
        jobs = tuple(replace(each.job, with_rows=rows is not None) for each in self.simulations)
        most = min(each.job.largest_batch() for each in self.simulations)
        for each in self.simulations:
            each.forget()

        def take(results: _Results, file: RowFile | None) -> int:
            for simulation, (totals, _) in zip(self.simulations, results, strict=True):
                simulation.add(totals)
            if file is not None:
                file.add(*self._rows(results))
            return self.played

        seeds = self.simulations[0].seeds
        play_batches(SweepJob(jobs), seeds, most, take, workers, progress, scheduler, rows)

    def report(self) -> SweepReport:
        verdicts = sum(len(each.job.games) > 1 for each in self.simulations)
        reports = [each.report(max(1, verdicts)) for each in self.simulations]
        rows = {(row.players, row.cards): row for each in reports for row in _summary(each)}
        first = reports[0]
        return SweepReport(
            first.game, first.games, first.planned, first.interrupted, [*rows.values()], reports
        )

    def _rows(self, results: _Results) -> tuple[list[Columns], list[str]]:
        """Each set's rows with each number of players, once, and the sets' names."""
        found: dict[tuple[int, str], Columns] = {}
        for simulation, (_, sets) in zip(self.simulations, results, strict=True):
            players = simulation.job.games[0].players
            for name, columns in zip(simulation.names, sets, strict=False):
                seeds = columns["seed"]
                found[players, name] = {"seed": seeds, "players": np.full(len(seeds), players)}
                found[players, name] |= columns
        return list(found.values()), [name for _, name in found]


def _named(against: Sequence[object] | Mapping[str, object]) -> dict[str, object]:
    """Files of one name, from different folders, are numbered."""
    if isinstance(against, str | bytes) or not isinstance(against, Sequence | Mapping):
        raise OptionError("A sweep is against a list of card sets. Put the one set in a list.")
    if len(against) > MOST_VARIANTS:
        raise OptionError(f"A sweep takes at most {MOST_VARIANTS} variants, not {len(against)}.")
    if isinstance(against, Mapping):
        return dict(against)
    names = [name_of(cards) for cards in against]
    times = Counter(names)
    return {
        f"{name} ({place})" if times[name] > 1 else name: cards
        for place, (name, cards) in enumerate(zip(names, against, strict=True), 1)
    }


def _summary(report: Report) -> list[SweepRow]:
    if report.figures is None:
        return []
    rows = [SweepRow.of(report.options["players"], report.figures)]
    if against := report.against:
        other = SweepRow.of(report.options["players"], against.figures)
        rows.append(replace(other, change=against.imbalance_change, verdict=against.verdict))
    return rows
