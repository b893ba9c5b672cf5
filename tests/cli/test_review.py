"""`conjury review`, and hints in `conjury play`."""

import json
from dataclasses import replace

import pytest

from conjury import coach
from conjury.cli.chart import chart
from conjury.engine import records
from tests.coach.positions import NAMES, last_blow, thrown_away

REVIEW = "review game.json --effort 0.1 --workers 1"


@pytest.fixture
def saved(run, tmp_path):
    thrown_away().save(tmp_path / "game.json")
    return tmp_path / "game.json"


def test_it_shows_the_graph_the_costliest_decision_and_play_against_luck(run, saved):
    shown = run(REVIEW)

    assert shown.status == 0
    assert "Ada's chance of winning" in shown.out
    assert "Move 1: blunder by Ada" in shown.out
    assert "Better  Cast Zap at Bo (over 99%)" in shown.out
    assert "Ada's loss came" in shown.out
    assert "conjury review game.json --effort 0.1 --retry 1" in shown.out


def test_json_is_the_librarys_review(run, saved):
    document = json.loads(run(f"{REVIEW} --json").out)

    assert coach.Review.from_json(document) == coach.review(thrown_away(), effort=0.1)


def test_a_seat_gets_its_own_graph_and_mistakes(run, saved):
    shown = run(f"{REVIEW} --seat 1").out

    assert "Bo's chance of winning" in shown
    assert "None: no move was worse" in shown
    assert json.loads(run(f"{REVIEW} --seat 1 --json").out)["mistakes"] == []


def test_a_retry_shows_the_movers_side_and_asks_until_the_move_is_good(run, saved):
    shown = run(f"{REVIEW} --retry 1", "sacrifice\nplay zap 1\n")

    assert shown.status == 0
    assert "Meteor" not in shown.out
    assert shown.out.index("That is the move from the game") < shown.out.index("the better move")


@pytest.mark.parametrize("typed", ["quit\n", ""])
def test_giving_a_retry_up_shows_the_better_move(run, saved, typed):
    assert "The coach's move: Cast Zap at Bo" in run(f"{REVIEW} --retry 1", typed).out


def test_an_unfinished_game_keeps_its_cards_unless_asked(run, saved):
    last_blow("sacrifice").record(NAMES).save(saved)
    refused = run(REVIEW)

    assert (refused.status, refused.out) == (2, "")
    assert "--reveal" in refused.err
    assert "The game is unfinished" in run(f"{REVIEW} --reveal").out


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-200], "is cut off"),
        (lambda text: text.replace('"Ada"', '"Eve"'), "was altered"),
        (lambda text: text.replace('["sacrifice"', '["play insight"'), "altered: move 1"),
        (lambda text: text + " " * 50_000, "is too large"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "in a newer format"),
    ],
)
def test_a_bad_record_says_which_kind_of_bad(run, saved, monkeypatch, spoil, cause):
    monkeypatch.setattr(records, "MAX_BYTES", 50_000)
    saved.write_text(spoil(saved.read_text()))
    shown = run(REVIEW)

    assert (shown.status, shown.out) == (2, "")
    assert cause in shown.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--seat 2", "--seat"),
        ("--top 0", "--top"),
        ("--effort 0", "effort"),
        ("--workers 0", "workers"),
        ("--retry 2", "no mistake at move 2"),
        ("--retry 1 --json", "cannot go with"),
    ],
)
def test_a_bad_option_is_named(run, saved, flags, cause):
    shown = run(f"{REVIEW} {flags}")

    assert shown.status == 2
    assert cause in shown.err


def test_a_name_stays_text(run, saved):
    replace(thrown_away(), seats=[{"name": "[red]\x1b[2J", "bot": None}, NAMES[1]]).save(saved)

    assert "blunder by [red]\\x1b[2J" in run(REVIEW).out


def test_the_chart_holds_each_chance_until_the_next_and_marks_mistakes():
    rows = chart([(0, 1.0), (5, 0.5), (9, 0.0)], [4], 10, plain=True)

    assert (rows[0], rows[7], rows[8]) == ("100% |#####", "  0% |#########", "     +----^-----")


@pytest.mark.parametrize(
    ("bot", "flag", "allowed"),
    [("easy", "", True), ("easy", "--no-hints", False), (None, "", False), (None, "--hints", True)],
)
def test_hints_are_on_against_bots_and_among_people_only_by_choice(run, saved, bot, flag, allowed):
    last_blow().record([NAMES[0], {"name": "Bo", "bot": bot}]).save(saved)
    shown = run(f"play --resume game.json {flag}", "hint\nquit\n").out

    assert ("Hints are on" in shown) == allowed
    assert ("over 99%  Cast Zap at Bo  [play zap 1]" in shown) == allowed
    assert ("Hints are off" in shown) != allowed
