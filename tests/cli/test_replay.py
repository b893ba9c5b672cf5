import json
from hashlib import sha256

import pytest

import conjury
from conjury.engine.match import Match, resignation
from conjury.testing import random_match
from tests.engine.record_files import write

SEATS = [{"name": "Ada", "bot": None}, {"name": "Bo", "bot": "easy"}]


@pytest.fixture
def match():
    """Ada draws a Mirror, and Bo a Renewal. Bo's turn is the last."""
    arrange = {
        "hands": [["zap"], ["hex"]],
        "deck": ["mirror", "renewal"],
        "life": [5, 3],
        "first": 0,
    }
    match = Match(conjury.load("wands", max_turns=2), 12345, arrange)
    match.play("play zap 1")
    return match


@pytest.fixture
def document(match):
    match.play("sacrifice")
    return match.record(SEATS).to_json()


@pytest.fixture
def replay(run, tmp_path):
    def replay(document, flags="", resealed=True):
        write(tmp_path / "game.json", document, resealed)
        return run(f"replay game.json {flags}")

    return replay


def test_a_finished_game_is_shown_with_its_secrets_its_seed_and_its_result(replay, document):
    shown = replay(document)

    assert shown.status == 0
    for text in ("Seed: 12345", sha256(b"12345").hexdigest(), "Mirror", "Renewal", "Ada wins."):
        assert text in shown.out


@pytest.mark.parametrize("flags", ["--seat 0", "--seat 0 --json"])
def test_a_seat_is_shown_only_what_it_saw(replay, document, flags):
    shown = replay(document, flags).out.lower()

    assert ("mirror" in shown, "renewal" in shown) == (True, False)


def test_an_unfinished_game_keeps_its_hands_hidden(replay, match):
    shown = replay(match.record(SEATS).to_json()).out

    assert "unfinished, after 1 move" in shown
    assert "Mirror" not in shown


def test_json_is_one_document_with_the_result(replay, document):
    shown = json.loads(replay(document, "--json").out)

    assert (shown["verified"], shown["winners"], shown["scores"]) == (True, [0], [5, 1])
    assert (shown["moves"], shown["events"][-1]["kind"]) == (["play zap 1", "sacrifice"], "over")


def test_the_notes_and_a_resignation_are_told(replay, match):
    record = match.record(SEATS)
    record.result = resignation(match.state, 0)
    record.notes = {"take_backs": 2, "resigned": [0], "chosen_seed": True, "stood_in": [1]}

    shown = replay(record.to_json()).out

    assert "Bo and Bo's bot win." in shown
    for text in ("2 take-backs", "Ada resigned", "seed was chosen", "some of Bo's moves"):
        assert text in shown


@pytest.mark.parametrize("note", ["resigned", "finished_by_bot"])
def test_someone_whose_bot_finished_the_game_is_not_told_that_they_win(replay, note):
    record = random_match(conjury.load("wands", players=3, life=2), 1).record()
    (winner,) = record.result["winners"]
    record.notes = {note: [winner]}

    shown = replay(record.to_json(), f"--seat {winner}").out

    assert "Your bot wins." in shown and "You win" not in shown


def test_partners_win_as_a_team_and_share_a_column(replay, monkeypatch):
    monkeypatch.setattr("conjury.engine.presenter.Presenter.teams", ((0, 2), (1, 3)))
    record = random_match(conjury.load("claim", players=4), 1).record()
    one, other = (f"Seat {seat}" for seat in record.result["winners"])

    shown = replay(record.to_json()).out

    assert f"{one} and {other} win." in shown
    assert "Seat 0 and Seat 2  Seat 1 and Seat 3" in " ".join(shown.splitlines())


def test_a_game_from_other_rules_is_shown_from_its_transcript_however_odd(replay, document):
    document["rules_version"] = 0
    document["moves"][0] = "play wand"
    document["transcript"][1].insert(0, {"kind": "cast", "data": {"card": "wand"}})

    shown = replay(document)

    assert shown.status == 0
    for text in ("version 0 of the rules", "card: wand", "Ada casts Zap", "Ada wins."):
        assert text in shown.out
    assert json.loads(replay(document, "--json").out)["verified"] is False


def test_a_name_stays_text(replay, document):
    document["seats"] = [{"name": "[/b]\x1b[2J\n\u202e\ud800", "bot": None}, SEATS[1]]

    shown = replay(document).out

    assert "[/b]\\x1b[2J\\n\\u202e\\ud800 wins." in shown
    assert shown.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("change", "flags", "cause"),
    [
        ({"seed": "1"}, "", "seed does not match"),
        ({"moves": ["pass"]}, "--json", 'move 1, "pass", is illegal'),
        ({"format": 9}, "", "newer format"),
        ({}, "--seat 2", "from 0 to 1"),
    ],
)
def test_a_bad_record_or_seat_exits_2_and_shows_nothing(replay, document, change, flags, cause):
    shown = replay(document | change, flags, resealed=False)

    assert (shown.status, shown.out) == (2, "")
    assert cause in shown.err
