"""Which games count, and what a table, a history and a file say of them."""

import re
from contextlib import closing

import pytest

from conjury.server.league.ratings import bot_ratings
from tests.server.clients import DUEL, Page, until
from tests.server.league.players import Player, seated_by_turn
from tests.server.people.members import Browser, admin
from tests.server.test_workshop import BOLT


def line_at(table_id, player):
    with closing(player.page(table_id)) as page:
        return page.room["rating"]


def summary(row):
    return row["outcome"], row["why_unrated"], row["rating_before"], row["rating_after"]


def test_a_game_played_out_moves_both_ratings_and_the_result_says_so(ada, bo):
    table = ada.start_with(bo, options={"life": 1})
    loser, winner = seated_by_turn(table, ada, bo)
    assert line_at(table, ada) == "Rated, unless a move is taken back."

    shown = loser.send(table, "move", move="sacrifice")["show"]

    assert ">Rated.<" in shown["result"]
    assert re.search(r"1579.*\+79.*1421.*−79", ada.text(f"/t/{table}/rating"))
    assert [summary(row) for row in winner.results()] == [("won", "", "1500", "1579")]
    assert [summary(row) for row in loser.results()] == [("lost", "", "1500", "1421")]
    assert "<polyline" in loser.text(f"/league/players/{winner.known_as}")


def test_a_bot_keeps_its_rating(ada):
    for _ in range(2):
        ada.send(ada.open_table("human", "easy"), "resign")

    rows = ada.rows(f"/league/results.csv?player={ada.known_as}")

    easy = str(round(bot_ratings("wands")["easy"].mu))
    assert [summary(row) for row in rows[1::2]] == [("won", "", easy, easy)] * 2
    assert 1500 > int(rows[0]["rating_after"]) > int(rows[2]["rating_after"])


def test_whoever_has_a_bot_move_for_them_earns_no_win(server, ada, bo):
    table = ada.start_with(bo, options={"life": 1})
    away, stayer = seated_by_turn(table, ada, bo)
    away.send(table, "step-away")

    def lose():
        for move in ("sacrifice", "pass"):
            stayer.send(table, "move", move=move)
        return server.http.get(f"/api/tables/{table}").json()["result"]

    assert until(lose)["winners"] == [[ada, bo].index(away)]
    assert [summary(row) for row in away.results()] == [("played for", "", "1500", "1421")]
    assert [row["outcome"] for row in stayer.results()] == ["won"]


def test_a_game_of_teams_that_a_bot_finishes_keeps_its_teams(ada):
    table = ada.do("/games/claim/tables", seats=["human", "easy", "easy", "easy"])["url"][3:]

    ada.send(table, "resign")

    rows = until(lambda: ada.rows(f"/league/results.csv?player={ada.known_as}"))
    assert [row["team"] for row in rows] == ["1", "2", "1", "2"]
    assert (rows[0]["place"], rows[0]["outcome"]) == ("3", "resigned")
    assert int(rows[0]["rating_after"]) < 1500
    assert rows[1]["place"] == rows[3]["place"]
    assert "with <bdi>Easy bot" in ada.text(f"/league/players/{ada.known_as}")


@pytest.mark.parametrize(
    ("wish", "why", "words"),
    [
        ({"rating": "casual"}, "casual", "it is a casual game"),
        ({"seed": 7}, "chosen deal", "its deal was chosen"),
        ({"arrange": DUEL}, "chosen deal", "its deal was chosen"),
        ({"options": {"cards": [BOLT], "hand": 2}}, "edited cards", "it uses edited cards"),
    ],
)
def test_a_set_up_can_rule_a_rating_out(ada, bo, wish, why, words):
    table = ada.start_with(bo, **wish)
    assert line_at(table, bo) == f"Not rated: {words}."

    assert words in bo.send(table, "resign")["show"]["result"]
    assert [summary(row) for row in ada.results()] == [("won", why, "", "")]


def test_a_hint_rules_it_out_once_it_is_given(ada, bo):
    table = ada.start_with(bo, hints=True)
    mover, other = seated_by_turn(table, ada, bo)
    assert line_at(table, other) == "Rated, unless a hint is given or a move is taken back."

    with closing(mover.page(table)) as page:
        assert page.hints()["hints"]

    assert line_at(table, other) == "Not rated: a hint was given."
    other.send(table, "resign")
    assert [summary(row) for row in mover.results()] == [("won", "hint", "", "")]


def test_a_take_back_rules_it_out(server, ada):
    table = ada.open_table("human", "easy", options={"life": 50})

    def move():
        return any("refused" not in ada.send(table, "move", move=m) for m in ("sacrifice", "pass"))

    until(move)
    until(lambda: "refused" not in ada.send(table, "take-back"))
    ada.send(table, "resign")

    assert [summary(row) for row in ada.results()] == [("resigned", "take-back", "", "")]


