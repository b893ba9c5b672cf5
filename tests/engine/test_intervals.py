"""The intervals mean what they say."""

from random import Random
from statistics import NormalDist

import pytest

from conjury.engine.intervals import Z_95, SampleMean, mean_share, wilson


def interval(shares):
    found = mean_share(shares)
    return found.low, found.high


def test_a_sample_mean_has_its_standard_error_and_a_normal_margin():
    found = SampleMean.of([1, 2, 3, 4, 5])

    assert (found.mean, found.error) == pytest.approx((3, 0.5**0.5))
    assert found.margin == pytest.approx(NormalDist().inv_cdf(0.975) * found.error)


def test_wilsons_interval_for_a_clean_sweep_reaches_down_by_the_added_trials():
    found = wilson(1.0, 10)

    assert (found.low, found.high) == pytest.approx((10 / (10 + Z_95**2), 1))


def test_for_plain_wins_and_losses_it_is_agresti_and_coulls_interval():
    assert interval([1] * 15 + [0] * 5) == pytest.approx((0.5275, 0.8919), abs=1e-4)


def test_a_clean_sweep_leaves_doubt_that_shrinks_with_more_deals():
    few, many = interval([1] * 5), interval([1] * 500)

    assert few[0] < 0.6 < 0.98 < many[0] < 1
    assert few[1] == many[1] == 1


def test_no_deals_say_nothing():
    assert interval([]) == pytest.approx((0, 1))


@pytest.mark.parametrize("deals", [5, 60])
@pytest.mark.parametrize(
    "odds",  # of losing both games of a deal, splitting them, and winning both
    [(25, 50, 25), (35, 0, 65), (2, 86, 12), (1, 4, 95)],
)
def test_the_truth_is_inside_about_95_times_in_100_however_a_deals_games_go_together(deals, odds):
    rng, truth = Random(1), (odds[1] / 2 + odds[2]) / 100

    found = [interval(rng.choices((0, 0.5, 1), odds, k=deals)) for _ in range(1000)]

    assert sum(low <= truth <= high for low, high in found) >= 930
