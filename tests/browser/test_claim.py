"""Claim in a real browser."""

import random

import pytest
from playwright.sync_api import expect

import conjury
from conjury.games.claim.mixes import CLAIM_2
from tests.browser.driving import (
    DESKTOP,
    MOTION,
    PHONE,
    READY,
    click_something,
    scrolls_sideways,
    sit_down,
)
from tests.server.test_workshop import Designer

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


@pytest.mark.parametrize(("players", "device"), [(3, PHONE), (4, DESKTOP | MOTION)])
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


def test_a_faction_is_designed_on_the_cards_page_and_played(server, visit):
    page, name = visit(), "<b>Kraken"
    few = ("goblin", "knight", "undead", "dwarf")
    rows = [row for row in conjury.load("claim").card_rows if row["faction"] in few]
    Designer(server, "claim").save("Deep", *rows)
    page.goto(f"{server.url}/games/claim/cards?set=Deep")
    page.wait_for_selector(".tile")
    page.get_by_role("button", name="New faction").click()
    editor = page.locator("#editor")

    editor.get_by_label("Faction", exact=True).fill("kraken")
    editor.get_by_label("Name", exact=True).fill(name)
    editor.get_by_text("Show every emblem").click()
    editor.get_by_role("button", name="spider").click()
    editor.get_by_label("Power", exact=True).fill("vote fewst")
    expect(editor.locator("[data-fault=power]")).to_contain_text("vote fewest")
    editor.get_by_label("Power", exact=True).fill("vote fewest")
    expect(page.locator("#preview:not(.stale)")).to_contain_text("fewest")
    editor.get_by_role("button", name="Done").click()
    page.fill("#search", "kraken")
    expect(page.locator(".tile:visible")).to_have_count(11)
    page.click("#print")
    expect(page.locator("#printing-size")).to_contain_text("10 cards")
    page.keyboard.press("Escape")
    page.click("#play")
    page.fill("#saving [name=title]", "Deeper")
    page.click("#saving-go")
    expect(page.locator(".group.added")).to_contain_text(name)
    page.get_by_role("button", name="Random mix").click()
    expect(page.locator("#problem")).to_be_empty()
    page.get_by_role("button", name="Start the game").click()

    race = page.locator(".c-race", has_text=name)
    expect(race).to_contain_text("fewest wins")
    assert race.locator(".t-wine use").get_attribute("href") == "#c-spider"
