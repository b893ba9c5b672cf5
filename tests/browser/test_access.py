"""Every kind of page fits its screen, has room for a finger, can be read, and passes axe."""

import pytest
from playwright.sync_api import expect

from tests.browser.access import axe_faults, page_flaws
from tests.browser.driving import DESKTOP, PHONE, READY, sit_down
from tests.browser.sight import small_text
from tests.server.clients import DUEL, reviewed, thrown_away

LONG_NAMES = ["Wolfgang-Amadeus Wolkenkuckuck", "W" * 32]


def moments(page, server):
    """Brings each one onto the page, and yields its name."""
    table = thrown_away(server, names=LONG_NAMES)
    reviewed(server, table.id)
    page.goto(f"{server.url}/t/{table.id}#{table.tokens[0]}")
    page.wait_for_selector("[data-send=rematch]")
    yield "a result"
    for path, ready in {
        "/": "main",
        "/mine": ".listing",
        "/learn": "main",
        "/learn/wands/counters": READY,
        "/games/claim": "main",
        "/games/first-class/rules": "main",
        f"/r/{table.id}/review": ".graph",
        f"/r/{table.id}/review/0": READY,
        f"/r/{table.id}?at=0&open=1": "#board > *",
    }.items():
        page.goto(server.url + path)
        page.wait_for_selector(ready)
        yield path
    sit_down(page, server.url, "first-class", ["human", "open"], seed=1, hints=True)
    yield "a lobby"
    sit_down(page, server.url, "wands", ["human", "easy"], arrange=DUEL)
    page.wait_for_selector(READY)
    page.click("#hint")
    page.wait_for_selector("#hints li")
    yield "hints"
    page.click("[data-open=menu]")
    yield "the menu"


@pytest.mark.parametrize(
    ("device", "theme"), [(DESKTOP, "dark"), (PHONE, "light")], ids=["desk", "phone"]
)
def test_no_page_has_a_flaw_or_a_serious_fault(server, visit, device, theme):
    page = visit({**device, "color_scheme": theme})

    found = {
        moment: page_flaws(page) + small_text(page) + axe_faults(page)
        for moment in moments(page, server)
    }

    assert {moment: flaws for moment, flaws in found.items() if flaws} == {}


def test_the_theme_follows_the_system(server, visit):
    page = visit()
    page.goto(server.url)
    reds = {}

    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        reds[theme] = int(colour.removeprefix("rgb(").split(",")[0])

    assert reds["dark"] < 50 < 200 < reds["light"]


@pytest.mark.parametrize(("wish", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_glide_unless_less_motion_is_asked_for(server, visit, wish, moves):
    page = visit({**DESKTOP, "reduced_motion": wish}, speed=2.2)
    sit_down(page, server.url, "wands", ["human", "human"], arrange=DUEL)
    page.wait_for_selector(READY)
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.glided = false;
        Element.prototype.animate = function (...rest) {
            glided = true;
            return animate.apply(this, rest);
        };
    }""")

    page.click('[data-thing="card:zap"]')
    expect(page.locator("#prompt")).to_have_text("It is Player 2's turn.")

    assert page.evaluate("glided") is moves


def test_the_inspection_notices_what_it_looks_for(server, visit):
    page = visit(PHONE)
    page.goto(f"{server.url}/mine")

    page.evaluate("""() => {
        const [first, second] = document.querySelectorAll(".masthead nav a");
        first.style.cssText = "min-width: 0; padding: 0; margin-right: -20px";
        second.style.color = "#eee";
        document.querySelector("h1").textContent = "play_" + "x".repeat(60);
    }""")

    assert {flaw.split(":")[0] for flaw in page_flaws(page) + axe_faults(page)} >= {
        "too small to tap",
        "overlaps its neighbour",
        "scrolls sideways",
        "cut off or spilling",
        "notation shows",
        "axe, color-contrast",
    }
