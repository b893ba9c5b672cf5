"""The balance report, opened as a file."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.driving import DESKTOP, PHONE, scrolls_sideways
from tests.lab.balance.sets import DOOM, report, with_cards

pytestmark = pytest.mark.browser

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
    assert page.locator(".findings strong").first.inner_text() == f"{NAMES[0]} is strong"
    assert set(NAMES) <= set(page.locator("th bdi").all_inner_texts())
    assert page.locator("svg.chart").first.bounding_box()["height"] > 100
    assert not scrolls_sideways(page)
    assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []
