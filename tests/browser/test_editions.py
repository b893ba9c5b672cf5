import re

from playwright.sync_api import expect


def options_at(page, server):
    page.wait_for_url(re.compile("/t/"))
    table = re.search(r"/t/(\w+)", page.url)[1]
    return server.http.get(f"/api/tables/{table}").json()["options"]


def test_people_get_the_box_and_can_choose_the_other_edition(server, visit):
    page = visit()
    page.goto(f"{server.url}/games/first-class/rules")
    page.click("text=Play a bot")
    assert options_at(page, server)["edition"] == "box"

    page.goto(f"{server.url}/games/first-class/cards")
    expect(page.locator("#notes")).to_contain_text("The real cards")
    expect(page.locator("#gallery")).to_contain_text("per bonus city")
    page.select_option("#sets", label="Homemade edition")
    expect(page.locator("#gallery")).not_to_contain_text("per bonus city")
    page.click("#play")
    expect(page.locator("[name=edition][value=homemade]")).to_be_checked()
    page.click("text=Start the game")

    assert options_at(page, server)["edition"] == "homemade"
