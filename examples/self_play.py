"""Learns a game by self-play on `conjury.rl.batch_env`, with PPO in JAX, then enters the arena.

In Conjury's source folder:

    pip install ".[train]"
    python -m examples.self_play wands

It leaves the model in the current folder, and the arena can then seat it against any bot:

    conjury arena wands --bots examples.self_play:Trained,hard --games 200
"""

import argparse
import subprocess
import sys
from functools import cache
from time import process_time

import jax
import jax.numpy as jnp
import numpy as np
import optax

import conjury.rl

MODEL = "{}-self-play.npz"
GAMES, STEPS = 256, 32  # in each round
HIDDEN, EPOCHS, MINIBATCHES = 128, 2, 8
LEARNING_RATE, LAMBDA, CLIP, ENTROPY = 2e-3, 0.9, 0.2, 0.01
TRIAL_GAMES = 1000
# Neither training nor its trials are dealt what the arena deals, which counts from 0.
TRAINING_SEED, TRIAL_SEED = 10_000_000, 20_000_000


def new_network(env, rng):
    def layer(inputs, outputs, gain):
        return np.float32(rng.normal(0, gain / inputs**0.5, (inputs, outputs)))

    return {
        "first": layer(env.encoder.size, HIDDEN, 1.4),
        "second": layer(HIDDEN, HIDDEN, 1.4),
        "policy": layer(HIDDEN, env.game.move_count, 0.01),
        "value": layer(HIDDEN, env.game.players, 0.01),
    }


@jax.jit
def forward(network, observation, mask):
    """The log-probability of each move, and each seat's expected share of the win."""
    hidden = jnp.sign(observation) * jnp.log1p(jnp.abs(observation))  # counts run into the 100s
    hidden = jax.nn.relu(jax.nn.relu(hidden @ network["first"]) @ network["second"])
    logits = jnp.where(mask, hidden @ network["policy"], -1e9)
    return jax.nn.log_softmax(logits), jax.nn.softmax(hidden @ network["value"])


def draw(log_probabilities, rng):
    """An action for each row, by the Gumbel-max trick."""
    return np.argmax(np.asarray(log_probabilities) + rng.gumbel(size=log_probabilities.shape), 1)


def play_round(network, env, seen, rng):
    """One network moves for every seat. Returns its samples, and where the games now stand."""
    rows, steps = np.arange(env.size), []
    logs, values = map(np.asarray, forward(network, seen.observation, seen.action_mask))
    for _ in range(STEPS):
        actions = draw(logs, rng)
        after = env.step(actions)
        steps.append((seen, actions, logs[rows, actions], values, after))
        seen = after
        logs, values = map(np.asarray, forward(network, seen.observation, seen.action_mask))

    # Turns need not alternate, so the returns are kept by seat, and each move takes its mover's.
    samples, returns = [], values
    for before, actions, log, values, after in reversed(steps):
        returns = np.where(after.done[:, None], after.rewards, returns)
        advantage = (returns - values)[rows, before.seat]
        samples.append((before.observation, before.action_mask, actions, log, advantage, returns))
        returns = LAMBDA * returns + (1 - LAMBDA) * values
    return [np.concatenate(column) for column in zip(*samples, strict=True)], seen


def loss(network, observation, mask, action, old_log, advantage, returns):
    logs, values = forward(network, observation, mask)
    ratio = jnp.exp(logs[jnp.arange(len(action)), action] - old_log)
    advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
    gain = jnp.minimum(ratio * advantage, ratio.clip(1 - CLIP, 1 + CLIP) * advantage)
    entropy = -(jnp.exp(logs) * logs).sum(1)
    return (((values - returns) ** 2).sum(1) - gain - ENTROPY * entropy).mean()


def share_against_random(network, name):
    """The network's share of the wins, taking each seat in turn, in the first game of each row."""
    env, rng = conjury.rl.batch_env(name, TRIAL_GAMES), np.random.default_rng(0)
    rows = np.arange(TRIAL_GAMES)
    own, playing, wins = rows % env.game.players, np.ones(TRIAL_GAMES, bool), 0.0
    seen = env.reset(TRIAL_SEED)
    while playing.any():
        best = np.argmax(forward(network, seen.observation, seen.action_mask)[0], 1)
        anything = draw(np.where(seen.action_mask, 0, -np.inf), rng)
        seen = env.step(np.where(seen.seat == own, best, anything))
        wins += seen.rewards[rows, own][playing].sum()
        playing &= ~seen.done
    return wins / TRIAL_GAMES


def train(name, rounds, seed):
    env, rng = conjury.rl.batch_env(name, GAMES), np.random.default_rng(seed)
    schedule = optax.linear_schedule(LEARNING_RATE, 0, rounds * EPOCHS * MINIBATCHES)
    optimiser = optax.chain(optax.clip_by_global_norm(0.5), optax.adam(schedule))

    @jax.jit
    def improve(network, moments, minibatch):
        changes, moments = optimiser.update(jax.grad(loss)(network, *minibatch), moments)
        return optax.apply_updates(network, changes), moments

    def report(done):
        share = share_against_random(network, name)
        steps = done * GAMES * STEPS
        print(f"{steps:,} steps, {process_time():.0f} s: {share:.1%} against random", flush=True)

    network = new_network(env, rng)
    moments, seen = optimiser.init(network), env.reset(TRAINING_SEED + seed * GAMES)
    report(0)
    for done in range(1, rounds + 1):
        samples, seen = play_round(network, env, seen, rng)
        for _ in range(EPOCHS):
            for rows in rng.permutation(GAMES * STEPS).reshape(MINIBATCHES, -1):
                network, moments = improve(network, moments, [column[rows] for column in samples])
        if done % 50 == 0 or done == rounds:
            report(done)
    np.savez(MODEL.format(name), **network)


@cache
def _load(game):
    return dict(np.load(MODEL.format(game.name))), conjury.rl.encoder(game)


class Trained:
    """The saved model as a bot. Like any other, it is handed only its seat's perspective."""

    def choose(self, perspective):
        moves = perspective.legal_moves()
        if len(moves) == 1:
            return moves[0]
        network, encoder = _load(perspective.game)
        return int(np.argmax(np.asarray(forward(network, *encoder.see(perspective))[0])))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game", nargs="?", default="wands", choices=conjury.game_names())
    parser.add_argument("--rounds", type=int, default=100, help=f"of {GAMES * STEPS:,} steps")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", default="2000", help="in the arena")
    asked = parser.parse_args()
    train(asked.game, asked.rounds, asked.seed)
    arena = ["arena", asked.game, "--bots", "examples.self_play:Trained,medium", "--workers", "1"]
    return subprocess.call([sys.executable, "-m", "conjury", *arena, "--games", asked.games])


if __name__ == "__main__":
    raise SystemExit(main())
