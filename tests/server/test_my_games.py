import re
import sqlite3
from contextlib import closing
from html import unescape

import pytest

import conjury
from conjury.engine.match import Match
from tests.server.clients import DUEL, THROWN_AWAY, Page, Table, new_device, until, upload
from tests.server.running import Server


def seated(server, table, *seats):
    """A browser that holds these seats."""
    page = table.page(*seats)
    page.close()
    return new_device(server, page.device)


def words(browser, path="/mine"):
    return unescape(browser.get(path).text)


def test_every_game_is_listed_however_many_there_are(server):
    me, wish = new_device(server), {"seats": ["human", "open"]}
    made = {me.post("/games/wands/tables", json=wish).json()["url"] for _ in range(205)}

    listed, following = [], ["/mine"]
    while following:
        html = me.get(following[0]).text
        listed += re.findall(r'class="listing" href="(.*?)"', html)
        following = re.findall(r'rel="next" href="(.*?)"', html)

    assert sorted(listed) == sorted(made)
    assert "All your games" in words(me, "/")


def test_a_win_by_a_stand_in_is_the_bots_in_my_games_the_replay_and_an_upload(server):
    table = Table(server, arrange=THROWN_AWAY, names=["Ada", "Bo"])
    page = table.page(0)
    page.send("step-away")
    until(lambda: table.read()["over"])
    me = new_device(server, page.device)

    assert "Your bot won" in words(me)
    assert "A bot finished the game for you." in words(me)
    for replay_id in (table.id, upload(me, table.call("GET", "/record").content)):
        last_lines = [line[1] for line in me.get(f"/r/{replay_id}/log").json()["lines"][-2:]]
        assert last_lines == ["Ada's bot wins.", "A bot finished the game for Ada."]
    assert "Ada's bot won" in words(me)
    assert "Your bot wins." in words(me, f"/r/{table.id}/review")


def test_a_record_without_names_numbers_its_players_from_1(server):
    me = new_device(server)

    replay_id = upload(me, Match(conjury.load("wands"), seed=1).record().dumps())

    for path in ("/mine", f"/r/{replay_id}"):
        assert "Player 1 and Player 2" in words(me, path)


def test_removing_a_game_against_a_friend_resigns_it(server):
    table = Table(server, arrange=DUEL)
    me, friend = seated(server, table, 0), seated(server, table, 1)
    assert "You resign from it" in words(me)

    assert me.post(f"/t/{table.id}/remove").status_code == 303

    assert table.id not in words(me)
    assert "You won" in words(friend)


def test_removing_an_unrated_game_against_bots_only_takes_it_off_the_list(server):
    table = Table(server, ["human", "easy", "easy"], arrange={"first": 0})
    me = seated(server, table, 0)

    me.post(f"/t/{table.id}/remove")

    assert table.id not in words(me)
    assert not table.read()["seats"][0]["resigned"]


def test_removing_a_game_that_has_not_begun_frees_the_seat(server):
    table = Table(server, ["human", "human", "open"])

    seated(server, table, 1).post(f"/t/{table.id}/remove")

    assert [seat["open"] for seat in table.read()["seats"]] == [False, True, True]


def test_only_a_browser_with_a_seat_can_remove_a_game(server):
    table = Table(server)

    assert new_device(server).post(f"/t/{table.id}/remove").status_code == 403
    assert not table.read()["over"]


def test_a_table_that_an_upgrade_stranded_says_so_and_can_be_removed(tmp_path):
    with Server(tmp_path / "data") as server:
        sound, stranded, gone = tables = [Table(server, arrange=DUEL) for _ in range(3)]
        device = sound.page().device
        for table in tables:
            table.play("sacrifice")
            Page(server, table.id, device).send("claim", token=table.tokens[1])
        server.stop()
        with closing(sqlite3.connect(server.folder / "conjury.sqlite3")) as database, database:
            database.execute("UPDATE tables SET setup = json_set(setup, '$.rules_version', 0)")
            database.execute("UPDATE entries SET move = 'pass' WHERE table_id = ?", [stranded.id])
            database.execute(
                "UPDATE tables SET setup = json_set(setup, '$.game', 'whist') WHERE id = ?",
                [gone.id],
            )
        server.start()
        me = new_device(server, device)

        assert (words(me).count("Your turn"), words(me).count("Cannot go on")) == (1, 2)
        for table in (stranded, gone):
            assert me.post(f"/t/{table.id}/remove").status_code == 303
        assert [table.id in words(me) for table in tables] == [True, False, False]


@pytest.mark.parametrize("number", ["-1", "two", "9" * 30])
def test_a_page_that_cannot_be_says_what_would_work(server, number):
    assert "from 1 to" in server.http.get(f"/mine?open={number}").json()["detail"]
