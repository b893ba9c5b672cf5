"""Claim in a real browser."""

import random

import pytest

from conjury.games.claim.mixes import CLAIM_2
from tests.browser.driving import DESKTOP, PHONE, READY, click_something, scrolls_sideways, sit_down

pytestmark = pytest.mark.browser

SHORT_HANDS = [
    ["giant-5", "seer-9", "troll-3"],
    ["gnome-5", "seer-1", "troll-8"],
    ["dragon-2", "dwarf-4", "undead-6"],
    ["giant-1", "dwarf-7", "troll-0"],
]


def hourglass_table(page, server):
    hands = [["goblin-1", "goblin-2"], ["goblin-8", "goblin-9"]]
    arrange = {"phase": 2, "first": 0, "hands": hands, "artifacts": [["hourglass"], []]}
    sit_down(page, server.url, "claim", ["human", "easy"], arrange=arrange)
    page.wait_for_selector(READY)


@pytest.mark.parametrize(("players", "device"), [(3, PHONE), (4, DESKTOP)])
def test_a_game_is_played_to_its_result_by_clicking(server, visit, players, device):
    page, rng = visit(device), random.Random(players)
    artifacts = [["stein", "axe", "spear", "runestone", "crown", "ball"], *[[]] * (players - 1)]
    arrange = {"hands": SHORT_HANDS[:players], "artifacts": artifacts}
    seats = ["human", *["easy"] * (players - 1)]
    sit_down(page, server.url, "claim", seats, options={"factions": CLAIM_2}, arrange=arrange)

    while click_something(page, rng):
        assert not scrolls_sideways(page)

    assert "Gnomes" in page.inner_text("#result")


def test_the_table_stops_for_an_artifact_that_fits(server, visit):
    page = visit()
    hourglass_table(page, server)

    page.get_by_role("button", name="Goblin 1").click()
    page.get_by_role("button", name="Use the Hourglass").click()

    page.locator("#prompt").get_by_text("Your turn: lead any card.").wait_for()
    assert page.locator(".c-hand .c-card").count() == 2


def test_a_muted_artifact_lets_the_game_run_on(server, visit):
    page = visit()
    hourglass_table(page, server)

    page.get_by_label("Do not stop for the Divine Hourglass").check()
    page.get_by_role("button", name="Goblin 1").click()

    page.locator("#prompt").get_by_text("Your turn: follow with one of your Goblins.").wait_for()
    assert page.locator(".c-hand .c-card").count() == 1


def test_a_full_hand_on_a_phone_is_in_sight_and_big_enough_to_tap(server, visit):
    page = visit(PHONE)
    sit_down(page, server.url, "claim", ["human", "easy"], arrange={"first": 0})
    page.wait_for_selector(READY)
    floor = page.locator("#promptbar").bounding_box()["y"]

    boxes = [thing.bounding_box() for thing in page.locator(".c-hand button, .c-kit button").all()]

    assert len(boxes) == 16
    assert all(min(box["width"], box["height"]) >= 44 for box in boxes)
    assert all(box["y"] + box["height"] <= floor for box in boxes)
