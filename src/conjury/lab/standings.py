"""What an arena found, and how sure it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

from conjury.engine.intervals import mean_share


@dataclass
class DealResult:
    """How one entrant did over the games of one deal. Forced moves are not timed."""

    wins: float = 0.0
    decisions: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class BotStanding:
    """An entrant's share of the wins, with its 95% interval. Equal bots would get `fair_share`."""

    bot: str
    seats: int
    wins: float
    share: float
    low: float
    high: float
    fair_share: float
    seconds_per_move: float


@dataclass(frozen=True)
class Standings:
    games: int
    deals: int
    bots: list[BotStanding]


def standing(
    bot: str, seats: int, players: int, deals: Sequence[DealResult], each: int
) -> BotStanding:
    """From an entrant's result in every deal, where a deal is `each` games.

    The games of one deal are not independent, so the interval takes a deal as one observation.
    """
    wins = fsum(deal.wins for deal in deals)
    share = mean_share([deal.wins / each for deal in deals])
    decisions = sum(deal.decisions for deal in deals)
    pace = fsum(deal.seconds for deal in deals) / max(1, decisions)
    return BotStanding(bot, seats, wins, share.value, share.low, share.high, seats / players, pace)
