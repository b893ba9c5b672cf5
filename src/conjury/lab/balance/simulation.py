"""Many games between bots, summed as they come in."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from conjury.cardfiles import CardFile
from conjury.engine import Game
from conjury.engine.catalog import find_box, has_own_cards
from conjury.engine.checks import whole_number
from conjury.engine.errors import ConjuryError, OptionError
from conjury.engine.options import CardSet, Choices, Edition
from conjury.lab.arena import MOST_GAMES
from conjury.lab.balance.analysis import Analysis
from conjury.lab.balance.batch_job import BatchJob, Totals
from conjury.lab.balance.files import RowFile
from conjury.lab.balance.findings import findings
from conjury.lab.balance.playing import Lineup
from conjury.lab.balance.report import Report
from conjury.lab.balance.rows import Columns
from conjury.lab.cluster import each_batch_on_cluster
from conjury.lab.entrants import check_bots, line_up
from conjury.lab.interrupts import sigint_deferred
from conjury.lab.pool import Batches, each_batch, worker_count

T = TypeVar("T")

LARGEST_SEED = 2**63 - 1 - MOST_GAMES  # so that every seed fits a column of the rows
_BATCH_SECONDS = 0.25


class Simulation:
    """`games` games with the seeds from `seed` up, and each again with the cards `against`.

    `bots` is one name for every seat, or names as the arena takes them. `against` is whatever the
    option `cards` takes, or the game with those cards. `cards_name` and `against_name` are what the
    report calls the sets.
    """

    def __init__(
        self,
        game: Game,
        games: int,
        seed: int = 0,
        *,
        bots: str | Sequence[str] = "medium",
        against: object = None,
        seconds: float | None = None,
        iterations: int | None = None,
        cards_name: str | None = None,
        against_name: str | None = None,
    ) -> None:
        self.games = whole_number(games, "games", 1, MOST_GAMES)
        self.seed = whole_number(seed, "The seed", 0, LARGEST_SEED)
        sets = (game,) if against is None else (game, _with_cards(game, against))
        players = checked_lineup(bots, game.players, seconds, iterations, sets)
        self.job = BatchJob(sets, players)
        own, other = cards_name or _own_name(game), against_name or name_of(against)
        self.names = (own, f"{other} (against)" if other == own else other)
        self._totals: Totals | None = None

    @property
    def played(self) -> int:
        return 0 if self._totals is None else self._totals.games

    @property
    def seeds(self) -> range:
        return range(self.seed, self.seed + self.games)

    def run(
        self,
        workers: int | None = None,
        progress: Callable[[int], object] | None = None,
        *,
        scheduler: str | None = None,
        rows: str | os.PathLike[str] | None = None,
    ) -> Report:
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
        """Play on `workers` processes, or every core, or the Dask cluster at `scheduler`.

        `progress` is told the games done so far, and `rows` is a CSV or Parquet file to write. If
        the run is cut short, `report` and the rows have the first seeds, with none missing.
        """
        job = replace(self.job, with_rows=rows is not None)
        self.forget()

        def take(result: tuple[Totals, list[Columns]], file: RowFile | None) -> int:
            self.add(result[0])
            if file is not None:
                file.add(result[1])
            return self.played

        most = self.job.largest_batch()
        play_batches(job, self.seeds, most, take, workers, progress, scheduler, rows)

    def add(self, totals: Totals) -> None:
        """Count the games of the next seeds."""
        if self._totals is None:
            self._totals = totals
        else:
            self._totals.add(totals)

    def forget(self) -> None:
        self._totals = None

    def report(self, verdicts: int = 1) -> Report:
        """Its verdict on fairness allows for being one of `verdicts`."""
        game, players = self.job.games[0], self.job.players
        empty = Report(
            game=game.name,
            options=game.options,
            bots=list(players.names),
            seconds=players.seconds,
            iterations=players.iterations,
            seed=self.seed,
            games=self.played,
            planned=self.games,
            interrupted=self.played < self.games,
            comparisons=0,
            findings=[],
            figures=None,
            against=None,
        )
        if self._totals is None:
            return empty
        analysis = Analysis(self.job, self._totals)
        is_paired = self._totals.paired is not None
        return replace(
            empty,
            comparisons=analysis.tests.comparisons,
            findings=findings(analysis.tests, 0),
            figures=analysis.figures(0, self.names[0]),
            against=analysis.comparison(self.names[1], verdicts) if is_paired else None,
        )


def play_batches(
    job: Callable[[range], T],
    seeds: range,
    most: int,
    take: Callable[[T, RowFile | None], int],
    workers: int | None,
    progress: Callable[[int], object] | None,
    scheduler: str | None,
    rows: str | os.PathLike[str] | None,
) -> None:
    """`take` gets the results in order, for `most` seeds at a time, and returns the games done."""
    workers = worker_count(workers)
    batches = Batches(seeds, _BATCH_SECONDS, most)
    with ExitStack() as stack:
        file = None
        if rows is not None:
            file = stack.enter_context(RowFile(rows))
            stack.callback(_finish, file)
        if scheduler is None:
            results = each_batch(job, batches, workers)
        else:
            results = each_batch_on_cluster(job, batches, scheduler)
        for _, result in stack.enter_context(closing(results)):
            with sigint_deferred():
                done = take(result, file)
            if progress is not None:
                progress(done)


def _finish(file: RowFile) -> None:
    with sigint_deferred():
        file.finish()


def checked_lineup(
    bots: str | Sequence[str],
    players: int,
    seconds: float | None,
    iterations: int | None,
    sets: Sequence[Game] = (),
) -> Lineup:
    names = bots.split(",") if isinstance(bots, str) else list(bots)
    entrants, lineup = line_up(names * players if len(names) == 1 else names, players)
    check_bots(entrants, seconds, iterations, sets)
    return Lineup(tuple(entrants[entrant] for entrant in lineup), seconds, iterations)


def _with_cards(game: Game, cards: object) -> Game:
    if isinstance(cards, Game):
        if (cards.name, cards.players) != (game.name, game.players):
            raise OptionError("Two sets are compared in one game, with the same number of players.")
        return cards
    box = find_box(game.name)
    for option in box.options:
        if isinstance(option, CardSet):
            return box.open({**game.options, **_left_to_cards(game, option), option.name: cards})
    raise OptionError(f"{box.title} has no card file, so there are no two sets to compare.")


def _left_to_cards(game: Game, cards: CardSet) -> dict[str, None]:
    """Where a card file can add choices, and the game has its own set's default, so has the other.

    Otherwise a set's new faction would be compared without ever being dealt.
    """
    box = find_box(game.name)
    unset = {each.name: None for each in box.options if isinstance(each, Choices) and each.added_by}
    if unset:
        with suppress(ConjuryError):  # its own set may lack the cards for the default
            usual = box.open({**game.options, **unset, cards.name: game.card_rows})
            return unset if usual.options == game.options else {}
    return {}


def _own_name(game: Game) -> str:
    if has_own_cards(game):
        return "your set"
    edition = game.options.get(Edition.name)
    return f"the {edition} edition" if edition else "the default set"


def name_of(cards: object) -> str:
    cards = cards.source if isinstance(cards, CardFile) else cards
    is_path = isinstance(cards, os.PathLike) or (isinstance(cards, str) and "\n" not in cards)
    return Path(str(cards)).name if is_path else "the other set"
