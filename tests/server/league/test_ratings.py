from random import Random

import pytest

from conjury.bots import LEVELS
from conjury.engine.catalog import game_names
from conjury.server.league.ratings import NEWCOMER, RatedSeat, Rating, bot_ratings, rating_after


def changes(places, ratings=None, sides=None):
    ratings = ratings or [NEWCOMER] * len(places)
    seats = [RatedSeat(*s) for s in zip(sides or range(len(places)), places, ratings, strict=True)]
    return [rating_after(seats, n).mu - seat.rating.mu for n, seat in enumerate(seats)]


def test_a_better_place_earns_more():
    second, first, fourth, third = changes([2, 1, 4, 3])

    assert first > second > third > fourth
    assert first > 0 > fourth


def test_a_tie_moves_nothing_between_equals_and_brings_others_closer():
    assert changes([1, 1]) == pytest.approx([0, 0])
    strong, weak = changes([1, 1], [Rating(1700, 100), Rating(1400, 100)])
    assert strong < 0 < weak


def test_partners_gain_and_lose_together():
    a, b, c, d = changes([1, 2, 1, 2], sides=[0, 1, 0, 1])

    assert a == pytest.approx(c) == pytest.approx(-b) == pytest.approx(-d)
    assert a > 0


def test_whoever_resigns_from_the_winning_team_loses_alone():
    resigner, rival, partner, _ = changes([3, 2, 1, 2], sides=[0, 1, 0, 1])

    assert resigner < 0 < partner
    assert rival == pytest.approx(-partner)


def test_winning_three_games_in_four_against_a_bot_settles_about_190_above_it():
    rng, rating, history = Random(0), NEWCOMER, []
    for _ in range(150):
        for place in rng.sample([1, 1, 1, 3], 4):
            rating = rating_after(
                [RatedSeat(0, place, rating), RatedSeat(1, 2, Rating(1300, 0))], 0
            )
            history.append(rating.mu)

    assert sum(history[100:]) / len(history[100:]) == pytest.approx(1300 + 191, abs=15)
    assert 30 < rating.sigma < 80


@pytest.mark.parametrize("game", game_names())
def test_each_game_has_landmarks_in_the_order_of_the_levels(game):
    landmarks = bot_ratings(game)

    assert set(landmarks) <= set(LEVELS)
    assert landmarks["easy"].mu < landmarks["medium"].mu == NEWCOMER.mu < landmarks["hard"].mu


def test_a_game_from_another_package_needs_no_landmarks(ferry):
    assert bot_ratings("ferry") == {}
