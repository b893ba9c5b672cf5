"""Sums over games that are exact, so that no figure depends on how the games were shared out.

A game's values are rounded once, to whole multiples of 1/`UNIT`. From there on all is integers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
BigInts = NDArray[Any]  # of Python's own integers, which cannot overflow

_BITS = 20
UNIT = 1 << _BITS
MOST_AT_ONCE = 1000
_LARGEST_QUICK = 1 << 45  # above it, `MOST_AT_ONCE` products of halves might not fit 63 bits


def rounded(values: NDArray[Any]) -> Ints:
    whole: Ints = np.rint(values).astype(np.int64)
    return whole


@dataclass
class Moments:
    """For each column of a few variables: the sums of each, and of each product of two."""

    games: int
    sums: list[BigInts]
    products: dict[tuple[int, int], BigInts]

    @classmethod
    def of(cls, variables: Sequence[Ints]) -> "Moments":
        """Each variable has a row for each of up to `MOST_AT_ONCE` games."""
        quick = all(np.abs(each).max(initial=0) < _LARGEST_QUICK for each in variables)
        values = [each if quick else each.astype(object) for each in variables]
        halves = [(each >> _BITS, each & (UNIT - 1)) for each in values]
        pairs = combinations_with_replacement(range(len(values)), 2)
        products = {(a, b): _dot(halves[a], halves[b]) for a, b in pairs}
        return cls(len(values[0]), [each.sum(axis=0).astype(object) for each in values], products)

    def add(self, other: "Moments") -> None:
        self.games += other.games
        for mine, theirs in zip(self.sums, other.sums, strict=True):
            mine += theirs
        for pair, mine in self.products.items():
            mine += other.products[pair]

    def total(self, variable: int, column: int) -> int:
        return int(self.sums[variable][column])

    def squares(self, weights: Sequence[int], column: int) -> int:
        """The sum over the games of the square of this mix of the variables."""
        return sum(
            (1 if a == b else 2) * weights[a] * weights[b] * int(product[column])
            for (a, b), product in self.products.items()
        )


def _dot(left: tuple[Ints, Ints], right: tuple[Ints, Ints]) -> BigInts:
    def dot(a: Ints, b: Ints) -> BigInts:
        total: BigInts = np.einsum("gc,gc->c", a, b)
        return total.astype(object)

    (high, low), (other_high, other_low) = left, right
    middle = dot(high, other_low) + dot(low, other_high)
    whole: BigInts = (dot(high, other_high) * UNIT + middle) * UNIT + dot(low, other_low)
    return whole
