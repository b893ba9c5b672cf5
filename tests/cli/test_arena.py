"""`conjury arena`, as a person or a script uses it."""

import json
import sys

import pytest

QUICK = "arena wands -o life=3 --workers 1"


@pytest.fixture
def write_bot(tmp_path, monkeypatch):
    """Writes `homemade:Bot`, whose `choose` runs one line and plays the first legal move."""
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def write(line):
        (tmp_path / "homemade.py").write_text(
            "class Bot:\n"
            "    made = 0\n"
            "    def __init__(self):\n"
            "        Bot.made += 1\n"
            "    def choose(self, seen):\n"
            f"        {line}\n"
            "        return seen.legal_moves()[0]\n"
        )

    yield write
    sys.modules.pop("homemade", None)


def test_the_table_and_the_json_tell_the_same_result(run):
    line = f"{QUICK} --bots medium,random --games 20 --seed 3"

    shown, document = run(line), json.loads(run(f"{line} --json").out)

    best = document["bots"][0]
    assert shown.status == 0
    assert "20 games, 10 deals from seed 3" in shown.out
    assert f"{best['share']:.1%}  {best['low']:.1%} to {best['high']:.1%}" in shown.out
    assert (best["bot"], document["games"], document["options"]["life"]) == ("medium", 20, 3)


def test_more_than_two_bots_set_the_number_of_players(run):
    document = json.loads(run(f"{QUICK} --bots easy,medium,random --games 3 --json").out)

    assert document["options"]["players"] == 3


def test_what_a_bot_prints_stays_out_of_the_json(run, write_bot):
    write_bot("print('thinking')")

    outcome = run(f"{QUICK} --bots homemade:Bot,random --games 2 --json")

    assert json.loads(outcome.out)["games"] == 2
    assert "thinking" in outcome.err


@pytest.mark.parametrize(("bots_made", "games"), [(1, 0), (6, 4)])
def test_ctrl_c_reports_the_games_so_far(bots_made, games, run, write_bot):
    write_bot(f"if Bot.made > {bots_made}: raise KeyboardInterrupt")

    outcome = run(f"{QUICK} --bots homemade:Bot,random --games 50")

    assert outcome.status == 130
    assert f"Stopped after {games} of 50 games." in outcome.out
    assert ("homemade:Bot" in outcome.out) == (games > 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wnads", 'Did you mean "wands"'),
        ("wands --bots herd,easy", 'Did you mean "hard"'),
        ("wands --bots hard", "name two bots, not 1"),
        ("wands --bots hard,easy,easy -o players=4", "name 4 bots, or two"),
        ("claim --bots easy,easy,easy,easy,easy", "for 2 to 4"),
        ("wands --bots nowhere:make,easy", "no module"),
        ("wands --games 0", "games must be"),
        ("wands --seed -1", "seed must be"),
        ("wands --workers 0", "workers must be"),
        ("wands --seconds nan", "seconds must be"),
        ("wands --iterations 0", "iterations must be"),
        ("wands -o lives=3", 'Did you mean "life"'),
    ],
)
def test_bad_input_exits_with_2_and_says_why(line, cause, run, write_bot):
    outcome = run(f"arena {line} --json")

    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_a_round_robin_shows_ratings_and_matches_and_seats_two_at_a_time(run, monkeypatch):
    monkeypatch.setattr("conjury.lab.elo.RESAMPLES", 20)
    line = f"{QUICK} --round-robin --bots easy,random,hard@iterations=2 --games 6"

    shown, document = run(f"{line} --records games"), json.loads(run(f"{line} --json").out)

    random = next(each for each in document["ratings"] if each["bot"] == "random")
    assert "2 players: 18 games, 3 deals" in shown.out
    assert f"{random['low']:.0f} to {random['high']:.0f}" in shown.out
    assert (shown.out.count(" against "), len(document["matches"])) == (3, 3)
    assert run("replay games/wands-17.json").status == 0
