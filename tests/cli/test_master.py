"""`master`, and its model file, in the commands that seat bots."""

import json

import pytest

import conjury
from conjury.bots import master_note
from conjury.bots.master.model import write_model
from conjury.lab.training.first_model import first_model
from conjury.lab.training.lots import Syllabus

COMMANDS = ["play wands --seats {},easy", "arena wands --games 2 --workers 1 --bots {},easy"]
QUICK = "--iterations 2 --json -o life=2"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "short@home.npz"
    with path.open("wb") as file:
        write_model(first_model(Syllabus("wands", {"life": 2}), 0), file)
    return path


@pytest.mark.parametrize("command", COMMANDS)
def test_with_no_model_that_fits_it_says_once_that_it_plays_as_hard(run, command):
    played = run(f"{command.format('master')} {QUICK}")

    assert played.err.count(master_note(conjury.load("wands", life=2))) == 1
    assert "PlaysAsHard" not in played.err
    assert json.loads(played.out)


@pytest.mark.parametrize("command", COMMANDS)
def test_it_plays_with_a_named_model_only_if_that_fits(run, command, model):
    line = f"{command.format(f'master@model={model}')} {QUICK}"

    played, refused = run(line), run(line.replace("life=2", "life=3"))

    assert (played.status, "as hard" in played.err) == (0, False)
    assert (refused.status, refused.out) == (2, "")
    assert "does not fit this game" in refused.err


def test_it_is_refused_for_tuning_where_only_the_unedited_cards_could_have_its_model(run):
    refused = run("tune wands --bots master")

    assert (refused.status, "cannot judge edits" in refused.err) == (2, True)
