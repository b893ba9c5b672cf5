"""The passphrase, and the limit on guessing."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.clients import Table, until
from tests.server.people.members import PASSPHRASE, Browser, admin, all_stored, farewell
from tests.server.running import Server, limits


@pytest.fixture
def club(tmp_path):
    with Server(tmp_path / "data", *limits(wrong_guesses=2, wrong_passphrases=5)) as server:
        yield server
    assert "Traceback" not in server.log()


@pytest.fixture
def set_passphrase(club, monkeypatch):
    def set_passphrase(phrase, *flags):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{phrase}\n"))
        assert admin(club, "passphrase", *flags) == 0
        until(lambda: club.http.get("/").status_code == 401)

    return set_passphrase


def behind_a_proxy(server, address):
    browser = Browser(server)
    browser.http.headers["x-forwarded-for"] = address
    return browser


def test_a_passphrase_set_on_a_live_server_is_asked_for_once_and_loses_nobody_a_seat(
    club, set_passphrase
):
    ada, program = Browser(club, "Ada"), Table(club)
    table = ada.open_table()
    page, player, onlooker = ada.page(table), program.live(0), program.live()
    assert json.loads(player.recv(60))["seat"] == 0

    set_passphrase(PASSPHRASE)

    assert farewell(page.socket)["status"] == farewell(onlooker)["status"] == 401
    assert "Members only" in ada.text(f"/t/{table}")
    ada.do("/api/enter", passphrase=f" {PASSPHRASE.title()} ")
    assert ada.tables() == ada.add(Browser(club)).tables() == {table}
    assert PASSPHRASE not in all_stored(club)

    assert program.call("POST", "/resign", 1).status_code == 200
    assert until(lambda: json.loads(player.recv(60))["over"])
    assert json.loads(program.live(1).recv(60))["seat"] == 1
    elsewhere = club.http.get(f"/api/tables/{table}", headers={"seat-token": program.tokens[0]})
    assert elsewhere.status_code == program.call("GET").status_code == 401

    set_passphrase("a new passphrase")
    assert ada.tables() == {table}
    set_passphrase("a third passphrase", "--ask-everyone")
    until(lambda: ada.http.get("/mine").status_code == 401)
    assert admin(club, "passphrase", "--remove") == 0
    until(lambda: club.http.get("/").status_code == 200)


def test_guesses_are_limited_for_each_address_and_in_all_and_a_restart_forgets_none(
    club, set_passphrase
):
    member = Browser(club, "Ada")
    set_passphrase(PASSPHRASE)
    member.do("/api/enter", passphrase=PASSPHRASE)

    def guess(address, phrase="open sesame"):
        return behind_a_proxy(club, address).post("/api/enter", passphrase=phrase).status_code

    with ThreadPoolExecutor(6) as pool:
        one_household = pool.map(guess, [f"2001:db8::{n}" for n in range(6)])
    assert sorted(one_household) == [401, 401, 429, 429, 429, 429]
    club.stop()
    club.start()
    assert guess("2001:db8::7", PASSPHRASE) == 429
    assert [guess(f"192.0.2.{n}") for n in range(4)] == [401, 401, 401, 429]

    guesser = behind_a_proxy(club, "192.0.2.9")
    tries = [guesser.post(path, code="AAAA") for path in ("/join", "/join/check", "/join")]
    assert [answer.status_code for answer in tries] == [403, 403, 429]
    assert member.add(Browser(club)).http.get("/").status_code == 200
