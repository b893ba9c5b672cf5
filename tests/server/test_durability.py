import json
import random
import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial

import httpx
import psutil
import pytest

from conjury import ConjuryError
from conjury.engine.match import replay
from conjury.engine.records import parse_record
from conjury.server.store import Store
from tests.server.clients import DUEL, Page, Table, until
from tests.server.running import ColdServer, Server


@pytest.fixture
def own(tmp_path, request):
    """A server that the test may harm."""
    with getattr(request, "param", Server)(tmp_path / "data") as server:
        yield server


def edit(server, statement, *values):
    with closing(sqlite3.connect(server.folder / "conjury.sqlite3")) as database, database:
        return database.execute(statement, values).fetchall()


def workers(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


@pytest.mark.parametrize("own", [ColdServer], indirect=True)
def test_every_table_gets_a_long_seed_and_a_secret_for_its_bots_of_its_own(own):
    first = Table(own, arrange=DUEL).page(0)
    first.send("resign")
    first.send("rematch")
    Table(own)

    setups = [json.loads(setup) for (setup,) in edit(own, "SELECT setup FROM tables")]

    numbers = {int(setup[key]) for setup in setups for key in ("seed", "bot_secret")}
    assert len(numbers) == 6
    assert min(numbers) > 2**90


@pytest.mark.parametrize("own", [ColdServer], indirect=True)
def test_a_restart_returns_to_the_same_position_seats_and_chat(own):
    table = Table(own, arrange=DUEL)
    page = table.page(1)
    page.send("chat", text="good luck")
    table.play("play fireball 1")
    before, shown = table.read(1), page.sync()["show"]

    own.kill()
    own.start()

    again = Page(own, table.id, page.device)
    assert table.read(1) == before
    assert (again.shown["board"], again.shown["offer"]) == (shown["board"], shown["offer"])
    assert again.chat == page.chat


@pytest.mark.slow
@pytest.mark.parametrize("own", [partial(Server, workers=False)], indirect=True)
def test_fifty_kills_lose_no_acknowledged_move_and_bots_carry_on(own):
    rng = random.Random(1)
    setups = [("wands", ["human", "human"]), ("wands", ["human", "easy"])]
    setups += [("claim", ["human", "random"]), ("first-class", ["human", "human"])]
    tables = [Table(own, seats, game) for game, seats in setups]
    acknowledged = [table.read() for table in tables]
    moves = []

    def play_until_killed(place):
        with suppress(httpx.TransportError):
            while True:
                table = tables[place]
                now = table.await_person()
                if now["over"]:
                    replay(parse_record(table.call("GET", "/record").content))
                    fresh = Table(own, setups[place][1], setups[place][0])
                    tables[place], acknowledged[place] = fresh, fresh.read()
                    continue
                move = rng.choice(table.read(now["to_move"])["legal_moves"])
                answer = table.call("POST", "/moves", now["to_move"], ply=now["ply"], move=move)
                assert answer.status_code == 200, answer.text
                acknowledged[place] = answer.json()
                moves.append(move)

    with ThreadPoolExecutor(len(tables)) as pool:
        for _ in range(50):
            made = len(moves)
            players = [pool.submit(play_until_killed, place) for place in range(len(tables))]
            until(lambda made=made: len(moves) > made + 4)
            time.sleep(rng.random() / 20)
            own.kill()
            for player in players:
                player.result()
            own.start()
            for table, last in zip(tables, acknowledged, strict=True):
                now = table.read(last["seat"])
                assert now["ply"] >= last["ply"]
                assert now["events"][: len(last["events"])] == last["events"]

    assert all(table.finish(rng)["over"] for table in tables[:3])


def test_bots_carry_on_after_a_kill_with_nobody_asking(own):
    table = Table(own, ["random", "random"], options={"life": 999, "max_turns": 200})
    until(lambda: table.read()["ply"] > 0)
    orphans = workers(own)
    own.kill()
    assert edit(own, "SELECT ended_at FROM tables") == [(None,)]

    own.start()

    until(lambda: edit(own, "SELECT ended_at FROM tables")[0][0])
    until(lambda: not any(p.is_running() and p.status() != "zombie" for p in orphans))


def test_a_crashed_bot_worker_is_reported_and_replaced(own):
    people = Table(own, arrange=DUEL)
    table = Table(own, ["human", "easy"], arrange=DUEL, options={"life": 50})
    table.play("sacrifice")
    table.await_person()
    with table.live() as socket:
        while not json.loads(socket.recv(60))["trouble"]:
            if table.read()["to_move"] == 0:
                # At every turn, since only a failure of this table's own job is reported to it.
                for worker in workers(own):
                    with suppress(psutil.NoSuchProcess):
                        worker.kill()
                table.play(table.read(0)["legal_moves"][-1])

    people.play("sacrifice")
    assert table.await_person()["trouble"] is None
    assert "its process stopped" in own.log()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux to cap a file's size")
def test_a_full_disk_refuses_the_move_and_play_goes_on_once_there_is_room(own):
    table = Table(own, arrange=DUEL)
    before = table.read(0)
    unlimited = resource.RLIM_INFINITY
    full = (own.folder / "conjury.sqlite3-wal").stat().st_size
    resource.prlimit(own.process.pid, resource.RLIMIT_FSIZE, (full, unlimited))

    answer = table.post("/moves", 0, move="sacrifice")

    assert (answer.status_code, "could not save" in answer.text) == (507, True)
    assert own.http.post("/games/wands/quick").status_code == 507
    assert table.read(0) == before
    resource.prlimit(own.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    table.play("sacrifice")
    own.kill()
    own.start()
    assert table.read()["view"]["life"] == [9, 10]


def test_a_corrupt_table_gives_a_clear_error_and_harms_no_other(own):
    damage = [
        "UPDATE tables SET setup = '{', due_at = 0 WHERE id = ?",
        "UPDATE tables SET standing = '[]' WHERE id = ?",
        "UPDATE tables SET standing = CAST(x'7bff' AS TEXT) WHERE id = ?",
        "UPDATE entries SET move = 'play inferno 1' WHERE table_id = ?",
        "UPDATE entries SET told = 'x' WHERE table_id = ?",
        "DELETE FROM entries WHERE number = 1 AND table_id = ?",
    ]
    *broken, sound = tables = [Table(own, arrange=DUEL) for _ in range(len(damage) + 1)]
    device = sound.page().device
    for table in tables:
        table.play("sacrifice")
        Page(own, table.id, device).send("claim", token=table.tokens[0])
    own.stop()
    for table, statement in zip(broken, damage, strict=True):
        edit(own, statement, table.id)

    own.start()

    for table in broken:
        answer = table.call("GET")
        assert (answer.status_code, "damaged" in answer.text) == (500, True)
    sound.play("sacrifice")
    assert "Damaged" in own.http.get("/mine", headers={"cookie": f"conjury_device={device}"}).text
    assert "Traceback" not in own.log()


def test_a_table_from_older_rules_plays_on_or_opens_from_its_transcript(own):
    same, changed = Table(own, arrange=DUEL), Table(own, arrange=DUEL)
    for table in (same, changed):
        table.play("sacrifice")
    own.stop()
    edit(own, "UPDATE tables SET setup = json_set(setup, '$.rules_version', 0)")
    edit(own, "UPDATE entries SET move = 'pass' WHERE number = 1 AND table_id = ?", changed.id)

    own.start()

    same.play("sacrifice")
    page = changed.page()
    assert "version 0 of the rules" in page.shown["result"]
    assert ["Player 1 sacrifices 1 life, down to 9.", False] in page.shown["log"]
    assert changed.call("GET", "/record").json()["moves"] == ["pass"]


def test_two_servers_cannot_share_a_folder(own):
    with pytest.raises(ConjuryError, match="Another Conjury server"):
        Store(own.folder)
