"""Trains sb3-contrib's MaskablePPO on Wands until it beats `random`, then enters it in the arena.

In Conjury's source folder:

    pip install ".[rl]" sb3-contrib
    python -m examples.ppo_wands

It leaves the model in the current folder, and the arena can then seat it against any bot:

    conjury arena wands --bots examples.ppo_wands:Trained,medium --games 1000
"""

import argparse
import subprocess
import sys
from functools import cache
from time import process_time

import numpy as np
import torch
from gymnasium import spaces
from gymnasium.wrappers import TransformObservation
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

import conjury.rl

MODEL = "wands-ppo.zip"
GOAL = 0.8  # in the trial games: well enough above 75% for that to hold on other deals
TRIAL_GAMES = 400
STEPS_BETWEEN_TRIALS = 20_480
MOST_TRIALS = 25
# Neither training nor its trials are dealt what the arena deals, which counts from 0.
TRAINING_SEED, TRIAL_SEED = 1_000_000, 2_000_000

torch.set_num_threads(1)  # the network is too small to gain from more


def squash(observation):
    """Observations are plain counts, from a card or two up to 500 turns. A network wants less."""
    return np.log1p(observation)


def make_env():
    env = conjury.rl.gym_env("wands", opponents="random", skip_forced=True)
    space = spaces.Box(squash(env.observation_space.low), squash(env.observation_space.high))
    return TransformObservation(env, squash, space)


def win_share(model):
    env, wins = make_env(), 0.0
    for seed in range(TRIAL_SEED, TRIAL_SEED + TRIAL_GAMES):
        (observation, info), over = env.reset(seed=seed), False
        while not over:
            action, _ = model.predict(
                observation, action_masks=info["action_mask"], deterministic=True
            )
            observation, reward, over, _, info = env.step(action)
        wins += reward
    return wins / TRIAL_GAMES


def train(seed):
    model = MaskablePPO(
        "MlpPolicy",
        DummyVecEnv([make_env] * 32),
        n_steps=64,
        batch_size=256,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=1.0,  # a slow win is as good as a quick one
        ent_coef=0.01,
        seed=TRAINING_SEED + seed,
        device="cpu",
    )
    for _ in range(MOST_TRIALS):
        model.learn(STEPS_BETWEEN_TRIALS, reset_num_timesteps=False)
        share = win_share(model)
        print(
            f"{model.num_timesteps:,} steps, {process_time():.0f} s: wins {share:.1%}", flush=True
        )
        if share >= GOAL:
            break
    else:
        print(f"It has not reached {GOAL:.0%}, and is saved as it is.")
    model.save(MODEL)


@cache
def _load(game):
    return MaskablePPO.load(MODEL, device="cpu"), conjury.rl.encoder(game)


class Trained:
    """The saved model as a bot. Like any other, it is handed only its seat's perspective."""

    def choose(self, perspective):
        moves = perspective.legal_moves()
        if len(moves) == 1:
            return moves[0]
        model, encoder = _load(perspective.game)
        observation, mask = encoder.see(perspective)
        action, _ = model.predict(squash(observation), action_masks=mask, deterministic=True)
        return int(action)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", default="2000", help="in the arena")
    arguments = parser.parse_args()
    train(arguments.seed)
    arena = ["arena", "wands", "--bots", "examples.ppo_wands:Trained,random", "--workers", "1"]
    return subprocess.call([sys.executable, "-m", "conjury", *arena, "--games", arguments.games])


if __name__ == "__main__":
    raise SystemExit(main())
