"""First Class's modules C, D and E, by clicking."""

from playwright.sync_api import expect

from tests.browser.driving import READY, SMALL_PHONE, scrolls_sideways, sit_down
from tests.browser.sight import out_of_view, small_text


def position(page, server, modules, seats, **arrange):
    arrange, options = {"first": 0, "drafted": [], **arrange}, {"modules": modules.split(",")}
    sit_down(page, server.url, "first-class", seats, seed=3, options=options, arrange=arrange)
    page.wait_for_selector(READY)


def click(page, thing):
    """Everything that is asked for must be in view and legible."""
    lit = page.locator(f'[data-thing="{thing}"].lit')
    lit.wait_for()
    assert (small_text(page), scrolls_sideways(page)) == ([], False)
    assert page.locator("#board .picked").count() or out_of_view(page) == []
    lit.dispatch_event("click")


def test_a_token_is_planted_and_the_arrest_is_explained_on_a_phone(server, visit):
    page = visit(SMALL_PHONE)
    seats, tokens = ["human", "easy", "easy"], [3, 3, 2, 0, 1, 0, 1, 1, 1, 0, 1]
    position(page, server, "C,D", seats, tokens=tokens, decks=[["evidence-c1d"]])

    for thing in ("card:0:0", "token:3", "suspect:2"):
        click(page, thing)

    expect(page.locator("#log")).to_contain_text("You plant a token with 3 fingerprints on")
    expect(page.locator(".fc-own .fc-case")).to_contain_text("5 fingerprints")

    page.goto("about:blank")
    boards = [{"points": 80, "coins": [0, 0, 0]}, {}, {}]
    position(page, server, "C,D", seats, tokens=tokens, murderer=1, scoring=6, boards=boards)

    expect(page.locator("#result")).to_contain_text("you are wrongly arrested and cannot win")
    expect(page.locator("#result h2")).not_to_contain_text("You")


def test_a_mechanic_is_fulfilled_and_a_side_chosen_on_a_phone(server, visit):
    page = visit(SMALL_PHONE)
    me = {"upper": [2, 2], "lower": [2, 2], "gaps": ["switch-e1b", "mechanic-e1b"]}
    position(page, server, "D,E", ["human", "easy"], boards=[me, {}], decks=[["traveller-d1e"]])

    click(page, "gap:2")
    page.wait_for_selector(".fc-own .fc-spent")
    click(page, "card:0:0")
    click(page, "side:passenger")

    expect(page.locator(".fc-own .fc-holds-car .fc-badge-passengers")).to_have_count(1)
    expect(page.locator("#log")).to_contain_text("Your first passenger pays 1 coin.")


def test_the_set_up_page_cautions_two_players_against_the_murder(server, visit):
    page = visit()
    page.goto(f"{server.url}/games/first-class")

    page.uncheck('[data-option="modules"] [value="G"]')
    page.check('[data-option="modules"] [value="C"]')
    expect(page.locator("#caution")).to_contain_text("The arrest decides a game of two")
    page.check('[name="players"][value="3"]', force=True)

    expect(page.locator("#caution")).to_be_empty()
