"""OpenSpiel's own tools and test suites, run against our games, and the conventions they expect."""

import json
import pickle
import random
import re
import unittest
from itertools import product
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from open_spiel.integration_tests import api_test
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import (
    evaluate_bots,
    generate_playthrough,
    mcts,
    outcome_sampling_mccfr,
    tabular_qlearner,
)
from open_spiel.python.bots.uniform_random import UniformRandomBot
from open_spiel.python.observation import make_observation
from open_spiel.python.tests import games_sim_test

import conjury
from conjury.engine.errors import CardFileError, OptionError
from conjury.rl import openspiel_game
from tests.rl.tables import every_game

PRIVATE = pyspiel.PrivateInfoType


def short_game(name):
    return openspiel_game(name, recall=1, **({"life": 2} if name == "wands" else {}))


def kind(public, recall, private):
    return pyspiel.IIGObservationType(
        public_info=public, perfect_recall=recall, private_info=private
    )


@pytest.mark.slow
@every_game
def test_its_api_test_passes(name):
    """Its own sample would never get past the seed's chance nodes, so it is given a game's."""
    game, rng = short_game(name), random.Random(0)
    states = [game.new_initial_state(), game.dealt(0)]
    while not states[-1].is_terminal():
        states.append(states[-1].child(rng.choice(states[-1].legal_actions())))
    sample = [*states[:2], *states[2 :: len(states) // 8 + 1], states[-1]]
    facts = {"game": game, "game_name": name, "game_type": game.get_type(), "some_states": sample}
    case = type("Case", (api_test.EnforceAPIOnPartialTreeBase,), facts | {"setUpClass": list})

    result = unittest.defaultTestLoader.loadTestsFromTestCase(case).run(unittest.TestResult())

    assert result.testsRun >= 5 and result.errors + result.failures == []


@pytest.mark.slow
@every_game
def test_its_simulation_test_passes_with_both_kinds_of_serialisation(name, capsys):
    np.random.seed(0)

    games_sim_test.GamesSimTest().sim_game(short_game(name))

    assert "Utilities" in capsys.readouterr().out


@pytest.mark.slow
@every_game
def test_its_playthrough_is_written_to_the_end(name):
    text = generate_playthrough.playthrough(str(short_game(name)), None, seed=1)

    assert "PrivateObservationString(1)" in text and "IsTerminal() = True" in text


@every_game
def test_its_evaluation_of_bots_plays_a_game_in_python_and_in_cpp(name):
    game, rng = short_game(name), np.random.RandomState(0)
    ours = [UniformRandomBot(seat, rng) for seat in range(2)]
    theirs = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]

    assert sum(evaluate_bots.evaluate_bots(game.new_initial_state(), ours, rng)) == 1
    assert sum(pyspiel.evaluate_bots(game.new_initial_state(), theirs, 0)) == 1


@pytest.mark.slow
def test_its_python_mcts_sampling_cfr_and_q_learner_run():
    game, rng = short_game("wands"), np.random.RandomState(0)
    np.random.seed(0)
    state = game.dealt(0)
    search = mcts.MCTSBot(game, 1, 5, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(game)
    env = rl_environment.Environment(game)
    learners = [tabular_qlearner.QLearner(seat, game.num_distinct_actions()) for seat in range(2)]

    solver.iteration()
    step = env.reset()
    while not step.last():
        step = env.step([learners[step.current_player()].step(step).action])

    assert search.step(state) in state.legal_actions()
    assert sum(solver.average_policy().action_probabilities(state).values()) == pytest.approx(1)
    assert sum(step.rewards) == 1


@pytest.mark.parametrize(
    ("action", "ours"), [("pass", conjury.IllegalMove), (9999, conjury.MalformedMove)]
)
def test_a_bad_action_raises_its_error_and_ours_and_changes_nothing(action, ours):
    game = openspiel_game("wands")
    state = game.dealt(0)
    before = state.history(), state.information_state_string(0)

    with pytest.raises(pyspiel.SpielError) as raised:
        state.apply_action(game.rules.parse_move(action) if action == "pass" else action)

    assert isinstance(pickle.loads(pickle.dumps(raised.value)), ours)
    assert (state.history(), state.information_state_string(0)) == before


@pytest.mark.parametrize(
    ("slip", "ours"),
    [
        (lambda game: game.new_initial_state().apply_action(256), OptionError),
        (lambda game: game.dealt(0).action_to_string(0, 9999), conjury.MalformedMove),
        (lambda game: game.dealt(0).resample_from_infostate(2, random.random), OptionError),
        (lambda game: make_observation(game, None, {"colour": "red"}), OptionError),
        (lambda game: pyspiel.load_game("conjury_wands(players=99)"), OptionError),
        (lambda game: pyspiel.load_game("conjury_wands(cards=missing.csv)"), CardFileError),
    ],
)
def test_so_does_any_other_slip(slip, ours):
    with pytest.raises(pyspiel.SpielError) as raised:
        slip(openspiel_game("wands"))

    assert isinstance(raised.value, ours)


def test_an_observer_that_we_lack_is_none():
    game = openspiel_game("wands")
    kinds = list(product((True, False), (True, False), PRIVATE.__members__.values()))

    in_python = {each for each in kinds if make_observation(game, kind(*each)) is not None}
    in_cpp = {each for each in kinds if game.make_observer(kind(*each), {}) is not None}

    public = set(product([True], (True, False), (PRIVATE.NONE, PRIVATE.SINGLE_PLAYER)))
    assert in_python == in_cpp == public | {(False, False, PRIVATE.SINGLE_PLAYER)}


def test_the_private_observer_has_the_seat_s_hand_and_nothing_public():
    game = openspiel_game("wands")
    state, observer = (
        game.dealt(1),
        make_observation(game, kind(False, False, PRIVATE.SINGLE_PLAYER)),
    )

    seen = json.loads(observer.string_from(state, 1))

    assert seen["hand"] == state.position.view(1)["hand"]
    assert "life" not in json.dumps(seen)


def test_the_game_names_an_action_as_a_state_does():
    game = openspiel_game("wands")

    assert game.action_to_string(0, game.rules.parse_move("sacrifice")) == "sacrifice"


@pytest.mark.slow
def test_the_manual_s_example_plays_the_same_game_each_time():
    page = (Path(__file__).parents[2] / "docs" / "research.md").read_text("utf-8")
    (example,) = [
        code for code in re.findall(r"```python\n(.*?)```", page, re.S) if "ISMCTS" in code
    ]
    runs = [{"conjury": conjury} for _ in range(3)]

    for names in runs:
        exec(example, names)

    assert len({tuple(names["state"].history()) for names in runs}) == 1
