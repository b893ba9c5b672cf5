"""The balance report, opened as a file."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.driving import DESKTOP, PHONE, scrolls_sideways
from tests.lab.balance.sets import DOOM, report, with_cards

NAMES = ["<img src=x onerror=alert(1)> & {0}", "{{ 7 * 7 }} $x$", "סוד הגנב", "W" * 40]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    odd = [DOOM | {"id": f"odd{n}", "name": name} for n, name in enumerate(NAMES)]
    for card in odd[1:]:
        card["effects"] = "steal 1"
    path = tmp_path_factory.mktemp("report") / "report.html"
    path.write_text(report("wands", 400, against=with_cards("wands", *odd)).html(), "utf-8")
    return path.as_uri()


@pytest.mark.parametrize(("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_it_stands_alone_fits_passes_axe_and_shows_names_as_text(address, visit, device, scheme):
    page, fetched = visit({**device, "color_scheme": scheme}), []
    page.on("request", lambda request: fetched.append(request.url))

    page.goto(address)
    page.eval_on_selector_all("details", "all => all.forEach(each => each.open = true)")

    assert fetched == [address]
    assert page.locator("script, img").count() == 0
    assert page.inner_text("#differences strong") == f"{NAMES[0]} is strong"
    assert set(NAMES) <= set(page.locator("th bdi").all_inner_texts())
    assert page.locator("svg.chart").first.bounding_box()["height"] > 100
    assert not scrolls_sideways(page)
    assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []


SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("body *")]
  .filter(each => [...each.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
  .map(each => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1)))"""


def test_no_text_is_under_11_pixels_at_any_width_not_even_in_a_chart(address, visit):
    page = visit(DESKTOP)
    page.goto(address)

    for width in range(320, 1120, 10):
        page.set_viewport_size({"width": width, "height": 720})
        assert page.evaluate(SMALLEST_TEXT) >= 11, width
