"""From a batch of games to the numbers that are summed.

Every figure of the report is a ratio of two sums over games, so a game gives each measure a top
and a bottom. A whole game is one observation: its seats are never taken as independent.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conjury.engine import Game
from conjury.engine.catalog import find_box
from conjury.engine.survey import Family, Survey
from conjury.lab.balance.playing import PlayedGame
from conjury.lab.balance.sums import UNIT, Ints, rounded

SPREADS = ("length", "highest", "lowest", "gap")


class MeasureKey(NamedTuple):
    """A measure, and what it is of: a place in the order of play, or an item of a family."""

    measure: str
    family: str = ""
    item: str = ""


@dataclass
class Values:
    """A row for each game. `chance` is summed already: see `_effects`."""

    tops: Ints
    bottoms: Ints
    chance: Ints
    spreads: dict[str, Ints]
    used: Ints


def survey_of(game: Game) -> Survey:
    return (find_box(game.name).survey or Survey)(game)


class Measures:
    """The measures of one game and set. `columns` says where each is found in the sums."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.survey = survey = survey_of(game)
        self.items = [(family, item) for family in survey.families for item in family.items]
        self.named = {(family.id, item.id): (family, item) for family, item in self.items}
        self._first = [item.numbers[0] for _, item in self.items]
        self._groups = {
            place: list(item.numbers)
            for place, (_, item) in enumerate(self.items)
            if len(item.numbers) > 1
        }
        places = [str(place) for place in range(survey.sides)]
        keys = [
            *(MeasureKey(measure, item=place) for measure in ("wins", "score") for place in places),
            *(MeasureKey(measure) for measure in (*SPREADS, "shared", "stalled")),
            *(
                MeasureKey(measure, family.id, item.id)
                for measure in ("uses", "rate", "effect")
                for family, item in self.items
            ),
        ]
        self.columns = {key: column for column, key in enumerate(keys)}

    @property
    def card_families(self) -> list[Family]:
        """Those of single cards, without any that only repeats an earlier one's cards as groups."""
        found: dict[tuple[frozenset[tuple[int, ...]], str], Family] = {}
        for family in self.survey.families:
            numbers = frozenset(item.numbers for item in family.items)
            if all(len(each) == 1 for each in numbers):
                found.setdefault((numbers, family.used), family)
        return list(found.values())

    def values(self, games: Sequence[PlayedGame]) -> Values:
        sides, count = self.survey.sides, len(games)
        wins = np.array([game.wins for game in games]).reshape(count, -1, sides).sum(axis=1)
        scores = np.array([game.scores for game in games], np.int64)[:, :sides]
        order = (np.array([[game.watch.first] for game in games]) + np.arange(sides)) % sides
        ranked = np.sort(scores, axis=1)
        spreads = {
            "length": np.array([game.watch.length for game in games], np.int64),
            "highest": ranked[:, -1],
            "lowest": ranked[:, 0],
            "gap": ranked[:, -1] - ranked[:, -min(2, sides)],
        }
        used = self._counts([game.watch.used for game in games])
        had = self._counts([game.watch.had for game in games])
        counts = np.column_stack(
            [
                np.take_along_axis(scores, order, axis=1),
                *(spreads[name] for name in SPREADS),
                np.count_nonzero(wins, axis=1) > 1,
                [bool(game.ending) and game.ending == self.survey.stalled for game in games],
                used,
                used,
            ]
        )
        gains, doses, chance = self._effects(games, wins)
        by_place = rounded(np.take_along_axis(wins, order, axis=1) * UNIT)
        tops = np.hstack([by_place, counts * UNIT, gains])
        ones = np.ones((count, tops.shape[1] - 2 * len(self.items)), np.int64)
        bottoms = np.hstack([ones * UNIT, had * UNIT, doses])
        return Values(
            tops, bottoms, np.pad(chance, (tops.shape[1] - len(chance), 0)), spreads, used
        )

    def _effects(self, games: Sequence[PlayedGame], wins: NDArray[Any]) -> tuple[Ints, Ints, Ints]:
        """The top and bottom of each item's effect, and the variance that chance gives the top.

        A side's luck is the copies that it drew less those that it could expect. It averages 0
        whatever went before, so it can go with winning only by causing it. The top sums luck
        times winning, and the bottom luck times copies, which makes the ratio an effect per copy.
        `chance` is the top's variance if the game's wins were shuffled among its sides.
        """
        sides, count = self.survey.sides, len(games)
        draws = [draw for game in games for draw in game.watch.draws]
        rows = np.array(
            [
                place * sides + draw.seat % sides
                for place, game in enumerate(games)
                for draw in game.watch.draws
            ],
            np.int64,
        )

        def copies(sources: list[Sequence[int]]) -> Ints:
            """In units, what each side would get on average, drawing its cards from these."""
            pairs = zip(draws, sources, strict=True)
            odds = [len(draw.cards) / max(1, len(source)) for draw, source in pairs]
            by_number = rounded(self._tally(sources, rows, count * sides, odds) * UNIT)
            return self._by_item(by_number).reshape(count, sides, len(self.items))

        got = copies([draw.cards for draw in draws])
        luck = got - copies([draw.pool for draw in draws])
        extra = (got - copies([draw.whole for draw in draws])) / UNIT
        # One side's gain is the others' loss, so it shows as this much more of a lead over them.
        own = 1 - 1 / sides
        lead = (wins - 1 / sides) * own
        gains = rounded(luck * lead[:, :, None]).sum(axis=1)
        doses = rounded(luck * (extra - extra.sum(axis=1, keepdims=True) / sides)).sum(axis=1)
        uneven = luck - luck.sum(axis=1, keepdims=True) / sides
        swing = rounded(lead * lead * UNIT).sum(axis=1) / (max(1, sides - 1) * UNIT * UNIT)
        chance = rounded(uneven * uneven * swing[:, None, None]).sum(axis=(0, 1))
        return gains, doses, chance

    def _counts(self, lists: Sequence[Sequence[int]]) -> Ints:
        return self._by_item(self._tally(lists, np.arange(len(lists)), len(lists)))

    def _tally(
        self,
        lists: Sequence[Sequence[int]],
        rows: Ints,
        height: int,
        weights: Sequence[float] | None = None,
    ) -> NDArray[Any]:
        """How often each number is in the lists of each row."""
        size, lengths = self.survey.size, np.fromiter(map(len, lists), np.int64, len(lists))
        numbers = np.fromiter(chain.from_iterable(lists), np.int64, lengths.sum())
        cells = np.repeat(rows * size, lengths) + numbers
        each = None if weights is None else np.repeat(weights, lengths)
        return np.bincount(cells, each, height * size).reshape(height, size)

    def _by_item(self, by_number: Ints) -> Ints:
        by_item = by_number.take(self._first, axis=1)
        for place, numbers in self._groups.items():
            by_item[:, place] = by_number[:, numbers].sum(axis=1)
        return by_item
