"""The players of one table, on two servers that share PostgreSQL."""

import json
import random
from contextlib import closing
from functools import partial

import pytest

from conjury.engine.match import replay
from conjury.engine.records import parse_record
from conjury.server.postgres_url import PostgresUrl
from conjury.server.store import schema
from conjury.server.store.changes import touch_table
from conjury.server.store.places import open_existing
from tests.server.clients import DUEL, Page, Table, new_device, thrown_away, until, upload
from tests.server.pairs import query, race, through, two_servers
from tests.server.running import limits
from tests.server.test_take_backs import THREE
from tests.server.test_workshop import BOLT, Designer

LONG_DUEL = {"arrange": DUEL, "options": {"life": 99}}
CHAT_PER_MINUTE = 12


@pytest.fixture(scope="module")
def url(cluster):
    return cluster.new_database()


@pytest.fixture(scope="module")
def servers(tmp_path_factory, url):
    flags = limits(coach_effort=1, chat_per_minute=CHAT_PER_MINUTE)
    with two_servers(tmp_path_factory.mktemp("pair"), url, *flags) as both:
        yield both


def pages_apart(servers, **request):
    """A table, with a page for seat 0 on one server and for seat 1 on the other."""
    table = Table(servers[0], names=["Ada", "Bo"], **{**LONG_DUEL, **request})
    pages = [through(server, table).page(seat) for seat, server in enumerate(servers)]
    for page in pages:
        comes(page, lambda page: page.room["badges"] == ["", ""])
    return table, *pages


def comes(page, condition):
    until(lambda: (page.sync(), condition(page))[1])


def statuses(answers):
    return sorted(answer.status_code for answer in answers)


def test_racing_moves_apply_once_and_either_server_shows_them_at_once(servers):
    table = Table(servers[0], **LONG_DUEL)
    both = [through(server, table) for server in servers]
    for ply in range(12):
        now = both[ply % 2].read()
        assert now["ply"] == ply

        move = {"ply": ply, "move": "sacrifice"}
        answers = race(*(partial(t.call, "POST", "/moves", now["to_move"], **move) for t in both))

        assert statuses(answers) == [200, 409]
    assert both[0].read(0) == both[1].read(0)
    assert both[0].read()["view"]["life"] == [93, 93]


def test_a_take_back_and_the_next_move_never_both_count(servers):
    for _ in range(4):
        table = Table(servers[0], ["human"] * 3, arrange=THREE)
        there = through(servers[1], table)
        there.play("play fireball 1", "pass")

        undone, answered = race(
            partial(table.call, "POST", "/take-back", 1, ply=2),
            partial(there.call, "POST", "/moves", 2, ply=2, move="pass"),
        )

        assert statuses([undone, answered]) == [200, 409]
        assert table.read(1) == there.read(1)
        assert (there.read()["view"]["life"] == [10, 10, 10]) == undone.is_success


def test_a_take_back_reaches_a_page_on_the_other_server(servers):
    table = Table(servers[0], ["human"] * 3, arrange=THREE)
    page = through(servers[1], table).page(1)
    table.play("play fireball 1")
    comes(page, lambda page: page.shown["ply"] == 1)
    before = page.shown
    table.play("pass")

    table.post("/take-back", 1)

    comes(page, lambda page: page.shown["ply"] == 3)
    assert (page.shown["board"], page.shown["offer"]) == (before["board"], before["offer"])


def test_a_page_gets_the_same_frames_whichever_server_it_is_on(servers):
    table, ada, bo = pages_apart(servers)
    bo_beside_ada = Page(servers[0], table.id, bo.device)
    for page in (bo, bo_beside_ada):
        page.boards.clear()

    ada.move("play fireball 1")
    comes(bo, lambda page: page.shown["ply"] == 1)
    bo_beside_ada.sync()

    assert bo.shown["frames"]
    assert bo.boards[-2:] == bo_beside_ada.boards[-2:]
    assert bo.shown["offer"] == bo_beside_ada.shown["offer"]


def test_a_bot_moves_once_whichever_server_its_opponent_uses(servers, url):
    table, rng = Table(servers[0], ["human", "easy"], options={"life": 5}), random.Random(1)
    watchers = [through(server, table).live() for server in servers]
    while not table.await_person()["over"]:
        table.server = rng.choice(servers)
        table.play(rng.choice(table.read(0)["legal_moves"]))

    record = parse_record(table.call("GET", "/record").content)
    assert not replay(record).problem
    assert table.read()["ply"] == len(record.moves)
    assert query(url, "SELECT leased_to FROM tables WHERE id = %s", table.id) == [(None,)]
    for socket in watchers:
        until(lambda socket=socket: json.loads(socket.recv(60))["over"])


