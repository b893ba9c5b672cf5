"""Bots against each other, with every deal played from every seat."""

from collections.abc import Sequence

from conjury.engine import Game
from conjury.lab.entrants import check_bots, line_up
from conjury.lab.matchup import Matchup
from conjury.lab.schedule import MOST_GAMES as MOST_GAMES
from conjury.lab.schedule import Place, Progress, Schedule
from conjury.lab.standings import Standings


class Arena:
    """A contest of `games` games, rounded up to whole deals, which are seeded from `seed` up.

    `bots` names one for each seat, or two: the first alone against a field of the second. Seats
    with the same name count as one entrant, unless all the names are the same.
    """

    def __init__(
        self,
        game: Game,
        bots: Sequence[str],
        games: int,
        seed: int = 0,
        *,
        seconds: float | None = None,
        iterations: int | None = None,
    ) -> None:
        names, lineup = line_up(bots, game.players)
        matchup = Matchup(game, names, [lineup], seconds, iterations)
        self._schedule = Schedule([matchup], games, seed)
        check_bots(names, seconds, iterations, [game])
        self.games = self._schedule.games

    def run(
        self,
        workers: int | None = None,
        progress: Progress | None = None,
        *,
        records: Place | None = None,
        moves: Place | None = None,
    ) -> Standings:
        """Play on `workers` processes, or every core. `progress` is told the games done so far.

        `records` is a folder for each game's record, and `moves` a Parquet file for every decision.
        If it is interrupted, they and `standings` still have the deals that were finished.
        """
        self._schedule.run(workers, progress, records, moves)
        return self.standings()

    def standings(self) -> Standings:
        return self._schedule.standings()[0]
