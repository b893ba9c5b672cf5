import os
from contextlib import closing

import pytest

from conjury.server.postgres_url import PostgresUrl
from conjury.server.store import Store
from tests.server import postgres
from tests.server.running import Server, limits


@pytest.fixture(scope="session")
def server(tmp_path_factory, request):
    """One server for all the tests that need no flags of their own and do it no harm.

    With CONJURY_TEST_POSTGRES=1 it keeps its games in PostgreSQL.
    """
    flags = limits(away_seconds=1, coach_effort=10, uploads_per_minute=1000)
    flags += limits(hint_milliseconds=250_000)  # a hint that is cut short does not repeat
    if os.environ.get("CONJURY_TEST_POSTGRES"):
        flags += ["--database", request.getfixturevalue("cluster").new_database()]
    with Server(tmp_path_factory.mktemp("server") / "data", *flags) as running:
        yield running
    assert "Traceback" not in running.log()


@pytest.fixture(scope="session")
def cluster():
    if postgres.programs() is None:
        assert not os.environ.get("CONJURY_EXPECT_POSTGRES"), "PostgreSQL is not installed."
        pytest.skip("PostgreSQL is not installed")
    with postgres.Cluster() as running:
        yield running


@pytest.fixture
def database_url(cluster):
    return cluster.emptied_database()


@pytest.fixture
def database(database_url):
    """An empty database of PostgreSQL, for this test alone."""
    return PostgresUrl(database_url)


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """Each kind of database in turn, for `Store(place)` or `Server(folder, *flags_for(place))`."""
    return tmp_path / "data" if request.param == "sqlite" else request.getfixturevalue("database")


@pytest.fixture
def store(place):
    with closing(Store(place)) as opened:
        yield opened
