import json
import pickle
import random
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.observation import make_observation

import conjury
from conjury.engine.errors import OptionError
from conjury.rl import openspiel_game
from tests.examples.ferry import install_ferry
from tests.rl.tables import TINY_SET, every_game, every_table

CLAIM_2 = ["gnome", "giant", "dragon", "troll", "seer"]


def walk(state, seed):
    """The state at each decision of a random game."""
    rng = random.Random(seed)
    while not state.is_terminal():
        yield state
        state.apply_action(rng.choice(state.legal_actions()))


def after(state, *moves):
    for move in moves:
        state.apply_action(state.position.game.parse_move(move))
    return state


@pytest.mark.slow
@every_table
@pytest.mark.long
def test_openspiel_s_own_check_passes(name, players):
    options = {"life": 3} if name == "wands" else {}
    game = openspiel_game(name, players=players, **options)

    # It restores the game at every move, which takes long at a full table.
    pyspiel.random_sim_test(game, num_sims=1, serialize=players == 2, verbose=False)


@pytest.mark.slow
@every_game
def test_openspiel_s_python_ismcts_bot_plays_a_whole_game(name):
    game, rng = openspiel_game(name), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 0.7, 2, random_state=rng)
    state = game.dealt(1)

    while not state.is_terminal():
        assert state.returns() == [0, 0]
        state.apply_action(bot.step(state) if state.current_player() else state.legal_actions()[0])

    assert sum(state.returns()) == 1


def test_chance_nodes_spell_the_seed_and_a_new_state_deals_nothing():
    game = openspiel_game("claim", players=3)
    state = game.new_initial_state()
    assert state.is_chance_node() and state.returns() == [0, 0, 0]
    with pytest.raises(conjury.IllegalMove, match="Nothing is dealt"):
        _ = state.position

    for byte in (0, 0, 0, 0, 0, 0, 1, 2):
        state.apply_action(byte)

    assert (
        state.position.view(1) == game.rules.start(258).view(1) == game.dealt(258).position.view(1)
    )


@every_game
def test_resampling_keeps_the_searcher_s_information_and_changes_the_rest(name):
    game, changed = openspiel_game(name, players=3, recall=4), 0
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    for number, state in zip(range(25), walk(game.dealt(4), 4), strict=False):
        seat, other = number % 3, (number + 1) % 3

        world = state.resample_from_infostate(seat, sampler)

        assert world.information_state_string(seat) == state.information_state_string(seat)
        assert world.observation_tensor(seat) == state.observation_tensor(seat)
        assert world.information_state_tensor(seat) == state.information_state_tensor(seat)
        assert not world.history(), "the true history holds the seed"
        changed += world.observation_string(other) != state.observation_string(other)
    assert changed


@every_game
def test_a_resampled_world_holds_no_trace_of_the_true_secrets(name):
    """Two worlds that a seat cannot tell apart resample alike, down to the others' memories."""
    state = openspiel_game(name).dealt(6)
    for _ in zip(range(9), walk(state, 6), strict=False):
        pass
    twin = state.resample_from_infostate(0, random.Random(1).random)

    one, other = (
        each.resample_from_infostate(0, random.Random(2).random) for each in (state, twin)
    )

    assert one.information_state_string(1) == other.information_state_string(1)
    assert twin.information_state_string(1) != state.information_state_string(1)


@every_game
def test_an_information_state_keeps_every_earlier_one_of_its_seat(name):
    game, logs, seen = openspiel_game(name), ["", ""], set()
    for _, state in zip(range(60), walk(game.dealt(2), 2), strict=False):
        seat = state.current_player()
        text = state.information_state_string(seat)
        log, _, view = text.rpartition("\n")

        assert log.startswith(logs[seat]) and text not in seen
        assert json.loads(view) == state.position.view(seat)
        logs[seat] = log
        seen.add(text)


def test_it_is_the_same_whether_or_not_it_was_asked_for_on_the_way():
    game = openspiel_game("claim")
    asked, unasked = game.dealt(3), game.dealt(3)
    for state in walk(asked, 3):
        state.clone().child(state.legal_actions()[0]).information_state_string(1)
        state.information_state_string(0)
    list(walk(unasked, 3))

    assert asked.information_state_string(1) == unasked.information_state_string(1)


