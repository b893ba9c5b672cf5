"""`master` at a table, and in the league."""

from contextlib import closing

import conjury
from conjury.bots import master_note
from tests.server.clients import Table

UNTRAINED = {"life": 47}
NOTE = master_note(conjury.load("wands", **UNTRAINED))


def test_with_no_model_that_fits_it_plays_and_the_page_and_the_document_say_as_what(server):
    table = Table(server, ["human", "master"], options=UNTRAINED, arrange={"first": 1})

    with closing(table.page(0)) as page:
        assert "Master plays as hard" in page.room["standIns"]
        assert page.room["botNote"] == NOTE
    assert table.await_person()["bot_note"] == NOTE != ""
    assert "PlaysAsHard" not in server.log()
    assert Table(server, ["human", "hard"], options=UNTRAINED).read()["bot_note"] is None


def test_the_set_up_page_and_the_lobby_say_so_before_the_game(server):
    check = server.http.post("/games/wands/check", json={"players": 2, "options": UNTRAINED})

    assert "plays as hard" in check.json()["master_note"]
    with closing(Table(server, ["human", "open"], options=UNTRAINED).page(0)) as page:
        assert "Master (plays as hard)" in page.boards[-1]


def test_a_master_that_plays_as_hard_counts_as_hard(ada):
    ada.send(ada.open_table("human", "master", options=UNTRAINED), "resign")

    assert [row["bot"] for row in ada.rows(f"/league/results.csv?player={ada.known_as}")] == [
        "",
        "hard",
    ]
