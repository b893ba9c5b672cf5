"""Trains OpenSpiel's JAX NFSP on the full two-player Wands, from the information-state tensor.

In Conjury's source folder:

    pip install ".[openspiel,train]" flax chex
    python -m examples.nfsp_wands

The full game's exploitability cannot be computed, so it prints results against random play.
"""

import argparse
from time import process_time

import numpy as np
from open_spiel.python import rl_environment
from open_spiel.python.jax import nfsp

import conjury.rl

TRIAL_SEED = 1_000_000


def squashed(step):
    """The tensor holds plain counts, from a card or two up to 500 turns. A network wants less."""
    tensors = np.log1p(np.array(step.observations["info_state"], np.float32))
    return step._replace(observations=step.observations | {"info_state": tensors})


def train_one_game(env, agents):
    step = squashed(env.reset())
    while not step.last():
        action = agents[step.current_player()].step(step).action
        step = squashed(env.step([int(action)]))
    for agent in agents:
        agent.step(step)


def share_against_random(game, agents, mode, games):
    """The agents take turns to play, each in its own seat. Every trial has the same deals."""
    env, rng, wins = rl_environment.Environment(game), np.random.default_rng(0), 0.0
    env.seed(TRIAL_SEED)
    for number in range(games):
        agent, step = agents[number % 2], env.reset()
        with agent.temp_mode_as(mode):
            while not step.last():
                legal = step.observations["legal_actions"][step.current_player()]
                if step.current_player() == agent.player_id and len(legal) > 1:
                    action = agent.step(squashed(step), is_evaluation=True).action
                else:
                    action = rng.choice(legal)
                step = env.step([int(action)])
        wins += step.rewards[agent.player_id]
    return wins / games


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=300, help="of training")
    parser.add_argument("--trial-games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()

    game = conjury.rl.openspiel_game("wands", recall=2)
    env = rl_environment.Environment(game)
    env.seed(asked.seed)
    agents = [
        nfsp.NFSP(
            seat,
            game.information_state_tensor_size(),
            game.num_distinct_actions(),
            hidden_layers_sizes=[64],
            reservoir_buffer_capacity=20_000,
            anticipatory_param=0.5,
            rl_learning_rate=1e-3,
            sl_learning_rate=1e-3,
            min_buffer_size_to_learn=500,
            learn_every=8,
            optimizer_str="adam",
            seed=2 * asked.seed + seat,
            allow_checkpointing=False,
            replay_buffer_capacity=20_000,
            update_target_network_every=200,
            epsilon_start=0.2,
            epsilon_end=0.05,
        )
        for seat in range(2)
    ]
    for done in range(asked.games + 1):
        if done:
            train_one_game(env, agents)
        if done in (0, asked.games):
            average, best = (
                share_against_random(game, agents, mode, asked.trial_games)
                for mode in (nfsp.MODE.AVERAGE_POLICY, nfsp.MODE.BEST_RESPONSE)
            )
            print(
                f"{done:,} games, {process_time():.0f} s: against random, the average policy "
                f"wins {average:.1%}, and the best response {best:.1%}",
                flush=True,
            )


if __name__ == "__main__":
    main()
