"""Each game's board, played to the end by keyboard alone and inspected at every step."""

import random

import pytest

from tests.browser.access import axe_faults
from tests.browser.driving import DESKTOP, PHONE, READY, sit_down
from tests.browser.layout import flaws

MOST_TABS = 150
ON_A_MOVE = """() => document.activeElement.matches("#board .lit, #actions button")
    && document.activeElement.textContent !== "Cancel" """

HANDS = [
    ["goblin-5", "wizard-9", "shapeshifter-3"],
    ["knight-5", "wizard-1", "druid-8"],
    ["druid-2", "dwarf-4", "undead-6"],
    ["goblin-1", "dwarf-7", "shapeshifter-0"],
]
ARTIFACTS = ["stein", "axe", "spear", "runestone", "ball"]
LAST_ROUND = {"first": 0, "drafted": [], "round": 6}
TABLES = {
    "wands for 8 on a desktop": ("wands", 8, DESKTOP, {"options": {"life": 2}}),
    "wands for 2 on a phone": ("wands", 2, PHONE, {"options": {"life": 4}}),
    "claim for 2 on a desktop": ("claim", 2, DESKTOP, {"arrange": {"hands": HANDS[:2]}}),
    "claim for 4 on a phone": (
        "claim",
        4,
        PHONE,
        {"arrange": {"hands": HANDS, "artifacts": [ARTIFACTS, [], [], []]}},
    ),
    "first class for 2 on a phone": ("first-class", 2, PHONE, {"arrange": LAST_ROUND}),
}


def press_a_move(page, rng):
    """Tab to one of the things that make a move, and press Enter."""
    if rng.random() < 0.3:
        page.keyboard.press("Tab")
    for _ in range(MOST_TABS):
        if page.evaluate(ON_A_MOVE):
            page.keyboard.press("Enter")
            return
        page.keyboard.press("Shift+Tab")
    pytest.fail(f"Tab reaches no move at: {page.inner_text('#prompt')}")


@pytest.mark.parametrize(("game", "players", "device", "request_"), TABLES.values(), ids=TABLES)
def test_a_game_is_finished_by_keyboard_on_a_flawless_board(
    server, visit, game, players, device, request_
):
    page, rng = visit(device), random.Random(1)
    sit_down(page, server.url, game, ["human"] + ["easy"] * (players - 1), seed=1, **request_)
    page.wait_for_selector(READY)
    assert axe_faults(page) == []

    while not page.is_visible("#result"):
        assert flaws(page) == []
        press_a_move(page, rng)
        page.wait_for_selector(READY)

    assert "win" in page.inner_text("#result h2")


def test_the_inspection_notices_a_small_target_and_notation(server, visit):
    page = visit(PHONE)
    sit_down(page, server.url, "claim", ["human", "easy"], arrange={"first": 0})
    page.wait_for_selector(READY)

    page.evaluate("""() => {
        document.querySelector(".lit").style.height = "30px";
        document.getElementById("prompt").textContent = "Play goblin-3.";
    }""")

    assert [flaw.split(":")[0] for flaw in flaws(page)] == ["too small to tap", "notation shows"]
