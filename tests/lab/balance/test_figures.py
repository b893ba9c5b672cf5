"""The figures are right: beside the rows, beside SciPy, and beside an answer that is known."""

import random
from collections import Counter
from dataclasses import asdict

import numpy as np
import polars
import pytest
from scipy import stats

from conjury.engine.intervals import Estimate
from conjury.lab.balance import wording
from conjury.lab.balance.estimates import quantile
from conjury.lab.balance.sums import Moments
from tests.games.wands.situations import card_file
from tests.lab.balance.sets import items, report


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("rows") / "rows.parquet"
    return report("wands", 200, 7, rows=path, players=3).figures, polars.read_parquet(path)


def test_seats_are_counted_from_whoever_starts_and_have_wilsons_interval(played):
    figures, rows = played

    for place, seat in enumerate(figures.seats):
        wins = sum(row[f"win_{(row['first'] + place) % 3}"] for row in rows.iter_rows(named=True))
        low, high = stats.binomtest(round(wins), 200).proportion_ci(method="wilson")
        expected = {"value": wins / 200, "low": low, "high": high}
        assert asdict(seat.wins) == pytest.approx(expected, abs=5e-4)
    assert set(rows["first"]) == {0, 1, 2}


def test_means_have_students_interval(played):
    figures, rows = played
    means = {"length": figures.spreads[0].mean}
    means["used.cards.zap"] = items(figures, "cards")["zap"].uses

    for column, mean in means.items():
        low, high = stats.ttest_1samp(rows[column], 0).confidence_interval()
        assert (mean.value, mean.low, mean.high) == pytest.approx((rows[column].mean(), low, high))


def test_a_spread_counts_every_game(played):
    figures, rows = played

    highest = rows.select(polars.max_horizontal("^score_.*$")).to_series()
    assert figures.spreads[1].counts == sorted(Counter(highest).items())


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_a_percentiles_interval_is_that_of_the_order_statistics(share):
    values = random.Random(1).sample(range(10_000), 300)

    found = quantile(Counter(values), share)

    assert (found.low, found.high) == stats.quantile_test(values, p=share).confidence_interval()


@pytest.mark.slow
def test_an_effect_is_the_change_in_the_chance_of_winning():
    """Whoever holds the one Doom wins, and otherwise the win is shared: it is worth 50 points."""
    cards = card_file("doom,Doom,blast,1,chosen,damage 20", "dud,Dud,counter,80,answered,skip")

    found = report("wands", 3000, cards=cards, max_turns=2, hand=3)

    # The second player's first draw is not part of the deal, and dilutes it by 1 in 75 or so.
    effect = items(found.figures, "cards")["doom"].effect
    assert effect.value == pytest.approx(0.5, abs=0.03)
    assert effect.low < 0.5 < effect.high


@pytest.mark.parametrize("largest", [2**20, 2**44, 2**62])
def test_sums_are_exact_however_large(largest):
    rng = random.Random(largest)
    values = [rng.randrange(-largest, largest) for _ in range(1000)]

    moments = Moments.of([np.array(values).reshape(-1, 1)])

    assert moments.total(0, 0) == sum(values)
    assert moments.squares([1], 0) == sum(value * value for value in values)


@pytest.mark.parametrize(
    ("estimate", "measure", "text"),
    [
        ((0.576, 0.569, 0.583), "wins", "57.6% (56.9% to 58.3%)"),
        ((0.0, 0.0, 0.0002), "rate", "0.00% (0.00% to 0.02%)"),
        ((0.9995, 0.997, 0.9999), "shared", "99.95% (99.70% to 99.99%)"),
        ((-0.025, -0.031, 0.018), "effect", "−2.5 (−3.1 to +1.8)"),
        ((1234.56, 1234.51, 1234.61), "length", "1,234.56 (1,234.51 to 1,234.61)"),
    ],
)
def test_a_figure_has_the_digits_that_its_interval_needs(estimate, measure, text):
    assert wording.with_interval(Estimate(*estimate), measure) == text
