import json
import random
import re
import time

import httpx
import pytest

from conjury.engine.match import replay
from conjury.engine.records import parse_record
from tests.server.clients import DUEL, Page, Table, until
from tests.server.running import Server


def test_friends_take_open_seats_and_then_the_game_begins(server):
    table = Table(server, ["human", "open"], names=["Ada", None], arrange=DUEL)
    host, guest = table.page(0), table.page()
    assert "<svg" in host.shown["board"]
    assert f"{server.url}/t/{table.id}" in host.shown["board"]
    assert table.read(0)["view"]["hand"] == table.read(0)["events"] == []
    assert "not begun" in table.post("/moves", 0, move="sacrifice").text

    guest.send("join", name="  ada ")

    assert [seat["name"] for seat in table.read()["seats"]] == ["Ada", "ada 2"]
    assert "offer" in host.sync()["show"]
    assert "Every seat is taken" in table.page().send("join", name="Cy")["refused"]["text"]


def test_a_program_can_take_an_open_seat(server):
    table = Table(server, ["human", "open"], arrange=DUEL)

    table.tokens[1] = table.call("POST", "/seats", name="Bo").json()["token"]

    assert table.read(1)["view"]["hand"] == ["zap", "dispel"]


def test_bots_fill_the_rest_but_only_at_a_players_word(server):
    table = Table(server, ["human", "open", "open"])

    assert "watching" in table.page().send("fill", level="easy")["refused"]["text"]
    table.page(0).send("fill", level="easy")

    assert [seat["bot"] for seat in table.read()["seats"]] == [None, "easy", "easy"]


def test_a_seat_given_up_before_the_game_is_open_again(server):
    table = Table(server, ["human", "open", "open"])
    guest = table.page()
    guest.send("join", name="Bo")
    assert "already have a seat" in guest.send("join", name="Bo")["refused"]["text"]

    guest.send("leave")

    assert table.read()["seats"][1]["open"]
    assert not guest.room["seated"]


def test_a_private_link_moves_a_seat_and_the_old_device_only_watches(server):
    table = Table(server, arrange=DUEL)
    laptop = table.page(0)
    stale, token = (laptop.send("link")["link"]["link"].split("#")[1] for _ in range(2))
    phone = table.page()

    assert "opens no seat" in phone.send("claim", token=stale)["refused"]["text"]
    phone.send("claim", token=token)

    assert "card:fireball" in phone.shown["board"]
    assert "another device" in laptop.sync()["notice"]["text"]
    assert "card:fireball" not in laptop.shown["board"]
    assert "watching" in laptop.move("sacrifice")["refused"]["text"]
    assert "was used" in laptop.send("claim", token=token)["refused"]["text"]


def test_making_a_link_leaves_the_other_players_pages_as_they_are(server):
    table = Table(server, arrange=DUEL)
    ada, bo = table.page(0), table.page(1)
    ada.sync()

    bo.send("link")

    assert "show" not in ada.sync()
    assert "show" not in table.page().send("prefs", prefs=["anything"])


def test_on_a_shared_device_nobody_resigns_or_speaks_for_another(server):
    table = Table(server, ["human"] * 3, names=["Ada", "Bo", "Cy"], arrange={"first": 1})
    page = Page(server, table.id, table.page(0, 1).device)

    for request in ("resign", "link", "step-away"):
        assert "changed hands" in page.send(request, seat=0)["refused"]["text"]
    assert page.send("chat", text="hello")["chat"]["lines"] == [[1, "Bo", "hello"]]

    page.send("raise-curtain", seat=1)
    page.send("resign", seat=1)
    assert [seat["resigned"] for seat in table.read()["seats"]] == [False, True, False]


@pytest.mark.parametrize(
    ("terms", "replaceable"), [({}, True), ({"clock": 259200}, False), ({"patient": True}, False)]
)
def test_an_absent_first_mover_can_be_replaced_unless_the_table_waits(server, terms, replaceable):
    bo = Table(server, arrange=DUEL, **terms).page(1)

    assert bool(bo.room["absent"]) == replaceable


def test_a_friend_who_has_just_joined_is_not_away(server):
    table = Table(server, ["human", "open"])
    host = table.page(0)

    table.page().send("join", name="Bo")

    assert host.sync()["show"]["room"]["badges"] == ["", ""]


def test_a_program_that_has_just_joined_is_not_away(tmp_path):
    with Server(tmp_path / "data") as server:
        table = Table(server, ["human", "open"])

        table.call("POST", "/seats", name="Bo")

        assert table.page(0).room["badges"] == ["", ""]


def test_the_lobby_states_the_tables_terms(server):
    cards = "id,name,kind,copies,target,effects\nx,X,blast,40,next,skip\n"
    table = Table(server, ["human", "open"], options={"life": 4, "cards": cards}, clock=3600)

    for term in ("Starting life: 4", "own set", "No hints", "1 hour a move"):
        assert term in table.page().shown["board"]


def test_a_shared_device_shows_no_hand_until_its_curtain_is_raised(server):
    table = Table(server, arrange=DUEL)
    page = Page(server, table.id, table.page(0, 1).device)
    assert page.shown["curtain"]["seat"] == 0
    assert "card:" not in page.shown["board"]

    page.send("raise-curtain", seat=0)
    assert "card:fireball" in page.shown["board"]
    after = page.move("play zap 1")["show"]

    assert after["curtain"]["seat"] == 1
    assert "offer" not in after
    assert "Dispel" not in "".join(page.boards) + json.dumps(after)
    assert "Meteor" not in json.dumps([after["board"], after["log"]])


