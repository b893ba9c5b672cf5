"""Forms that are used before the page's modules have come, or after they have failed to."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.driving import READY, button


@contextmanager
def modules_held(page, url):
    """Open a page whose modules come only at the end of the block."""
    held, is_holding = [], True
    page.route(
        lambda address: address.endswith(".js") and not address.endswith("/early-input.js"),
        lambda route: held.append(route) if is_holding else route.continue_(),
    )
    page.goto(url, wait_until="commit")
    page.wait_for_function("() => document.readyState === 'interactive'")
    yield
    is_holding = False
    for route in held:
        route.continue_()


def test_a_form_is_sent_once_when_its_script_has_come(server, visit):
    page, posts = visit(), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))

    with modules_held(page, f"{server.url}/me"):
        page.get_by_label("Your name").fill("Ada")
        button(page, "Save").dblclick()
        assert posts == []

    expect(page.get_by_role("heading", name="Ada")).to_be_visible()
    assert posts == [f"{server.url}/me/name"]


def test_an_early_removal_still_asks_first(server, visit):
    page = visit()
    page.request.post(f"{server.url}/games/wands/tables", data={"seats": ["human", "open"]})
    page.on("dialog", lambda question: question.dismiss())

    with page.expect_event("dialog"), modules_held(page, f"{server.url}/mine"):
        button(page, "Remove").click()

    page.reload()
    expect(button(page, "Remove")).to_be_visible()


def test_a_game_cannot_be_started_before_the_set_up_page_s_script_has_come(server, visit):
    page = visit()

    with modules_held(page, f"{server.url}/games/wands"):
        expect(page.locator("#start")).to_be_disabled()

    expect(page.locator("#start")).to_be_enabled()


def test_choices_made_before_the_set_up_page_s_script_has_come_are_kept(server, visit):
    page = visit()
    with modules_held(page, f"{server.url}/games/wands"):
        page.get_by_label("Starting life").fill("15")
        page.uncheck("[name=hints]")

    with page.expect_request("**/tables") as sent:
        page.click("#start")

    wish = sent.value.post_data_json
    assert (wish["options"]["life"], wish["hints"]) == (15, False)
    page.wait_for_selector(READY)


@pytest.mark.parametrize("remove", ["", "method data-ask"], ids=["by post", "by get"])
def test_a_form_whose_script_failed_says_so_and_keeps_what_was_typed(server, visit, remove):
    page, said = visit(), []
    page.route("**/people/forms.js", lambda route: route.abort())
    page.on("dialog", lambda notice: (said.append(notice.message), notice.dismiss()))
    page.goto(f"{server.url}/join")
    page.evaluate(
        "names => names.forEach(name => document.forms[0].removeAttribute(name))", remove.split()
    )

    page.get_by_label("Code").fill("ABCD")
    button(page, "Go on").click()

    assert ["nothing was sent" in words for words in said] == [True]
    assert (page.url, page.get_by_label("Code").input_value()) == (f"{server.url}/join", "ABCD")
    page.problems[:] = [problem for problem in page.problems if "ERR_FAILED" not in problem]
