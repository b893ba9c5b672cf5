import pytest

from tests.server.clients import Page, Table, new_device


@pytest.fixture
def offered(server):
    """A finished table, Ada's and Bo's pages at it, and the id of the rematch that Ada offers."""
    table = Table(server, names=["Ada", "Bo"], clock=3600)
    ada, bo = table.page(0), table.page(1)
    ada.send("resign")
    rematch = ada.send("rematch")["go"]["url"].removeprefix("/t/")
    bo.sync()
    return table, ada, bo, rematch


def test_a_rematch_and_its_clock_wait_until_everyone_has_agreed(server, offered):
    _, ada, bo, rematch = offered
    lobby = Page(server, rematch, ada.device)
    assert (lobby.room["badges"], lobby.room["clock"]) == (["", "has not answered yet"], None)

    bo.send("rematch")

    assert "w-hand" in lobby.sync()["show"]["board"]
    assert lobby.room["clock"]
    assert "Decline" not in bo.shown["result"]


@pytest.mark.parametrize("where", ["result", "lobby"])
def test_a_declined_rematch_opens_the_seat_and_leaves_my_games(server, offered, where):
    _, ada, bo, rematch = offered
    lobby = Page(server, rematch, ada.device)

    (bo if where == "result" else Page(server, rematch, bo.device)).send("decline-rematch")

    assert "Open seat" in lobby.sync()["show"]["board"]
    assert lobby.chat[-1][2] == "Bo declined the rematch."
    bo.sync()
    assert "You have no seat at the rematch." in bo.shown["result"]
    with new_device(server, bo.device) as browser:
        assert rematch not in browser.get("/mine").text


def test_a_bot_can_take_the_seat_of_someone_who_does_not_answer(server, offered):
    _, ada, bo, rematch = offered

    Page(server, rematch, ada.device).send("fill", level="easy")

    assert server.http.get(f"/api/tables/{rematch}").json()["seats"][1]["bot"] == "easy"
    assert not Page(server, rematch, bo.device).room["seated"]
    assert "has been taken" in bo.send("rematch")["refused"]["text"]
    assert "Watch the rematch" in bo.shown["result"]


def test_my_games_says_who_a_rematch_waits_for(server, offered):
    _, ada, bo, _ = offered

    with new_device(server, ada.device) as hers, new_device(server, bo.device) as his:
        assert "Waiting for players" in hers.get("/mine").text
        assert "Rematch offered" in his.get("/mine").text


def test_a_rematch_follows_a_seat_to_its_new_device(server, offered):
    table, _, bo, rematch = offered
    phone = table.page()

    phone.send("claim", token=bo.send("link")["link"]["link"].split("#")[1])

    assert Page(server, rematch, phone.device).room["seat"] == 1
    assert not Page(server, rematch, bo.device).room["seated"]


def test_a_moved_seat_does_not_take_the_rematch_from_whoever_sat_down_there(server, offered):
    table, _, bo, rematch = offered
    bo.send("decline-rematch")
    cy = Page(server, rematch)
    cy.send("join", name="Cy")

    table.page(1)

    assert Page(server, rematch, cy.device).room["seat"] == 1
