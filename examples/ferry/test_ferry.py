"""Ferry's own tests. Install the package, then run pytest in this folder."""

import pytest

import conjury
from conjury.testing import check_game, play


def two_alike_hands(*crates):
    """Both players hold these three crates, so it does not matter who starts."""
    state = conjury.load("ferry").start(seed=1, arrange={"quay": [*crates, *crates]})
    return state, state.to_move()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_ferry_keeps_every_promise_of_the_engine(players):
    check_game(conjury.load("ferry", players=players))


def test_a_full_ferry_sails_and_pays_its_loader_a_point_a_crate():
    state, first = two_alike_hands("2", "4", "6")

    play(state, "load 4", "load 4", "load 2")

    assert (state.scores()[first], state.scores()[1 - first]) == (3, 0)


def test_an_overloaded_ferry_sinks_and_pays_everyone_else():
    state, first = two_alike_hands("2", "4", "6")

    play(state, "load 6", "load 6")

    assert (state.scores()[first], state.scores()[1 - first]) == (1, 0)
