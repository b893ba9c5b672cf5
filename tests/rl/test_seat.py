import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import conjury
from conjury.engine.errors import OptionError
from conjury.rl import gym_env
from tests.rl.tables import every_table


class Watcher:
    def __init__(self):
        self.seats = set()

    def choose(self, perspective):
        self.seats.add(perspective.seat)
        return perspective.legal_moves()[0]


def play_out(env, seed):
    """The number of legal actions at each step, and the last step's reward."""
    choices, over = [], False
    env.reset(seed=seed)
    while not over:
        choices.append(env.action_masks().sum())
        _, reward, over, _, _ = env.step(env.action_masks().argmax())
        assert over or reward == 0
    return choices, reward


@every_table
@pytest.mark.filterwarnings("error")
def test_gymnasium_s_own_check_passes_without_a_warning(name, players):
    check_env(gym_env(name, players=players, opponents="easy"))


def test_the_reward_is_the_seat_s_share_of_the_win():
    env, rewards = gym_env("wands", opponents="random"), {}
    for seed in range(12):
        _, reward = play_out(env, seed)
        assert reward == env.position.returns()[env.seat]
        rewards[reward] = env.seat

    assert {0, 1} <= set(rewards)


def test_the_seat_is_drawn_anew_unless_it_is_given():
    def seats(**settings):
        env = gym_env("ferry", players=3, **settings)
        return {env.reset(seed=seed)[1]["seat"] for seed in range(20)}

    assert (seats(), seats(seat=2)) == ({0, 1, 2}, {2})


def test_opponents_sit_in_order_after_the_learner():
    next_one, last_one = Watcher(), Watcher()

    play_out(
        gym_env("ferry", players=4, seat=2, opponents=[next_one, "hard", last_one], iterations=3), 0
    )

    assert (next_one.seats, last_one.seats) == ({3}, {1})


def test_forced_moves_can_be_left_to_the_environment():
    asked, _ = play_out(gym_env("claim", opponents="random"), 0)
    skipping, _ = play_out(gym_env("claim", opponents="random", skip_forced=True), 0)

    assert skipping == [count for count in asked if count > 1] != asked


def test_an_illegal_action_forfeits_and_says_why():
    env = gym_env("wands", seat=0)
    env.reset(seed=0, options={"arrange": {"first": 0}})

    _, reward, over, _, info = env.step(env.game.parse_move("pass"))

    assert (reward, over) == (-1, True) and "cannot pass your turn" in info["illegal"]
    with pytest.raises(conjury.IllegalMove, match="reset"):
        env.step(0)


def test_or_it_raises_and_the_game_goes_on():
    env = gym_env("wands", seat=0, illegal="raise")
    env.reset(seed=0, options={"arrange": {"first": 0}})

    with pytest.raises(conjury.IllegalMove, match="cannot pass your turn"):
        env.step(env.game.parse_move("pass"))

    assert env.step(env.game.parse_move("sacrifice"))[1:3] == (0, False)


def test_a_game_that_ends_before_the_seat_is_asked_is_dealt_again():
    env = gym_env("wands", hand=0, max_turns=1, opponents="random")
    for seed in range(8):
        env.reset(seed=seed)
        assert env.position.to_move() == env.seat


def test_a_seat_that_can_never_move_is_an_error():
    env = gym_env("wands", hand=0, max_turns=1, seat=0, opponents="random")

    with pytest.raises(OptionError, match="never had a move"):
        env.reset(options={"arrange": {"first": 1}})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"opponents": "hrad"}, 'Did you mean "hard"'),
        ({"opponents": ["easy", "easy"]}, "has 1 opponent"),
        ({"opponents": 3}, "has no choose"),
        ({"seat": 2}, "from 0 to 1"),
        ({"iterations": 0}, "iterations"),
        ({"illegal": "ignore"}, "forfeit or raise"),
        ({"plyers": 3}, 'Did you mean "players"'),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(OptionError, match=message):
        gym_env("wands", **settings)


def test_gymnasium_makes_it_by_its_id_and_runs_several_at_once():
    envs = gymnasium.make_vec("conjury.rl.seat:Conjury-v0", 2, name="wands", opponents="random")
    _, info = envs.reset(seed=0)
    wins = 0

    for _ in range(100):
        _, rewards, _, _, info = envs.step(np.argmax(info["action_mask"], axis=1))
        assert (rewards >= 0).all()
        wins += rewards.sum()

    assert wins > 0


def test_what_gymnasium_makes_has_its_action_masks_and_refuses_a_step_before_a_reset():
    env = gymnasium.make("conjury.rl.seat:Conjury-v0", name="wands", opponents="random")
    with pytest.raises(conjury.IllegalMove, match="reset"):
        env.step(0)

    _, info = env.reset(seed=0)

    assert env.action_masks().tolist() == info["action_mask"].astype(bool).tolist()
