"""The host's page, and `conjury admin` beside a live server."""

import json
import re
from contextlib import closing

import pytest

from conjury.server.store import Store
from conjury.server.store.people import codes
from tests.server.clients import DUEL, Table, until
from tests.server.people.members import Browser, admin, farewell, unique

MARKUP = '<img src=x id="a">{{7*7}}'


@pytest.fixture
def host(server, capsys):
    return Browser(server).become_host(capsys)


@pytest.fixture(params=["page", "command"])
def tool(request, server, host):
    """Does one thing, by its route or by its command."""

    def tool(command, path, /, **body):
        if request.param == "page":
            host.do(f"/host{path}", **body)
        else:
            assert admin(server, *command) == 0

    return tool


def listed(server, capsys, kind, person):
    capsys.readouterr()
    assert admin(server, "list", kind, "--person", person.name, "--json") == 0
    return json.loads(capsys.readouterr().out)


def test_only_the_device_that_used_the_code_is_the_host(server, host, capsys):
    phone = host.add(Browser(server))

    assert host.http.get("/host").status_code == 200
    assert phone.http.get("/host").status_code == server.http.get("/host").status_code == 403
    assert admin(server, "bar", host.handle()) == 2
    assert admin(server, "host", "--revoke") == 0
    assert host.http.get("/host").status_code == 403


@pytest.mark.parametrize("kind", list(codes.SECONDS))
def test_a_code_lapses(tmp_path, monkeypatch, kind):
    with closing(Store(tmp_path)) as store, store.engine.begin() as connection:
        code, made = codes.issue(connection, kind, None), codes.time()
        monkeypatch.setattr(codes, "time", lambda: made + codes.SECONDS[kind] - 5)
        assert codes.find(connection, code)
        monkeypatch.setattr(codes, "time", lambda: made + codes.SECONDS[kind] + 5)
        assert codes.find(connection, code) is None


def test_what_the_host_removes_goes_from_open_pages_too(server, tool, capsys):
    ada = Browser(server, unique("Ada"))
    table, upload, cards = ada.open_table(), ada.upload(), ada.save_set(unique("Bolts"))
    page = ada.page(table)
    page.send("chat", text="rude")
    page.send("chat", text="polite")
    assert ada.http.get(f"/r/{upload}").status_code == 200
    assert [one["id"] for one in listed(server, capsys, "tables", ada)] == [table]
    assert [one["id"] for one in listed(server, capsys, "uploads", ada)] == [upload]
    assert [one["name"] for one in listed(server, capsys, "sets", ada)] == [cards]
    line = next(one["id"] for one in listed(server, capsys, "chat", ada) if one["text"] == "rude")

    tool(["remove-chat", str(line)], f"/chat/{line}/remove")
    chat = until(lambda: page.sync().get("chat"))
    assert (chat["fresh"], [text for *_, text in chat["lines"]]) == (True, ["polite"])

    tool(["remove-table", table], f"/tables/{table}/remove")
    tool(["remove-upload", upload], f"/uploads/{upload}/remove")
    tool(["remove-set", "wands", cards], "/sets/remove", game="wands", name=cards)
    assert farewell(page.socket)["status"] == 404
    until(lambda: ada.http.get(f"/r/{upload}").status_code == 404)
    assert ada.http.get(f"/t/{table}").status_code == 404
    assert [listed(server, capsys, kind, ada) for kind in ("tables", "chat", "sets")] == [[]] * 3


def test_a_game_can_have_another_rematch_once_the_first_is_removed(server, host):
    ada = Browser(server)
    table = ada.open_table()
    Browser(server).sit_down(table).send("resign")
    page = ada.page(table)
    first = page.send("rematch")["go"]["url"].removeprefix("/t/")

    host.do(f"/host/tables/{first}/remove")

    assert first not in ada.page(table).send("rematch")["go"]["url"]


