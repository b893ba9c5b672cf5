"""The Cards page's Balance panel as a designer uses it."""

import pytest
from playwright.sync_api import expect

from tests.browser.access import axe_faults
from tests.browser.driving import PHONE, scrolls_sideways
from tests.browser.test_workshop import press, upload
from tests.server.running import Server, limits

# The first card played ends the game, in a draw unless it is a Doom.
DOOMED = (
    "id,name,kind,copies,target,effects\n"
    "bolt,Bolt,blast,40,all,damage 10\n"
    "doom,<b>Doom</b>,blast,4,all,caster heal 1; damage 10\n"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = limits(balance_games=4000, balance_workers=1)
    with Server(tmp_path_factory.mktemp("balance") / "data", *flags) as running:
        yield running
    assert "Traceback" not in running.log()


def test_a_set_is_measured_searched_fixed_and_put_back(server, visit):
    page = visit(PHONE)
    upload(page, server, "wands", DOOMED)
    doom = page.locator(".tile[data-card=doom]")
    cells = doom.get_attribute("data-words")

    page.dblclick("#measure")
    expect(page.locator("#run")).to_be_visible()
    page.reload()
    expect(doom.locator(".figures")).to_contain_text("▲ +")
    expect(page.locator("#measured")).to_contain_text("<b>Doom</b> is strong")

    press(page, "Suggest fixes")
    expect(page.locator("#freeing")).to_be_visible()  # until then no box is ticked
    page.get_by_label("All copies").uncheck()
    page.get_by_role("group", name="Bolt").get_by_label("damage 10").uncheck()
    press(page, "Search")
    expect(page.locator("#fixes del")).to_have_text("caster heal 1; damage 10")
    assert doom.get_attribute("data-words") == cells
    assert not scrolls_sideways(page)
    assert axe_faults(page) == []

    page.dblclick("[data-action=apply]")
    expect(page.locator("#fixes h3")).to_have_text("These fixes are in your set")
    assert page.inner_text("#fixes ins") in doom.get_attribute("data-words")
    expect(doom.locator(".figures")).to_contain_text("out of date")

    press(page, "Undo the fixes")
    expect(doom).to_have_attribute("data-words", cells)
    expect(doom.locator(".figures")).not_to_contain_text("out of date")
