"""The search: take the free card that most unbalances the set, and race edits of it.

Every variant plays the same seeds. The race goes by the card's own part of the imbalance, which
far fewer games can tell than the whole.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from math import inf
from typing import Any

from conjury.engine import ConjuryError, Game
from conjury.lab.balance.fairness import LEAST_GAMES
from conjury.lab.balance.findings import OF_FAIR_SHARE
from conjury.lab.balance.playing import Lineup
from conjury.lab.card_numbers import CardNumber, between, strides
from conjury.lab.fixes.trials import TrialRunner
from conjury.lab.fixes.variants import Variant

# In measurements of a set: a race, and a round, in which the winner plays the rest of the seeds.
_RACE, _ROUND = 2.0, 2.7
_HEATS = 4
_PROMISING = 3
_FINALISTS = 2
_STEPS = 5  # the most values that are tried along a stride
_GAMES_FOR_COPIES = 0.25  # of a heat, since they hardly change a card's effect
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
                if self._gain(winner, row) > least and self._suits_the_set(winner, row):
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
        """Two heats of long strides each way show which number to change, and two more how far."""
        probes = {
            variant: number
            for number in self.free
            if number.row == row
            for values in strides(number, self.best.value_of(number))
            for variant in islice(self._variants(number, values), 1)
        }
        probe = self._winner(list(probes), _PROMISING, partial(self._promise, row=row), runner)
        if probe is None:
            return None
        number = probes[probe]
        values = between(self.best.value_of(number), probe.value_of(number), _STEPS)
        field = [*self._variants(number, values), probe]
        return self._winner(field, _FINALISTS, partial(self._gain, row=row), runner)

    def _winner(
        self,
        field: list[Variant],
        finalists: int,
        merit: Callable[[Variant], Any],
        runner: TrialRunner,
    ) -> Variant | None:
        """After a heat of the whole field, and one of its best."""
        for going_on in (finalists, 1):
            if not self._heat(field, runner):
                return None
            field = sorted(field, key=merit, reverse=True)[:going_on]
        return field[0]

    def _heat(self, field: Sequence[Variant], runner: TrialRunner) -> bool:
        """Play a heat's games, if there is a field and the budget allows."""
        if not field:
            return False
        played = sum(variant.games for variant in field)
        games = _RACE * self.seeds / _HEATS
        if all(map(self._changes_copies, field)):
            games *= _GAMES_FOR_COPIES
        most = max(_LEAST_HEAT, *(variant.games for variant in field))
        seeds = min(self.seeds, max(most, int(played + games) // len(field)))
        if runner.played + seeds * len(field) - played > self._games:
            return False
        runner.play(field, seeds)
        return True

    def _variants(self, number: CardNumber, values: Iterable[int]) -> Iterator[Variant]:
        """The best set with each value for this number that the game accepts."""
        for value in values:
            with suppress(ConjuryError):
                edited = {**self.best.values, number: value}
                yield Variant(self._game, edited, self._players, self.best.seed)

    def _promise(self, probe: Variant, row: int) -> tuple[float, float]:
        """A stride that turns a card's effect round has passed a value that leaves it none."""
        before, after = (each.effects(each.card(row)) for each in (self.best, probe))
        turned = before and after and before[0].value * after[0].value < 0
        if turned and not self._changes_copies(probe):
            return inf, abs(after[0].value)  # the larger it is, the less likely to be noise
        return self._gain(probe, row), 0.0

    def _gain(self, variant: Variant, row: int) -> float:
        """How much less the card adds to the imbalance than in the best set."""
        if not self._measures_cards():
            return self.best.imbalance().value - variant.imbalance().value
        if not variant.effects(variant.card(row)):
            return -inf
        cards = {self.best.card(row), variant.card(row)}
        gain = self.best.part(cards) - variant.part(cards)
        return gain * _WORTH_OF_COPIES if self._changes_copies(variant) else gain

    def _suits_the_set(self, variant: Variant, row: int) -> bool:
        """A card's part always falls with its copies, so then the whole must fall clearly too.

        A weak card is mended whatever the whole does: a stronger one shortens the game, which
        gives luck and the first move more weight. Otherwise the whole must not rise clearly.
        """
        now, then = self.best.imbalance(), variant.imbalance().value
        if self._changes_copies(variant):
            return then < now.low
        effects = self.best.effects(self.best.card(row))
        return then < now.high or bool(effects and effects[0].high < 0)

    def _changes_copies(self, variant: Variant) -> bool:
        changed = variant.values.items() ^ self.best.values.items()
        return any(number.is_copies for number, _ in changed)
