"""A profile on several devices."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.clients import Table
from tests.server.people.members import Browser, all_stored, farewell, unique


def test_playing_needs_no_name_and_looking_makes_no_profile(server):
    me = Browser(server)
    for path in ("/", "/me", "/mine", "/learn"):
        assert me.http.get(path).status_code == 200
    assert me.http.get("/me/data").status_code == 404

    table = me.open_table()

    assert (me.tables(), me.data()["name"]) == ({table}, "")


def test_the_first_name_played_under_becomes_the_profiles_if_it_is_free(server):
    ada, namesake, name = Browser(server), Browser(server), unique("Ada")

    table = ada.open_table("human", "open", "open", names=[name, None, None])
    namesake.page(table).send("join", name=name.upper())

    assert (ada.data()["name"], namesake.data()["name"]) == (name, "")
    assert f'value="{name}"' in ada.text("/games/claim")


@pytest.mark.parametrize("disguise", [str.upper, "{}\u200b".format, lambda n: n.replace("A", "Ａ")])
def test_nobody_can_take_a_name_that_reads_like_anothers(server, disguise):
    ada = Browser(server, unique("Ada"))

    answer = Browser(server).post("/me/name", name=disguise(ada.name))

    assert (answer.status_code, ada.name in answer.json()["detail"]) == (409, True)


@pytest.mark.parametrize("name", ["", " \u200b", "You", "x" * 33, 7, None])
def test_what_is_no_name_is_refused(server, name):
    assert Browser(server).post("/me/name", name=name).status_code == 422


def test_an_added_device_has_everything_and_the_first_keeps_it(server):
    laptop, phone = Browser(server, unique("Ada")), Browser(server)
    table, upload, cards = laptop.open_table(), laptop.upload(), laptop.save_set(unique("Bolts"))
    laptop.finish_lesson()
    Browser(server).sit_down(table)
    at_the_laptop = laptop.page(table)

    laptop.add(phone)

    for device in (laptop, phone):
        assert device.tables() == {table}
        assert upload in device.text("/mine")
        assert device.text("/learn").count('aria-label="Done"') == 1
        assert device.http.get("/games/wands/cards/set", params={"name": cards}).json()["mine"]
    assert "refused" not in phone.page(table).move("play insight")
    assert at_the_laptop.sync()["show"]["room"]["seat"] == 0


def test_a_seat_taken_in_a_chat_apps_browser_joins_the_older_profile(server):
    usual, chat_app = Browser(server, unique("Ada")), Browser(server, unique("ada"))
    old_table, invitation = usual.open_table(), Browser(server).open_table()
    in_the_app, handle = chat_app.sit_down(invitation), usual.handle()
    for browser in (usual, chat_app):
        browser.finish_lesson()
    code = chat_app.do("/me/devices")["code"]

    assert "with 1 game and 1 lesson" in usual.do("/join/check", code=code)["html"]
    usual.do("/join", code=code)

    assert usual.tables() == chat_app.tables() == {old_table, invitation}
    assert (chat_app.data()["name"], chat_app.handle()) == (usual.name, handle)
    assert len(usual.data()["lessons"]) == 1
    assert farewell(in_the_app.socket)["status"] == 409  # the page then connects again
    assert usual.page(invitation).room["seat"] == chat_app.page(invitation).room["seat"] == 1


def test_a_shared_browser_can_switch_profiles_without_merging_them(server):
    ada, tablet = Browser(server, unique("Ada")), Browser(server, unique("Bo"))
    bo = tablet.add(Browser(server))
    hers, his = ada.open_table(), bo.open_table()

    ada.add(tablet, merge="no")

    assert (tablet.tables(), ada.tables(), bo.tables()) == ({hers}, {hers}, {his})


def test_a_link_does_nothing_until_it_is_agreed_to_and_then_works_once(server):
    ada, previewer = Browser(server, unique("Ada")), Browser(server)
    made = ada.do("/me/devices")

    assert made["link"] == f"{server.url}/join#{made['code']}"
    previewer.http.get("/join", params={"code": made["code"]})
    previewer.do("/join/check", code=made["code"])
    assert len(ada.devices()) == 1

    racers = [Browser(server) for _ in range(2)]
    typed = made["code"].lower().replace("-", " ")
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda racer: racer.post("/join", code=typed).status_code, racers)
    assert (sorted(answers), len(ada.devices())) == ([200, 403], 2)


def test_a_recovery_code_works_until_it_is_replaced(server):
    ada = Browser(server, unique("Ada"))
    table, code = ada.open_table(), ada.do("/me/recovery")["code"]

    for _ in range(2):
        without_cookies = Browser(server)
        without_cookies.http.cookies.clear()
        without_cookies.do("/join", code=code)
        assert without_cookies.tables() == {table}

    ada.do("/me/recovery")
    assert Browser(server).post("/join", code=code).status_code == 403


@pytest.mark.parametrize("which", [0, 1], ids=["the first device", "an added device"])
def test_a_signed_out_device_loses_its_seats_sockets_and_ways_back(server, which):
    first = Browser(server, unique("Ada"))
    both = [first, first.add(Browser(server))]
    lost, kept = both[which], both[1 - which]
    table = first.open_table()
    Browser(server).sit_down(table)
    lost_page, kept_page = lost.page(table), kept.page(table)
    code, link = lost.do("/me/devices")["code"], lost_page.send("link")["link"]["link"]

    kept.do("/me/sign-out", device=kept.devices()[which])

    assert farewell(lost_page.socket)["status"] == 401
    assert not lost.page(table).room["seated"]
    assert lost.tables() == set()
    assert lost.post("/join", code=code).status_code == 403
    assert "refused" in Browser(server).page(table).send("claim", token=link.partition("#")[2])
    assert "refused" not in kept_page.move("play insight")
    assert lost.open_table() not in kept.tables()


def test_no_secret_is_stored_as_it_is(server):
    ada = Browser(server, unique("Ada"))
    codes = [ada.do(path)["code"] for path in ("/me/devices", "/me/recovery")]

    stored = all_stored(server).lower()

    assert ada.name.lower() in stored
    for secret in (ada.cookie, *codes, *(code.replace("-", "") for code in codes)):
        assert secret.lower() not in stored


def test_whoever_made_a_table_frees_a_seat_until_it_starts(server):
    maker, guest = Browser(server, unique("Ada")), Browser(server, unique("Bo"))
    table = maker.open_table("human", "open", "open")
    own, theirs = maker.page(table), guest.sit_down(table)

    assert "made this table" in theirs.send("free", seat=0)["refused"]["text"]
    assert "changed hands" in own.send("free", seat=1, player="Cy")["refused"]["text"]
    assert "refused" not in own.send("free", seat=1, player=guest.name)
    assert guest.tables() == set()

    for _ in range(2):
        Browser(server).sit_down(table)
    assert "has begun" in own.send("free", seat=1)["refused"]["text"]


def test_a_program_whose_seat_is_freed_is_not_shown_the_next_players_hand(server):
    table = Table(server, ["human", "open", "open"])
    table.tokens[1] = table.call("POST", "/seats", name="Bo").json()["token"]
    live = table.live(1)
    live.recv(60)

    def free(seat, by):
        headers = {"seat-token": table.tokens[by]}
        return server.http.post(
            f"/api/tables/{table.id}/free-seat", json={"seat": seat}, headers=headers
        )

    assert free(0, by=1).status_code == 403
    assert free(1, by=0).json()["seats"][1]["open"]
    assert farewell(live)["status"] == 401


def test_only_whoever_saved_a_set_deletes_it_and_its_tables_go_on(server):
    ada = Browser(server)
    name = ada.save_set(unique("Bolts"))
    table = Table(server, options={"cards": name})

    assert Browser(server).post("/games/wands/cards/set/remove", name=name).status_code == 403
    ada.do("/games/wands/cards/set/remove", name=name)

    assert name not in ada.text("/games/wands")
    assert set(table.read(0)["view"]["hand"]) == {"bolt"}
