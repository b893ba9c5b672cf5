"""A game from another package, on the plain table in a real browser."""

import random

import pytest

from tests.browser.driving import PHONE, READY, click_something, scrolls_sideways, sit_down
from tests.server.running import Server

pytestmark = pytest.mark.browser


def test_ferry_is_offered_and_played_to_its_result_by_clicking(ferry, visit, tmp_path):
    page, rng = visit(PHONE), random.Random(0)
    with Server(tmp_path / "data", "--limit", "messages_per_second=500") as server:
        page.goto(server.url)
        assert "Fill the ferry to the brim" in page.inner_text("main")
        sit_down(page, server.url, "ferry", ["human", "easy"])
        page.wait_for_selector(READY)

        while click_something(page, rng):
            assert not scrolls_sideways(page)

        assert "win" in page.inner_text("#result")
        page.goto("about:blank")
    assert "Traceback" not in server.log()
