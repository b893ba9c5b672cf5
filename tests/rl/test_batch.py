import copy
import pickle

import numpy as np
import pytest

import conjury
from conjury.engine.core.observation import Sheet
from conjury.engine.errors import OptionError
from conjury.rl import batch_env
from conjury.rl.batch import BatchEnv
from tests.rl.tables import TINY_SET


def any_legal(seen, rng):
    return (rng.random(seen.action_mask.shape) + seen.action_mask).argmax(axis=1)


def played(env, seen, steps):
    """Everything that a batch shows in so many random steps, as bytes."""
    rng, shown = np.random.default_rng(0), []
    for _ in range(steps):
        seen = env.step(any_legal(seen, rng))
        shown += [array.tobytes() for array in seen]
    return shown


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("wands", {"life": 3}),
        ("wands", {"players": 8, "hand": 1, "max_turns": 4, "cards": TINY_SET}),
        ("claim", {}),
        ("claim", {"players": 4}),
        ("first-class", {"modules": ["C", "G"], "edition": "box"}),
        ("ferry", {"players": 3}),
    ],
    ids=["wands", "wands-own-cards", "claim", "claim-partners", "first-class", "ferry"],
)
def test_each_row_is_a_single_environment_with_the_next_seed(name, options):
    batch, rng = batch_env(name, 2, **options), np.random.default_rng(0)
    singles = [conjury.rl.env(name, **options) for _ in range(2)]
    seen, finished = batch.reset(seed=5), np.zeros(2, int)
    for row, single in enumerate(singles):
        single.reset(seed=5 + row)

    while finished.min() < 1 or seen.done.any():
        for row, single in enumerate(singles):
            own = single.observe(single.agent_selection)
            assert single.agent_selection == f"player_{seen.seat[row]}"
            assert np.array_equal(own["observation"], seen.observation[row])
            assert np.array_equal(own["action_mask"], seen.action_mask[row])
        actions = any_legal(seen, rng)
        seen = batch.step(actions)
        finished += seen.done
        for row, single in enumerate(singles):
            single.step(actions[row])
            assert seen.rewards[row].tolist() == pytest.approx(list(single.rewards.values()))
            assert seen.done[row] == single.position.is_over()
            if seen.done[row]:
                single.reset()


def test_a_reset_gives_arrays_with_a_row_for_each_game_and_no_result():
    env = batch_env("wands", 5, players=3)

    seen = env.reset(0)

    assert {name: (array.shape, array.dtype) for name, array in seen._asdict().items()} == {
        "observation": ((5, env.encoder.size), np.float32),
        "action_mask": ((5, env.game.move_count), np.int8),
        "seat": ((5,), np.int64),
        "rewards": ((5, 3), np.float32),
        "done": ((5,), np.bool_),
    }
    assert not seen.rewards.any() and not seen.done.any()


def test_a_seed_repeats_its_games_whatever_came_before_and_no_seed_does_not():
    env = batch_env("wands", 3, life=2)
    unseeded = [batch_env("wands", 3).reset().observation for _ in range(2)]

    first, other, again = (played(env, env.reset(seed), 30) for seed in (1, 2, np.int64(1)))

    assert first == again != other
    assert not np.array_equal(*unseeded)


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike(twin_of):
    env = batch_env("wands", 3, life=2)
    seen = env.step(env.reset(1).action_mask.argmax(axis=1))

    twin = twin_of(env)

    assert played(twin, seen, 30) == played(env, seen, 30)


def test_arrays_are_the_caller_s_to_keep_and_to_change():
    env = batch_env("wands", 2)
    seen = env.reset(0)
    actions = seen.action_mask.argmax(axis=1)
    for array in seen:
        array[:] = 0

    after = env.step(actions)

    assert after.observation.any() and not any(array.any() for array in seen)


