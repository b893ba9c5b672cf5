"""Records: what they carry, and how damage and change are met."""

import json
import os
from pathlib import Path

import pytest

import conjury
from conjury.engine.errors import RecordError
from conjury.engine.match import Match, open_record, replay, resignation
from conjury.engine.records import MAX_BYTES, check_savable, parse_record
from conjury.testing import random_match
from tests.engine.record_files import FORMAT_1, write
from tests.games.wands.situations import card_file

MATCH = random_match(conjury.load("wands", life=4), 2**127 + 1)
TEXT = MATCH.record().dumps()


@pytest.fixture
def document():
    return json.loads(TEXT)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_a_record_survives_a_round_trip_with_its_seed_as_a_string(path, document):
    MATCH.record().save(path)

    opened = open_record(path)

    assert document["seed"] == str(2**127 + 1)
    assert opened.record.dumps() == TEXT
    assert opened.state.view(0) == MATCH.state.view(0)


def test_the_frozen_record_of_format_1_still_opens():
    record = open_record(FORMAT_1).record

    assert [seat["name"] for seat in record.seats] == ["Ada", "Easy bot"]
    assert record.moves == ["play fireball 1", "play deflect 0", "pass", "play zap 0"]
    assert record.result == {"winners": [1], "scores": [0, 2], "ending": "last standing"}


def test_a_record_needs_neither_its_card_file_nor_its_arrangement_to_hand(tmp_path, path):
    cards = tmp_path / "mine.csv"
    cards.write_text(card_file("pow,Pöw,blast,20,next,damage 3"), encoding="utf-8")
    match = Match(conjury.load("wands", cards=cards), 1, {"life": [9, 3], "first": 0})
    match.play("play pow")
    match.record().save(path)
    cards.unlink()

    assert open_record(path).state.returns() == [1, 0]
    assert "mine.csv" not in path.read_text()


def test_an_unfinished_record_opens_where_it_stopped_and_may_end_in_a_resignation():
    match = Match(MATCH.game, 3)
    match.play("sacrifice")
    record = match.record()

    assert replay(parse_record(record.dumps())).state.legal_moves() == match.state.legal_moves()
    record.result = resignation(match.state, 0)
    assert replay(parse_record(record.dumps())).record.result["winners"] == [1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_saved_again_by_an_editor_opens(encoding, document):
    content = json.dumps(document, indent=3, sort_keys=True).replace("\n", "\r\n").encode(encoding)

    assert parse_record(content).moves == MATCH.moves


def test_a_record_cut_off_anywhere_says_so():
    for length in range(1, len(TEXT) - 2, 7):
        with pytest.raises(RecordError, match="cut off"):
            parse_record(TEXT[:length])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("id,name\n", "not JSON"),
        (b"\x89PNG\r\n\x1a\n\xff", "not JSON"),
        ("[]", "no format version"),
        ('{"format": true}', "no format version"),
        ('{"format": 2}', "newer format"),
        ("[" * 100_000, "not a Conjury record"),
        (TEXT.replace('"moves":', '"moves"', 1), "bad JSON on line"),
        (TEXT[:-3] + ",}", "bad JSON on line"),
    ],
    ids=range(9),
)
def test_what_is_no_record_says_why(content, cause):
    with pytest.raises(RecordError, match=cause):
        parse_record(content)


def test_a_record_over_the_limit_is_not_read():
    with pytest.raises(RecordError, match="too large"):
        parse_record(TEXT + " " * MAX_BYTES)


ALTERATIONS = {
    'move 1, "pass", is illegal': lambda d: d["moves"].__setitem__(0, "pass"),
    "does not lead to the recorded events": lambda d: d["transcript"][2].pop(),
    "moves are cut off": lambda d: d["moves"].pop(),
    "The game is over": lambda d: d["moves"].append("sacrifice"),
    "recorded result": lambda d: d["result"].update(winners=[0, 1]),
    "seed does not match": lambda d: d.update(seed="1"),
    "recorded deal": lambda d: d["cards"][0].update(copies="1"),
    "cannot be set up": lambda d: d.update(game="chess"),
    "seats do not match": lambda d: d["options"].update(players=3),
}


@pytest.mark.parametrize("resealed", [False, True])
@pytest.mark.parametrize("cause", ALTERATIONS)
def test_an_altered_record_names_the_change(cause, resealed, document, path):
    ALTERATIONS[cause](document)

    with pytest.raises(RecordError, match=cause):
        open_record(write(path, document, resealed))


@pytest.mark.parametrize("change", [{"notes": {"take_backs": 1}}, {"rules_version": 0}])
def test_a_change_that_no_rule_notices_fails_the_checksum(change, document, path):
    with pytest.raises(RecordError, match="checksum"):
        open_record(write(path, document | change))


@pytest.mark.parametrize(
    "change",
    [
        {"notes": {"resigned": [5]}},
        {"notes": {"stood_in": 1}},
        {"notes": {"take_backs": "2"}},
        {"options": {"cards": "cards.csv"}, "cards": []},
        {"result": {"winners": [], "scores": [0, 0], "ending": ""}},
        {"transcript": [[{"kind": "deal", "data": {}, "secret": 1}]]},
        {"seats": [{"name": 1, "bot": None}] * 2},
        {"seed": "-1"},
    ],
    ids=str,
)
def test_a_part_of_the_wrong_form_is_refused(change, document, path):
    with pytest.raises(RecordError, match="wrong form"):
        open_record(write(path, document | change, resealed=True))


def test_no_field_can_be_lost_or_replaced_unnoticed(document, path):
    for key in document:
        without = {other: value for other, value in document.items() if other != key}
        for damaged in (without, *({**without, key: junk} for junk in (1.5, "x", [[1]], {"x": 1}))):
            with pytest.raises(RecordError):
                open_record(write(path, damaged))


def test_a_record_that_older_rules_allowed_opens_from_its_transcript(document, path):
    document["moves"][0] = "pass"

    opened = open_record(write(path, document | {"rules_version": 0}, resealed=True))

    assert opened.state is None
    assert "version 0" in opened.problem
    assert "cannot pass your turn" in opened.problem
    assert len(opened.record.transcript) == len(MATCH.transcript)


def test_a_record_from_older_rules_that_still_holds_is_checked_as_usual(document, path):
    opened = open_record(write(path, document | {"rules_version": 0}, resealed=True))

    assert (opened.problem, opened.state.is_over()) == ("", True)


def test_a_full_disk_spares_the_file_already_there(path, monkeypatch):
    path.write_text("earlier")

    def write_half(self, text, encoding):
        self.write_bytes(text[:99].encode())
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", write_half)
    with pytest.raises(RecordError, match="No space left"):
        MATCH.record().save(path)

    assert [file.read_text() for file in path.parent.iterdir()] == ["earlier"]


def test_a_record_is_never_saved_over_a_folder_or_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")

    for target in (tmp_path, tmp_path / "pipe"):
        with pytest.raises(RecordError, match="not a file"):
            MATCH.record().save(target)


def test_checking_a_path_leaves_nothing_behind(path):
    check_savable(path)

    assert not list(path.parent.iterdir())
