"""Games begun under version 1 of the rules, in which a Baddy took one step off `conductors N`.

The first release made the fixtures, so they are never edited. In each, seat 0 takes `conductors 2`
past a Baddy and walks the upper conductor twice, which version 2 forbids.
"""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import conjury
from conjury.coach.reviewing import ReviewPlan
from conjury.engine.errors import RecordError
from conjury.engine.match import check_record, open_record, replay
from conjury.engine.player_names import PlayerNames
from conjury.games.first_class import BOX
from tests.games.first_class.helpers import conductors
from tests.server.clients import Table
from tests.server.running import Server

FIXTURES = Path(__file__).parents[2] / "fixtures" / "first-class"
RECORD = FIXTURES / "rules-1.json"


def test_a_record_replays_under_its_own_rule():
    opened = open_record(RECORD)

    assert (opened.problem, opened.game.rules_version) == ("", 1)
    assert conductors(opened.state) == [2, 1]


def test_todays_rule_would_refuse_that_record():
    today = conjury.load("first-class").rules_version

    with pytest.raises(RecordError, match='move 3, "conductor upper", is illegal'):
        replay(replace(open_record(RECORD).record, rules_version=today))


def test_its_log_says_what_the_card_became_then():
    opened = open_record(RECORD)
    taking = opened.record.transcript[1][0].seen_by(None)

    assert (
        BOX.presenter(opened.game)
        .narrate(taking, PlayerNames(["Ada", "Bo"]))
        .endswith(
            "reduces it to either 1 step for each conductor and 1 step for the upper conductor, "
            "or 1 step for each conductor and 1 step for the lower conductor."
        )
    )


def test_it_is_reviewed_under_its_own_rule():
    plan = ReviewPlan(open_record(RECORD).record, effort=0.01)

    assert plan.game.rules_version == 1
    assert plan.jobs[1]() is not None  # a step of the reduced card


def test_stored_tables_go_on_and_replay_under_their_own_rule_but_a_rematch_has_todays(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "conjury.sqlite3")) as database:
        database.executescript((FIXTURES / "rules-1-tables.sql").read_text("utf-8"))
    stored = json.loads((FIXTURES / "rules-1-tables.json").read_text("utf-8"))

    def open_table(server, name):
        table = Table(server)
        table.id, table.tokens = stored[name]["id"], stored[name]["tokens"]
        return table

    def version_when_resigned(table):
        assert table.call("POST", "/resign", 0).status_code == 200
        return check_record(table.call("GET", "/record").content).game.rules_version

    with Server(tmp_path / "data") as server:
        unfinished, finished = open_table(server, "unfinished"), open_table(server, "finished")

        assert unfinished.read(0)["legal_moves"] == ["conductor lower", "done"]
        unfinished.play("conductor lower")
        assert unfinished.read(0)["view"]["asked"]["kind"] == "wind-up"
        assert version_when_resigned(unfinished) == 1

        assert server.http.get(f"/r/{finished.id}/position?at=4").status_code == 200
        ada, bo = finished.page(0), finished.page(1)
        finished.id = ada.send("rematch")["go"]["url"].removeprefix("/t/")
        bo.send("rematch")
        assert version_when_resigned(finished) == 2
