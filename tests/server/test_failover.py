"""One of two servers dies or hangs, or their PostgreSQL does."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.server.clients import DUEL, Page, Table, thrown_away, until
from tests.server.pairs import query, through, two_servers
from tests.server.running import limits

TAKE_OVER_SECONDS = 10
CLOCK = 5
ENDLESS = {"options": {"life": 999, "max_turns": 1000}}
BOT_PACE = 2.5  # a tenth of a second for each move


@pytest.fixture
def servers(tmp_path, database_url):
    flags = limits(lease_seconds=1, coach_effort=1)
    with two_servers(tmp_path, database_url, *flags, pace=BOT_PACE) as both:
        yield both


def moves_on(table):
    """Wait for a move that was begun after now."""
    ply = table.read()["ply"]
    until(lambda: table.read()["ply"] > ply + 1, TAKE_OVER_SECONDS)


def test_fifty_kills_lose_nothing_and_the_other_carries_on_bots_and_clocks(servers, database_url):
    rng, (victim, survivor) = random.Random(1), servers
    bots, people = Table(victim, ["random", "random"], **ENDLESS), Table(victim, **ENDLESS)
    acknowledged, clocks = [], []

    def play_until_killed(doors):
        with suppress(httpx.TransportError):
            while True:
                seat = rng.choice(doors).read()["to_move"]
                now = rng.choice(doors).read(seat)
                move = {"ply": now["ply"], "move": rng.choice(now["legal_moves"])}
                answer = rng.choice(doors).call("POST", "/moves", seat, **move)
                assert answer.status_code == 200, answer.text
                acknowledged.append(answer.json())

    def has_run_out(table_id):
        """Asked of the database: a request would load the table, and so might wake it."""
        return query(
            database_url, "SELECT 1 FROM chat WHERE table_id = %s AND text ~ 'out of'", table_id
        )

    with ThreadPoolExecutor(1) as beside:
        for _ in range(50):
            clocks.append((Table(victim, clock=CLOCK).id, time.monotonic() + CLOCK))
            made = len(acknowledged)
            player = beside.submit(play_until_killed, [through(s, people) for s in servers])
            until(lambda made=made, player=player: len(acknowledged) > made or player.done())
            time.sleep(rng.random() / 50)

            victim.kill()

            player.result()
            last = acknowledged[-1]
            now = through(survivor, people).read(last["seat"])
            assert now["events"][: len(last["events"])] == last["events"]
            assert now["ply"] - last["ply"] in (0, 1)
            moves_on(through(survivor, bots))
            while clocks and time.monotonic() > clocks[0][1] + TAKE_OVER_SECONDS:
                assert has_run_out(clocks.pop(0)[0])
            victim.start()
            victim, survivor = survivor, victim  # which has every lease by now

    for table_id, deadline in clocks:
        seconds = deadline + TAKE_OVER_SECONDS - time.monotonic()
        until(lambda table_id=table_id: has_run_out(table_id), seconds)
    assert (
        query(database_url, "SELECT 1 FROM chat GROUP BY table_id, text HAVING count(*) > 1") == []
    )


def test_a_server_that_hangs_loses_its_leases_and_players_and_then_catches_up(servers):
    hanging, other = servers
    bots, people = Table(hanging, ["random", "random"], **ENDLESS), Table(hanging, arrange=DUEL)
    stranded, page = people.page(1), through(other, people).page(0)
    until(lambda: (page.sync(), page.room["badges"] == ["", ""])[1])

    hanging.process.suspend()
    try:
        until(lambda: (page.sync(), page.room["badges"] == ["", "away"])[1])
        moves_on(through(other, bots))
        page.move("sacrifice")
    finally:
        hanging.process.resume()

    until(lambda: (stranded.sync(), stranded.shown["ply"] == 1)[1])
    until(lambda: (page.sync(), page.room["badges"] == ["", ""])[1])
    moves_on(bots)


def test_the_other_server_finishes_a_dead_ones_review(servers, database_url):
    one, other = servers
    table = thrown_away(one)
    route = f"/api/replays/{table.id}/review"
    other.stop()
    one.http.post(route)
    until(lambda: one.http.get(route).json()["status"] == "done")
    query(database_url, "INSERT INTO leases SELECT 'review ' || %s, id FROM servers", table.id)
    query(database_url, "UPDATE reviews SET review = NULL")  # as if it were still at work
    other.start()
    assert other.http.get(route).json()["status"] == "running"

    one.kill()

    until(lambda: other.http.get(route).json()["status"] == "done", TAKE_OVER_SECONDS)


def test_while_postgresql_restarts_moves_are_refused_and_then_play_goes_on(servers, cluster):
    one, other = servers
    bots, people = Table(one, ["random", "random"], **ENDLESS), Table(one, arrange=DUEL)
    ada, bo = people.page(0), through(other, people).page(1)
    ada.move("sacrifice")
    until(lambda: (bo.sync(), bo.shown["ply"] == 1)[1])
    assert one.http.get("/healthz").status_code == 200

    cluster.stop()
    try:
        refused = people.call("POST", "/moves", 1, ply=1, move="sacrifice")
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
        assert "cannot reach its database" in refused.json()["detail"]
        assert "cannot reach its database" in bo.move("sacrifice")["refused"]["text"]
        assert [server.http.get("/healthz").status_code for server in servers] == [503, 503]
    finally:
        cluster.start()

    until(lambda: all(server.http.get("/healthz").is_success for server in servers))
    assert "refused" not in bo.move("sacrifice")
    until(lambda: (ada.sync(), (ada.shown["ply"], ada.room["badges"]) == (2, ["", ""]))[1])
    assert Page(one, people.id).shown["ply"] == 2
    moves_on(bots)
