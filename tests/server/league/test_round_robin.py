from collections import Counter
from itertools import combinations, permutations

import pytest

from conjury.server.league.round_robin import pairings
from conjury.server.league.standings import Meeting, standings

WIN, LOSS, TIE = (1, 0), (0, 1), (0.5, 0.5)


@pytest.mark.parametrize("entrants", [2, 3, 4, 5, 6, 7, 8, 31, 32])
def test_everyone_meets_everyone_once_with_one_game_a_round_and_fair_seats(entrants):
    games = pairings(entrants)
    firsts = Counter(game.first for game in games)

    assert sorted(tuple(sorted(g[1:])) for g in games) == list(combinations(range(entrants), 2))
    assert len({(game.round, who) for game in games for who in game[1:]}) == 2 * len(games)
    assert games[-1].round == entrants - 1 + entrants % 2
    assert all(abs(2 * firsts[who] - (entrants - 1)) <= 1 for who in range(entrants))


def test_a_second_cycle_swaps_the_seats():
    games = pairings(5, cycles=2)

    assert sorted(game[1:] for game in games) == list(permutations(range(5), 2))
    assert [game.round for game in games] == [n // 2 + 1 for n in range(20)]


def table(entrants, points, left=()):
    """`points` has a result for each pair in order: 0 and 1, 0 and 2, and so on."""
    pairs = zip(combinations(range(entrants), 2), points, strict=True)
    rows = standings(entrants, [Meeting(*pair, result) for pair, result in pairs], left)
    return [(row.rank, row.entrant, row.points) for row in rows]


def test_a_win_is_one_point_and_a_tie_half():
    assert table(3, [LOSS, TIE, None]) == [(1, 1, 1), (2, 0, 0.5), (2, 2, 0.5)]


def test_their_own_game_parts_two_who_are_level():
    found = table(4, [LOSS, WIN, WIN, LOSS, WIN, LOSS])

    assert found == [(1, 1, 2), (2, 0, 2), (3, 3, 1), (4, 2, 1)]


def test_then_it_counts_whom_they_beat():
    """0 and 1 tied with each other. 1 beat 2, who has more points than 3, whom 0 beat."""
    found = table(4, [TIE, None, WIN, WIN, None, WIN])

    assert found[:2] == [(1, 1, 1.5), (2, 0, 1.5)]


def test_then_the_number_of_wins():
    meetings = [Meeting(0, 2, TIE), Meeting(0, 3, TIE), Meeting(1, 4, WIN), Meeting(4, 5, TIE)]
    first, second, *_ = standings(6, meetings)

    assert (first.points, first.sonneborn_berger) == (second.points, second.sonneborn_berger)
    assert [(first.entrant, first.rank), (second.entrant, second.rank)] == [(1, 1), (0, 2)]


def test_three_who_beat_each_other_share_first_place():
    assert [rank for rank, _, _ in table(3, [WIN, LOSS, WIN])] == [1, 1, 1]


def test_the_games_of_someone_who_leaves_early_are_struck_out():
    found = table(4, [WIN, None, None, WIN, None, None], left={0})

    assert found == [(1, 1, 1), (2, 2, 0), (2, 3, 0), (None, 0, 0)]


def test_someone_who_leaves_after_half_of_their_games_forfeits_the_rest():
    assert table(3, [WIN, None, WIN], left={0}) == [(1, 0, 1), (1, 1, 1), (1, 2, 1)]
