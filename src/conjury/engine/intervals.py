"""Confidence intervals, for the bots, the coach, the lab and the benchmarks."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, sqrt

Z_95 = 1.9599639845400536  # 95% of a normal distribution lies within this many deviations


@dataclass(frozen=True)
class Estimate:
    """A value and its interval, which is the 95% one unless another is asked for."""

    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, margin: float) -> "Estimate":
        return cls(value, value - margin, value + margin)

    def beyond(self, null: float) -> float:
        """How far the whole interval lies from `null`: 0 if it holds it."""
        return max(0.0, self.low - null, null - self.high)

    def overlaps(self, other: "Estimate") -> bool:
        return self.low <= other.high and other.low <= self.high


@dataclass(frozen=True)
class SampleMean:
    """The mean of `count` independent values, and its standard error."""

    mean: float
    error: float
    count: int

    @classmethod
    def of(cls, values: Sequence[float]) -> "SampleMean":
        count = len(values)
        mean = fsum(values) / count
        spread = fsum((value - mean) ** 2 for value in values)
        return cls(mean, sqrt(spread / max(1, count - 1) / count), count)

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval, for a large sample."""
        return Z_95 * self.error


def wilson(share: float, trials: float, z: float = Z_95) -> Estimate:
    """Wilson's interval for the share of independent trials that succeeded."""
    added = z * z / trials
    centre = (share + added / 2) / (1 + added)
    margin = z * sqrt(share * (1 - share) / trials + added / (4 * trials)) / (1 + added)
    return Estimate(
        share, min(share, max(0.0, centre - margin)), max(share, min(1.0, centre + margin))
    )


def mean_share(shares: Sequence[float]) -> Estimate:
    """The mean of independent values between 0 and 1, such as each deal's share of the wins.

    As in Agresti and Coull's interval, about two zeros and two ones are added, which keeps it
    honest when there are few values or all are the same.
    """
    added, total = Z_95 * Z_95 / 2, fsum(shares)
    count = len(shares) + 2 * added
    centre = (total + added) / count
    variance = (fsum(share * share for share in shares) + added) / count - centre * centre
    margin = Z_95 * sqrt(variance / count)
    mean = total / max(1, len(shares))
    return Estimate(mean, max(0.0, centre - margin), min(1.0, centre + margin))
