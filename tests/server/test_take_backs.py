import random

from tests.server.clients import DUEL, Table

THREE = {"hands": [["fireball"], ["dispel"], ["zap"]], "first": 0}


def test_among_people_a_move_that_showed_nothing_can_be_taken_back(server):
    table = Table(server, ["human"] * 3, arrange=THREE)
    table.play("play fireball 1")
    before = table.read(1)
    table.play("pass")

    after = table.post("/take-back", 1).json()

    assert after == {**before, "ply": 3}


def test_among_people_a_revealed_card_stays_played(server):
    table = Table(server, arrange=DUEL)
    table.play("play fireball 1")

    assert "revealed" in table.post("/take-back", 0).json()["detail"]


def test_among_people_a_move_stands_once_another_player_has_moved(server):
    arrange = {"hands": [["fireball"], ["dispel"], ["zap"], ["zap"]], "first": 0}
    table = Table(server, ["human"] * 4, arrange=arrange)
    table.play("play fireball 1", "pass", "pass")

    assert "Another player" in table.post("/take-back", 1).json()["detail"]


def test_alone_with_bots_any_number_can_be_taken_back_and_the_record_says_so(server):
    table = Table(server, ["human", "easy"], arrange=DUEL)
    start = table.read(0)
    table.play("play zap 1")
    table.await_person()
    table.play(table.read(0)["legal_moves"][-1])
    ply = table.await_person()["ply"]

    table.post("/take-back", 0)
    assert table.post("/take-back", 0).json() == {**start, "ply": ply + 2}
    assert "no move to take back" in table.post("/take-back", 0).json()["detail"]

    table.finish(random.Random(1))
    assert table.call("GET", "/record").json()["notes"]["take_backs"] == 2
    assert table.post("/take-back", 0).status_code == 422


def test_a_take_back_undoes_the_automatic_moves_after_a_gesture(server):
    arrange = {"hands": [["forget", "zap"], ["mirror"]], "deck": ["zap"], "first": 0}
    table = Table(server, ["human", "easy"], arrange=arrange, options={"life": 50})
    page = table.page(0)
    start = page.shown["board"]
    page.move("play zap 1")
    table.await_person()
    page.move(table.read(0)["legal_moves"][-1], automatic=True)
    table.await_person()
    page.sync()

    page.send("take-back", ply=page.shown["ply"])

    assert page.shown["board"] == start
