"""A profile on two devices, and the host's page."""

import re

from playwright.sync_api import expect

from tests.browser.access import page_flaws
from tests.browser.driving import SMALL_PHONE, button
from tests.server.people.members import PASSPHRASE, admin
from tests.server.test_workshop import BOLT


def test_a_phone_is_added_signed_out_and_then_asked_for_the_passphrase(server, visit, capsys):
    laptop, phone = visit(), visit(SMALL_PHONE)
    laptop.on("dialog", lambda question: question.accept())
    wish = {"seats": ["human", "open"], "names": ["Ada", None]}
    table = laptop.request.post(f"{server.url}/games/wands/tables", data=wish).json()["url"]
    cards = f"{server.url}/games/wands/cards"
    laptop.request.post(f"{cards}/set", data={"name": "Bolts", "rows": [BOLT]})
    laptop.goto(f"{cards}?set=Bolts")
    button(laptop, "Delete set").click()
    expect(laptop.locator("#sets")).not_to_contain_text("Bolts")

    laptop.get_by_role("link", name="Ada").click()
    button(laptop, "Add a device").click()
    phone.goto(laptop.get_by_label("The link").input_value())
    button(phone, "Yes, add this device").click()
    expect(phone.get_by_role("button", name="Sign out")).to_have_count(2)
    assert page_flaws(phone) == []
    phone.goto(server.url + table)
    expect(button(phone, "Give up my seat")).to_be_visible()

    laptop.reload()
    button(laptop, "Sign out").nth(1).click()
    expect(button(phone, "Take a seat")).to_be_visible()

    admin(server, "host", "--public-url", server.url)
    laptop.goto(re.search(r"link: (\S+)", capsys.readouterr().out)[1])
    button(laptop, "I am the host").click()
    laptop.get_by_label("New passphrase").fill(PASSPHRASE)
    button(laptop, "Set it").click()
    phone.get_by_label("Passphrase").fill(PASSPHRASE)
    button(phone, "Come in").click()
    expect(button(phone, "Take a seat")).to_be_visible()
    phone.problems[:] = [problem for problem in phone.problems if "401" not in problem]
