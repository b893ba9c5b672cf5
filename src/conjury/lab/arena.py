"""Bots against each other, with every deal played from every seat."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from time import process_time

from conjury.engine import Game
from conjury.engine.checks import whole_number
from conjury.lab.entrants import bot_seed, check_bots, checked_move, line_up, make_bot
from conjury.lab.pool import each_result, worker_count
from conjury.lab.standings import DealResult, Standings, standing

MOST_GAMES = 100_000_000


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
        games = whole_number(games, "games", 1, MOST_GAMES)
        seed = whole_number(seed, "The seed", 0)
        names, lineup = line_up(bots, game.players)
        check_bots(names, seconds, iterations)
        self._job = _DealJob(game, names, lineup, seconds, iterations)
        self._games_a_deal = len(_rotations(lineup))
        self._seeds = range(seed, seed - (-games // self._games_a_deal))
        self._played: dict[int, list[DealResult]] = {}
        self.games = len(self._seeds) * self._games_a_deal

    def run(
        self, workers: int | None = None, progress: Callable[[int], object] | None = None
    ) -> Standings:
        """Play on `workers` processes, or every core. `progress` is told the games done so far.

        If it is interrupted, `standings` still has the deals that were finished.
        """
        workers = worker_count(workers)
        self._played.clear()
        with closing(each_result(self._job.play_deal, self._seeds, workers)) as finished:
            for seed, results in finished:
                self._played[seed] = results
                if progress is not None:
                    progress(len(self._played) * self._games_a_deal)
        return self.standings()

    def standings(self) -> Standings:
        deals, lineup, each = list(self._played.values()), self._job.lineup, self._games_a_deal
        bots = [
            standing(label, lineup.count(place), len(lineup), [deal[place] for deal in deals], each)
            for place, label in enumerate(_labels(self._job.names))
        ]
        return Standings(len(deals) * each, len(deals), bots)


def _labels(names: list[str]) -> list[str]:
    if len(set(names)) == len(names):
        return names
    return [f"{name} #{place}" for place, name in enumerate(names, 1)]


def _rotations(lineup: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Turning the table keeps partners opposite each other."""
    return list(dict.fromkeys(lineup[turn:] + lineup[:turn] for turn in range(len(lineup))))


@dataclass(frozen=True)
class _DealJob:
    """All that a worker needs. A deal's games depend on its seed and nothing else."""

    game: Game
    names: list[str]
    lineup: tuple[int, ...]
    seconds: float | None
    iterations: int | None

    def play_deal(self, seed: int) -> list[DealResult]:
        results = [DealResult() for _ in self.names]
        # Every other deal is mirrored, so that no entrant always plays after the same one.
        lineup = self.lineup[::-1] if seed % 2 else self.lineup
        for rotation, seating in enumerate(_rotations(lineup)):
            names = [self.names[entrant] for entrant in seating]
            bots = [
                make_bot(name, bot_seed(seed, rotation, seat), self.seconds, self.iterations)
                for seat, name in enumerate(names)
            ]
            state = self.game.start(seed)
            while (seat := state.to_move()) is not None:
                seen, result = state.seen_by(seat), results[seating[seat]]
                began = process_time()
                move = checked_move(bots[seat], seen, state, names[seat], seed)
                if len(state.current_moves()) > 1:
                    result.seconds += process_time() - began
                    result.decisions += 1
                state.apply(move)
            for entrant, share in zip(seating, state.returns(), strict=True):
                results[entrant].wins += share
        return results
