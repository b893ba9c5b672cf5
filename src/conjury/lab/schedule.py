"""Matchups that all play the same deals, on several processes."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from os import PathLike
from typing import Any, Protocol

from conjury.engine.checks import whole_number
from conjury.engine.extras import require
from conjury.lab.matchup import ArenaGame, Matchup
from conjury.lab.pool import each_result, worker_count
from conjury.lab.record_folder import RecordFolder
from conjury.lab.standings import DealResult, Standings

MOST_GAMES = 100_000_000

Place = str | PathLike[str]
Progress = Callable[[int], object]


class GameSink(Protocol):
    """Where games are saved. A worker calls `encode`, which must pickle, and its parent `save`."""

    @property
    def encode(self) -> Callable[[ArenaGame], Any]: ...

    def save(self, number: int, encoded: Any) -> None: ...


class Schedule:
    """Each matchup plays `games` games, rounded up to whole deals, which are seeded from `seed` up.

    `played` has each matchup's results, by seed.
    """

    def __init__(self, matchups: list[Matchup], games: int, seed: int) -> None:
        games = whole_number(games, "games", 1, MOST_GAMES)
        seed = whole_number(seed, "The seed", 0)
        self._matchups = matchups
        self._games_a_deal = matchups[0].games_a_deal
        self._seeds = range(seed, seed - (-games // self._games_a_deal))
        self.played: list[dict[int, list[DealResult]]] = [{} for _ in matchups]
        self.games = len(matchups) * len(self._seeds) * self._games_a_deal

    def run(
        self,
        workers: int | None,
        progress: Progress | None,
        records: Place | None,
        moves: Place | None,
    ) -> None:
        """If it is interrupted, `played` and the files have the deals that were finished."""
        workers, each = worker_count(workers), self._games_a_deal
        self.played = [{} for _ in self._matchups]
        with ExitStack() as stack:
            sinks = self._open_sinks(stack, records, moves)
            job = _DealJob(self._matchups, self._seeds, [sink.encode for sink in sinks])
            finished = each_result(job.play, range(self.games // each), workers)
            for done, (deal, outcome) in enumerate(stack.enter_context(closing(finished)), 1):
                (place, seed), (results, games) = job.locate(deal), outcome
                for number, encodings in enumerate(games, deal * each):
                    for sink, encoded in zip(sinks, encodings, strict=True):
                        sink.save(number, encoded)
                self.played[place][seed] = results
                if progress is not None:
                    progress(done * each)

    def standings(self) -> list[Standings]:
        return [
            matchup.standings(list(deals.values()))
            for matchup, deals in zip(self._matchups, self.played, strict=True)
        ]

    def _open_sinks(
        self, stack: ExitStack, records: Place | None, moves: Place | None
    ) -> list[GameSink]:
        game = self._matchups[0].game
        sinks: list[GameSink] = []
        if moves is not None:
            require("lab", "A file of moves", "scipy", "polars", "matplotlib")
            from conjury.lab.move_file import MoveFile

            sinks.append(stack.enter_context(MoveFile(moves, game, self._seeds)))
        if records is not None:
            sinks.append(RecordFolder(records, game, self.games))
        return sinks


@dataclass(frozen=True)
class _DealJob:
    """All that a worker needs. The matchups take turns, so a run that is cut short is even."""

    matchups: list[Matchup]
    seeds: range
    encoders: list[Callable[[ArenaGame], Any]]

    def locate(self, deal: int) -> tuple[int, int]:
        """Which matchup plays it, and its seed."""
        turn, place = divmod(deal, len(self.matchups))
        return place, self.seeds[turn]

    def play(self, deal: int) -> tuple[list[DealResult], list[list[Any]]]:
        place, seed = self.locate(deal)
        results, games = self.matchups[place].play_deal(seed)
        return results, [[encode(game) for encode in self.encoders] for game in games]
