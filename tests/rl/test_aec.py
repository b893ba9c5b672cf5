import copy
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

import conjury
from conjury.engine.errors import OptionError
from tests.rl.tables import TINY_SET, every_game, every_table, no_warnings

DIGEST = """
import hashlib, conjury
digest = hashlib.sha256()
for name in conjury.game_names():
    table, seat = conjury.rl.env(name), conjury.rl.gym_env(name, opponents="easy")
    for seed in (5, None):
        table.reset(seed=seed)
        for step, agent in enumerate(table.agent_iter(60)):
            seen, reward, over, _, _ = table.last()
            moves = seen["action_mask"].nonzero()[0]
            table.step(None if over else moves[step % len(moves)])
            digest.update(seen["observation"].tobytes() + f"{agent} {reward}".encode())
        seat.reset(seed=seed)
        for _ in range(3):
            digest.update(seat.step(seat.action_masks().argmax())[0].tobytes())
    state = conjury.rl.openspiel_game(name).dealt(5)
    for _ in range(9):
        state.apply_action(state.legal_actions()[0])
    digest.update(state.information_state_string(0).encode())
"""


def play_out(env):
    """Each agent's reward and info at the end of a game of first legal moves."""
    outcomes = {}
    for agent in env.agent_iter():
        seen, reward, over, _, info = env.last()
        outcomes[agent] = reward, info
        env.step(None if over else seen["action_mask"].argmax())
    return outcomes


@every_table
@no_warnings
def test_pettingzoo_s_own_checks_pass_without_a_warning(name, players):
    api_test(conjury.rl.env(name, players=players), num_cycles=200)
    seed_test(lambda: conjury.rl.env(name, players=players), num_cycles=20)


def test_they_pass_with_edited_cards():
    api_test(conjury.rl.env("wands", cards=TINY_SET, hand=3))


@every_game
def test_pettingzoo_s_check_of_rendering_passes(name):
    render_test(lambda render_mode: conjury.rl.env(name, render_mode=render_mode))


@pytest.mark.slow
@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_every_adapter_gives_the_same_games_in_another_process(hash_seed):
    here = {}
    exec(DIGEST, here)

    there = subprocess.check_output(
        [sys.executable, "-c", DIGEST + "print(digest.hexdigest())"],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        text=True,
    )

    assert there.strip() == here["digest"].hexdigest()


def test_a_seed_deals_the_library_s_game_and_then_new_ones():
    env = conjury.rl.env("claim")

    env.reset(seed=7)
    first = env.position.view(0)
    env.reset()

    assert first == conjury.load("claim").start(7).view(0) != env.position.view(0)


def test_rewards_are_the_shares_of_the_win():
    env = conjury.rl.env("claim", players=4)
    env.reset(seed=1)

    outcomes = play_out(env)

    assert [outcomes[f"player_{seat}"][0] for seat in range(4)] == env.position.returns()
    assert outcomes["player_2"][1]["score"] == env.position.scores()[2]
    with pytest.raises(conjury.IllegalMove, match="reset"):
        env.step(0)


def test_an_illegal_action_names_the_rule_and_changes_nothing():
    env = conjury.rl.env("wands")
    env.reset(seed=0, options={"arrange": {"first": 1}})
    before = env.state()

    with pytest.raises(conjury.IllegalMove, match="cannot pass your turn"):
        env.step(env.game.parse_move("pass"))
    with pytest.raises(conjury.MalformedMove, match="whole number"):
        env.step(None)

    assert env.agent_selection == "player_1"
    assert np.array_equal(env.state(), before) and env.state_space.contains(before)


def test_pettingzoo_s_wrapper_can_end_the_game_at_an_illegal_action_instead():
    env = TerminateIllegalWrapper(conjury.rl.env("wands"), illegal_reward=-1)
    env.reset(seed=0, options={"arrange": {"first": 1}})
    env.last()

    env.step(env.unwrapped.game.parse_move("pass"))

    assert {agent: reward for agent, (reward, _) in play_out(env).items()} == {
        "player_0": 0,
        "player_1": -1,
    }


def test_text_shows_the_hand_of_the_seat_to_move_alone():
    env = conjury.rl.env("wands", render_mode="ansi")
    arrange = {"hands": [["meteor"], ["inferno"]], "deck": ["zap"], "first": 0}
    env.reset(seed=0, options={"arrange": arrange})

    assert "Meteor" in env.render() and "Inferno" not in env.render()
    with pytest.raises(OptionError, match="render mode"):
        conjury.rl.env("wands", render_mode="rgb_array")


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(duplicate):
    env = conjury.rl.env("claim")
    env.reset(seed=3)

    assert play_out(duplicate(env)) == play_out(env)
