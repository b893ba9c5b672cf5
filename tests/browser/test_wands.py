import random

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    DESKTOP,
    MOTION,
    PHONE,
    READY,
    click_something,
    sit_down,
)
from tests.server.clients import DUEL


def card(page, name):
    return page.locator(f'[data-thing="card:{name}"]').first


def test_one_click_starts_a_game_against_a_bot_which_plays_to_a_result_and_a_rematch(server, visit):
    page, rng = visit(), random.Random(1)
    page.goto(server.url)

    page.get_by_role("button", name="Play Wands against a bot: hard").click()
    while click_something(page, rng):
        pass

    expect(page.locator("#result h2")).to_contain_text("win")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert download.value.suggested_filename.startswith("wands-")
    finished = page.url
    page.get_by_role("button", name="Rematch").click()
    page.wait_for_url(lambda url: url != finished)
    page.wait_for_selector("#promptbar.asked")


def test_a_whole_game_can_be_played_by_keyboard(server, visit):
    page = visit()
    sit_down(page, server.url, "wands", ["human", "easy"], options={"life": 4}, arrange=DUEL)
    page.wait_for_selector(READY)
    card(page, "zap").focus()

    while not page.is_visible("#result"):
        page.keyboard.press("Enter")
        page.wait_for_selector(READY)

    expect(page.locator("#log")).to_contain_text("You cast Zap at Owl.")


@pytest.mark.parametrize("by", ["double click", "key", "hint"])
def test_sacrificing_the_last_life_takes_a_yes(server, visit, by):
    page = visit()
    arrange = {"hands": [["hex"], ["zap"]], "deck": ["hex"], "life": [1, 5], "first": 0}
    sit_down(page, server.url, "wands", ["human", "easy"], arrange=arrange)
    sacrifice = page.get_by_role("button", name="Sacrifice 1 life", exact=True)

    if by == "double click":
        sacrifice.click()
        page.get_by_role("button", name="Yes, do it").dispatch_event("click", {"detail": 2})
    elif by == "key":
        sacrifice.press("Enter")
    else:
        page.get_by_role("button", name="Hint").click()
        page.get_by_role("button", name="Play: Sacrifice").click()
    expect(page.locator("#prompt")).to_contain_text("Sacrifice your last life?")
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    sacrifice.click()
    page.get_by_role("button", name="Yes, do it").click()

    expect(page.locator("#log")).to_contain_text("You are out.")


def test_what_can_be_played_is_lit_and_what_cannot_says_why(server, visit):
    page = visit()
    arrange = {"hands": [["zap", "dispel"], ["zap"]], "deck": ["zap"], "first": 0}
    sit_down(page, server.url, "wands", ["human", "human"], arrange=arrange)

    expect(page.locator("#board .lit")).to_have_count(2)
    card(page, "dispel").click(force=True)

    expect(page.locator("#toast")).to_contain_text("Dispel is a Counter-Spell")


def test_a_card_that_needs_a_target_lights_the_players(server, visit):
    page = visit()
    arrange = {"hands": [["zap"], ["zap"], ["zap"]], "first": 0}
    sit_down(page, server.url, "wands", ["human"] * 3, arrange=arrange)

    card(page, "zap").click()
    expect(page.locator(".w-wizard.lit")).to_have_count(2)
    page.click('[data-thing="seat:2"]')

    expect(page.locator("#log")).to_contain_text("Player 3 loses 1 life, down to 9.")


def test_the_stack_resolves_card_by_card(server, visit):
    page = visit(DESKTOP | MOTION, speed=2.2)
    arrange = {"hands": [["inferno"], ["mirror"]], "deck": ["hex"], "first": 0}
    table = sit_down(page, server.url, "wands", ["human", "human"], arrange=arrange)
    card(page, "inferno").click()
    expect(page.locator(".w-aim")).to_have_text(["at Player 2"])
    page.evaluate(
        """() => new MutationObserver(() => {
            const now = [...document.querySelectorAll(".w-aim")].map(e => e.textContent).join("; ");
            if ((window.seen ??= []).at(-1) !== now) seen.push(now);
        }).observe(board, {subtree: true, childList: true, characterData: true})"""
    )

    headers = {"authorization": f"Bearer {table['tokens'][1]}"}
    move = {"ply": 1, "move": "play mirror"}
    server.http.post(f"/api/tables/{table['id']}/moves", json=move, headers=headers)
    page.get_by_role("button", name="Pass", exact=True).click()
    expect(page.locator("#prompt")).to_have_text("It is Player 2's turn.")

    assert page.evaluate("seen") == [
        "at Player 2; turns Inferno on you",
        "back at you; turns Inferno on you",
        "back at you",
        "",
    ]


def test_on_touch_one_tap_lifts_a_card_and_a_second_plays_it(server, visit):
    page = visit(PHONE)
    sit_down(page, server.url, "wands", ["human", "human"], arrange=DUEL)
    page.wait_for_selector(READY)
    page.evaluate("() => { performance.now = () => 1e9 }")  # as in a double tap

    card(page, "zap").tap()
    expect(page.locator(".lifted")).to_have_count(1)
    expect(page.locator("#log")).not_to_contain_text("Zap at")
    card(page, "zap").tap()

    expect(page.locator("#log")).to_contain_text("You cast Zap at Player 2.")


def test_a_long_press_explains_a_card_and_does_not_play_it(server, visit):
    page = visit(PHONE)
    sit_down(page, server.url, "wands", ["human", "human"], arrange=DUEL)
    page.wait_for_selector(READY)
    box = card(page, "zap").bounding_box()
    touch = page.context.new_cdp_session(page)

    finger = [{"x": box["x"] + 20, "y": box["y"] + 20}]
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    expect(page.locator("#tip")).to_contain_text("It cannot be countered")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    expect(page.locator(".lifted")).to_have_count(0)


def test_the_aid_opens_over_the_table_and_the_rules_show_every_card(server, visit):
    page = visit()
    sit_down(page, server.url, "wands", ["human", "human"])

    page.get_by_role("button", name="Aid").click()
    expect(page.locator("#aid dt")).to_have_count(16)
    page.goto(f"{server.url}/games/wands/rules")

    expect(page.locator(".w-face")).to_have_count(16)
    expect(page.locator(".prose")).to_contain_text("Once a Spell is covered")
