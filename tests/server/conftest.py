import pytest

from tests.server.running import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that need no flags of their own and do it no harm."""
    with Server(tmp_path_factory.mktemp("server") / "data", "--limit", "away_seconds=1") as running:
        yield running
    assert "Traceback" not in running.log()
