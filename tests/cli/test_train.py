"""`conjury train`, and the training behind it."""

import numpy as np
import pytest

import conjury
from conjury.bots.master.judge import Judge
from conjury.bots.master.model import read_model
from conjury.bots.master.shelf import NamedModel
from conjury.cli import train
from conjury.engine.catalog import find_box
from conjury.engine.core.rng import seeded
from conjury.engine.errors import ModelError
from conjury.lab.training import Training, training
from conjury.lab.training.first_model import first_model
from conjury.lab.training.learner import Learner
from conjury.lab.training.lots import LotJob, Syllabus, look_back
from tests.bots.models import late_error, policy_moves

QUICK = "--workers 1 --match 0 --output model.npz"


def test_each_position_learns_from_the_later_ones_and_the_last_from_the_outcome_alone():
    chances = np.array([[0.9, 0.1], [0.5, 0.5], [0.2, 0.8]], np.float32)

    look_back(chances, [1.0, 0.0])

    assert chances[:, 0] == pytest.approx([0.3 * 0.5 + 0.7 * 0.76, 0.3 * 0.2 + 0.7, 1.0])


def test_a_game_from_another_package_is_learned_and_ends_with_a_match(run, ferry):
    done = run("train ferry --games 64 --workers 1 --match 2 --seconds 0.001 --output model.npz")

    assert done.status == 0
    assert "model.npz has learned from 64 games." in done.out
    assert "Against hard, at 1 ms a move, it won" in done.out
    assert "Training: 100%, 64 games." in done.err
    command = read_model("model.npz").header.command
    assert command == "conjury train ferry --games 64 --workers 1 --output model.npz"


def test_training_on_an_edited_set_learns_who_is_winning_and_fits_only_that_set(tmp_path):
    rows = [dict(row) for row in find_box("wands").shipped_cards()]
    rows[0]["copies"] = "7"
    Training("wands", tmp_path / "model.npz", {"cards": rows}, games=2000).run(workers=1)

    model = NamedModel(tmp_path / "model.npz")

    assert late_error(model.judge(conjury.load("wands", cards=rows)), 200) < 0.2  # at first 0.25
    with pytest.raises(ModelError, match="trained on other cards"):
        model.judge(conjury.load("wands"))


def test_a_policy_learns_from_its_lessons_to_overrule_the_quick_move():
    syllabus = Syllabus("wands", {"players": 2})
    model, subject = first_model(syllabus, 0), syllabus.subject(seeded(0))
    suicide = subject.game.parse_move("sacrifice")
    (lot,) = LotJob(syllabus, model, 32, 1.0, 0)(range(1))
    lot.lessons.worths[:] = np.arange(subject.game.move_count) == suicide
    states = [subject.game.start(seed) for seed in range(20)]

    taught = Learner(model, 0).learn(model, [lot] * 60, 0.0)

    assert suicide not in policy_moves(Judge(subject, model), states)
    assert set(policy_moves(Judge(subject, taught), states)) == {suicide}


def test_ctrl_c_keeps_what_was_learned_and_the_same_command_goes_on(run, monkeypatch):
    class Interrupted(Training):
        def run(self, workers, progress, scheduler):
            def press(share, games):
                raise KeyboardInterrupt

            super().run(workers, press)

    with monkeypatch.context() as patch:
        patch.setattr("conjury.lab.training.Training", Interrupted)
        stopped = run(f"train wands --games 200 {QUICK}")
    halfway = read_model("model.npz")
    resumed = run(f"train wands --games 200 {QUICK}")
    again = run(f"train wands --games 200 {QUICK}")

    assert (stopped.status, halfway.header.games) == (train.INTERRUPTED, 128)
    assert "The same command goes on." in stopped.out
    assert "Going on with model.npz, after 128 games." in resumed.out
    assert read_model("model.npz").header.games == 200
    assert np.array_equal(read_model("model.npz").mean, halfway.mean)
    assert "has had that much training" in again.out


def test_two_processes_learn_exactly_what_one_does(tmp_path):
    for workers in (1, 2):
        Training("wands", tmp_path / f"{workers}.npz", games=200).run(workers)

    one, two = (np.load(tmp_path / f"{workers}.npz") for workers in (1, 2))
    assert all(np.array_equal(one[name], two[name]) for name in set(one) - {"header"})
    assert one["policy_last"].any()


def test_varied_training_draws_what_is_not_set(tmp_path, monkeypatch):
    monkeypatch.setattr("conjury.lab.training.first_model._SET_UPS", 12)
    monkeypatch.setattr(training, "GAMES_A_LOT", 1)
    options = {"modules": "C,D"}
    Training("first-class", tmp_path / "model.npz", options, games=1, varied=True).run(workers=1)

    traits = read_model(tmp_path / "model.npz").header.traits

    assert [each for each in traits if each.startswith("modules")] == ["modules=C", "modules=D"]
    assert len([each for each in traits if each.startswith("players")]) > 1


def test_a_file_that_is_no_model_or_does_not_fit_is_left_alone(run, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    run(f"train wands --games 8 {QUICK}")
    before = (tmp_path / "model.npz").read_bytes()

    foreign = run("train wands --output notes.txt")
    misfit = run(f"train wands -o life=5 {QUICK}")

    assert "Name another file" in foreign.err
    assert "it was trained with life 10, not 5" in " ".join(misfit.err.split())
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert (tmp_path / "model.npz").read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--minutes 0 --output model.npz", "minutes"),
        ("--games 0 --output model.npz", "games"),
        ("--match -1 --output model.npz", "--match"),
        ("--output nowhere/model.npz", "its folder does not exist"),
        ("-o max_turns=1 --output model.npz", "over before there is a position"),
    ],
)
def test_bad_input_is_refused_before_any_training(run, tmp_path, flags, cause):
    done = run(f"train wands {flags}")

    assert done.status == 2
    assert cause in " ".join(done.err.split())
    assert list(tmp_path.iterdir()) == []
