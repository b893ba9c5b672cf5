from random import Random

from conjury.engine.player_names import PlayedBy
from conjury.server.league.places import placings
from conjury.server.tables.loaded_games import load_new_game

PLAYER, BOTH, STAND_IN, RESIGNED = PlayedBy
TEAMS = [(0, 2), (1, 3)]


def placed(winners, scores, played_by=None, teams=(), disqualified=()):
    result = {"winners": winners, "scores": scores}
    found = placings(result, played_by or [PLAYER] * len(scores), teams, disqualified)
    return [(placing.place, placing.outcome) for placing in found]


def test_the_winner_is_first_even_without_the_best_score():
    assert placed([1], [90, 70, 60]) == [(2, "lost"), (1, "won"), (3, "lost")]


def test_equal_scores_share_a_place_unless_the_game_broke_the_tie():
    assert placed([0], [9, 9, 4, 4]) == [(1, "won"), (2, "lost"), (3, "lost"), (3, "lost")]


def test_a_shared_win_is_a_tie():
    assert placed([0, 2], [5, 1, 5]) == [(1, "tied"), (3, "lost"), (1, "tied")]


def test_a_game_that_nobody_wins_is_a_tie():
    assert placed([], [3, 1]) == [(1, "tied"), (1, "tied")]


def test_partners_share_their_place_and_both_win():
    assert placed([1, 3], [2, 5, 2, 5], teams=TEAMS) == [(2, "lost"), (1, "won")] * 2


def test_a_win_in_which_a_bot_made_any_move_goes_to_the_next_player():
    for played_by in (BOTH, STAND_IN):
        found = placed([0], [9, 5, 3], [played_by, PLAYER, PLAYER])

        assert found == [(3, "played for"), (1, "won"), (2, "lost")]


def test_a_resignation_is_last_even_if_the_bot_then_wins():
    found = placed([0], [9, 5, 3], [RESIGNED, STAND_IN, PLAYER])

    assert found == [(3, "resigned"), (2, "played for"), (1, "won")]


def test_a_resignation_does_not_cost_the_partner_the_win():
    found = placed([0, 2], [5, 2, 5, 2], [RESIGNED, PLAYER, PLAYER, PLAYER], TEAMS)

    assert found == [(3, "resigned"), (2, "lost"), (1, "won"), (2, "lost")]


def test_nobody_wins_if_nobody_played_to_the_end():
    assert placed([0], [1, 1], [BOTH, RESIGNED]) == [(1, "played for"), (2, "resigned")]


def test_whoever_is_disqualified_does_not_inherit_the_win_of_someone_who_resigned():
    found = placed([0], [70, 90, 60], [RESIGNED, PLAYER, PLAYER], disqualified=[1])

    assert found == [(3, "resigned"), (2, "lost"), (1, "won")]


def test_whoever_is_arrested_in_first_class_is_disqualified():
    loaded, rng = load_new_game("first-class", {"players": 2, "modules": ["A", "C"]}), Random(1)
    state = loaded.game.start(1)
    assert not loaded.presenter.disqualified(state)
    while not state.is_over():
        state.apply(rng.choice(state.legal_moves()))

    assert loaded.presenter.disqualified(state) == [state.view(None)["murder"]["arrested"]]
