"""What an arena found, and how sure it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, sqrt

_Z = 1.959964  # 95% of a normal distribution lies within this many deviations


@dataclass
class Tally:
    """How one entrant did over the games of one deal. Forced moves are not timed."""

    wins: float = 0.0
    decisions: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class Standing:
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
    bots: list[Standing]


def standing(bot: str, seats: int, players: int, tallies: Sequence[Tally], each: int) -> Standing:
    """From an entrant's tally for every deal, where a deal is `each` games."""
    wins = fsum(tally.wins for tally in tallies)
    share = wins / max(1, each * len(tallies))
    low, high = interval([tally.wins / each for tally in tallies])
    decisions = sum(tally.decisions for tally in tallies)
    pace = fsum(tally.seconds for tally in tallies) / max(1, decisions)
    return Standing(bot, seats, wins, share, low, high, seats / players, pace)


def interval(shares: Sequence[float]) -> tuple[float, float]:
    """A 95% interval for the mean of independent shares between 0 and 1.

    The games of one deal are not independent, so a share is a whole deal's. As in Agresti and
    Coull's interval, about two lost and two won deals are added, which keeps it honest when there
    are few deals or all went one way.
    """
    added = _Z * _Z / 2
    count = len(shares) + 2 * added
    centre = (fsum(shares) + added) / count
    variance = (fsum(share * share for share in shares) + added) / count - centre * centre
    margin = _Z * sqrt(variance / count)
    return max(0.0, centre - margin), min(1.0, centre + margin)
