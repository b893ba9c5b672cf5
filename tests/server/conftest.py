import pytest

from tests.server.running import Server, limits


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that need no flags of their own and do it no harm."""
    flags = limits(away_seconds=1, coach_effort=10, uploads_per_minute=1000)
    flags += limits(hint_milliseconds=250_000)  # a hint that is cut short does not repeat
    with Server(tmp_path_factory.mktemp("server") / "data", *flags) as running:
        yield running
    assert "Traceback" not in running.log()
