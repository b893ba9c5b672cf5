from contextlib import closing
from dataclasses import replace
from itertools import pairwise

import pytest

import conjury
from conjury import coach
from conjury.coach import Review
from conjury.engine.match import Match
from conjury.server.store.places import open_existing
from conjury.server.store.schema import reviews
from conjury.server.web.review.chart import chart_of
from tests.server.clients import RECORDS, Table, reviewed, thrown_away, until, upload
from tests.server.running import Server, limits


@pytest.fixture(scope="module")
def finished(server):
    table = thrown_away(server)
    reviewed(server, table.id)
    return table


def status(server, replay_id):
    return server.http.get(f"/api/replays/{replay_id}/review").json()


def test_opening_the_page_starts_no_work(server):
    table = thrown_away(server)

    assert "going through the game" in server.http.get(f"/r/{table.id}/review").text
    assert status(server, table.id) == {"status": "none"}


def test_a_review_finds_the_win_that_was_thrown_away(server, finished):
    answer = server.http.post(f"/api/replays/{finished.id}/review")

    assert answer.status_code == 200
    (mistake,) = answer.json()["review"]["mistakes"]
    assert (mistake["ply"], mistake["seat"], mistake["better"]) == (0, 0, "play zap 1")
    marks = server.http.get(f"/r/{finished.id}/log").json()["mistakes"]
    assert marks == [{"at": 0, "seat": 0, "grade": mistake["grade"]}]


def test_each_seat_has_its_own_page(server, finished):
    loser, winner = (server.http.get(f"/r/{finished.id}/review?seat={n}").text for n in (0, 1))

    assert f'href="/r/{finished.id}/review/0"' in loser
    assert "No mistakes" in winner


def test_the_badges_of_mistakes_at_one_place_do_not_cover_each_other(server, finished):
    review = Review.from_json(status(server, finished.id)["review"])

    markers = chart_of(replace(review, mistakes=review.mistakes * 5), 0).markers

    heights = sorted(marker.badge_y for marker in markers)
    assert [lower - upper for upper, lower in pairwise(heights)] == [14] * 4


def test_the_fair_line_of_a_partnership_is_at_half():
    match = Match(conjury.load("claim", players=4), seed=1)
    review = coach.review(match.record(), effort=0.01)

    assert chart_of(review, 0).fair == 50


def test_another_try_is_judged_and_shows_no_hidden_card(server, finished):
    def attempt(moves):
        return server.http.post(f"/r/{finished.id}/review/0", json={"attempt": moves})

    assert "Meteor" not in attempt(None).text
    assert "the move from the game" in attempt(["play insight"]).json()["objection"]
    assert "not open to you" in attempt(["play meteor 1"]).json()["objection"]
    assert attempt(["play zap 1"]).json()["done"]
    assert server.http.post(f"/r/{finished.id}/review/1", json={}).status_code == 404


def test_a_review_that_is_damaged_is_made_again(server):
    table = thrown_away(server)
    first = reviewed(server, table.id)
    with closing(open_existing(server.place)) as database, database.writing() as connection:
        connection.execute(reviews.update().where(reviews.c.id == table.id).values(review="{"))

    assert status(server, table.id) == {"status": "none"}
    assert reviewed(server, table.id) == first


@pytest.mark.slow
def test_reviews_queue_show_progress_hold_up_no_game_or_hint_and_outlive_a_crash(tmp_path):
    flags = limits(review_queue=2, coach_workers=1, coach_effort=5)
    with Server(tmp_path / "data", *flags) as server:
        kept, waiting, refused = (thrown_away(server) for _ in range(3))
        review = reviewed(server, kept.id)
        long_one = upload(server.http, (RECORDS / "first-class" / "4-players.json").read_bytes())

        asked = [long_one, waiting.id, long_one, refused.id]
        answers = [server.http.post(f"/api/replays/{one}/review") for one in asked]
        assert [answer.status_code for answer in answers] == [202, 202, 202, 429]
        assert status(server, waiting.id)["ahead"] == 1
        until(lambda: status(server, long_one)["done"])
        table = Table(server, ["human", "easy"], arrange={"first": 1})
        assert table.await_person()["ply"] > 0
        assert table.post("/hints", 0).json()["hints"]
        now = status(server, long_one)
        assert now["done"] < now["total"]

        server.http.post(f"/r/{long_one}/remove")  # to spare this test the rest of it
        server.kill()
        server.start()

        assert status(server, kept.id)["review"] == review
        until(lambda: status(server, waiting.id)["status"] == "done")