@pytest.mark.parametrize(
    ("slip", "error", "words"),
    [
        (
            lambda a, game: [*a[:2], game.parse_move("pass")],
            conjury.IllegalMove,
            r"Row 2.*\(pass\): You cannot pass",
        ),
        (
            lambda a, game: [*a[:2], game.move_count],
            conjury.MalformedMove,
            "Row 2: A move is a whole number from 0",
        ),
        (lambda a, game: [a[0], -1, a[2]], conjury.MalformedMove, "Row 1: .* not -1"),
        (lambda a, game: np.full(3, 2**64 - 1, np.uint64), conjury.MalformedMove, "Row 0"),
        (lambda a, game: a[:2], conjury.MalformedMove, r"shape \(3,\), not \(2,\)"),
        (lambda a, game: a[:, None], conjury.MalformedMove, r"not \(3, 1\)"),
        (lambda a, game: [1, [2], 3], conjury.MalformedMove, r"not \[1, \[2\], 3\]"),
        (lambda a, game: None, conjury.MalformedMove, r"not \(\)"),
        (lambda a, game: a + 0.0, conjury.MalformedMove, "integer type, not float64"),
        (lambda a, game: a > 0, conjury.MalformedMove, "integer type, not bool"),
    ],
)
def test_bad_actions_are_explained_and_no_game_moves(slip, error, words):
    env, untouched = batch_env("wands", 3), batch_env("wands", 3)
    seen = env.reset(0)

    with pytest.raises(error, match=words):
        env.step(slip(seen.action_mask.argmax(axis=1), env.game))

    assert played(env, seen, 2) == played(untouched, untouched.reset(0), 2)


def test_a_bad_seed_leaves_the_games_as_they_were():
    env = batch_env("wands", 2)
    seen = env.reset(0)

    with pytest.raises(OptionError, match="seed must be a whole number"):
        env.reset(-1)

    assert played(env, seen, 2) == played(env, env.reset(0), 2)


@pytest.mark.parametrize("size", [0, 2.0, True, 10**9])
def test_a_size_is_a_whole_number_within_the_limit(size):
    with pytest.raises(OptionError, match="size must be a whole number from 1 to 65536"):
        batch_env("wands", size)


def test_a_step_needs_a_reset_first():
    with pytest.raises(conjury.IllegalMove, match=r"Call reset\(\)"):
        batch_env("wands", 1).step([0])


def test_a_step_that_is_interrupted_needs_one_too(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    env = batch_env("ferry", 2)
    actions = env.reset(0).action_mask.argmax(axis=1)
    monkeypatch.setattr(type(env.positions[0]), "draw", interrupt)
    with pytest.raises(KeyboardInterrupt):
        env.step(actions)

    with pytest.raises(conjury.IllegalMove, match=r"Call reset\(\)"):
        env.step(actions)


def test_a_deal_that_ends_without_a_move_is_passed_over(monkeypatch):
    game, over = conjury.load("ferry"), conjury.load("ferry").start(0)
    while not over.is_over():
        over.apply(over.legal_moves()[0])
    start = game.start

    monkeypatch.setattr(game, "start", lambda seed, _: over if seed == 0 else start(seed))
    assert BatchEnv(game, 2).reset(0).action_mask.any(axis=1).all()

    monkeypatch.setattr(game, "start", lambda seed, _: over)
    with pytest.raises(OptionError, match="ended without a move"):
        BatchEnv(game, 2).reset(0)


def test_a_sheet_of_a_batch_keeps_to_its_own_cells_and_does_not_hand_out_the_others():
    cells = bytearray(8)
    sheet = Sheet(cells, 0, 2, 1, 2)

    sheet.put(0, -1)
    sheet.add(1, 300)

    assert np.frombuffer(cells, "<i2").tolist() == [0, 0, -1, 300]
    with pytest.raises(TypeError, match="share their cells"):
        sheet.cells[0] = 1
    assert Sheet(cells, 0, 2).cells is cells


@pytest.mark.parametrize("name", ["claim", "first-class"])
def test_a_batch_that_is_written_in_blocks_shows_the_same_as_one_that_is_not(name, monkeypatch):
    whole = batch_env(name, 5)
    monkeypatch.setattr("conjury.rl.batch._CELLS_A_BLOCK", 2 * whole.reset(0).observation.shape[1])
    in_blocks = batch_env(name, 5)

    np.testing.assert_equal(in_blocks.reset(0), whole.reset(0))
    assert played(in_blocks, in_blocks.reset(0), 200) == played(whole, whole.reset(0), 200)
