"""A game from another package, on the plain table in a real browser."""

import random

from playwright.sync_api import expect

from tests.browser.access import axe_faults, page_flaws
from tests.browser.driving import PHONE, READY, click_something, scrolls_sideways, sit_down
from tests.server.running import Server, limits


def test_ferry_is_offered_played_hinted_replayed_and_reviewed(ferry, visit, tmp_path):
    page, rng = visit(PHONE), random.Random(0)
    with Server(tmp_path / "data", *limits(messages_per_second=500, coach_effort=5)) as server:
        page.goto(server.url)
        assert "Fill the ferry to the brim" in page.inner_text("main")
        sit_down(page, server.url, "ferry", ["human", "easy"])
        page.wait_for_selector(READY)
        page.click("#hint")
        expect(page.locator("#hints .chosen")).to_contain_text("Load")
        assert page_flaws(page) + axe_faults(page) == []

        while click_something(page, rng):
            assert not scrolls_sideways(page)

        assert "win" in page.inner_text("#result")
        page.get_by_role("link", name="Review").click()
        expect(page.get_by_text("Your chance of winning")).to_be_visible()
        page.get_by_role("link", name="Open the replay").click()
        expect(page.locator(".plain-card")).to_have_count(3)
        page.click("#open")
        expect(page.locator(".plain-seat .plain-token")).to_have_count(3)
        page.click("#last")
        expect(page.locator("#prompt")).to_contain_text("win")
        page.goto("about:blank")
    assert "Traceback" not in server.log()
