"""`?observation=true` on the JSON routes."""

import json

import pytest

import conjury
import conjury.rl
from tests.server.clients import Table, open_socket

ASK = "?observation=true"


@pytest.mark.parametrize("name", ["wands", "claim", "first-class"])
def test_each_seat_gets_the_environments_arrays(server, name):
    table, game = Table(server, game=name, seed=3), conjury.load(name)
    state, encoder = game.start(3), conjury.rl.encoder(game)

    for seat in range(2):
        document = table.call("GET", ASK, seat).json()

        assert document["observation"] == encoder.observe(state, seat).tolist()
        assert document["action_mask"] == encoder.mask(state, seat).tolist()
        assert [game.move_name(n) for n in document["legal_actions"]] == document["legal_moves"]


def test_a_moves_answer_and_the_socket_carry_it_only_if_asked(server):
    table = Table(server, arrange={"first": 0})

    moved = table.post(f"/moves{ASK}", 0, move="sacrifice").json()
    with open_socket(server, f"/api/tables/{table.id}/live{ASK}") as socket:
        socket.send(json.dumps({"token": table.tokens[0]}))
        assert json.loads(socket.recv(60))["observation"] == moved["observation"]
    assert "observation" not in table.read(0)


def test_a_spectator_has_none_and_nor_has_a_seat_before_the_game_begins(server):
    assert Table(server).call("GET", ASK).json()["observation"] is None
    assert Table(server, ["human", "open"]).call("GET", ASK, 0).json()["observation"] is None


def test_a_bad_value_is_refused_and_makes_no_move(server):
    table = Table(server, arrange={"first": 0})

    answer = table.post("/moves?observation=please", 0, move="sacrifice")

    assert (answer.status_code, table.read()["ply"]) == (422, 0)
