"""Replays of finished tables and uploaded records, and playing on from them."""

import json
import random
import re

import pytest

from conjury.engine.match import replay
from conjury.engine.records import checksum, parse_record
from conjury.server.settings import Limits
from tests.server.clients import (
    RECORDS,
    Page,
    Table,
    new_device,
    reviewed,
    thrown_away,
    unpack,
    until,
    upload,
)
from tests.server.running import Server, limits

DUEL_RECORD = (RECORDS / "wands" / "2-players.json").read_bytes()


@pytest.fixture(scope="module")
def finished(server):
    return thrown_away(server)


def position(server, replay_id, **query):
    answer = server.http.get(f"/r/{replay_id}/position", params=query)
    assert answer.status_code == 200, answer.text
    return answer.json()


def board(server, replay_id, **query):
    return unpack(position(server, replay_id, **query), {})[-1]


def edited(sealed=False, **changes):
    document = {**json.loads(DUEL_RECORD), **changes}
    return json.dumps({**document, "checksum": checksum(document)} if sealed else document)


def test_a_seats_eyes_show_its_own_hand_and_all_open_shows_both(server, finished):
    first, second = (board(server, finished.id, at=0, seat=seat) for seat in (0, 1))
    both = board(server, finished.id, at=0, seat=0, open=1)

    assert ("Insight" in first, "Meteor" in first) == (True, False)
    assert ("Insight" in second, "Meteor" in second) == (False, True)
    assert ("Insight" in both, "Meteor" in both) == (True, True)


