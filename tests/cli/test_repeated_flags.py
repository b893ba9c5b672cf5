"""No flag that is given twice loses a value without a word."""

import json

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "simulate wands --rows a.csv --rows b.csv",
        "simulate wands --bots easy --bots=medium",
        "arena wands --bots hard,easy --bots hard,random",
        "play wands --save a.json --save b.json",
        "cards export wands --output a.csv --output b.csv",
        "serve --data a --data b",
    ],
)
def test_a_second_file_or_name_is_refused_before_anything_is_written(line, run, tmp_path):
    outcome = run(line)

    assert outcome.status == 2 and "is given 2 times, but takes one value" in outcome.err
    assert list(tmp_path.iterdir()) == []


def test_of_two_numbers_or_opposite_switches_the_last_counts_and_a_note_says_so(run):
    outcome = run("play wands --seats easy,easy --seed 1 --seed 2 --hints --no-hints --json")

    assert json.loads(outcome.out)["seed"] == "2"
    assert "--seed is given 2 times. Only the last counts." in outcome.err
    assert "--hints or --no-hints is given 2 times." in outcome.err


def test_what_loses_nothing_by_being_repeated_gets_no_note(run):
    outcome = run("play wands --seats easy,easy -o life=2 -o hand=3 --json --json")

    assert outcome.status == 0 and "times" not in outcome.err.replace("several times", "")
