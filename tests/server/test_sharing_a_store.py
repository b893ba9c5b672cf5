"""What the store promises to processes that share a database."""

import asyncio
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import func, select

from conjury import ConjuryError
from conjury.cli.storage import place_of
from conjury.server.model import MoveOrigin, StoredMove
from conjury.server.postgres_url import PostgresUrl
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits, Settings
from conjury.server.store import Store, TableChange, lessons, schema
from conjury.server.store.changes import TABLES, Outdated, touch_table
from conjury.server.store.database import Unreachable
from conjury.server.store.leases import LeaseUnavailable
from conjury.server.store.notices import announce
from conjury.server.store.places import open_existing
from conjury.server.store.portable import insert_new, upsert
from conjury.server.tables.plan import plan_table
from conjury.server.tables.play import StalePly, make_moves
from conjury.server.tables.registry import TableRegistry
from tests.server.clients import DUEL
from tests.server.pairs import race
from tests.server.stored import PROGRESS, add_tables


@pytest.fixture
def stores(database):
    with closing(Store(database)) as one, closing(Store(database)) as other:
        yield one, other


def run(scenario):
    asyncio.run(asyncio.wait_for(scenario, 60))


def heard_by(store, topic):
    heard = asyncio.Queue()
    store.listen(topic, heard.put_nowait)
    return heard


def cut_off(store):
    """End the connection on which it listens."""
    with store.database.connect() as connection:
        connection.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_locks, servers WHERE id = %s "
            "AND locktype = 'advisory' AND lock = (classid::bigint << 32) + objid::bigint",
            [store.peers.id],
        )


def test_a_row_is_inserted_once_and_an_upsert_changes_it(store):
    row = {"id": "a", "asked_at": 1.0}
    with store.database.writing() as connection:
        assert [insert_new(connection, schema.reviews, row) for _ in range(2)] == [True, False]
        upsert(connection, schema.reviews, row | {"asked_at": 2.0})

        assert connection.scalars(select(schema.reviews.c.asked_at)).all() == [2.0]


def test_a_commands_edit_reaches_the_server_and_outdates_its_copy(store, place):
    async def scenario():
        heard = heard_by(store, TABLES)
        with closing(open_existing(place)) as command:
            with pytest.raises(KeyError), command.writing() as connection:
                announce(connection, TABLES, "from a transaction that is undone")
                raise KeyError
            with command.writing() as connection:
                assert [touch_table(connection, one) for one in "ab"] == [True, False]

        assert await heard.get() == ["a", 1, None]
        with pytest.raises(Outdated):
            await store.write(TableChange("a", PROGRESS, version=0))

    add_tables(store, "a")
    run(scenario())


def test_a_server_has_heard_its_own_notice_when_the_write_returns(store):
    async def scenario():
        heard = heard_by(store, "news")
        await store.run(lambda connection: announce(connection, "news", {"n": 1}))

        assert heard.get_nowait() == {"n": 1}

    run(scenario())


def test_of_racing_changes_one_wins_and_the_other_server_hears_of_each(stores):
    """So many that their notices need several messages."""
    ids, move = [f"{n:0100}" for n in range(200)], StoredMove(0, "pass", "meant", "[]")

    async def scenario():
        heard = asyncio.Queue()
        for store in stores:
            store.listen(TABLES, heard.put_nowait)
        changes = [TableChange(one, PROGRESS, entries=[move], version=0) for one in ids]
        writes = [store.write(change) for change in changes for store in stores]
        outcomes = await asyncio.gather(*writes, return_exceptions=True)

        for pair in zip(outcomes[::2], outcomes[1::2], strict=True):
            assert {type(outcome) for outcome in pair} == {type(None), Outdated}
        assert sorted([(await heard.get())[0] for _ in ids]) == ids

    add_tables(stores[0], *ids)
    run(scenario())


def test_work_that_reads_and_then_writes_never_races(stores):
    def add_next(connection):
        count = connection.scalar(select(func.count()).select_from(schema.lessons_done))
        lessons.finish(connection, "device", "game", str(count))
        return count

    async def scenario():
        counts = await asyncio.gather(*(store.run(add_next) for store in stores * 20))
        allowed = await asyncio.gather(*(store.allows("acts", 3) for store in stores * 3))

        assert sorted(counts) == list(range(40))
        assert sum(allowed) == 3

    run(scenario())


def test_a_job_runs_on_one_server_and_passes_on_when_its_lease_is_lost(stores):
    one, other = stores

    async def scenario():
        begun, missed = asyncio.Event(), heard_by(one, "news")

        async def hold():
            async with one.lease("job"):
                begun.set()
                await asyncio.Future()

        holder = asyncio.create_task(hold())
        await begun.wait()
        with pytest.raises(LeaseUnavailable):
            async with other.lease("job"):
                pytest.fail("both have it")

        cut_off(one)

        with pytest.raises(LeaseUnavailable):
            await holder
        assert await other.run_alone("job", lambda: asyncio.sleep(0, "done")) == "done"
        assert await missed.get() is None

    run(scenario())


