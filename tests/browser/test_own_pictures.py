"""A designer's picture, from a card file to the printer and the table."""

import pytest
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from tests.browser.driving import button
from tests.server.test_picture_files import picture

CARDS = (
    "id,name,kind,copies,target,effects,flavour,art\n"
    "hoot,Hoot,blast,20,chosen,damage 1,Who?,art/owl.png\n"
    "jab,Jab,spell,1,chosen,damage 1,,\n"
)


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_a_picture_is_added_printed_and_played_with(server, visit):
    page = visit()
    page.goto(f"{server.url}/games/wands/cards")
    page.wait_for_selector(".tile")
    page.set_input_files("#file", file("mine.csv", CARDS.encode()))
    expect(page.locator("#missing-pictures")).to_contain_text("art/owl.png")
    page.set_input_files("#picture-files", file("owl.png", picture("lime")))
    expect(page.locator("#missing-pictures")).to_be_hidden()

    page.click(".tile:has-text('Who?')")
    page.set_input_files("#picture-file", file("notes.png", b"to draw"))
    expect(page.locator("#picture-problem")).to_contain_text('"notes.png" is not a PNG')
    assert "422" in page.problems.pop()
    assert page.get_by_label("Art", exact=True).input_value().startswith("owl-")
    button(page, "Done").click()

    page.click("#print")
    page.get_by_text("Choose which cards").click()
    page.get_by_label("Spells").uncheck()
    expect(page.locator("#printing-size")).to_contain_text("20 cards at 63 × 88 mm, on 3 sheets")
    with page.expect_download(timeout=120_000) as download:
        page.dblclick("#printing-go")
    pdf = PdfDocument(download.value.path().read_bytes())
    assert (download.value.suggested_filename, len(pdf)) == ("mine.pdf", 6)
    assert pdf[0].render().to_pil().getpixel((140, 110))[:3] == pytest.approx((0, 255, 0), abs=6)

    page.click("#play")
    page.fill("#saving [name=title]", "Owls")
    page.click("#saving-go")
    button(page, "Start the game").click()
    hoot = page.locator(".w-hand [data-tip*='Who?'] img").first
    expect(hoot).to_have_js_property("naturalWidth", 40)
