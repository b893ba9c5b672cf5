"""The Learn routes. The browser's tests play every lesson through by its clicks."""

import pytest

from tests.server.clients import new_device

FIRST = "/learn/wands/blasts"


def test_a_miss_is_explained_and_not_made(server):
    answer = server.http.post(FIRST, json={"attempt": ["sacrifice"]}).json()

    assert "Pick Meteor" in answer["objection"]
    assert "show" not in answer


def test_a_right_move_is_animated_with_its_reply(server):
    answer = server.http.post(FIRST, json={"attempt": ["play meteor 1"]}).json()

    told = [text for frame in answer["show"]["frames"] for text, _ in frame["log"]]
    assert "Morgana casts Chain Lightning at you." in told
    assert (answer["progress"], answer["done"]) == (0.5, False)


def test_a_finished_lesson_is_remembered_for_that_browser_alone(server):
    me = new_device(server)

    for _ in range(2):
        last = {"made": [["play meteor 1"]], "attempt": ["play zap 1"]}
        assert me.post(FIRST, json=last).json()["done"]

    assert me.get("/learn").text.count('aria-label="Done"') == 1
    assert 'aria-label="Done"' not in new_device(server).get("/learn").text


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        (FIRST, {"made": [["sacrifice"]]}, 409),
        (FIRST, {"made": "all"}, 422),
        (FIRST, {"made": [["pass"]] * 101}, 422),
        (FIRST, {"attempt": [7]}, 422),
        ("/learn/wands/blast", {}, 404),
        ("/learn/whist/blasts", {}, 404),
    ],
)
def test_what_is_no_part_of_a_lesson_is_refused(server, path, body, status):
    assert server.http.post(path, json=body).status_code == status