@pytest.mark.parametrize("name", ["wands/2-players", "claim/4-players", "first-class/4-players"])
def test_the_board_names_the_seat_that_it_shows_as_the_log_does(server, name):
    content = (RECORDS / f"{name}.json").read_bytes()
    replay_id, length = upload(server.http, content), len(parse_record(content).moves)

    boards = [board(server, replay_id, at=at, seat=0) for at in range(0, length, length // 12)]

    assert re.findall(r">(You|Your turn|at you|Us|Them)<", "".join(boards)) == []


def test_the_log_names_a_drawn_card_only_to_eyes_that_saw_it(server, finished):
    def tells_slumber(**viewpoint):
        return "Slumber" in server.http.get(f"/r/{finished.id}/log", params=viewpoint).text

    assert tells_slumber(seat=0)
    assert not tells_slumber(seat=1)
    assert tells_slumber(seat=1, open=1)


def test_a_step_is_animated_and_a_jump_is_not(server, finished):
    step = position(server, finished.id, at=3, since=2)

    assert step["frames"][0]["log"][0][0] == "Bo casts Meteor at Ada."
    assert step["status"] == "Bo wins."
    assert position(server, finished.id, at=3)["frames"] == []


@pytest.mark.parametrize("query", ["at=4", "at=-1", "at=two", "seat=2", "at=" + "9" * 5000])
def test_a_link_to_no_position_says_what_would_work(server, finished, query):
    answer = server.http.get(f"/r/{finished.id}?{query}")

    assert answer.status_code == 422
    assert "from 0 to" in answer.json()["detail"]


def test_a_resigned_game_ends_with_the_resignation(server):
    table = Table(server, names=["Ada", "Bo"])
    table.call("POST", "/resign", 0)

    assert position(server, table.id, at=0)["status"] == "Ada resigns. Bo wins."
    assert reviewed(server, table.id)["plies"] == 0
    assert server.http.get(f"/r/{table.id}/review").status_code == 200


@pytest.mark.parametrize(
    "name", ["format-1", "wands/8-players", "claim/3-players", "first-class/4-players"]
)
def test_an_uploaded_record_is_shown_to_its_end_and_comes_back_whole(server, name):
    content = (RECORDS / f"{name}.json").read_bytes()
    record, replay_id = parse_record(content), upload(server.http, content)
    end = len(record.moves)

    for at in (0, end // 3, end // 2):
        viewpoint = {"at": at, "seat": at % len(record.seats)}
        assert board(server, replay_id, **viewpoint) != board(
            server, replay_id, **viewpoint, open=1
        )
    assert position(server, replay_id, at=end, since=end - 3, open=1)["toMove"] is None
    assert server.http.get(f"/api/replays/{replay_id}/record").json() == json.loads(content)


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (DUEL_RECORD[:3000], 422, "cut off"),
        (edited(moves=["sacrifice"]), 422, "altered"),
        (edited(seed="5"), 422, "altered"),
        (edited(format=99), 422, "newer format"),
        (edited(sealed=True, game="whist"), 422, "whist"),
        (b" " * (Limits().record_bytes + 1), 413, "too large"),
        (b"", 422, "empty"),
        (b"\x89PNG\r\n\x1a\n", 422, "not a Conjury record"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_record_is_told_which_way_it_is_bad(server, content, status, cause):
    me = new_device(server)

    answer = me.post("/api/replays", content=content)

    assert answer.status_code == status
    assert cause in answer.json()["detail"]
    assert "no games yet" in me.get("/mine").text


def test_a_record_of_other_rules_shows_its_log_alone(server):
    content = edited(sealed=True, rules_version=0, options={"players": 2, "hand": 3})
    replay_id = upload(server.http, content)

    assert "Only the transcript can be shown" in server.http.get(f"/r/{replay_id}").text
    assert len(server.http.get(f"/r/{replay_id}/log").json()["lines"]) > 20
    assert server.http.post(f"/api/replays/{replay_id}/review").status_code == 409
    assert server.http.post(f"/r/{replay_id}/tables", json={"at": 0, "seat": 0}).status_code == 409


def test_names_in_a_record_stay_text(server):
    seats = [{"name": "<img src=x>", "bot": None}, {"name": "B", "bot": "'><img src=y>"}]
    me = new_device(server)
    replay_id = upload(me, edited(sealed=True, seats=seats))

    paths = ["/mine", f"/r/{replay_id}", f"/r/{replay_id}/review"]
    for html in [*(me.get(path).text for path in paths), board(server, replay_id, at=5)]:
        assert "&lt;img src=x&gt;" in html
        assert "<img src=x" not in html
        assert "<img src=y" not in html


def test_an_upload_is_listed_once_and_only_its_sender_removes_it(server):
    me, other = new_device(server), new_device(server)
    replay_id = upload(me, DUEL_RECORD)

    assert upload(me, DUEL_RECORD) == replay_id
    assert replay_id in me.get("/mine").text
    assert replay_id not in other.get("/mine").text
    assert other.post(f"/r/{replay_id}/remove").status_code == 403
    assert other.get(f"/r/{replay_id}").status_code == 200
    assert me.post(f"/r/{replay_id}/remove").status_code == 303
    assert other.get(f"/r/{replay_id}").status_code == 404


def test_a_replay_suggests_moves_for_whoever_is_to_move(server, finished):
    def suggest(at):
        return server.http.post(f"/r/{finished.id}/hints", json={"at": at}).json()

    assert (suggest(2)["seat"], suggest(2)["hints"][0]["moves"]) == (1, ["play meteor 0"])
    assert not re.search(r"\byour?\b", str(suggest(2)["hints"]), re.IGNORECASE)
    assert "over by then" in suggest(3)["detail"]


def test_playing_on_starts_at_that_very_position_and_leaves_a_whole_record(server, finished):
    me = new_device(server)

    url = me.post(f"/r/{finished.id}/tables", json={"at": 2, "seat": 1, "level": "easy"}).json()
    table_id = url["url"].removeprefix("/t/")
    page = Page(server, table_id, me.cookies["conjury_device"])

    assert page.room["badges"][0] == "easy bot"
    assert page.room["hints"]
    assert not page.room["mayTakeBack"]
    page.move("play meteor 0")
    record = parse_record(me.get(f"/api/tables/{table_id}/record").content)
    assert record.moves == parse_record(finished.call("GET", "/record").content).moves
    assert record.seats[0]["name"] != "Ada"
    assert replay(record).state.is_over()
    assert reviewed(server, table_id)["mistakes"] == []  # the blunder came before


def test_when_a_bot_is_to_move_there_it_moves(server, finished):
    url = server.http.post(f"/r/{finished.id}/tables", json={"at": 0, "seat": 1}).json()["url"]

    result = until(lambda: server.http.get(url.replace("/t/", "/api/tables/")).json()["result"])

    assert result["winners"] == [0]


@pytest.mark.parametrize(
    ("wish", "cause"),
    [({"at": 3}, "over by then"), ({"seat": 2}, "The seat"), ({"level": "os:system"}, "os:system")],
)
def test_playing_on_refuses_what_cannot_be_played(server, finished, wish, cause):
    answer = server.http.post(f"/r/{finished.id}/tables", json={"at": 0, "seat": 0, **wish})

    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


@pytest.mark.slow
def test_uploads_stop_at_their_limit_and_one_outlives_its_game(tmp_path, ferry, monkeypatch):
    with Server(tmp_path / "data", *limits(uploads=1)) as server:
        table = Table(server, game="ferry")
        table.finish(random.Random(1))
        replay_id = upload(server.http, table.call("GET", "/record").content)
        assert "limit of 1" in server.http.post("/api/replays", content=DUEL_RECORD).text

        server.kill()
        cookies = server.http.cookies
        monkeypatch.undo()  # Ferry is uninstalled
        server.start()
        server.http.cookies = cookies

        assert replay_id in server.http.get("/mine").text
        assert '"ferry" is not a game' in server.http.get(f"/r/{replay_id}").json()["detail"]
        assert server.http.post(f"/r/{replay_id}/remove").status_code == 303
        upload(server.http, DUEL_RECORD)
