import json
import random
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest
from websockets.exceptions import ConnectionClosed

import conjury
from conjury.engine.match import replay
from conjury.engine.records import parse_record
from tests.server.clients import DUEL, Table

CARDS = "id,name,kind,copies,target,effects\nbolt,Bolt,blast,40,chosen,damage 5\n"


def test_each_human_seat_gets_a_token_and_each_bot_none(server):
    tokens = Table(server, ["human", "easy", "human"]).tokens

    assert tokens[1] is None
    assert tokens[0] != tokens[2]
    assert min(len(tokens[0]), len(tokens[2])) >= 43


def test_only_the_seat_to_move_is_told_the_legal_moves(server):
    table = Table(server, arrange=DUEL)

    assert "play zap 1" in table.read(0)["legal_moves"]
    assert table.read(1)["legal_moves"] == table.read()["legal_moves"] == []
    assert table.read(1)["view"]["hand"] == ["zap", "dispel"]
    assert table.read()["view"]["hand"] == []


@pytest.mark.parametrize("game", conjury.game_names())
def test_a_game_against_a_bot_ends_in_a_record_that_replays(server, game):
    table = Table(server, ["human", "easy"], game)
    promised = table.read()["seed_hash"]
    assert table.read()["seed"] is None
    assert table.call("GET", "/record").status_code == 409

    end = table.finish(random.Random(1))

    download = table.call("GET", "/record")
    assert "attachment" in download.headers["content-disposition"]
    state = replay(parse_record(download.content)).state
    assert state.view(None) == end["view"]
    assert sha256(end["seed"].encode()).hexdigest() == promised
    assert not end["chosen_seed"]


@pytest.mark.parametrize("level", ["random", "medium", "hard", "ismcts", "master"])
def test_bots_alone_play_to_the_end(server, level):
    assert Table(server, [level, "easy"], options={"life": 3}).await_person()["over"]


@pytest.mark.parametrize(
    ("seat", "body", "status", "cause"),
    [
        (None, {"ply": 0, "move": "sacrifice"}, 401, "Bearer"),
        (1, {"ply": 0, "move": "sacrifice"}, 403, "not your move"),
        (0, {"ply": 1, "move": "sacrifice"}, 409, "at ply 0"),
        (0, {"ply": 0, "move": "play inferno 1"}, 422, "You hold no Inferno"),
        (0, {"ply": 0, "move": "sacrifise"}, 422, 'Did you mean "sacrifice"'),
        (0, {"ply": "0", "move": "sacrifice"}, 422, '"ply" must be'),
        (0, {"ply": 0}, 422, "either"),
        (0, {"ply": 0, "move": 3}, 422, "name"),
        (0, {"ply": 0, "moves": []}, 422, "one or more"),
        (0, {"ply": 0, "moves": ["pass"] * 101}, 422, "limit is 100"),
        (0, {"ply": 0, "moves": ["play fireball 1", "pass"]}, 422, "no longer your move"),
    ],
)
def test_a_refused_move_names_its_cause_and_changes_nothing(server, seat, body, status, cause):
    table = Table(server, arrange=DUEL)
    before = table.read(0)

    answer = table.call("POST", "/moves", seat, **body)

    assert answer.status_code == status
    assert cause in answer.json()["detail"]
    assert table.read(0) == before


def test_a_token_opens_only_its_own_table(server):
    table = Table(server)
    table.tokens = Table(server).tokens

    assert table.call("GET", seat=0).status_code == 401


def test_several_moves_are_applied_as_one_or_not_at_all(server):
    table = Table(server, arrange={"hands": [["forget"], ["zap", "hex", "drain"]], "first": 0})
    table.play("play forget", "pass")

    assert table.post("/moves", 1, moves=["discard zap", "discard zap"]).status_code == 422
    assert table.read(1)["view"]["hand"] == ["zap", "drain", "hex"]
    assert table.post("/moves", 1, moves=["discard zap", "discard hex"]).json()["ply"] == 4


def test_a_refused_run_of_moves_is_no_free_look_at_the_deck(server):
    """Reverse gives its caster the next turn, and so a draw that the second move could probe."""
    answers = []
    for drawn in ("meteor", "slumber"):
        arrange = {"hands": [["reverse"], ["zap"]], "deck": ["hex", drawn], "first": 0}
        answer = Table(server, arrange=arrange).post(
            "/moves", 0, moves=["play reverse", "play meteor 1"]
        )
        answers.append((answer.status_code, answer.text))

    assert answers[0] == answers[1]
    assert answers[0][0] == 422


