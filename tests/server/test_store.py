import asyncio
import json
import re
import sqlite3
import threading
from contextlib import closing
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from types import NoneType
from zipfile import ZipFile

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

from conjury import ConjuryError
from conjury.coach import REVIEW_VERSION
from conjury.server.model import ChatLine, StoredMove
from conjury.server.refusal import Refusal
from conjury.server.store import Store, TableChange, schema
from conjury.server.store.backup import back_up, restore
from conjury.server.store.changes import Outdated
from tests.server.clients import Table, new_device
from tests.server.running import Server, flags_for
from tests.server.stored import FIXTURE_DEVICE, FIXTURES, PROGRESS, add_tables, old_database

ENTRY, LINE = StoredMove(0, "pass", "meant", "[]"), ChatLine(0, "Ada", "hello")


def test_the_migrations_build_todays_schema(store):
    with store.engine.connect() as connection:
        context = MigrationContext.configure(connection)

        assert context.get_current_revision() == schema.REVISION
        assert compare_metadata(context, schema.metadata) == []


def test_commits_are_durable(tmp_path):
    with closing(Store(tmp_path)) as store, store.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_all_that_waits_shares_one_commit_and_one_bad_change_fails_alone(store, monkeypatch):
    commits, queued, write_changes = [], threading.Event(), store.database.write_changes

    def once_all_are_queued(changes):
        commits.append(queued.wait())
        return write_changes(changes)

    async def write(changes):
        queued.clear()
        writes = [asyncio.ensure_future(store.write(change)) for change in changes]
        await asyncio.sleep(0)
        queued.set()
        return [type(result) for result in await asyncio.gather(*writes, return_exceptions=True)]

    add_tables(store, *map(str, range(100)))
    monkeypatch.setattr(store.database, "write_changes", once_all_are_queued)
    moves = [TableChange(str(n), PROGRESS, entries=[ENTRY], version=0) for n in range(100)]
    assert asyncio.run(write(moves)) == [NoneType] * 100
    assert len(commits) <= 2

    chat = TableChange("0", chat=[LINE], version=1)
    clash = TableChange("1", PROGRESS, entries=[ENTRY], version=1)
    late = TableChange("2", PROGRESS, first_entry=1, entries=[ENTRY], version=0)
    sound = TableChange("3", PROGRESS, first_entry=1, entries=[ENTRY], version=1)
    assert asyncio.run(write([chat, clash, late, sound])) == [NoneType, Refusal, Outdated, NoneType]
    assert [store.version_of(str(n)) for n in range(4)] == [2, 1, 1, 2]


def test_saving_a_move_finds_its_table_by_index_however_many_are_stored(tmp_path):
    statements = []
    with closing(Store(tmp_path)) as store:
        event.listen(store.engine, "before_cursor_execute", lambda *c: statements.append(c[2:4]))
        add_tables(store, "a")
        asyncio.run(store.write(TableChange("a", PROGRESS)))
        update, values = next(pair for pair in statements if pair[0].startswith("UPDATE"))
        with store.engine.connect() as connection:
            plan = str(connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {update}", values).all())

    assert "SEARCH tables" in plan.replace("TABLE ", "")


def test_a_database_from_a_newer_conjury_is_left_alone(place):
    with closing(Store(place)) as store, store.database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")

    with pytest.raises(ConjuryError, match="newer Conjury"):
        Store(place)


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "conjury.sqlite3").write_text("my shopping list " * 100)

    with pytest.raises(ConjuryError, match="not a database"):
        Store(tmp_path)
    assert (tmp_path / "conjury.sqlite3").read_text() == "my shopping list " * 100


@pytest.mark.parametrize("script", ["", "VACUUM", "CREATE TABLE recipes (name)"])
def test_a_database_that_is_empty_or_not_ours_starts_no_new_server(tmp_path, script):
    with closing(sqlite3.connect(tmp_path / "conjury.sqlite3")) as database:
        database.executescript(script)

    with pytest.raises(ConjuryError, match="is empty, or is not Conjury's"):
        Store(tmp_path)


def test_the_moves_beside_an_emptied_database_are_left_alone(tmp_path):
    (tmp_path / "conjury.sqlite3").touch()
    (tmp_path / "conjury.sqlite3-wal").write_text("the latest moves")

    with pytest.raises(ConjuryError, match="Restore it"):
        Store(tmp_path)
    assert (tmp_path / "conjury.sqlite3-wal").read_text() == "the latest moves"


REVISIONS = sorted({schema.REVISION, *(path.stem for path in FIXTURES.glob("*.sql"))})
# A restore migrates in SQLite, so the release's and today's are enough for PostgreSQL.
MOVED = ("0001", "0002", schema.REVISION)


