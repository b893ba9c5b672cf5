"""The Cards page as a designer uses it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from conjury.cardfiles import format_of
from conjury.cardfiles.export import as_csv
from conjury.engine.catalog import find_box
from tests.browser.access import axe_faults, page_flaws
from tests.browser.driving import DESKTOP, PHONE, scrolls_sideways, sit_down
from tests.browser.layout import flaws

FAULTY = (
    "Name;ID;Kind;Copies;Target;Effects;Notes\n"
    "Éclair;bolt;blast;20;chosen;damge 2;weak\n"
    "<b>Mend</b>;mend;spell;10;self;heal 1;\n"
)


def cell(page, label):
    return page.locator("#editor").get_by_label(label, exact=True)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).last.click()


def upload(page, server, game, text, encoding="cp1252"):
    page.goto(f"{server.url}/games/{game}/cards")
    page.wait_for_selector(".tile")
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode(encoding)}
    page.set_input_files("#file", file)
    expect(page.locator("#standing")).to_contain_text("Not saved yet")


def save(page, version, name="Storm"):
    page.click("#save")
    page.fill("#saving input", name)
    page.keyboard.press("Enter")
    expect(page.locator("#standing")).to_contain_text(f"Saved as version {version}")


def test_a_faulty_file_is_mended_saved_twice_and_played(server, visit):
    page = visit(PHONE)
    upload(page, server, "wands", FAULTY)

    expect(page.locator("#faults li")).to_contain_text("Row 2 · Éclair · effects")
    expect(page.locator(".tile").last).to_contain_text("<b>Mend</b>")
    page.click("#save")
    expect(page.locator("#faults")).to_be_focused()

    page.click("#faults button")
    expect(cell(page, "Effects")).to_be_focused()
    expect(cell(page, "Effects")).to_have_accessible_description(re.compile('mean "damage 2"'))
    cell(page, "Effects").fill("damage 2")
    page.click("[data-example='skip']")
    expect(page.locator("#preview")).to_contain_text(re.compile("loses 2 life.*skip a turn"))

    page.reload()
    expect(page.locator("#standing")).to_contain_text("30 cards Not saved yet")
    assert not scrolls_sideways(page)
    save(page, 1)

    page.click(".tile >> text=Mend >> nth=0")
    press(page, "Remove")
    expect(page.locator("#standing")).to_contain_text("20 cards")
    page.click("#undo")
    page.click("#add")
    press(page, "Done")
    expect(page.locator("#standing")).to_contain_text("34 cards")
    save(page, 2)

    page.select_option("#versions", index=1)
    expect(page.locator("#standing")).to_contain_text("30 cards Saved as version 1")
    with page.expect_download() as download:
        page.click("#download")
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "Storm.xlsx"
    bolt = format_of(find_box("wands")).open(download.value.path()).check()[0]
    assert (bolt["name"], bolt["effects"]) == ("Éclair", "damage 2; skip")

    page.click("#print")
    with page.expect_popup() as popup:
        press(page, "Open the sheets")
    expect(popup.value.locator(".paper:not(.backs) .cut")).to_have_count(30)
    expect(popup.value.locator(".backs .cut")).to_have_count(30)

    page.click("#play")
    press(page, "Save anyway and play")
    press(page, "Start the game")
    expect(page.locator("#board")).to_contain_text("Éclair")


def test_a_change_of_kind_puts_cells_aside_and_another_tab_follows(server, visit):
    page = visit()
    other = page.context.new_page()
    for tab in (other, page):
        tab.goto(f"{server.url}/games/claim/cards")
        tab.wait_for_selector(".tile")
    page.click(".tile")

    cell(page, "Kind").select_option("potion")
    expect(page.locator("#editor-title")).to_have_text("Potion +0")
    expect(cell(page, "Faction")).to_be_hidden()
    cell(page, "Kind").select_option("card")
    cell(page, "Value").fill("12")
    expect(page.locator("#editor-title")).to_have_text("Goblin 12")
    page.keyboard.press("Escape")

    expect(page.locator(".tile", has_text="changed")).to_be_focused()
    expect(other.locator(".tile", has_text="changed")).to_contain_text("Goblin 12")


SOUND = FAULTY.replace("damge", "damage")


def test_a_left_over_cell_stays_until_it_is_dropped_on_purpose(server, visit):
    page = visit(PHONE)
    upload(page, server, "wands", SOUND.replace("weak", "weak;but cheap"))

    page.click("#faults button")
    cell(page, "Copies").fill("21")
    press(page, "Done")
    expect(page.locator(".tile.faulty")).to_contain_text("Éclair")
    page.click("#download")
    expect(page.locator("#problem")).to_contain_text("a download would lose them")
    expect(page.locator("#faults")).to_contain_text('Left over: "but cheap"')

    page.click("#faults button")
    press(page, "Drop what is left over")
    press(page, "Done")
    with page.expect_download() as download:
        page.click("#download")
        press(page, "CSV")
    assert "Éclair,blast,21" in Path(download.value.path()).read_text("utf-8")


def test_an_upload_is_read_again_in_the_encoding_that_is_picked(server, visit):
    page = visit(PHONE)
    upload(page, server, "wands", SOUND.replace("Éclair", "Błysk"), "cp1250")
    expect(page.locator("#notes")).to_contain_text("read as Windows-1252")

    page.get_by_label("Encoding").select_option("cp1250")

    expect(page.locator("#gallery")).to_contain_text("Błysk")
    expect(page.locator("#notes")).to_contain_text("read as Windows-1250")
    expect(page.locator("#sets optgroup[label^=Uploaded] option")).to_have_text(["mine.csv"])


def set_copies(page, tile, copies):
    page.locator(".tile").nth(tile).click()
    cell(page, "Copies").fill(copies)
    press(page, "Done")


def test_two_tabs_that_save_in_turn_keep_each_others_changes(server, visit):
    page = visit()
    upload(page, server, "wands", SOUND)
    save(page, 1, "Two tabs")
    other = page.context.new_page()
    other.goto(page.url)
    other.wait_for_selector(".tile")

    set_copies(page, 0, "25")
    save(page, 2, "Two tabs")
    expect(other.locator("#standing")).to_contain_text("35 cards Saved as version 2")
    set_copies(other, 1, "12")
    save(other, 3, "Two tabs")

    expect(page.locator("#standing")).to_contain_text("37 cards Saved as version 3")


def test_the_save_dialog_says_what_saving_under_a_name_would_do(server, visit):
    page, stranger = visit(), visit()
    for browser in (page, stranger):
        upload(browser, server, "wands", SOUND)
    save(page, 1, "Taken")
    set_copies(page, 0, "25")
    save(page, 2, "Taken")

    stranger.click("#save")
    stranger.fill("#saving input", "taken")
    expect(stranger.locator("#saving")).to_contain_text("saved by someone else")
    expect(stranger.locator("#saving")).not_to_contain_text("adds")
    expect(stranger.locator("#saving-go")).to_be_disabled()

    page.select_option("#versions", index=1)
    expect(page.locator("#standing")).to_contain_text("version 1")
    page.click("#save")
    expect(page.locator("#saving")).to_contain_text("do not build on version 2")
    press(page, "Save anyway")
    expect(page.locator("#standing")).to_contain_text("30 cards Saved as version 3")


def tab_to(page, selector):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"Tab does not reach {selector}")


def test_a_card_is_changed_and_the_set_saved_by_keyboard_alone(server, visit):
    page = visit()
    page.goto(f"{server.url}/games/wands/cards")
    page.wait_for_selector(".tile")

    tab_to(page, ".tile")
    page.keyboard.press("Enter")
    page.wait_for_selector("#editor[open]")
    tab_to(page, "[data-column=effects] input")
    page.keyboard.type("swap hands")
    expect(page.locator("#reading")).to_contain_text("You swap hands with a chosen player.")
    page.keyboard.press("Enter")
    expect(page.locator(".tile", has_text="changed")).to_be_focused()

    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    page.wait_for_selector("#saving[open]")
    page.keyboard.type("Keys\n")

    expect(page.locator("#standing")).to_contain_text("Saved as version 1")
    expect(page.locator("#save")).to_be_focused()


def test_a_set_that_is_short_of_cards_says_so_when_saved_and_at_set_up(server, visit):
    page = visit()
    upload(page, server, "wands", FAULTY.replace("damge", "damage").replace(";20;", ";2;"))

    page.click("#play")
    expect(page.locator("#saving")).to_contain_text("12 cards are too few to deal")
    press(page, "Save and play")

    page.wait_for_url("**/games/wands?cards=mine")
    expect(page.locator("#problem")).to_contain_text("12 cards are too few to deal")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_full_table_has_room_for_the_hand_that_was_swapped_away(server, visit, device):
    cards = (
        "id,name,kind,copies,target,effects\n"
        "switch,Switch,blast,30,previous,swap hands; caster extra turn\n"
        "jab,A Rather Long Name for a Little Jab,spell,30,all,damage half\n"
    )
    hands = [["switch", "jab", "jab"], *[["jab"]] * 7]
    arrange = {"hands": hands, "deck": ["jab"] * 2, "first": 0}
    page = visit(device)
    sit_down(page, server.url, "wands", ["human"] * 8, options={"cards": cards}, arrange=arrange)

    page.locator(".lit[data-thing='card:switch']").press("Enter")
    expect(page.locator(".w-seen")).to_contain_text(re.compile("holds.*Little Jab.*×3", re.S))
    page.locator(".lit[data-thing='card:jab']").first.press("Enter")
    expect(page.locator(".w-casting")).to_contain_text("Each player loses half their life.")

    assert flaws(page) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "device", "theme"),
    [
        ("wands", PHONE, "light"),
        ("wands", DESKTOP, "dark"),
        ("claim", DESKTOP, "light"),
        ("first-class", PHONE, "dark"),
    ],
)
def test_the_page_and_its_dialogs_hinder_nobody(server, visit, game, device, theme):
    page = visit({**device, "color_scheme": theme})
    card_format = format_of(find_box(game))
    rows = card_format.open(None).check()[::8]
    rows[0] |= {"name": "Mine", "copies": "x"}
    upload(page, server, game, as_csv(rows, card_format.names))

    def hindrances():
        return page_flaws(page) + axe_faults(page)

    assert hindrances() == []
    page.click("#faults button")
    page.wait_for_selector("#editor[open]")
    assert hindrances() == []
    cell(page, "Copies").fill("1")
    press(page, "Done")
    for button, dialog in (
        ("#print", "#printing"),
        ("#save", "#saving"),
        ("#download", "#downloading"),
    ):
        page.click(button)
        page.wait_for_selector(f"{dialog}[open]")
        assert hindrances() == []
        page.keyboard.press("Escape")
