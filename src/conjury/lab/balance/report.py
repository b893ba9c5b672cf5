"""What a simulation found, as plain data. `dataclasses.asdict` gives the command's JSON.

Shares and effects are fractions: an effect of 0.03 is three points of the chance of winning. A
figure that too few games bear on is `None`.
"""

from dataclasses import dataclass

from conjury.engine import Json
from conjury.engine.intervals import Estimate


@dataclass(frozen=True)
class BalanceFinding:
    """`measure`, `family` and `item` say which figure it rests on, and `text` what a card does.

    `tied` has the other items that the headline speaks of, and does not rank.
    """

    headline: str
    detail: str
    text: str
    measure: str
    family: str
    item: str
    estimate: Estimate
    tied: tuple[str, ...] = ()


@dataclass(frozen=True)
class SeatFigures:
    """A place in the order of play. `clear` figures pass the correction for many comparisons."""

    name: str
    wins: Estimate | None
    score: Estimate | None
    clear: bool


@dataclass(frozen=True)
class Spread:
    """`counts` pairs each value with the number of games that had it."""

    id: str
    title: str
    unit: str
    mean: Estimate | None
    tenth: Estimate | None
    median: Estimate | None
    ninetieth: Estimate | None
    counts: list[tuple[int, int]]


@dataclass(frozen=True)
class ItemFigures:
    """`uses` is per game, and `rate` the share of its chances on which it was used."""

    id: str
    name: str
    text: str
    uses: Estimate | None
    rate: Estimate | None
    effect: Estimate | None
    clear: bool


@dataclass(frozen=True)
class FamilyFigures:
    """Items are sorted by their effects, if any. `effect` says what the first one's is of."""

    id: str
    title: str
    used: str
    of: str
    effect: str
    items: list[ItemFigures]


@dataclass(frozen=True)
class Figures:
    """Of one set. `resolution` is the effect that a typical card needed to stand out.

    `imbalance` is the standard deviation of the chance of winning that seats and cards hand out.
    """

    cards: str
    fair_share: float
    resolution: float | None
    seats: list[SeatFigures]
    shared_wins: Estimate | None
    endings: dict[str, Estimate]
    spreads: list[Spread]
    families: list[FamilyFigures]
    imbalance: Estimate | None = None


@dataclass(frozen=True)
class FigureChange:
    """One figure with each set. `change` is the second less the first."""

    measure: str
    family: str
    item: str
    name: str
    before: Estimate | None
    after: Estimate | None
    change: Estimate | None
    clear: bool


@dataclass(frozen=True)
class Comparison:
    """`differences` are between the sets. `findings` and `figures` are the second set's own.

    `verdict` says by `imbalance_change` that the second is `fairer`, `less fair`, or `unclear`.
    """

    differences: list[BalanceFinding]
    added: list[str]
    removed: list[str]
    changes: list[FigureChange]
    findings: list[BalanceFinding]
    figures: Figures
    imbalance_change: Estimate | None = None
    verdict: str = "unclear"


@dataclass(frozen=True)
class Report:
    """It covers the `games` seeds from `seed` up. Findings allow for `comparisons` tests."""

    game: str
    options: Json
    bots: list[str]
    seconds: float | None
    iterations: int | None
    seed: int
    games: int
    planned: int
    interrupted: bool
    comparisons: int
    findings: list[BalanceFinding]
    figures: Figures | None
    against: Comparison | None

    def html(self) -> str:
        """One page that needs no other file."""
        from conjury.lab.balance.page import render

        return render(self)


@dataclass(frozen=True)
class SweepRow:
    """One set with one number of players. A variant has a `change` in imbalance and a `verdict`."""

    players: int
    cards: str
    imbalance: Estimate | None
    first_wins: Estimate | None
    length: Estimate | None
    change: Estimate | None = None
    verdict: str | None = None

    @classmethod
    def of(cls, players: int, figures: Figures) -> "SweepRow":
        first, length = figures.seats[0], figures.spreads[0]
        return cls(players, figures.cards, figures.imbalance, first.wins, length.mean)


@dataclass(frozen=True)
class SweepReport:
    """`reports` has one for each number of players and variant, and `summary` their gist."""

    game: str
    games: int
    planned: int
    interrupted: bool
    summary: list[SweepRow]
    reports: list[Report]

    def html(self) -> str:
        """One page that needs no other file."""
        from conjury.lab.balance.page import render_sweep

        return render_sweep(self)
