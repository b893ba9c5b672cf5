import pytest
from playwright.sync_api import expect

from tests.browser.driving import DESKTOP, MOTION, SMALL_PHONE, button, sit_down
from tests.server.clients import DUEL

THREE = {**DUEL, "hands": [*DUEL["hands"], ["hex"]]}


def share(server, page, players=2, arrange=DUEL):
    """Ada and Bo at this device, with Ada's side shown."""
    names = ["Ada", "Bo", "Cy"][:players]
    table = sit_down(page, server.url, "wands", ["human"] * players, names=names, arrange=arrange)
    page.evaluate("token => location.hash = token", table["tokens"][1])
    button(page, "Show my side").click()
    expect(page.locator(".w-hand")).to_be_visible()
    return table


def move_elsewhere(server, table, seat, move):
    route, headers = (
        f"/api/tables/{table['id']}",
        {"authorization": f"Bearer {table['tokens'][seat]}"},
    )
    body = {"ply": server.http.get(route).json()["ply"], "move": move}
    assert server.http.post(f"{route}/moves", json=body, headers=headers).status_code == 200


def test_moving_a_seat_away_drops_the_curtain_and_takes_its_link_off_the_screen(server, visit):
    tablet, phone = visit(), visit(SMALL_PHONE)
    share(server, tablet)
    button(tablet, "Menu").click()
    button(tablet, "Move to another device").click()
    expect(tablet.locator("#link .qr")).to_be_visible()

    phone.goto(tablet.input_value("#link-text"))

    expect(tablet.locator("#curtain-name")).to_have_text("Bo")
    expect(tablet.locator("#link")).to_be_hidden()
    expect(tablet.locator("#toast")).to_contain_text("Ada's seat has moved")
    expect(tablet.locator(".w-hand")).to_have_count(0)
    button(tablet, "Show my side").click()
    expect(tablet.locator('[data-thing="card:dispel"]')).to_be_visible()


def test_the_curtain_leaves_the_keyboard_in_the_chat(server, visit):
    page = visit()
    table = share(server, page)
    page.focus("#chat-text")

    move_elsewhere(server, table, 0, "sacrifice")
    expect(page.locator("#curtain")).to_be_visible()
    page.keyboard.type("your go")

    expect(page.locator("#chat-text")).to_have_value("your go")
    expect(page.locator("#curtain")).to_be_visible()


def test_a_held_enter_neither_raises_the_curtain_nor_plays_the_next_hand(server, visit):
    page = visit()
    table = share(server, page)
    button(page, "Sacrifice 1 life").focus()

    page.keyboard.down("Enter")
    expect(page.locator("#curtain-title")).to_be_focused()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.keyboard.press("Tab")
    expect(button(page, "Show my side")).to_be_focused()
    page.keyboard.down("Enter")
    expect(page.locator(".w-hand .lit").first).to_be_focused()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")

    page.fill("#chat-text", "done")
    page.press("#chat-text", "Enter")
    expect(page.locator("#chat")).to_contain_text("done")
    assert server.http.get(f"/api/tables/{table['id']}").json()["ply"] == 1


def test_a_cards_tip_does_not_outlast_its_side(server, visit):
    page = visit(SMALL_PHONE)
    table = share(server, page)
    page.dispatch_event('[data-thing="card:fireball"]', "pointerdown", {"pointerType": "touch"})
    expect(page.locator("#tip")).to_contain_text("Fireball")

    move_elsewhere(server, table, 0, "sacrifice")

    expect(page.locator("#curtain")).to_be_visible()
    assert page.locator("#tip").is_hidden()


def test_no_curtain_holds_for_one_table_only(server, visit):
    page = visit()
    share(server, page)
    button(page, "Menu").click()
    page.get_by_label("No curtain between players").check()
    page.keyboard.press("Escape")
    button(page, "Sacrifice 1 life").click()
    expect(page.locator('[data-thing="card:dispel"]')).to_be_visible()
    page.evaluate("localStorage.setItem('conjury.prefs', 'no-curtain')")

    share(server, page)
    button(page, "Sacrifice 1 life").click()

    expect(page.locator("#curtain-name")).to_have_text("Bo")


@pytest.mark.parametrize("device", [DESKTOP, SMALL_PHONE], ids=["desktop", "phone"])
def test_a_hand_is_hidden_while_a_friend_elsewhere_thinks(server, visit, device):
    page = visit(device | MOTION)
    table = share(server, page, 3, THREE)
    for seat in (0, 1):
        move_elsewhere(server, table, seat, "sacrifice")

    expect(page.locator("#prompt")).to_have_text("It is Cy's turn.")
    expect(page.locator(".w-hand")).to_have_count(0)
    button(page, "Show my side").click()
    button(page, "I am Bo").click()
    expect(page.locator('[data-thing="card:dispel"]')).to_be_visible()
    button(page, "Hide my side").click()
    expect(page.locator(".w-hand")).to_have_count(0)
    expect(page.locator("#board")).to_have_css("opacity", "1")


def test_the_set_up_page_ticks_server_passing_until_the_host_chooses(server, visit):
    page = visit()
    page.goto(f"{server.url}/games/claim")
    passing = page.locator("[name=server_passes]")
    expect(passing).not_to_be_checked()

    page.get_by_label("Who takes seat 2").select_option("human")
    expect(passing).to_be_checked()
    page.get_by_label("Who takes seat 2").select_option("open")
    expect(passing).not_to_be_checked()
    page.check("[name=patient]")
    expect(passing).to_be_checked()
    passing.uncheck()
    page.select_option("[name=clock]", "86400")
    button(page, "Start the game").click()

    expect(page.locator(".lobby")).to_contain_text("1 day a move")
    expect(page.locator(".lobby")).not_to_contain_text("The server passes")