def test_chat_crosses_over_in_one_order_and_its_limit_is_shared(servers):
    table, ada, bo = pages_apart(servers)
    ada_beside_bo = Page(servers[1], table.id, ada.device)

    def chatter(page, name):
        return [page.send("chat", text=f"{name} {n}") for n in range(CHAT_PER_MINUTE // 2 + 1)]

    answers = race(partial(chatter, ada, "here"), partial(chatter, ada_beside_bo, "there"))

    said = sum("said" in answer for some in answers for answer in some)
    assert CHAT_PER_MINUTE <= said < CHAT_PER_MINUTE + 2
    for page in (ada, bo):
        comes(page, lambda page: len(page.chat) == said)
    assert ada.chat == bo.chat == Page(servers[0], table.id).chat


def test_presence_crosses_over(servers):
    table, ada, bo = pages_apart(servers)
    assert ada.room["absent"] is bo.room["absent"] is None

    ada.close()

    comes(bo, lambda page: page.room["badges"] == ["away", ""])
    assert bo.room["absent"]["name"] == "Ada"
    back = Page(servers[0], table.id, ada.device)
    comes(bo, lambda page: page.room["badges"] == ["", ""])
    assert back.room["badges"] == ["", ""]


def test_a_program_that_asks_one_server_is_not_away_on_the_other(servers):
    table = Table(servers[0], ["human", "open"])
    page = table.page(0)

    through(servers[1], table).call("POST", "/seats", name="Robot")

    comes(page, lambda page: page.room["badges"] == ["", ""] and "Robot" in page.shown["board"])


def test_passing_until_ones_turn_tells_nothing_to_a_page_on_another_server(servers):
    _, ada, bo = pages_apart(servers)
    ada.frames.clear()

    assert "refused" not in bo.send("keep-passing", on=True)
    bo.send("chat", text="done")

    comes(ada, lambda page: page.chat)
    assert [json.loads(frame)["type"] for frame in ada.frames] == ["chat"]


def test_racing_guests_get_a_seat_each_until_there_is_none(servers):
    table = Table(servers[0], ["human", "open", "open"])
    doors = [through(server, table) for server in servers * 2]

    answers = race(*(partial(door.call, "POST", "/seats", name="Guest") for door in doors))

    assert statuses(answers) == [201, 201, 409, 409]
    for guest in (answer.json() for answer in answers if answer.is_success):
        table.tokens[guest["seat"]] = guest["token"]
    assert [door.read(seat)["seat"] for door in doors[:2] for seat in (1, 2)] == [1, 2, 1, 2]


def test_racing_offers_make_one_rematch(servers, url):
    table, ada, bo = pages_apart(servers)
    ada.send("resign")

    answers = race(partial(ada.send, "rematch"), partial(bo.send, "rematch"))

    rematches = query(url, "SELECT id FROM tables WHERE setup::json->>'rematch_of' = %s", table.id)
    ((rematch,),) = rematches
    assert [answer["go"]["url"] for answer in answers] == [f"/t/{rematch}"] * 2
    assert servers[0].http.get(f"/api/tables/{rematch}").json()["to_move"] is not None


def test_a_stand_in_plays_while_someone_watches_on_either_server(servers):
    table = Table(servers[0], ["human", "random"], **LONG_DUEL)
    page = table.page(0)
    page.send("step-away")
    page.close()
    until(lambda: Page(servers[1], table.id).room["standIns"])

    back = Page(servers[1], table.id, page.device)

    ply = back.shown["ply"]
    comes(back, lambda page: page.shown["ply"] > ply + 2 or "result" in page.shown)
    back.close()


def test_racing_saves_of_a_card_set_get_a_version_each(servers):
    designers = [Designer(server) for server in servers * 2]
    for designer in designers:
        designer.http.cookies = designers[0].http.cookies

    saves = [partial(d.save, "Raced", {**BOLT, "name": f"B{n}"}) for n, d in enumerate(designers)]

    assert sorted(answer.json()["version"] for answer in race(*saves)) == [1, 2, 3, 4]


def test_a_review_asked_for_on_both_is_kept_once_and_a_removed_upload_is_gone_on_both(servers):
    me, me_there = (new_device(server, "a" * 43) for server in servers)
    replay_id = upload(me, thrown_away(servers[0]).call("GET", "/record").content)
    route = f"/api/replays/{replay_id}/review"

    race(partial(me.post, route), partial(me_there.post, route))

    until(lambda: me.get(route).json()["status"] == "done")
    assert me_there.get(route).json() == me.get(route).json()
    assert me.post(f"/r/{replay_id}/remove").status_code == 303
    until(lambda: me_there.get(route).status_code == 404)


def test_a_commands_edits_and_removals_reach_the_pages_on_both(servers, url):
    table, *pages = pages_apart(servers)
    pages[0].send("chat", text="rude")
    comes(pages[1], lambda page: page.chat)

    with closing(open_existing(PostgresUrl(url))) as database:
        for rows, key in ((schema.chat, "table_id"), (schema.tables, "id")):
            with database.writing() as connection:
                touch_table(connection, table.id)
                connection.execute(rows.delete().where(rows.c[key] == table.id))

            wanted = {"lines": [], "fresh": True} if rows is schema.chat else {"status": 404}
            for socket in (page.socket for page in pages):
                until(lambda s=socket, w=wanted: w.items() <= json.loads(s.recv(60)).items())

    assert statuses(through(server, table).call("GET") for server in servers) == [404, 404]


def test_racing_hosts_cannot_pass_the_limit_on_open_tables(tmp_path, database_url):
    request = {"game": "wands", "seats": ["human", "human"]}
    with two_servers(tmp_path, database_url, *limits(open_tables=3)) as servers:
        answers = race(*(partial(s.http.post, "/api/tables", json=request) for s in servers * 3))

    assert statuses(answers) == [201] * 3 + [429] * 3
