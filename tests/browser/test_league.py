"""A challenge from one person's page to another's, and what the league's pages then show."""

from playwright.sync_api import expect

from tests.browser.access import axe_faults, page_flaws
from tests.browser.driving import PHONE, button, scrolls_sideways


def test_a_challenge_is_played_and_shows_in_the_history(server, visit):
    ada, bo = visit(), visit(PHONE)
    bo.clock.install()
    for page, name in ((bo, "Bo"), (ada, "Ada")):
        page.goto(f"{server.url}/league")
        page.get_by_label("Your name").fill(name)
        button(page, "Join the league").click()
        expect(page.get_by_role("link", name="My history")).to_be_visible()

    ada.get_by_role("link", name="Bo", exact=True).click()
    ada.get_by_role("link", name="Wands").click()
    ada.click(".setup-foot .main")
    expect(ada.locator(".lobby")).to_contain_text("Strictly rated")
    bo.clock.fast_forward(5000)
    expect(bo.locator("#challenges")).to_contain_text("Ada challenges you")
    assert (axe_faults(bo), page_flaws(bo), scrolls_sideways(bo)) == ([], [], False)
    button(bo, "Accept").click()

    expect(bo.locator("#rated")).to_have_text("Rated")
    for control in ("[data-open=menu]", "[data-open=resign]", "[data-send=resign]"):
        bo.click(control)
    expect(ada.locator("rating-changes")).to_have_text("Rated. Ada 1579 +79 · Bo 1421 −79")

    bo.goto(f"{server.url}/league")
    bo.get_by_role("link", name="My history").click()
    expect(bo.locator("#history")).to_contain_text("Wands: resigned")
    expect(bo.locator(".rating-graph")).to_contain_text("Medium")
    assert (axe_faults(bo), page_flaws(bo), scrolls_sideways(bo)) == ([], [], False)