def test_racing_requests_apply_a_move_once(server):
    table = Table(server, arrange=DUEL)

    def send(_):
        return table.call("POST", "/moves", 0, ply=0, move="sacrifice").status_code

    with ThreadPoolExecutor(16) as pool:
        statuses = sorted(pool.map(send, range(16)))

    assert statuses == [200] + [409] * 15
    assert table.read()["view"]["life"] == [9, 10]


def test_the_json_routes_never_pass_for_a_seat(server):
    table = Table(server, arrange={"hands": [["fireball"], ["zap"]], "first": 0})
    with table.live(1) as socket:
        socket.recv(10)
        table.play("play fireball 1")

        assert json.loads(socket.recv(10))["legal_moves"] == ["pass"]
        with pytest.raises(TimeoutError):
            socket.recv(0.5)


def test_the_live_socket_sends_the_same_document_at_each_change(server):
    table = Table(server, arrange=DUEL)
    with table.live(1) as mine, table.live() as watching:
        for move in ("play fireball 1", "play dispel", None):
            assert json.loads(mine.recv(10)) == table.read(1)
            assert json.loads(watching.recv(10)) == table.read()
            if move:
                table.play(move)


def test_the_live_socket_refuses_a_wrong_token_in_words(server):
    table = Table(server)
    table.tokens = ["wrong"]
    with table.live(0) as socket:
        assert "opens no seat" in json.loads(socket.recv(10))["detail"]
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(10)
    assert closed.value.rcvd.code == 4401


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "wnads"}, 'Did you mean "wands"'),
        ({"game": ["wands"]}, "is not a game"),
        ({"seats": ["human", "hrad"]}, 'Did you mean "hard"'),
        ({"seats": ["human", {}]}, "is not a bot"),
        ({"seats": ["human"]}, "from 2 to 8"),
        ({"seats": "human"}, "must be a list"),
        ({"options": {"players": 3}}, "3 players, but 2 are seated"),
        ({"options": {"lief": 3}}, 'Did you mean "life"'),
        ({"options": []}, "must be an object"),
        ({"options": {"cards": "/etc/hostname"}}, "never its path"),
        ({"options": {"cards": CARDS.replace("damage", "damge")}}, "row 2, effects"),
        ({"names": ["x" * 33, None]}, "limit is 32"),
        ({"names": ["Ada"]}, "for each seat"),
        ({"seed": -1}, "The seed"),
        ({"seed": "1e5"}, "The seed"),
        ({"arrange": {"hands": [["zpa"], []]}}, 'Did you mean "zap"'),
        ({"clock": 1}, "The clock"),
        ({"shortcuts": ["turn"]}, "not a shortcut"),
        ({"seets": []}, 'Did you mean "seats"'),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(server, change, cause):
    answer = server.http.post(
        "/api/tables", json={"game": "wands", "seats": ["human", "easy"], **change}
    )

    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff\xfe\x00", b"[" * 100_000])
def test_a_body_that_is_no_json_object_is_refused(server, body):
    answer = server.http.post("/api/tables", content=body)

    assert answer.status_code in (400, 422)
    assert "JSON" in answer.json()["detail"]


def test_a_table_takes_a_card_files_content(server):
    table = Table(server, options={"cards": CARDS}, arrange={"first": 0})

    assert table.read(0)["legal_moves"] == ["play bolt 1", "sacrifice"]


@pytest.mark.parametrize("table_id", ["abcdefghjkmn", "x", "%00"])
def test_an_unknown_table_is_not_found(server, table_id):
    assert server.http.get(f"/api/tables/{table_id}").status_code == 404


def test_a_chosen_seed_repeats_the_deal_and_everyone_is_told(server):
    seed = 2**100 + 1
    table = Table(server, seed=str(seed))

    assert table.read(0)["view"] == conjury.load("wands").start(seed).view(0)
    assert table.read()["chosen_seed"]
    assert "Chosen deal" in server.http.get(f"/t/{table.id}").text
    assert "Chosen deal" not in server.http.get(f"/t/{Table(server).id}").text
