"""Long games and slow jobs, and everyone else on the server meanwhile."""

import asyncio
import json
import random
from threading import Event

import pytest

import conjury
from conjury.engine import records
from conjury.engine.match import Match, open_record
from conjury.server.threads import LONG_GAME_BYTES, in_thread
from tests.server.clients import DUEL, Table, new_device, upload


def endless_wands(moves):
    """The start of a game in which nobody can be knocked out for a long time."""
    match, rng = (
        Match(conjury.load("wands", players=8, life=999, max_turns=10_000), 1),
        random.Random(1),
    )
    while len(match.moves) < moves and not match.state.is_over():
        match.play(rng.choice(match.state.legal_moves()))
    return match


@pytest.mark.slow
def test_the_record_of_a_very_long_game_can_be_uploaded(server):
    content = endless_wands(32_000).record().dumps()

    assert len(content) > 4 * 1024 * 1024
    assert upload(new_device(server), content)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_record_that_we_saved_opens_whatever_its_size(tmp_path, monkeypatch, line_end):
    monkeypatch.setattr(records, "MAX_BYTES", 1000)
    match, path = endless_wands(50), tmp_path / "game.json"
    path.write_text(match.record().dumps(), newline=line_end)

    assert open_record(path).record.moves == match.moves


def test_an_upload_that_is_mostly_padding_is_not_stored(server):
    record = endless_wands(0).record()
    record.notes["padding"] = random.Random(1).randbytes(5_000_000).hex()

    answer = server.http.post("/api/replays", content=record.dumps())

    assert (answer.status_code, "no part of a game" in answer.text) == (413, True)


def test_work_on_long_games_does_not_hold_up_work_on_ordinary_ones():
    async def both():
        released = Event()
        long = [
            asyncio.create_task(in_thread(released.wait, LONG_GAME_BYTES + 1)) for _ in range(50)
        ]
        await asyncio.sleep(0)
        try:
            return await asyncio.wait_for(in_thread(lambda: "done", 100), 60)
        finally:
            released.set()
            await asyncio.gather(*long)

    assert asyncio.run(both()) == "done"


def test_a_long_tables_document_has_every_event(server):
    me, match = new_device(server), endless_wands(2500)
    wish = {"at": 2500, "seat": match.state.to_move()}
    url = me.post(f"/r/{upload(me, match.record().dumps())}/tables", json=wish).json()["url"]

    for _ in range(2):
        document = me.get(url.replace("/t/", "/api/tables/")).json()
        assert document["events"] == [e.seen_by(None) for move in match.transcript for e in move]


def test_a_move_that_was_taken_back_leaves_the_documents_events(server):
    table = Table(server, ["human", "easy"], arrange={**DUEL, "hands": [["fireball"], ["zap"]]})
    at_the_deal = table.read(0)["events"]
    table.play("play fireball 1")
    table.await_person()
    assert table.read(0)["events"] != at_the_deal

    assert table.post("/take-back", 0).json()["events"] == at_the_deal


def test_a_live_socket_that_keeps_up_gets_each_position(server):
    table = Table(server, arrange=DUEL)
    with table.live(0) as socket:
        plies = [json.loads(socket.recv(60))["ply"]]
        table.play("sacrifice", "sacrifice", "sacrifice")

        assert plies + [json.loads(socket.recv(60))["ply"] for _ in range(3)] == [0, 1, 2, 3]
