from contextlib import closing

import pytest

from tests.server.notifications.club import Club
from tests.server.notifications.stand_ins import MailService, PushService


@pytest.fixture(scope="session")
def services():
    with closing(PushService()) as push, closing(MailService()) as mail:
        yield push, mail


@pytest.fixture(scope="session")
def club(tmp_path_factory, services):
    with Club(tmp_path_factory.mktemp("notified") / "data", *services) as running:
        yield running
    assert "Traceback" not in running.log()
