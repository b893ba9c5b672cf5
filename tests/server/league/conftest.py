import pytest

from tests.server.league.players import Player


@pytest.fixture
def ada(server):
    return Player(server, "Ada")


@pytest.fixture
def bo(server):
    return Player(server, "Bo")


@pytest.fixture
def cy(server):
    return Player(server, "Cy")
