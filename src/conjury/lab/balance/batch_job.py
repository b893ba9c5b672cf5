"""A worker's job: play a batch of seeds with each set, and hand back its sums."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from conjury.engine import Game
from conjury.lab.balance.measures import MeasureKey, Measures, Values
from conjury.lab.balance.playing import Lineup, PlayedGame, play
from conjury.lab.balance.rows import Columns, columns_of
from conjury.lab.balance.sums import MOST_AT_ONCE, BigInts, Moments

_MOST_CELLS = 1_000_000  # in one array of a batch

# One batch's games, by the `id` of their `Game` and by who played them.
PlayedSets = dict[tuple[int, Lineup], tuple[list[PlayedGame], Values]]


@dataclass
class SetTotals:
    """All that is kept of one set's games. Its size does not grow with their number."""

    moments: Moments  # of each measure's top and bottom
    chance: BigInts
    spreads: dict[str, Counter[int]]
    endings: Counter[str]

    def add(self, other: "SetTotals") -> None:
        self.moments.add(other.moments)
        self.chance += other.chance
        self.endings.update(other.endings)
        for name, counts in self.spreads.items():
            counts.update(other.spreads[name])


@dataclass
class Totals:
    """With two sets, `paired` has both tops and bottoms of the measures that they share."""

    sets: list[SetTotals]
    paired: Moments | None

    @property
    def games(self) -> int:
        return self.sets[0].moments.games

    def add(self, other: "Totals") -> None:
        for mine, theirs in zip(self.sets, other.sets, strict=True):
            mine.add(theirs)
        if self.paired is not None and other.paired is not None:
            self.paired.add(other.paired)


@dataclass(frozen=True)
class BatchJob:
    """One game, or two that differ in their cards, and who plays them."""

    games: tuple[Game, ...]
    players: Lineup
    with_rows: bool = False

    @cached_property
    def measures(self) -> list[Measures]:
        return [Measures(game) for game in self.games]

    @cached_property
    def shared(self) -> list[MeasureKey]:
        """The measures that both sets have. Cards are matched by their ids."""
        return [key for key in self.measures[0].columns if key in self.measures[-1].columns]

    def largest_batch(self) -> int:
        """As many games as keep a batch's arrays small, however large the set."""
        cells = max(
            each.game.players * max(len(each.columns), len(each.game.start(0).inventory()))
            for each in self.measures
        )
        return max(1, min(MOST_AT_ONCE, _MOST_CELLS // cells))

    def __call__(self, seeds: range) -> tuple[Totals, list[Columns]]:
        """The sums and, if they are wanted, each set's rows."""
        return self.summed(seeds, {})

    def summed(self, seeds: range, played: PlayedSets) -> tuple[Totals, list[Columns]]:
        """`played` has what other jobs have played of these seeds, and gets the rest."""
        sets, all_values, rows = [], [], []
        for measures in self.measures:
            if (key := (id(measures.game), self.players)) not in played:
                games = [play(measures.game, measures.survey, self.players, n) for n in seeds]
                played[key] = games, measures.values(games)
            games, values = played[key]
            spreads = {name: Counter(each.tolist()) for name, each in values.spreads.items()}
            endings = Counter(game.ending for game in games)
            moments = Moments.of([values.tops, values.bottoms])
            sets.append(SetTotals(moments, values.chance.astype(object), spreads, endings))
            all_values.append(values)
            if self.with_rows:
                rows.append(columns_of(measures, self.players, games, values))
        return Totals(sets, self._pair(all_values) if len(sets) > 1 else None), rows

    def _pair(self, all_values: Sequence[Values]) -> Moments:
        variables = []
        for measures, values in zip(self.measures, all_values, strict=True):
            columns = [measures.columns[key] for key in self.shared]
            variables += [values.tops.take(columns, axis=1), values.bottoms.take(columns, axis=1)]
        return Moments.of(variables)

    def __reduce__(self) -> tuple[Any, ...]:
        return BatchJob, (self.games, self.players, self.with_rows)  # a survey need not pickle
