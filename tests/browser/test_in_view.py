"""On a small phone, what a decision is about is in view, and all text can be read."""

import random

import pytest

from tests.browser.driving import READY, SMALL_PHONE, click_something, scrolls_sideways, sit_down
from tests.browser.sight import out_of_view, small_text
from tests.server.clients import DUEL

HANDS = [
    ["goblin-5", "wizard-9", "shapeshifter-3", "druid-1", "knight-7"],
    ["knight-5", "wizard-1", "druid-8", "goblin-2", "wizard-4"],
    ["druid-2", "dwarf-4", "undead-6", "goblin-3", "knight-3"],
    ["goblin-1", "dwarf-7", "shapeshifter-0", "undead-2", "wizard-6"],
]
ARTIFACTS = ["stein", "axe", "spear", "runestone", "ball"]
ANSWERS = ["shield", "horse", "crown"]
BOXES_MIX = ["lightning", "vampire", "dark-elf", "werewolf", "ghost", "sea-monster", "fish"]
BOXES_DEAL = {
    "hands": [
        ["ghost-9", "werewolf-1"],
        ["ghost-1", "fish-1"],
        ["ghost-2", "fish-2"],
        ["ghost-3", "fish-3"],
    ],
    "deck": ["sea-monster-0", "dark-elf-9", "vampire-9", "lightning-10", "lightning-11"],
    "score_piles": [[f"lightning-{rank}" for rank in range(10)], []],
    "artifacts": [["crown"], [], [], []],
    "first": 0,
}
TABLES = {
    "wands-2": ("wands", 2, {"options": {"life": 5}}),
    "wands-8": ("wands", 8, {"options": {"life": 3}}),
    "claim-2": ("claim", 2, {"arrange": {"hands": HANDS[:2], "artifacts": [ANSWERS, []]}}),
    "claim-4": ("claim", 4, {"arrange": {"hands": HANDS, "artifacts": [ARTIFACTS, [], [], []]}}),
    "claim-4-boxes": ("claim", 4, {"options": {"factions": BOXES_MIX}, "arrange": BOXES_DEAL}),
    "first-class-2": ("first-class", 2, {"arrange": {"first": 0, "round": 6}}),
    "first-class-4": ("first-class", 4, {"arrange": {"first": 0, "round": 6}}),
}
# What a chance to answer is about, whatever the board has marked.
ANSWERED = {"wands": ".w-casting.top, .w-wizard.aimed", "claim": '[aria-label="The trick"]'}


@pytest.mark.parametrize(("game", "players", "request_"), TABLES.values(), ids=TABLES)
def test_every_decision_is_in_view_and_legible(server, visit, game, players, request_):
    page, rng = visit(SMALL_PHONE), random.Random(1)
    sit_down(page, server.url, game, ["human"] + ["easy"] * (players - 1), seed=1, **request_)
    flaws, answers = {}, 0

    page.wait_for_selector(READY)
    while not page.is_visible("#result"):
        subject = ANSWERED.get(game) if page.is_visible('[data-moves="pass"]') else None
        answers += bool(subject and page.locator(subject).count())
        is_half_made = page.locator("#board .picked").count()  # its next step comes first
        for flaw in small_text(page) + ([] if is_half_made else out_of_view(page, subject)):
            flaws.setdefault(flaw, page.inner_text("#prompt"))
        assert not scrolls_sideways(page)
        click_something(page, rng)
        page.wait_for_selector(READY)

    assert not flaws, "\n".join(f"{flaw}, at: {prompt}" for flaw, prompt in flaws.items())
    assert answers or game not in ANSWERED


@pytest.mark.parametrize("game", ["wands", "claim", "first-class"])
def test_no_page_of_a_game_has_small_text(server, visit, game):
    page, found = visit(SMALL_PHONE), {}

    for path in (f"/games/{game}", f"/games/{game}/rules", f"/games/{game}/cards"):
        assert page.goto(server.url + path, wait_until="networkidle").ok
        found[path] = small_text(page)
    sit_down(page, server.url, game, ["human", "easy"], seed=1)
    page.click("[data-open=aid]")
    found["the aid"] = small_text(page)

    assert not any(found.values()), str(found)


def test_the_page_scrolls_back_to_what_is_marked_and_the_inspection_notices(server, visit):
    page = visit(SMALL_PHONE)
    sit_down(page, server.url, "wands", ["human", "human"], arrange=DUEL)
    page.wait_for_selector(READY)
    page.evaluate("""() => {
        const far = document.createElement("p");
        Object.assign(far, { className: "far", textContent: "Far below" }).dataset.about = "";
        far.style.cssText = "margin-top: 2000px; font-size: 20px; scale: 0.5";
        document.getElementById("board").append(far);
    }""")
    assert "out of view: .far" in out_of_view(page)
    assert "P in .far: 10 px" in small_text(page)

    page.tap('[data-thing="card:zap"]')
    page.keyboard.press("Escape")

    assert "out of view: .far" not in out_of_view(page)