def test_a_seat_that_moves_to_another_profile_rules_it_out(server, ada, bo, cy):
    table = ada.start_with(bo)

    cy.send(table, "claim", token=bo.send(table, "link")["link"]["link"].split("#")[1])
    ada.send(table, "resign")

    assert [summary(row) for row in cy.results()] == [("won", "seat changed hands", "", "")]
    assert bo.results() == []


def test_several_seats_on_one_device_are_in_nobodys_history(ada):
    table = ada.open_table("human", "human")
    assert line_at(table, ada) == "Not rated: one profile has several seats."

    assert ada.http.post(f"/t/{table}/remove").status_code == 303
    assert ada.results() == []


def test_a_program_or_a_bot_with_no_rating_rules_it_out(server, ada):
    table = ada.open_table("human", "open")
    assert server.http.post(f"/api/tables/{table}/seats", json={"name": "Script"}).is_success

    assert line_at(table, ada) == "Not rated: a program has a seat."
    assert "has no rating" in line_at(ada.open_table("human", "open", "ismcts"), ada)


def test_a_strict_table_refuses_whatever_would_rule_it_out_and_so_does_its_rematch(ada, bo):
    table = ada.beat(bo, rating="strict")
    rematch = ada.send(table, "rematch")["go"]["url"].removeprefix("/t/")
    bo.send(table, "rematch")
    mover, _ = seated_by_turn(rematch, ada, bo)

    with closing(mover.page(rematch)) as page:
        assert "without hints" in page.hints()["detail"]
        assert "Add a device" in page.send("link")["refused"]["text"]
        assert "every move stands" in page.send("take-back", ply=0)["refused"]["text"]
        assert page.room["rated"]


@pytest.mark.parametrize("wish", [{"hints": True}, {"seed": 1}, {"rating": ["strict"]}])
def test_a_strict_table_cannot_be_set_up_unrated(ada, wish):
    answer = ada.post(
        "/games/wands/tables", **{"seats": ["human", "easy"], "rating": "strict", **wish}
    )

    assert answer.status_code == 422
    assert re.search("strictly rated|kind of rating", answer.json()["detail"])


def test_others_see_only_rated_games_and_never_a_tables_id(ada, bo, cy):
    tables = [ada.beat(bo), ada.beat(bo, rating="casual")]
    path = f"/league/players/{ada.known_as}"

    assert [len(viewer.results(of=ada)) for viewer in (ada, bo, cy)] == [2, 2, 1]
    assert all(table in bo.text(path) for table in tables)
    for page in (path, "/league", "/league/results.csv"):
        assert not any(table in cy.text(page) for table in tables)


def test_a_profile_with_no_name_is_rated_but_not_listed(server, ada):
    guest = Browser(server)
    with closing(Page(server, table := guest.open_table("human", "easy"), guest.cookie)) as page:
        page.send("resign")
    path = f"/league/players/{guest.handle()}"

    assert table in guest.text(path)
    assert ada.http.get(path).status_code == 404
    assert path not in ada.text("/league")


def test_a_name_stays_text_in_pages_and_files(server, bo):
    sly = Player(server, '=1+<b>"x",')
    sly.beat(bo)

    assert [row["player"] for row in sly.results()] == [f"'{sly.name}"]
    for path in ("/league", f"/league/players/{bo.known_as}", "/games/wands"):
        assert "=1+&lt;b&gt;" in bo.text(path)
        assert "=1+<b>" not in bo.text(path)


def test_a_rating_is_ranked_from_its_fifth_game(ada, bo):
    def row():
        return re.search(rf'<td>(\d*)</td>[^\n]*/{ada.known_as}"', ada.text("/league"))[1]

    for _ in range(4):
        ada.beat(bo)
    assert row() == ""
    ada.beat(bo)
    assert row() == "1"


def test_a_result_outlives_its_table(server, ada, bo):
    table = ada.beat(bo)

    assert admin(server, "remove-table", table) == 0

    assert [summary(row) for row in ada.results()] == [("won", "", "1500", "1579")]
    assert table not in ada.text(f"/league/players/{ada.known_as}")


def test_erasing_ones_data_resigns_and_leaves_the_opponent_the_win(ada, bo):
    ada.start_with(bo)

    bo.do("/me/erase", sure="yes")

    rows = ada.rows(f"/league/results.csv?player={ada.known_as}")
    assert [(row["player"], row["rating_after"]) for row in rows] == [(ada.name, "1579"), ("", "")]
    assert [rating["games"] for rating in ada.data()["ratings"]] == [1]
    assert [result["outcome"] for result in ada.data()["results"]] == ["won"]
