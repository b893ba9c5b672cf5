import random

import pytest

from tests.browser.driving import (
    DESKTOP,
    PHONE,
    READY,
    click_something,
    scrolls_sideways,
    sit_down,
)

pytestmark = pytest.mark.browser

SCROLLS = "() => board.scrollHeight > board.clientHeight + 1"
UNNAMED = """() => [...document.querySelectorAll("#board button")]
    .filter(button => !(button.ariaLabel || button.textContent.trim())).length"""


def position(page, server, players=2, **arrange):
    arrange = {"first": 0, "drafted": [], **arrange}
    sit_down(page, server.url, "first-class", ["human"] + ["easy"] * (players - 1), arrange=arrange)
    page.wait_for_selector(READY)


def click(page, thing):
    page.click(f'[data-thing="{thing}"].lit')


def test_a_turn_is_a_card_and_a_place_and_can_be_taken_back(server, visit):
    page = visit()
    position(page, server, decks=[["car-1a"], [], []])
    upper_cars = '.fc-own [data-thing^="place:upper"].fc-holds-car'

    click(page, "card:0:0")
    click(page, "place:upper:3")
    page.wait_for_selector("#actions >> text=End turn")
    assert page.locator(upper_cars).count() == 3
    page.click("text=Take back")

    page.wait_for_selector('[data-thing="place:upper:3"].fc-holds-nothing')
    assert page.locator(upper_cars).count() == 1


def test_the_magician_is_a_scene_with_two_hands_and_then_goodies_or_a_baddy(server, visit):
    page = visit()
    position(page, server, decks=[["magician-1"], [], []], baddies=["baddy-car-a"])

    click(page, "card:0:0")
    click(page, "hand:left")

    page.wait_for_selector(".fc-stage-goodies .lit, .fc-stage-baddy")
    assert "You pick the left hand" in page.inner_text("#log")


def test_a_reduced_card_says_so_before_it_is_taken(server, visit):
    page = visit()
    haunted = {"baddies_out": ["baddy-car-a"], "markers": [[1]]}

    position(page, server, decks=[["car-1a", "conductor-1a"], [], []], **haunted)

    assert "A Baddy reduces" in page.get_attribute('[data-thing="card:0:0"]', "aria-label")
    assert "Baddy" not in page.get_attribute('[data-thing="card:0:1"]', "aria-label")


@pytest.mark.parametrize(
    ("device", "players", "start"),
    [(DESKTOP, 4, "scoring"), (PHONE, 2, "round")],
    ids=["desk", "phone"],
)
def test_a_game_is_finished_by_clicking_and_always_fits(server, visit, device, players, start):
    page, rng = visit(device), random.Random(1)
    busy = {"upper": [7, 4, 2, 1, 0, 0], "conductors": [3, 1], "locomotive": 2, "coins": [2, 1, 0]}
    position(page, server, players, boards=[busy] + [{}] * (players - 1), **{start: 6})

    while click_something(page, rng):
        assert not scrolls_sideways(page)
        assert device is PHONE or not page.evaluate(SCROLLS)
        assert page.evaluate(UNNAMED) == 0

    assert "Trains after round 6" in page.inner_text("#result")
