"""Vector environments are made by copying one, which must not make them all play the same games."""

import copy
import pickle

import pytest

import conjury

pytestmark = [
    pytest.mark.parametrize("make", [conjury.rl.env, conjury.rl.gym_env]),
    pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))]),
]


def next_deals(env, duplicate):
    copies = [duplicate(env) for _ in range(3)]
    for each in copies:
        each.reset()
    return {str([each.position.view(seat) for seat in range(2)]) for each in copies}


@pytest.mark.parametrize("resets", [0, 1])
def test_copies_of_an_unseeded_environment_deal_different_games(make, duplicate, resets):
    env = make("claim")
    for _ in range(resets):
        env.reset()

    assert len(next_deals(env, duplicate)) == 3


def test_copies_of_a_seeded_one_go_on_as_it_would(make, duplicate):
    env = make("claim")
    env.reset(seed=1)

    assert len(next_deals(env, duplicate)) == 1
