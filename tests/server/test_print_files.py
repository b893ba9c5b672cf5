"""The PDF and the images, measured as a printer would."""

import csv
import io
from dataclasses import replace
from zipfile import ZipFile

import pytest
from PIL import Image
from pypdfium2 import PdfDocument

from conjury.cardfiles import format_of
from conjury.cardfiles.design import Back
from conjury.engine import ConjuryError
from conjury.engine.catalog import find_box
from conjury.server.workshop.pictures import cleaned
from conjury.server.workshop.printing import PRINT_FORMATS
from conjury.server.workshop.printing.images import grid_for
from conjury.server.workshop.printing.layout import layout_for
from conjury.server.workshop.printing.order import PrintOrder, printed_cards
from tests.server.test_picture_files import picture

pytestmark = pytest.mark.browser

PIXELS_PER_MM, POINTS_PER_MM = 5, 72 / 25.4
GREEN = pytest.approx((0, 255, 0), abs=6)


def order(copies, paper="a4", bleed=False):
    box = find_box("wands")
    sheet = format_of(box).open([{**format_of(box).new_row, "copies": copies, "art": "a.png"}])
    pictures = {"a.png": cleaned(picture("lime"), "a.png")}
    return PrintOrder(
        box, printed_cards(box, sheet), layout_for(paper, bleed), True, False, pictures
    )


def in_mm(points):
    return pytest.approx([each / POINTS_PER_MM for each in points], abs=0.01)


def drawn(page):
    return page.render(scale=PIXELS_PER_MM / POINTS_PER_MM).to_pil().convert("RGB")


def where(image, is_wanted):
    """The box round such pixels, in millimetres."""
    mask = image.getchannel("G").point(lambda level: 255 * is_wanted(level))
    return [side / PIXELS_PER_MM for side in mask.getbbox()]


def marks(image, y):
    """Where lines cross the image at that height, in millimetres."""
    row = [image.getpixel((x, int(y * PIXELS_PER_MM)))[1] < 150 for x in range(image.width)]
    return [(x + 0.5) / PIXELS_PER_MM for x in range(1, image.width) if row[x] and not row[x - 1]]


def border(image):
    """The box of the cards' dark edge. Thin marks vanish in the blur."""
    return where(image.reduce(2).resize(image.size, Image.NEAREST), lambda level: 10 < level < 25)


@pytest.mark.parametrize(
    ("paper", "bleed", "size", "cuts", "card"),
    [
        ("a4", False, [210, 297], [10.5, 73.5, 136.5, 199.5], [10.5, 16.5, 73.5, 104.5]),
        ("letter", True, [215.9, 279.4], [17, 105, 111, 199], [14, 36.2, 108, 105.2]),
    ],
)
def test_a_card_is_63_by_88_mm_between_its_marks_and_its_back_lies_behind_it(
    paper, bleed, size, cuts, card
):
    """With bleed, it lies sideways and has 3 mm more on each side."""
    pages = list(PdfDocument(PRINT_FORMATS[".pdf"](order(1, paper, bleed))))
    front, back = map(drawn, pages)

    assert [in_mm(page.get_size()) for page in pages] == [size, size]
    assert marks(front, card[1] - 2) == pytest.approx(cuts, abs=0.25)
    assert border(front) == pytest.approx(card, abs=0.5)
    turned = [size[0] - card[2], card[1], size[0] - card[0], card[3]]
    assert border(back) == pytest.approx(turned, abs=0.5)


def test_a_print_shop_gets_a_page_for_each_side_with_its_trim_box():
    pages = list(PdfDocument(PRINT_FORMATS[".pdf"](order(2, "card", bleed=True))))
    left, bottom, right, top = pages[0].get_trimbox()

    assert [in_mm(page.get_size()) for page in pages] == [[69, 94]] * 4
    assert in_mm([left, right - left, top - bottom]) == [3, 63, 88]
    assert [drawn(page).getpixel((200, 130)) == GREEN for page in pages] == [True, False] * 2


def test_an_image_is_a_card_at_300_dpi():
    archive = ZipFile(io.BytesIO(PRINT_FORMATS[".zip"](order(3))))
    [row] = csv.DictReader(archive.read("copies.csv").decode("utf-8-sig").splitlines())
    face, back = (Image.open(archive.open(row[side])) for side in ("face", "back"))

    assert (row["card"], row["copies"]) == ("New card", "3")
    assert face.size == back.size == (744, 1039)
    assert face.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert face.getpixel((400, 280)) == GREEN != back.getpixel((400, 280))


def test_deck_sheets_have_every_copy_and_a_hidden_card_in_the_last_place():
    [design] = (made := order(70)).designs
    pair = [replace(design, copies=1, back=Back("Side", note=note)) for note in "ab"]
    archive = ZipFile(io.BytesIO(PRINT_FORMATS[".tts.zip"](replace(made, designs=[design, *pair]))))
    decks = list(csv.DictReader(archive.read("decks.csv").decode("utf-8-sig").splitlines()))

    assert [(d["number"], d["unique backs"]) for d in decks] == [("35", "no")] * 2 + [("2", "yes")]
    for deck in decks[1:]:
        sheet, back = (Image.open(archive.open(deck[side])) for side in ("face", "back"))
        across, down, cards = (int(deck[key]) for key in ("width", "height", "number"))
        spots = [(x * 409 + 220, y * 571 + 150) for y in range(down) for x in range(across)]
        faces = [sheet.getpixel(spot) == GREEN for spot in spots]

        assert (sheet.mode, sheet.size) == ("RGB", (409 * across, 571 * down))
        assert faces == [True] * cards + [False] * (across * down - cards)
        assert sheet.getpixel(spots[-1]) == back.getpixel(spots[0])
        assert back.size == (sheet.size if deck["unique backs"] == "yes" else (409, 571))


def test_any_deck_sheet_is_within_10_by_7():
    for cards in range(1, 70):
        across, down = grid_for(cards)
        assert 2 <= across <= 10 and 2 <= down <= 7 and across * down > cards


def test_with_no_browser_the_message_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("CONJURY_BROWSER", str(tmp_path / "none"))

    with pytest.raises(ConjuryError, match="needs Chrome, Chromium or Edge"):
        PRINT_FORMATS[".pdf"](order(1))
