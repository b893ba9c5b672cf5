"""The games and numbers of players that every adapter is tried on."""

from importlib.metadata import version

import pytest

import conjury

PLAYERS = {"wands": range(2, 9), "claim": (2, 3, 4), "first-class": (2, 3, 4), "ferry": (2, 3, 4)}
TINY_SET = """id,name,kind,copies,target,effects
jab,"Jab, (left) = 1",spell,9,chosen,damage 2
ward,Ward,counter,9,answered,cancel
"""

# Before 1.28, PettingZoo's check warns of any dict of observation and mask but in its own games.
_FALSE_ALARMS = ["ignore:Observation space for each agent", "ignore:Observation is not a NumPy"]
_IS_OLD = [int(part) for part in version("pettingzoo").split(".")[:2]] < [1, 28]
no_warnings = pytest.mark.filterwarnings("error", *_FALSE_ALARMS * _IS_OLD)

every_game = pytest.mark.parametrize("name", PLAYERS)
every_table = pytest.mark.parametrize(
    ("name", "players"),
    [
        pytest.param(name, players, marks=[pytest.mark.slow] * (players > 2))
        for name, counts in PLAYERS.items()
        for players in counts
    ],
)


def positions(game, seed):
    """One state as it goes through a random game."""
    state, bot = game.start(seed), conjury.bot("random", seed)
    while not state.is_over():
        yield state
        state.apply(bot.rng.pick(state.legal_moves()))
    yield state
