"""The pages around the table."""

from pathlib import Path

from playwright.sync_api import expect

import conjury


def test_an_open_game_is_removed_only_after_a_question(server, visit):
    page = visit()
    page.request.post(f"{server.url}/games/wands/quick")
    page.goto(f"{server.url}/mine")

    page.once("dialog", lambda question: question.dismiss())
    page.get_by_role("button", name="Remove").click()
    page.reload()
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Remove").click()

    expect(page.get_by_text("no games yet")).to_be_visible()


def test_only_a_browser_that_lacks_what_the_pages_need_is_told_so(server, visit):
    page = visit()
    page.goto(server.url)
    expect(page.locator("#old-browser")).to_be_hidden()
    styles = (Path(conjury.__file__).parent / "server/static/common/base.css").read_text("utf-8")
    unknown_to_this_one = styles.replace("selector(&)", "selector(:from-the-future)")
    page.route(
        "**/base.css", lambda r: r.fulfill(body=unknown_to_this_one, content_type="text/css")
    )

    page.reload()

    expect(page.locator("#old-browser")).to_contain_text("iOS 16.5")
    expect(page.locator("#old-browser")).to_be_in_viewport()


def test_the_games_buttons_stand_level_however_long_their_credits(server, visit):
    page = visit()
    page.goto(server.url)
    page.locator(".box .fine").first.evaluate("credits => credits.append(' And more.'.repeat(30))")

    buttons = page.get_by_role("button", name="against a bot: master").all()[:3]
    tops = [button.bounding_box()["y"] for button in buttons]

    assert max(tops) - min(tops) < 1
