import random

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    DESKTOP,
    PHONE,
    READY,
    SMALL_PHONE,
    click_something,
    scrolls_sideways,
    sit_down,
)
from tests.browser.sight import out_of_view, small_text

SCROLLS = "() => board.scrollHeight > board.clientHeight + 1"
UNNAMED = """() => [...document.querySelectorAll("#board button")]
    .filter(button => !(button.ariaLabel || button.textContent.trim())).length"""


def position(page, server, players=2, edition=None, **arrange):
    arrange = {"first": 0, "drafted": [], **arrange}
    seats, options = ["human"] + ["easy"] * (players - 1), {"edition": edition}
    sit_down(page, server.url, "first-class", seats, seed=3, options=options, arrange=arrange)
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
    position(page, server, players, "box", boards=[busy] + [{}] * (players - 1), **{start: 6})
    assert small_text(page) == []

    while click_something(page, rng):
        assert not scrolls_sideways(page)
        assert device is PHONE or not page.evaluate(SCROLLS)
        assert page.evaluate(UNNAMED) == 0

    assert "Trains after round 6" in page.inner_text("#result")


def test_a_click_on_a_car_does_not_refuse_a_goody(server, visit):
    page = visit()
    position(page, server, round=6, decks=[[], [], ["magician-3"]], goodies=["goody-cars"])
    click(page, "card:0:0")
    click(page, "keep:goody-cars")
    page.wait_for_selector("#actions >> text=Accept the Goody")

    page.click('[data-thing="place:upper:1"]', force=True)

    expect(page.get_by_text("First accept the Goody, or refuse it")).to_be_visible()
    assert "refuse the Goody" not in page.inner_text("#log")


def test_a_contract_whose_reward_would_be_lost_waits_for_an_answer(server, visit):
    page = visit()
    stuck = {"upper": [2, 2], "locomotive": 3, "contracts": ["contract-1c"]}
    position(page, server, boards=[stuck, {}])

    click(page, "contract:contract-1c")

    expect(page.locator("#prompt")).to_contain_text("You cannot use 2 locomotive steps now")
    assert "fulfil" not in page.inner_text("#log")


def test_a_crowded_board_stays_in_view_and_legible_on_a_small_phone(server, visit):
    page, rng = visit(SMALL_PHONE), random.Random(2)
    crowded = {
        "upper": [7, 4, 2, 1, 0, 0],
        "lower": [4, 2, 0, 0, 0, 0, 0],
        "locomotive": 5,
        "coins": [2, 2, 1],
        "route": ["route-1a", "route-2a", "route-2f", "route-3a", "route-1f", "route-3f"],
        "contracts": ["contract-a1a", "contract-a1f", "contract-a2a", "contract-a3c"],
    }
    position(page, server, edition="box", round=6, boards=[crowded, {}])

    for _ in range(12):
        assert small_text(page) == []
        assert page.locator("#board .picked").count() or out_of_view(page) == []
        click_something(page, rng)
        page.wait_for_selector(READY)


def test_a_cleared_row_gives_up_its_room_on_a_phone_so_that_the_coins_are_in_view(server, visit):
    page = visit(SMALL_PHONE)
    seats = ["human", "human"]
    table = sit_down(page, server.url, "first-class", seats, arrange={"first": 0, "drafted": []})
    page.wait_for_selector(READY)
    assert out_of_view(page, ".fc-purse") == ["out of view: .fc-purse"]

    for turn, slot in enumerate(["0 0", "0 1", "1 0", "1 1"]):
        answer = page.request.post(
            f"{server.url}/api/tables/{table['id']}/moves",
            data={"ply": 3 * turn, "moves": [f"refuse {slot}", "done", "end"]},
            headers={"Authorization": f"Bearer {table['tokens'][turn % 2]}"},
        )
        assert answer.ok, answer.text()

    expect(page.locator(".fc-row:visible")).to_have_count(1)
    page.wait_for_selector(READY)
    assert out_of_view(page, ".fc-purse") == []