def test_the_television_page_shows_no_hand_even_on_a_players_device(server):
    table = Table(server, arrange=DUEL)

    television = Page(server, table.id, table.page(0).device, watch=True)

    assert "Fireball" not in "".join(television.frames)


def test_chat_reaches_everyone_and_is_kept(server):
    table = Table(server, names=["Ada", "Bo"])
    ada, watcher = table.page(0), table.page()

    ada.send("chat", text="<b>good\x1b luck</b>\n")

    line = [0, "Ada", "<b>good luck</b>"]
    assert watcher.sync()["chat"]["lines"] == table.page().chat == [line]
    assert "watching" in watcher.send("chat", text="hello")["refused"]["text"]


def test_resigning_ends_a_two_player_game(server):
    table = Table(server)

    end = table.post("/resign", 1).json()

    assert (end["over"], end["to_move"], end["result"]["winners"]) == (True, None, [0])
    record = replay(parse_record(table.call("GET", "/record").content)).record
    assert (record.result["ending"], record.notes) == ("resigned", {"resigned": [1]})
    assert table.post("/moves", 0, move="sacrifice").status_code == 422


def test_with_more_players_a_bot_finishes_a_resigned_seat(server):
    table = Table(server, ["human"] * 3, options={"life": 3}, arrange={"first": 0})

    assert not table.post("/resign", 0).json()["over"]
    table.finish(random.Random(1))

    assert table.call("GET", "/record").json()["notes"]["resigned"] == [0]


def test_a_rematch_is_dealt_once_with_the_same_seats_and_a_new_seed(server):
    table = Table(server, names=["Ada", "Bo"], seed=1, options={"life": 4})
    ada, bo = table.page(0), table.page(1)
    assert "not over" in ada.send("rematch")["refused"]["text"]
    ada.send("resign")
    first = table.read()

    url = ada.send("rematch")["go"]["url"]

    assert url in bo.sync()["show"]["result"]
    assert bo.send("rematch")["go"]["url"] == url
    table.id = url.removeprefix("/t/")
    again = table.read(1)
    assert again["seed_hash"] != first["seed_hash"]
    assert (again["options"], again["chosen_seed"]) == (first["options"], False)
    assert Page(server, table.id, bo.device).room["seat"] == 1


def test_a_bot_stands_in_for_someone_who_left_until_they_return(server):
    table = Table(server, arrange=DUEL, options={"life": 50})
    ada, bo = table.page(0), table.page(1)
    assert "refused" in bo.send("replace")
    ada.close()
    until(lambda: bo.sync() is not None and bo.room["absent"])
    assert bo.room["badges"] == ["away", ""]

    until(lambda: "refused" not in bo.send("replace"))
    assert table.await_person()["to_move"] == 1

    Page(server, table.id, ada.device)
    assert table.read()["seats"][0]["stand_in"], "a socket that reconnects by itself is no return"
    Page(server, table.id, ada.device, arriving=True)
    assert not table.read()["seats"][0]["stand_in"]


def test_stand_ins_do_not_finish_a_game_that_everyone_has_left(server):
    table = Table(server, arrange=DUEL, options={"life": 999})
    page = table.page(0, 1)
    other = table.page(1)
    page.send("step-away")
    other.send("step-away")
    page.close()
    other.close()
    television = table.page()

    def is_still():
        ply = table.read()["ply"]
        time.sleep(0.5)
        return table.read()["ply"] == ply

    until(is_still)
    television.sync()
    assert television.room["badges"] == ["bot stands in"] * 2
    assert not table.read()["over"]


@pytest.mark.slow
def test_when_the_clock_runs_out_a_bot_stands_in_until_the_player_is_back(server):
    table = Table(server, arrange={**DUEL, "first": 1}, clock=5)
    bo = table.page(1)
    assert bo.room["clock"] <= 5

    until(lambda: table.read()["ply"] > 0)

    bo.sync()
    assert bo.room["stoodIn"]
    assert "ran out of time" in bo.chat[-1][2]
    bo.send("back")
    assert not table.read()["seats"][1]["stand_in"]


def test_the_server_can_hide_the_magicians_cards_so_that_nobody_waits(server):
    table = Table(server, game="first-class", shortcuts=["hide"], seed=1)
    rng = random.Random(1)

    def asked():
        now = table.read()
        return now["view"]["asked"]["kind"] != "hide" and table.read(now["to_move"])["legal_moves"]

    while "pick left" not in (moves := until(asked)):
        table.play(rng.choice([move for move in moves if move.startswith("take")] or moves))

    assert moves == ["pick left", "pick right"]


def test_my_games_lists_open_and_finished_tables_and_whose_turn_it_is(server):
    with httpx.Client(base_url=server.url, trust_env=False) as browser:
        assert "no games yet" in browser.get("/mine").text
        device = browser.cookies["conjury_device"]
        tables = [Table(server, names=["Ada", "Bo"], arrange=DUEL) for _ in range(3)]
        for table in tables:
            Page(server, table.id, device).send("claim", token=table.tokens[0])
        tables[1].play("sacrifice")
        tables[2].post("/resign", 1)

        listed = re.findall(
            r'/t/(\w+)".*?"state[^>]*>\s*(.*?)\s*<', browser.get("/mine").text, re.S
        )

    states = ["Your turn", "Bo to move", "You won"]
    assert dict(listed) == {table.id: state for table, state in zip(tables, states, strict=True)}