@pytest.mark.parametrize(
    ("place", "revision"),
    [*(("sqlite", one) for one in REVISIONS), *(("postgres", one) for one in MOVED)],
    indirect=["place"],
)
def test_a_database_of_each_revision_opens_whole(tmp_path, place, revision):
    """Each fixture is a dump of what that release stored, and is never edited.

    It comes to PostgreSQL by back-up and restore.
    """
    old = old_database(tmp_path / "data" if isinstance(place, Path) else tmp_path / "old", revision)
    if old != place:
        back_up(old, tmp_path / "backup")
        restore(tmp_path / "backup", place)

    with Server(tmp_path / "data", *flags_for(place)) as server:
        if revision >= "0004":
            check_what_the_fourth_revision_added(server)
        if revision >= "0006":
            check_what_the_sixth_revision_added(server)
        if revision >= "0007":
            check_what_the_seventh_revision_added(server)
        if revision >= "0008":
            check_what_the_eighth_revision_added(server)
        for table in json.loads((FIXTURES / f"{revision}.json").read_text("utf-8")):
            headers = {"authorization": f"Bearer {table.pop('token')}"}
            now = server.http.get(f"/api/tables/{table['id']}", headers=headers).json()
            now["event_count"] = len(now["events"])

            assert {key: now[key] for key in table} == table
            assert now["trouble"] is None
            replay = server.http.get(f"/r/{table['id']}/position?at=0")
            assert replay.status_code == (200 if table["over"] else 409)
            if now["legal_moves"]:
                move = {"ply": now["ply"], "move": now["legal_moves"][0]}
                url = f"/api/tables/{table['id']}/moves"
                assert server.http.post(url, json=move, headers=headers).status_code == 200
        if revision >= "0002":
            check_what_the_second_revision_added(server)


def check_what_the_second_revision_added(server):
    me = new_device(server, FIXTURE_DEVICE)
    (upload,) = set(re.findall(r'href="/r/(\w{14})"', me.get("/mine").text))
    review = me.get(f"/api/replays/{upload}/review").json()

    assert me.get(f"/r/{upload}/position?at=3").json()["status"] == "Bo wins."
    assert review["status"] == ("done" if REVIEW_VERSION == 1 else "none")
    assert me.get("/learn").text.count('aria-label="Done"') == 1
    assert set(Table(server, options={"cards": "Bolts"}).read(0)["view"]["hand"]) == {"bolt"}
    profile = json.loads(ZipFile(BytesIO(me.get("/me/data").content)).read("profile.json"))
    assert [len(profile[kind]) for kind in ("uploads", "lessons", "card_sets")] == [1, 1, 1]


def check_what_the_sixth_revision_added(server):
    """Two rated games, of which one is still pending, a tournament, and a challenge."""
    league = new_device(server, "the-cookie-of-the-member-who-plays-in-the-league").get("/league")

    assert re.search(r"Cy</bdi></a></th>\s*<td><b>1638\b", league.text)
    assert "won by <bdi>Cy" in league.text
    assert "Di</bdi> challenges you" in league.text


def check_what_the_seventh_revision_added(server):
    """A measurement of the saved set."""
    me = new_device(server, FIXTURE_DEVICE)
    (run,) = me.get("/games/wands/cards/runs").json()["runs"]
    path = f"/games/wands/cards/runs/{run['id']}"

    assert run["digest"] == me.get("/games/wands/cards/set?name=Bolts").json()["digest"]
    assert "bolt" in me.get(path).json()["by_players"][0]["cards"]
    assert "Conjury balance report" in me.get(f"{path}/report").text


def check_what_the_eighth_revision_added(server):
    """A picture, whose name ends in a digest of its content."""
    me = new_device(server, FIXTURE_DEVICE)
    (name,) = me.get("/games/wands/cards/pictures").json()["names"]

    assert name == f"bolt-{sha256(me.get(f'/pictures/{name}').content).hexdigest()[:16]}.jpg"


def check_what_the_fourth_revision_added(server):
    """It ends by giving the passphrase, for the other checks."""
    phone = new_device(server, "the-cookie-of-the-phone-that-was-added-to-its-profile")
    gone = new_device(server, "the-cookie-of-the-device-that-was-signed-out-of-it")
    barred = new_device(server, "the-cookie-of-the-person-whom-the-host-has-barred")

    assert "Ada" in phone.get("/me").text
    assert [device.get("/").status_code for device in (gone, barred)] == [401, 403]
    assert "Hello" in new_device(server, FIXTURE_DEVICE).get("/host/lists/chat").text
    assert gone.post("/join", json={"code": "VBJT-BSXC-SGEZ-4V52-Z8KG-UZAK"}).is_success
    assert server.http.post("/api/enter", json={"passphrase": "three wise owls"}).is_success
