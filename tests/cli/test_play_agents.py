"""`conjury play --seats module:factory`."""

import json
import sys
from pathlib import Path

import pytest

from conjury.engine.match import open_record

AGENT = """
from pathlib import Path

Path("imported").touch()
made = []

class Bot:
    def __init__(self, seed):
        made.append(seed)

    def choose(self, seen):
        print("thinking")
        return -1 if Path("broken").exists() else seen.legal_moves()[0]
"""


@pytest.fixture(autouse=True)
def agent(run, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("Own.py").write_text(AGENT)
    yield
    sys.modules.pop("Own", None)


def test_an_agent_is_made_once_for_each_seat_and_its_prints_stay_out_of_the_json(run):
    played = run("play wands --seats Own:Bot,Hard@iterations=1,Own:Bot -o life=2 --json")

    document = json.loads(played.out)
    assert document["over"]
    assert [seat["bot"] for seat in document["seats"]] == [
        "Own:Bot",
        "hard@iterations=1",
        "Own:Bot",
    ]
    assert len(set(sys.modules["Own"].made)) == len(sys.modules["Own"].made) == 2


def test_an_agent_that_cannot_be_made_is_refused_before_the_deal(run):
    played = run("play wands --seats human,Own:Bto")

    assert (played.status, played.out) == (2, "")
    assert "is not in the module Own" in played.err


def test_a_failing_agents_game_is_saved_and_goes_on_by_the_command_that_is_shown(run):
    Path("broken").touch()
    stopped = run("play wands --seats human,Own:Bot --seed 987654 --save game.json", "1\n" * 9)
    Path("broken").unlink()

    run(stopped.out.partition("To go on: conjury ")[2], "1\n" * 2000)

    assert stopped.status == 2
    assert "in seat 1, chose -1" in stopped.err
    assert "987654" not in stopped.out + stopped.err
    assert open_record("game.json").record.result is not None


@pytest.mark.parametrize(
    ("flags", "cause"), [("", "give --seats"), ("--seats human,easy", "differs")]
)
def test_a_record_alone_loads_no_module(run, flags, cause):
    run("play wands --seats human,Own:Bot --save game.json", "quit\n")
    del sys.modules["Own"]
    Path("imported").unlink()

    resumed = run(f"play --resume game.json {flags}")

    assert (resumed.status, Path("imported").exists()) == (2, False)
    assert cause in resumed.err
