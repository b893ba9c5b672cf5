"""The pages around the table."""

import re
from pathlib import Path

from playwright.sync_api import expect

import conjury
from tests.server.clients import reviewed, thrown_away

SMALL_TEXT = """() => [...document.querySelectorAll("body *")]
    .filter(e => [...e.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
    .filter(e => e.checkVisibility() && !e.closest("#board, .gallery-frame, .sprites"))
    .filter(e => parseFloat(getComputedStyle(e).fontSize) < 11)
    .map(e => e.outerHTML.slice(0, 100))"""


def test_no_text_is_under_11_pixels_on_a_desktop(server, visit):
    page, table = visit(), thrown_away(server)
    reviewed(server, table.id)
    page.request.post(f"{server.url}/games/wands/quick")
    games = [f"/games/{name}{part}" for name in conjury.game_names() for part in ("", "/rules")]
    lesson = re.search(r'href="(/learn/\w+/[^"]+)"', server.http.get("/learn").text)[1]
    study = [f"/r/{table.id}{part}" for part in ("", "/review", "/review/0")]

    for path in ["/", "/mine", "/learn", lesson, *games, *study]:
        page.goto(server.url + path, wait_until="networkidle")
        assert page.evaluate(SMALL_TEXT) == [], path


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