def test_a_new_name_from_the_host_reaches_seats_chat_and_replays(server, tool):
    rude, name = Browser(server, unique("Rude")), unique("Bo")
    table = Browser(server).open_table()
    page = rude.sit_down(table)
    page.send("chat", text="hello")
    page.send("resign")
    assert rude.name in rude.text(f"/r/{table}")

    tool(["rename", rude.name, name], f"/people/{rude.handle()}/name", name=name)

    until(lambda: rude.name not in rude.text(f"/r/{table}"))
    said = [f"{who}: {text}" for _, who, text in rude.page(table).chat]
    assert said == [f": {name} sat down.", f"{name}: hello", f": {name} resigned."]
    assert rude.data()["name"] == name


def test_a_barred_person_keeps_only_their_data_until_they_are_let_back(server, tool):
    bo = Browser(server, unique("Bo"))
    table, code, path = bo.open_table(), bo.do("/me/recovery")["code"], f"/people/{bo.handle()}"
    page = bo.page(table)

    tool(["bar", bo.name], f"{path}/bar")

    assert farewell(page.socket)["status"] == 403
    assert "You are barred" in bo.text("/")
    assert Browser(server).post("/join", code=code).status_code == 403
    assert bo.data()["name"] == bo.name
    tool(["unbar", bo.name], f"{path}/unbar")
    assert bo.tables() == {table}


def test_the_host_gives_a_profile_back_and_can_shut_out_a_thief(server, host, capsys):
    stolen, second, third = Browser(server, unique("Ada")), Browser(server), Browser(server)
    table, thiefs_code = stolen.open_table(), stolen.do("/me/recovery")["code"]

    second.do("/join", code=host.do(f"/host/people/{stolen.handle()}/give-back")["code"])
    assert stolen.tables() == second.tables() == {table}
    assert "link from the host" in stolen.text("/me")

    assert admin(server, "give-back", stolen.name, "--sign-out", "--public-url", server.url) == 0
    third.do("/join", code=re.search(r"link: (\S+)", capsys.readouterr().out)[1])
    assert (stolen.tables(), third.tables()) == (set(), {table})
    assert stolen.post("/join", code=thiefs_code).status_code == 403


@pytest.mark.parametrize("command", [["bar"], ["give-back", "--sign-out"]])
def test_shutting_someone_out_ends_the_token_of_their_seat_and_no_other(server, command):
    bo, table = Browser(server, unique("Bo")), Table(server, arrange=DUEL)
    assert "refused" not in bo.page(table.id).send("claim", token=table.tokens[0])
    assert table.call("GET", "", 0).status_code == 200

    assert admin(server, *command, bo.name) == 0

    until(lambda: table.call("GET", "", 0).status_code == 401)
    assert table.call("GET", "", 1).status_code == 200


def test_names_stay_text_in_every_page_and_in_the_terminal(server, host, capsys):
    eve = Browser(server, MARKUP)
    eve.page(eve.open_table()).send("chat", text=f"{MARKUP}[red]\x1b[2J")
    eve.save_set(MARKUP)
    eve.upload()
    kinds = ("people", "tables", "chat", "sets", "uploads")

    pages = [host.text(f"/host/lists/{kind}?person={eve.handle()}") for kind in kinds]
    pages += [host.text(f"/host/people/{eve.handle()}"), eve.text("/me"), eve.text("/games/claim")]
    pages.append(host.do("/join/check", code=eve.do("/me/devices")["code"])["html"])

    for page in pages:
        assert "&lt;img src=x id=&#34;a&#34;&gt;{{7*7}}" in page
        assert "<img src=x" not in page
    assert admin(server, "list", "chat", "--person", MARKUP) == 0
    printed = capsys.readouterr().out
    assert "[red]" in "".join(printed.split())
    assert "\x1b" not in printed
    eve.do("/me/erase", sure="yes")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["bar", "Nobody at all"], "Nobody here has"),
        (["remove-table", "nosuchtable"], "no table"),
        (["remove-chat", "999999999"], "no line"),
        (["remove-upload", "nosuchupload"], "no such record"),
        (["remove-set", "wands", "No such set"], "not a saved set"),
    ],
)
def test_a_command_that_finds_nothing_says_so_and_fails(server, capsys, command, cause):
    assert admin(server, *command) == 2
    assert cause in capsys.readouterr().err
