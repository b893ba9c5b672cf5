"""The sheets as a browser prints them."""

import re
from dataclasses import replace

import pytest

from conjury.cardfiles import format_of
from conjury.engine.catalog import find_box
from conjury.server.workshop.printing import PRINT_FORMATS
from conjury.server.workshop.printing.layout import layout_for
from conjury.server.workshop.printing.order import PrintOrder, printed_cards

MM = 96 / 25.4
NAMES = ["Zap", "MAMMOTH MAW", "The Long Midnight Sleeper", "W" * 40, "Straße " * 5]
LONGEST_FLAVOUR = "Mind how you wave it. " * 6
WORDY = {
    "wands": [
        {"name": name, "kind": "counter", "target": "others", "effects": f"{effect};" * times}
        for effect in ("damage 1", "add discard random 99", "add steal 99")
        for times, name in zip((1, 2, 3, 5, 8), NAMES, strict=True)
    ],
    "claim": [{"value": 99}, {"kind": "potion", "faction": "", "value": -99}],
    "first-class": [
        {"name": name, "effects": f"{effect};" * times}
        for effect in ("car 1 or upgrade 1 to 7", "conductors 10 per locomotive")
        for times, name in zip((1, 2, 3, 5, 10), NAMES, strict=True)
    ],
}

# A card's words lie within the element that holds them, and that within the card.
_SPILLING = """() => [...document.querySelectorAll(".full-face")].flatMap(card => {
    const words = card.querySelectorAll(`.w-name, .w-text, .c-print-name, .c-print-power,
        .fc-title, .fc-print-words, .flavour, .plain-face > *`);
    return [...words].filter(element => {
        const range = new Range();
        range.selectNodeContents(element);
        const text = range.getBoundingClientRect();
        return [element, card].map(box => box.getBoundingClientRect()).some(box =>
            text.left < box.left - 1 || text.right > box.right + 1 ||
            text.top < box.top - 3 || text.bottom > box.bottom + 3);
    }).map(element => `${element.parentElement.className}: ${element.textContent}`);
})"""


def sheets(box, rows, paper="a4", plain=False):
    """A set of several rows gets one copy of each card."""
    designs = printed_cards(box, format_of(box).open(rows))
    if len(rows) > 1:
        designs = [replace(design, copies=1) for design in designs]
    return PRINT_FORMATS[".html"](PrintOrder(box, designs, layout_for(paper), plain=plain)).decode()


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_printed_cards_are_poker_size_with_nine_to_a_page(visit, paper, points):
    box = find_box("wands")
    page = visit()
    page.set_content(sheets(box, [{**format_of(box).new_row, "copies": 18}], paper))

    size = page.locator(".cut").first.bounding_box()
    pdf = page.pdf(prefer_css_page_size=True)

    pages = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert (size["width"] / MM, size["height"] / MM) == pytest.approx((63, 88), abs=0.02)
    assert [tuple(round(float(side)) for side in sides) for sides in pages] == [points] * 2


@pytest.mark.parametrize("game", WORDY)
def test_no_word_is_cut_off_on_our_cards_or_on_the_wordiest(visit, game):
    box = find_box(game)
    card_format, page = format_of(box), visit()
    wordy = [{**card_format.new_row, "id": f"c{n}", **row} for n, row in enumerate(WORDY[game])]
    wordy += [{**row, "id": f"{row['id']}-too", "flavour": LONGEST_FLAVOUR} for row in wordy]
    rows = card_format.open(None).check() + wordy

    for plain in (False, True):
        page.set_content(sheets(box, rows, plain=plain))

        assert page.locator(".full-face").count() >= len(rows)
        assert page.evaluate(_SPILLING) == []
