"""A round robin's seating, and its ratings."""

from itertools import combinations
from math import isfinite, log10

import numpy as np
import pytest

import conjury
from conjury import ConjuryError
from conjury.engine.match import open_record
from conjury.lab import RoundRobin, elo

DUEL = conjury.load("wands", life=4)


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr(elo, "RESAMPLES", 60)


def deals(won, lost, halved=0):
    return dict(enumerate([(2, 0)] * won + [(0, 2)] * lost + [(1, 1)] * halved))


def test_bots_are_ranked_by_strength_with_medium_at_1500():
    ranking = RoundRobin(DUEL, ["random", "Medium", "easy"], 60).run(1)

    best, *_, worst = ranking.ratings
    assert [each.bot for each in ranking.ratings] == ["medium", "easy", "random"]
    assert (ranking.anchor, best.rating, best.games, ranking.games) == ("medium", 1500, 120, 180)
    assert worst.low < worst.rating < worst.high < 1500
    assert sum(each.share for each in ranking.ratings) == pytest.approx(1.5)


@pytest.mark.parametrize(
    ("players", "seatings"),
    [(2, "er re"), (3, "eer ere ree rre rer err"), (4, "erer rere")],
)
def test_a_pair_shares_the_seats_evenly(players, seatings, tmp_path):
    game = conjury.load("wands", players=players, life=1)

    [match] = RoundRobin(game, ["easy", "random"], 1).run(1, records=tmp_path).matches

    records = [open_record(path).record for path in tmp_path.iterdir()]
    seated = ["".join(seat["bot"][0] for seat in record.seats) for record in records]
    assert sorted(seated) == sorted(seatings.split())
    assert [each.fair_share for each in match.bots] == [0.5, 0.5]


@pytest.mark.parametrize(("games", "rated"), [(4, 0), (8, 3)])
def test_a_run_that_is_cut_short_is_rated_once_every_pair_has_played(games, rated):
    def stop(done):
        if done == games:
            raise KeyboardInterrupt

    contest = RoundRobin(DUEL, ["easy", "random", "medium"], 1000)
    with pytest.raises(KeyboardInterrupt):
        contest.run(1, stop)

    assert (contest.ranking().games, len(contest.ranking().ratings)) == (games, rated)


@pytest.mark.parametrize(
    ("bots", "cause"), [(["easy"], "2 to 64 bots, not 1"), (["easy", "EASY"], "named twice")]
)
def test_a_round_robin_needs_different_bots(bots, cause):
    with pytest.raises(ConjuryError, match=cause):
        RoundRobin(DUEL, bots, 2)


def test_odds_of_ten_to_one_are_400_points():
    _, gap = elo.elo_gaps(2, {(0, 1): deals(100, 1000)}, 2, 0)

    assert gap.value == pytest.approx(400 * log10(1000.5 / 100.5), abs=0.1)


def test_a_clean_sweep_has_a_finite_rating_and_a_wide_interval():
    sweeps = {pair: deals(50, 0) for pair in combinations(range(4), 2)}

    best, *_ = elo.elo_gaps(4, sweeps, 2, 1)

    assert isfinite(best.high)
    assert 300 < best.low < best.value < best.high - 300


def test_the_interval_takes_a_deal_as_one_observation(monkeypatch):
    monkeypatch.setattr(elo, "RESAMPLES", 400)

    _, lucky = elo.elo_gaps(2, {(0, 1): deals(200, 200)}, 2, 0)
    _, steady = elo.elo_gaps(2, {(0, 1): deals(2, 2, 396)}, 2, 0)

    by_formula = 1.96 * 400 / np.log(10) * np.sqrt(4 / 400)
    assert (lucky.high - lucky.low) / 2 == pytest.approx(by_formula, rel=0.15)
    assert steady.high - steady.low < by_formula / 3
