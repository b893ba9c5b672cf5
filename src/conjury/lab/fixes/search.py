"""The search: take the free card that most unbalances the set, and race edits of it.

Every variant plays the same seeds. The race goes by the card's own part of the imbalance, which
far fewer games can tell than the whole.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import inf

from conjury.engine import ConjuryError, Game
from conjury.lab.balance.fairness import LEAST_GAMES
from conjury.lab.balance.findings import OF_FAIR_SHARE
from conjury.lab.balance.playing import Lineup
from conjury.lab.card_numbers import CardNumber, values_to_try
from conjury.lab.fixes.trials import TrialRunner
from conjury.lab.fixes.variants import Variant

# In measurements of a set: a race, and a round, in which the winner plays the rest of the seeds.
_RACE, _ROUND = 1.5, 2.2
_HEATS = 3
_FINALISTS = 2
_FULL_FIELD = 10  # a race with fewer variants gets fewer games
_LEAST_GAIN = 0.2  # of a card's part of the imbalance
_WORTH_OF_COPIES = 0.5  # fewer copies make a fault rarer, where a number can mend it
_LEAST_HEAT = 30  # games for each variant, since fewer would give a card no effect at all


class EditSearch:
    """Plays up to about `games` games, on the `seeds` seeds from `seed` up.

    `best` is the fairest variant so far, and has up to `edits` cards changed.
    """

    def __init__(
        self,
        game: Game,
        free: Sequence[CardNumber],
        edits: int,
        players: Lineup,
        seed: int,
        games: int,
    ) -> None:
        self._game = game
        self.free = free
        self._edits = edits
        self._players = players
        self._games = games
        # The set is measured, and then there is a round for each edit and one to spare.
        self.seeds = max(LEAST_GAMES, int(games / (1 + _ROUND * (edits + 1))))
        self.original = self.best = Variant(game, {}, players, seed)
        self.tried: list[int] = []  # rows
        self._beyond_help: set[int] = set()

    def run(self, runner: TrialRunner) -> None:
        runner.play([self.best], self.seeds)
        while runner.played + int(_ROUND * self.seeds) <= self._games:
            row = self._suspect()
            if row is None:
                return
            self.tried.append(row)
            winner = self._race(row, runner)
            least = _LEAST_GAIN * self.best.part([self.best.card(row)])
            if winner and self._gain(winner, row) > least:
                runner.play([winner], self.seeds)
                if self._gain(winner, row) > least and self._suits_the_set(winner):
                    self.best = winner
                    continue
            self._beyond_help.add(row)

    def outliers(self, rows: Iterable[int]) -> list[int]:
        """Those whose effect is clear and large enough to matter, the most unbalancing first."""
        best = self.best
        least = OF_FAIR_SHARE / best.job.measures[0].survey.sides
        parts = {
            row: best.part([best.card(row)])
            for row in rows
            if any(e.beyond(0) and abs(e.value) >= least for e in best.effects(best.card(row)))
        }
        return sorted((row for row in parts if parts[row] > 0), key=lambda row: -parts[row])

    def _suspect(self) -> int | None:
        edited = {number.row for number in self.best.values}
        rows = edited if len(edited) == self._edits else {number.row for number in self.free}
        rows = rows - self._beyond_help
        if self._measures_cards():
            return next(iter(self.outliers(sorted(rows))), None)
        return min(rows, key=lambda row: (self.tried.count(row), row), default=None)

    def _measures_cards(self) -> bool:
        """A game with no survey has only its seats to go by, so its rows are tried in turn."""
        return any(family.getting for family in self.best.job.measures[0].survey.families)

    def _race(self, row: int, runner: TrialRunner) -> Variant | None:
        """Successive halving: each heat has the same games, for fewer variants."""
        edits = [
            (number, value)
            for number in self.free
            if number.row == row
            for value in values_to_try(number, self.best.values.get(number, number.value))
        ]
        field, seeds = dict(self._variants(edits)), 0
        each_heat = _RACE * self.seeds / _HEATS * min(1, len(field) / _FULL_FIELD)
        for heat in range(_HEATS):
            if not field:
                return None
            played = sum(variant.games for variant in field)
            share = int(played + each_heat) // len(field)
            seeds = min(self.seeds, max(_LEAST_HEAT, seeds, share))
            if runner.played + seeds * len(field) - played > self._games:
                return None
            runner.play(list(field), seeds)
            ranked = sorted(field, key=lambda variant: -self._gain(variant, row))
            going_on = _FINALISTS if heat else max(_FINALISTS, len(ranked) // 3)
            field = {variant: field[variant] for variant in ranked[:going_on]}
            number, value = field[ranked[0]]
            if not (heat or number.is_copies):  # a stride may have landed beside the best value
                beside = [(number, value - 1), (number, value + 1)]
                field.update(self._variants(edit for edit in beside if edit not in edits))
        return ranked[0]

    def _variants(
        self, edits: Iterable[tuple[CardNumber, int]]
    ) -> Iterator[tuple[Variant, tuple[CardNumber, int]]]:
        """The best set with each edit that the game accepts."""
        for number, value in edits:
            values = {**self.best.values, number: value}
            if value != self.best.values.get(number, number.value):
                with suppress(ConjuryError):
                    yield (
                        Variant(self._game, values, self._players, self.best.seed),
                        (number, value),
                    )

    def _gain(self, variant: Variant, row: int) -> float:
        """How much less the card adds to the imbalance than in the best set."""
        if not self._measures_cards():
            return self.best.imbalance().value - variant.imbalance().value
        if not variant.effects(variant.card(row)):
            return -inf
        cards = {self.best.card(row), variant.card(row)}
        gain = self.best.part(cards) - variant.part(cards)
        return gain * _WORTH_OF_COPIES if self._changes_copies(variant) else gain

    def _suits_the_set(self, variant: Variant) -> bool:
        """A card's part always falls with its copies, so then the whole must fall clearly too.

        Otherwise the whole need only not rise clearly: to strengthen a weak card often shortens
        the game, which gives luck and the first move back as much as the card's repair gains.
        """
        now = self.best.imbalance()
        return variant.imbalance().value < (now.low if self._changes_copies(variant) else now.high)

    def _changes_copies(self, variant: Variant) -> bool:
        changed = variant.values.items() ^ self.best.values.items()
        return any(number.is_copies for number, _ in changed)
