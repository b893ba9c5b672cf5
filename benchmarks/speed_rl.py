"""Random games through each library's environment, in the loop that its manual gives."""

from random import choice

import rlcard

import conjury.rl
from benchmarks.speed_work import GAMES_AT_A_TIME, Work


def our_steps(name: str) -> Work:
    """The steps that retire the agents at the end take time, but are not counted."""
    env = conjury.rl.env(name)
    env.reset(seed=0)

    def play() -> int:
        steps = 0
        for _ in range(GAMES_AT_A_TIME):
            env.reset()
            for _agent in env.agent_iter():
                seen, _reward, terminated, truncated, _info = env.last()
                if terminated or truncated:
                    env.step(None)
                else:
                    env.step(choice(seen["action_mask"].nonzero()[0]))
                    steps += 1
        return steps

    return play


def their_steps(name: str) -> Work:
    env = rlcard.make(name, {"seed": 0})

    def play() -> int:
        steps = 0
        for _ in range(GAMES_AT_A_TIME):
            seen, _player = env.reset()
            while not env.is_over():
                seen, _player = env.step(choice(list(seen["legal_actions"])))
                steps += 1
        return steps

    return play
