"""Model files: what is refused, and why."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

import conjury
from conjury.bots.master.model import read_model
from conjury.engine.errors import ModelError, OptionError
from tests.bots.models import shipped_file

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "models" / "format-1.npz"
FORMAT_2 = FORMAT_1.with_name("format-2.npz")


def choose(model, name="wands", **options):
    state = conjury.load(name, **options).start(1)
    move = conjury.bot("master", iterations=4, model=model).choose(state.seen_by(state.to_move()))
    return move in state.legal_moves()


def changed(folder, header=None, **arrays):
    found = dict(np.load(FORMAT_2))
    fields = json.loads(found["header"].tobytes()) | (header or {})
    found["header"] = np.frombuffer(json.dumps(fields).encode(), np.uint8)
    np.savez(folder / "changed.npz", **(found | arrays))
    return folder / "changed.npz"


@pytest.mark.parametrize(("file", "has_policy"), [(FORMAT_1, False), (FORMAT_2, True)])
def test_a_model_of_each_format_plays(file, has_policy):
    assert choose(file)
    assert (read_model(file).policy is not None) == has_policy


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        ("claim", {}, "it was trained on wands, not claim"),
        ("wands", {"players": 3}, "it was trained with players 2, not 3"),
        ("wands", {"edition": "revised"}, "it was trained with edition original, not revised"),
    ],
)
def test_a_model_that_does_not_fit_is_refused_with_the_reason(game, options, reason):
    with pytest.raises(ModelError, match=reason):
        choose(FORMAT_1, game, **options)


def test_a_model_with_other_inputs_than_the_game_describes_is_refused(tmp_path):
    with pytest.raises(ModelError, match="described its positions otherwise"):
        choose(changed(tmp_path, {"ignored": []}))


def test_a_policy_for_other_moves_than_the_game_has_is_refused(tmp_path):
    fewer = {name: np.load(FORMAT_2)[name][..., 1:] for name in ("policy_last", "policy_last_bias")}

    with pytest.raises(ModelError, match="described its positions otherwise"):
        choose(changed(tmp_path, **fewer))


def test_a_policy_is_refused_once_the_game_puts_its_inputs_in_another_order(tmp_path):
    columns = read_model(FORMAT_2).header.columns[::-1]

    with pytest.raises(ModelError, match="described its positions otherwise"):
        choose(changed(tmp_path, {"columns": columns}))


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_a_pickle_in_a_model_is_refused_and_never_run(tmp_path):
    file = changed(tmp_path, last=np.array([Trap(tmp_path / "ran")]))

    with pytest.raises(ModelError, match="damaged"):
        read_model(file)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "change",
    [
        {"header": {"columns": ["one"]}},
        {"header": {"traits": [3]}},
        {"header": {"games": "many"}},
        {"header": {"surprise": 1}},
        {"last": np.full(64, np.nan, np.float32)},
        {"last": np.zeros(64, np.int32)},
        {"second": np.zeros((3, 3), np.float32)},
        {"policy_mean": np.zeros(3, np.float32)},
        {"policy_last": np.zeros(3, np.float32)},
        {"policy_surprise": np.zeros(3, np.float32)},
    ],
)
def test_a_model_whose_parts_do_not_agree_is_refused(tmp_path, change):
    with pytest.raises(ModelError, match="damaged"):
        read_model(changed(tmp_path, **change))


@pytest.mark.parametrize("content", [b"", b"name,copies\n", FORMAT_1.read_bytes()[:5000]], ids=len)
def test_an_empty_foreign_or_cut_off_file_is_refused(tmp_path, content):
    (tmp_path / "model.npz").write_bytes(content)

    with pytest.raises(ModelError, match="is no model from `conjury train`"):
        conjury.bot("master", model=tmp_path / "model.npz")


def test_a_missing_a_newer_and_a_huge_model_each_have_their_own_message(tmp_path):
    with zipfile.ZipFile(tmp_path / "huge.npz", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as huge:
        huge.writestr("first.npy", bytes(51 << 20))

    with pytest.raises(ModelError, match=r"Cannot read the model .*No such file"):
        read_model(tmp_path / "none.npz")
    with pytest.raises(ModelError, match="format 3, which needs a newer Conjury"):
        read_model(changed(tmp_path, {"format": 3}))
    with pytest.raises(ModelError, match="at most 50 MB"):
        read_model(tmp_path / "huge.npz")


def test_only_master_takes_a_model_and_only_as_a_path():
    with pytest.raises(OptionError, match="hard takes no model"):
        conjury.bot("hard", model=shipped_file("wands"))
    with pytest.raises(OptionError, match="a file's path, not 3"):
        conjury.bot("master", model=3)