def test_a_secret_move_is_remembered_by_its_maker_and_unknown_to_the_others():
    state = openspiel_game("first-class", players=3).dealt(1)
    maker, last_to_draft = state.current_player(), state.position.view(None)["first"]

    one, other = (state.child(action) for action in state.legal_actions()[:2])

    assert one.information_state_string(maker) != other.information_state_string(maker)
    assert one.information_state_string(last_to_draft) == other.information_state_string(
        last_to_draft
    )


def test_deals_that_differ_only_in_hidden_cards_give_the_same_information():
    game, by_hand = openspiel_game("ferry"), {}
    for seed in range(150):
        state = game.dealt(seed)
        hand = state.current_player(), *state.position.view(0)["hand"]
        draws = [line for line in state.information_state_string(0).splitlines() if "crate" in line]
        by_hand.setdefault((hand, *draws), []).append(state)

    groups = [states for states in by_hand.values() if len(states) > 1]
    assert all(len({s.information_state_string(0) for s in states}) == 1 for states in groups)
    assert any(len({s.information_state_string(1) for s in states}) > 1 for states in groups)


def test_the_tensor_is_the_environments_observation_in_named_pieces():
    game = openspiel_game("wands")
    state, observer = game.dealt(1), make_observation(game)

    observer.set_from(state, 1)

    assert state.observation_tensor(1) == game.encoder.observe(state.position, 1).tolist()
    assert observer.dict["life"].tolist() == [10, 10]


def test_the_public_observer_sees_what_a_spectator_does():
    game = openspiel_game("wands")
    kind = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    state = game.dealt(1)

    assert json.loads(make_observation(game, kind).string_from(state, 0)) == state.position.view(
        None
    )


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("claim", {"factions": CLAIM_2, "artifacts": False, "prizes": 2}),
        ("first-class", {"modules": ["B", "G"], "players": 4}),
        ("wands", {"cards": TINY_SET, "hand": 2}),
        ("ferry", {"capacity": 12}),
    ],
    ids=["claim", "first-class", "wands", "ferry"],
)
def test_a_game_reloads_from_its_name_with_every_option(name, options):
    game, wanted = openspiel_game(name, **options), conjury.load(name, **options)

    for again in (pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert (again.rules.options, again.rules.card_rows) == (wanted.options, wanted.card_rows)
        assert str(again) == str(game)


def test_a_game_loads_by_name_with_defaults_or_a_card_file(tmp_path):
    openspiel_game("wands")
    (tmp_path / "set.csv").write_text(TINY_SET)

    assert pyspiel.load_game("conjury_claim(players=4)").rules.options["prizes"] == 3
    game = pyspiel.load_game("conjury_wands", {"cards": str(tmp_path / "set.csv")})
    assert [row["id"] for row in game.rules.card_rows] == ["jab", "ward"]
    with pytest.raises(OptionError, match="damaged"):
        pyspiel.load_game(str(game).replace("rows:", "rows:xyz"))


@pytest.mark.slow
def test_a_saved_state_opens_in_another_process_without_its_card_file(tmp_path):
    (tmp_path / "set.csv").write_text(TINY_SET)
    game = openspiel_game("wands", cards=tmp_path / "set.csv")
    state = after(game.dealt(1), "sacrifice")
    (tmp_path / "set.csv").unlink()
    script = (
        "import sys, pyspiel, conjury.rl.openspiel\n"
        "_, state = pyspiel.deserialize_game_and_state(sys.stdin.read())\n"
        "print(state.information_state_string(0), end='')"
    )

    saved = pyspiel.serialize_game_and_state(game, state)
    told = subprocess.check_output([sys.executable, "-c", script], input=saved, text=True)

    assert told == state.information_state_string(0)


@pytest.mark.slow
def test_a_broken_game_of_another_package_is_named_and_the_others_still_load(tmp_path):
    (install_ferry(tmp_path) / "conjury_ferry" / "__init__.py").write_text("import no_such_thing")
    script = "import conjury; print(conjury.rl.openspiel_game('wands').num_players())"

    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )

    assert run.stdout == "2\n"
    assert "ferry cannot be loaded" in run.stderr and "no_such_thing" in run.stderr


def test_openspiel_s_learning_environment_takes_it():
    env = rl_environment.Environment(openspiel_game("wands"))
    env.seed(0)
    step = env.reset()

    while not step.last():
        step = env.step([step.observations["legal_actions"][step.current_player()][0]])

    assert sum(step.rewards) == 1
