"""The adapters take sets that use the words which the usual ones do not."""

import random

import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

import conjury
from tests.games.first_class.test_generated_sets import Designer
from tests.games.wands.wider import RESTLESS
from tests.rl.tables import no_warnings

WANDS = RESTLESS + "i,I,counter,5,self,add steal 1; add extra turn; add swap hands; double\n"
CLAIM = """kind,faction,value,copies
card,goblin,99,6
card,knight,4,4
card,wizard,5,6
card,druid,3,4
card,shapeshifter,6,4
potion,,-99,3
potion,,99,2
"""

pytestmark = [
    pytest.mark.slow,
    no_warnings,
    pytest.mark.parametrize(
        ("name", "options"),
        [
            ("wands", {"cards": WANDS, "players": 3, "hand": 3, "max_turns": 20}),
            ("claim", {"cards": CLAIM}),
            ("first-class", {"cards": Designer(204).design(2), "modules": "A,G"}),
        ],
        ids=["wands", "claim", "first-class"],
    ),
]


def test_pettingzoo_s_and_gymnasium_s_checks_pass(name, options):
    api_test(conjury.rl.env(name, **options), num_cycles=200)
    check_env(conjury.rl.gym_env(name, opponents="easy", **options))


def test_openspiel_saves_a_state_and_resampling_keeps_what_a_seat_knows(name, options):
    game, rng = conjury.rl.openspiel_game(name, **options), random.Random(0)
    state = game.dealt(0)
    for _ in range(40):
        if state.is_terminal():
            break
        seat = state.current_player()
        world = state.resample_from_infostate(seat, rng.random)
        assert world.information_state_string(seat) == state.information_state_string(seat)
        assert world.observation_tensor(seat) == state.observation_tensor(seat)
        state.apply_action(rng.choice(state.legal_actions()))

    _, again = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))

    assert again.information_state_string(0) == state.information_state_string(0)
    assert again.observation_tensor(0) == state.observation_tensor(0)
