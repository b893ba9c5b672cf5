"""Every bot against every other, on the same deals, and their ratings."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import fsum

from conjury.engine import Game
from conjury.engine.errors import OptionError
from conjury.engine.extras import require
from conjury.engine.wording import quoted
from conjury.lab.entrants import check_bots, normal_name
from conjury.lab.matchup import Matchup
from conjury.lab.schedule import Place, Progress, Schedule
from conjury.lab.standings import DealResult, Standings

MOST_BOTS = 64
ANCHOR_RATING = 1500.0


@dataclass(frozen=True)
class BotRating:
    """A rating on Elo's scale with its 95% interval, and the bot's share of the wins."""

    bot: str
    rating: float
    low: float
    high: float
    games: int
    share: float
    seconds_per_move: float


@dataclass(frozen=True)
class Ranking:
    """`ratings` has the best bot first, and is empty until every pair has played.

    The `anchor` is 1500 by definition, so an interval is that of a bot's distance from it.
    """

    games: int
    anchor: str
    ratings: list[BotRating]
    matches: list[Standings]


class RoundRobin:
    """Each pair of `bots` plays `games` games, rounded up to whole deals, seeded from `seed` up.

    The two take alternate seats. At a table of three, each has the odd seat equally often.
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
        require("lab", "A round robin", "choix")
        names = self._names = [normal_name(name) for name in bots]
        if not 2 <= len(names) <= MOST_BOTS:
            raise OptionError(f"A round robin takes 2 to {MOST_BOTS} bots, not {len(names)}.")
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise OptionError(f"{quoted(twice)} is named twice. A round robin takes each bot once.")
        if game.players < 2:
            raise OptionError("A round robin needs a game of two or more players.")
        firsts = range(1 + game.players % 2)
        lineups = [tuple((first + seat) % 2 for seat in range(game.players)) for first in firsts]
        self._pairs = list(combinations(range(len(names)), 2))
        matchups = [
            Matchup(game, [names[one], names[other]], lineups, seconds, iterations)
            for one, other in self._pairs
        ]
        self._games_a_deal = matchups[0].games_a_deal
        self._schedule = Schedule(matchups, games, seed)
        check_bots(names, seconds, iterations, [game])
        self.games = self._schedule.games

    def run(
        self,
        workers: int | None = None,
        progress: Progress | None = None,
        *,
        records: Place | None = None,
        moves: Place | None = None,
    ) -> Ranking:
        """As `Arena.run`. If it is interrupted, `ranking` has the deals that were finished."""
        self._schedule.run(workers, progress, records, moves)
        return self.ranking()

    def ranking(self) -> Ranking:
        matches = self._schedule.standings()
        anchor = "medium" if "medium" in self._names else self._names[0]
        ratings = self._ratings(anchor) if all(self._schedule.played) else []
        ratings.sort(key=lambda each: -each.rating)
        return Ranking(sum(match.games for match in matches), anchor, ratings, matches)

    def _ratings(self, anchor: str) -> list[BotRating]:
        from conjury.lab.elo import elo_gaps

        wins = {
            pair: {seed: (one.wins, other.wins) for seed, (one, other) in deals.items()}
            for pair, deals in zip(self._pairs, self._schedule.played, strict=True)
        }
        gaps = elo_gaps(len(self._names), wins, self._games_a_deal, self._names.index(anchor))
        ratings = []
        for place, (name, gap) in enumerate(zip(self._names, gaps, strict=True)):
            deals = self._deals_of(place)
            games = len(deals) * self._games_a_deal
            share = fsum(deal.wins for deal in deals) / games
            pace = fsum(d.seconds for d in deals) / max(1, sum(d.decisions for d in deals))
            rating, low, high = (ANCHOR_RATING + each for each in (gap.value, gap.low, gap.high))
            ratings.append(BotRating(name, rating, low, high, games, share, pace))
        return ratings

    def _deals_of(self, place: int) -> list[DealResult]:
        return [
            results[pair.index(place)]
            for pair, deals in zip(self._pairs, self._schedule.played, strict=True)
            if place in pair
            for results in deals.values()
        ]
