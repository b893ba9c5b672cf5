"""Two servers on one PostgreSQL database know the same people."""

from tests.server.clients import until
from tests.server.people.members import PASSPHRASE, Browser, farewell
from tests.server.running import Server, flags_for, limits


def test_what_one_server_does_to_a_person_holds_on_the_other(tmp_path, database, capsys):
    flags = [*flags_for(database), *limits(wrong_guesses=2)]
    with Server(tmp_path / "one", *flags) as one, Server(tmp_path / "two", *flags) as two:
        laptop, phone, onlooker = (
            Browser(one, "Ada").become_host(capsys),
            Browser(two),
            Browser(two),
        )
        table = phone.open_table()
        watching = onlooker.page(table)

        laptop.add(phone)
        page = phone.page(table)
        assert until(lambda: page.sync() is not None and page.room["seated"])
        assert laptop.page(table).room["seated"]

        laptop.do("/me/sign-out", device=laptop.devices()[1])
        assert farewell(page.socket)["status"] == 401

        laptop.do("/host/passphrase", passphrase=PASSPHRASE)
        assert farewell(watching.socket)["status"] == onlooker.http.get("/").status_code == 401
        guesses = [Browser(server).post("/join", code="AAAA") for server in (one, two, one)]
        assert [guess.status_code for guess in guesses] == [403, 403, 429]
    assert "Traceback" not in one.log() + two.log()
