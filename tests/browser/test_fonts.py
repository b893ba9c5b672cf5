"""Whichever fonts a machine has, words take the room that the boards leave for them."""

import pytest

from tests.browser.driving import PHONE, scrolls_sideways

SAMPLE = "Chain Lightning Doppelganger Shapeshifter Conjury Sacrifice Backfire First Class"
# The sample's length in ems, in Liberation Serif and Liberation Sans.
DRAWN_FOR = {("serif", 400): 33.3, ("serif", 700): 35.6, ("sans", 400): 36.1, ("sans", 700): 39.1}

_LENGTH = """async ([words, family, weight]) => {
    const line = document.body.appendChild(document.createElement("span"));
    line.textContent = words;
    line.style.font = `${weight} 100px var(--${family})`;
    Object.assign(line.style, { position: "absolute", whiteSpace: "nowrap" });
    line.getBoundingClientRect();
    await document.fonts.ready;
    return line.getBoundingClientRect().width / 100;
}"""


def test_words_are_as_long_as_the_boards_were_drawn_for(server, visit):
    page = visit()
    page.goto(server.url)

    lengths = {face: page.evaluate(_LENGTH, [SAMPLE, *face]) for face in DRAWN_FOR}

    assert lengths == pytest.approx(DRAWN_FOR, rel=0.08)


def test_the_masthead_wraps_on_the_narrowest_phone(server, visit):
    page = visit({**PHONE, "viewport": {"width": 320, "height": 568}})
    page.goto(f"{server.url}/mine")

    assert not scrolls_sideways(page)
