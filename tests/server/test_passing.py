from statistics import mean

import pytest

from benchmarks.hand_overs import AIM, count_hand_overs
from tests.server.clients import DUEL, Page, Table, new_device, until
from tests.server.running import Server

NO_ANSWER = {"hands": [["fireball", "drain"], ["zap"]], "deck": ["zap"] * 4, "first": 0}
CLAIM = {
    "hands": [["goblin-1", "goblin-2"], ["goblin-5", "knight-6"]],
    "artifacts": [["sword"], ["shield"]],
    "deck": ["wizard-5", "wizard-6", "goblin-9", "knight-9"],
    "first": 0,
}


def asked(table):
    question = table.read()["view"]["asked"]
    return question["seat"], question["kind"]


def passes(table):
    return [event["seat"] for event in table.read()["events"] if event["kind"] == "pass"]


def test_the_server_makes_a_forced_pass_for_a_closed_page(server):
    table = Table(server, arrange=NO_ANSWER, server_passes=True)

    table.play("play fireball 1")

    until(lambda: asked(table) == (1, "turn"))
    assert passes(table) == [1]


@pytest.mark.parametrize(
    ("arrange", "terms"),
    [(NO_ANSWER, {}), (NO_ANSWER, {"patient": True}), (DUEL, {"server_passes": True})],
    ids=["not asked to", "over days and not asked to", "a counter in hand"],
)
def test_otherwise_the_answer_is_left_to_the_player(server, arrange, terms):
    table = Table(server, arrange=arrange, **terms)

    table.play("play fireball 1")

    assert "pass" in table.page(1).shown["offer"]["decline"]
    assert passes(table) == []


def test_no_curtain_falls_for_a_pass_that_the_server_makes(server):
    table = Table(server, arrange=NO_ANSWER, server_passes=True)
    page = table.page(0, 1)
    page.send("raise-curtain", seat=0)
    page.frames.clear()

    page.move("play fireball 1")
    until(lambda: page.sync() is not None and "curtain" in page.shown)

    assert page.shown["curtain"]["decline"] == []
    assert sum('"curtain":' in frame for frame in page.frames) == 1


def test_the_server_stops_where_the_players_page_would_even_after_a_restart(tmp_path):
    with Server(tmp_path / "data") as server:
        table = Table(server, game="claim", arrange=CLAIM, server_passes=True)
        page = table.page(0)
        page.send("prefs", prefs=["stop-always"])
        server.stop()
        server.start()

        table.play("play goblin-1", "play goblin-5")

        until(lambda: asked(table) == (0, "window"))
        again = Page(server, table.id, page.device, prefs=["stop-always"])
        assert again.shown["offer"]["decline"] == ["pass"]
        assert 0 not in passes(table)
        again.send("prefs", prefs=["mute-sword"])
        until(lambda: 0 in passes(table))


def test_nobody_else_learns_of_a_players_preferences(server):
    table = Table(server, game="claim", arrange=CLAIM, server_passes=True)
    ada, bo = table.page(0), table.page(1)

    ada.send("prefs", prefs=["mute-sword"])
    ada.send("keep-passing", on=True)

    assert bo.sync() == {}
    assert "mute-sword" not in table.call("GET", seat=1).text


def test_the_server_passes_until_your_turn_and_then_stops(server):
    table = Table(server, arrange=DUEL, server_passes=True)
    bo = table.page(1)
    assert bo.send("keep-passing", on=True)["room"]["room"]["passing"]
    bo.close()

    table.play("play fireball 1")

    until(lambda: asked(table) == (1, "turn"))
    assert not table.page(1).room["passing"]


def test_the_invitation_says_what_the_servers_passes_give_away(server):
    lobbies = [Table(server, ["human", "open"], server_passes=on).page() for on in (True, False)]

    told = ["can tell who had a choice" in lobby.shown["board"] for lobby in lobbies]

    assert told == [True, False]


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ({"seats": ["human", "human"]}, True),
        ({"seats": ["human", "open"], "patient": True}, True),
        ({"seats": ["human", "open"], "clock": 86400}, True),
        ({"seats": ["human", "open"], "clock": 60}, False),
        ({"seats": ["human", "easy"]}, False),
        ({"seats": ["human", "human"], "server_passes": False}, False),
    ],
)
def test_in_the_browser_it_is_the_default_on_a_shared_device_and_over_days(server, form, expected):
    with new_device(server) as browser:
        url = browser.post("/games/wands/tables", json=form).json()["url"]

    document = server.http.get(url.replace("/t/", "/api/tables/")).json()

    assert document["server_passes"] is expected


@pytest.mark.slow
def test_default_claim_changes_hands_fewer_than_seventy_times_on_average():
    counts = count_hand_overs(range(10), server_passes=True)

    assert mean(count.shared_device for count in counts) < AIM
    assert mean(count.slow_game for count in counts) < AIM