async def new_duel(store):
    registry = TableRegistry(Settings(Path()), store)
    wish = {"game": "wands", "seats": ["human", "human"], "arrange": DUEL}
    return await registry.create(plan_table(wish, Limits()), [])


def sacrifice(table, ply, how=MoveOrigin.CHOSEN):
    return make_moves(table, ply % 2, ply, ["sacrifice"], how)


async def reaches(table, ply):
    while table.position.ply < ply:
        await asyncio.sleep(0.01)


def test_a_copy_that_missed_notices_misjudges_nothing_and_catches_up_on_reconnecting(stores):
    one, deaf = stores
    deaf.database.sender = one.database.sender  # so it takes the other's notices for its own

    async def scenario():
        table = await new_duel(one)
        registry = TableRegistry(Settings(Path()), deaf)
        behind = await registry.find(table.id)

        await sacrifice(table, 0)
        with pytest.raises(StalePly):
            await sacrifice(behind, 0)
        await sacrifice(table, 1)
        await sacrifice(behind, 2)
        await sacrifice(table, 3)
        assert behind.position.ply == 3
        assert (await registry.find(table.id)).position.ply == 4
        await sacrifice(table, 4)

        cut_off(deaf)

        await reaches(behind, 5)
        assert behind.position.entries == table.position.entries

    run(scenario())


def test_a_move_whose_commit_was_made_but_never_answered_is_shown(store, monkeypatch):
    write = store.write

    async def lose_the_answer(change):
        await write(change)
        raise Unreachable

    async def scenario():
        table = await new_duel(store)
        monkeypatch.setattr(store, "write", lose_the_answer)

        with pytest.raises(Unreachable):
            await sacrifice(table, 0)

        await reaches(table, 1)

    run(scenario())


def test_only_the_server_with_the_lease_moves_for_a_table(stores):
    async def scenario():
        table = await new_duel(stores[0])
        table.leased_to = stores[1].peers.id

        with pytest.raises(StalePly, match="Another server"):
            await sacrifice(table, 0, MoveOrigin.SERVER)

    run(scenario())


def test_servers_that_start_together_on_a_new_database_both_start(database):
    one, other = race(lambda: Store(database), lambda: Store(database))

    with closing(one), closing(other):
        assert one.peers.up_since == other.peers.up_since


def test_text_that_postgresql_cannot_hold_is_refused_and_errors_quote_no_row(stores):
    async def scenario():
        with pytest.raises(Refusal, match="NUL") as refused:
            await stores[0].ask(lambda connection: lessons.finished(connection, "a\0"))
        assert refused.value.status == 422
        with pytest.raises(Refusal, match="null value") as refused:
            await stores[0].run(lambda c: c.execute(schema.tables.insert(), {"id": "the seed"}))
        assert "the seed" not in str(refused.value)

    run(scenario())


def test_commits_are_durable_even_where_the_database_is_set_otherwise(database):
    with psycopg.connect(**database.parts, autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {connection.info.dbname} SET synchronous_commit = off")

    with closing(Store(database)) as store, store.database.writing() as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"


def test_a_database_that_is_not_fit_is_left_alone(cluster, database):
    with psycopg.connect(**database.parts) as connection:
        connection.execute("CREATE TABLE recipes (name text)")

    with pytest.raises(ConjuryError, match="another program's tables"):
        Store(database)
    with pytest.raises(ConjuryError, match="needs UTF8"):
        Store(PostgresUrl(cluster.new_database("ENCODING LATIN1 TEMPLATE template0")))


def test_no_server_migrates_a_database_under_an_older_one(stores, database):
    with stores[0].database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '0002'")

    with pytest.raises(ConjuryError, match="Stop them all"):
        Store(database)


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("postgresql://conjury:sesame@/postgres?host={folder}", "password authentication failed"),
        ("postgresql:///postgres?host={folder}&user=conjury&password=sesame", "authentication"),
        ("postgresql://conjury:sesame@/games?host={folder}/none", "No such file"),
        ("postgresql://conjury:open@sesame@/games?host={folder}", "write @ as %40"),
        ("postgresql://conjury:open/sesame@/games?host={folder}", "must be like"),
        ("postgresql://conjury:sesame%zz@/games?host={folder}", "must be like"),
        ("postgresql://conjury:sesame/games", "must be like"),
        ("mysql://conjury:sesame@/games", "must be like"),
    ],
)
def test_no_error_shows_the_password(cluster, url, complaint):
    with pytest.raises(ConjuryError, match=complaint) as refused:
        Store(PostgresUrl(url.format(folder=cluster.folder)))

    assert "sesame" not in str(refused.value)


def test_a_flag_wins_over_the_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("CONJURY_DATABASE", "postgresql://ada:sesame@db.example:5433/club")

    assert str(place_of(None, None)) == "PostgreSQL's database club at db.example:5433"
    assert str(place_of(None, "postgres:///other")) == "PostgreSQL's database other"
    assert place_of(tmp_path, None) == tmp_path
    with pytest.raises(ConjuryError, match="not both"):
        place_of(tmp_path, "postgres:///other")
    with pytest.raises(ConjuryError, match="takes a folder"):
        place_of(Path("postgresql://ada:sesame@db.example/club"), None)
