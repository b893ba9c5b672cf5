import pytest

from tests.server.clients import DUEL, THROWN_AWAY, Table, thrown_away, until


def test_hints_are_on_against_bots_and_the_winning_move_comes_first(server):
    table = Table(server, ["human", "easy"], arrange=THROWN_AWAY)

    hints = table.post("/hints", 0).json()["hints"]

    assert table.read()["hints"]
    assert (hints[0]["moves"], hints[0]["chance"]) == (["play zap 1"], 1)
    assert len(hints) > 1
    assert all(hint["label"] and hint["line"] for hint in hints)
    assert table.read()["ply"] == 0


@pytest.mark.parametrize(
    ("seats", "wish"),
    [
        (["human", "human"], {}),
        (["human", "human", "easy"], {}),
        (["human", "easy"], {"hints": False}),
    ],
)
def test_among_people_or_when_switched_off_there_are_no_hints(server, seats, wish):
    table = Table(server, seats, arrange={"first": 0}, **wish)
    page = table.page(0)

    assert table.post("/hints", 0).status_code == 403
    assert "without hints" in page.hints()["detail"]
    assert not table.read()["hints"]
    assert not page.room["hints"]


def test_an_opponent_who_steps_away_or_resigns_does_not_switch_hints_on(server):
    table = Table(server, ["human"] * 3, arrange={"first": 0})

    table.page(1).send("step-away")
    table.call("POST", "/resign", 2)

    assert table.post("/hints", 0).status_code == 403


def test_everyone_is_told_that_a_table_allows_hints_before_sitting_down(server):
    table = Table(server, ["human", "open"], hints=True)

    visitor = table.page()

    assert "Anyone may ask for hints" in visitor.shown["board"]
    assert visitor.room["hints"]
    assert table.read()["hints"]


def test_a_hint_is_for_the_seat_to_move_and_goes_to_nobody_else(server):
    table = Table(server, arrange=DUEL, hints=True)
    mover, rival, spectator = table.page(0), table.page(1), table.page()

    assert mover.hints()["hints"]

    assert "hints" not in {**rival.sync(), **spectator.sync()}
    assert rival.hints()["hints"] == []
    assert "watching" in spectator.send("hint", ply=0)["refused"]["text"]
    assert table.post("/hints", 1).status_code == 403
    assert table.post("/hints", None).status_code == 401
    assert table.post("/hints", 0, ply=7).status_code == 409


def test_no_hint_passes_the_curtain_of_a_shared_device(server):
    table = Table(server, arrange=DUEL, hints=True)
    page = table.page(0, 1)
    page.move("play zap 1")
    assert page.shown["curtain"]["seat"] == 1

    assert page.hints()["hints"] == []
    page.send("raise-curtain", seat=1)
    assert page.hints()["hints"]


@pytest.mark.parametrize("allowed", [True, False])
def test_a_rematch_keeps_the_rule_on_hints(server, allowed):
    table = thrown_away(server, hints=allowed)

    url = table.page(0).send("rematch")["go"]["url"]

    assert server.http.get(url.replace("/t/", "/api/tables/")).json()["hints"] is allowed


def test_hints_stop_at_their_limit(server):
    table = Table(server, arrange=THROWN_AWAY, hints=True)

    refused = until(lambda: table.post("/hints", 0).json().get("detail"))

    assert "the limit is 20 a minute" in refused
