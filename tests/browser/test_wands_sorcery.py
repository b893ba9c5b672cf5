"""Playing the example set of Wands: costs, choices, what lasts, looks and recalls."""

from playwright.sync_api import expect

from tests.browser.access import axe_faults
from tests.browser.driving import PHONE, button, scrolls_sideways, sit_down
from tests.games.wands.sorcery import SORCERY


def test_a_choice_a_cost_and_a_recall_are_made_by_touch_and_what_lasts_is_shown(server, visit):
    page = visit(PHONE)
    mine = ["fork", "bargain", "exhume", "ward"]
    arrange = {"hands": [mine, ["scry"], ["venom"]], "deck": ["time-bomb"] * 4 + ["kindle"] * 8}
    request = {"options": {"cards": SORCERY}, "arrange": {**arrange, "first": 0}}
    table = sit_down(page, server.url, "wands", ["human"] * 3, **request)
    plies = iter(range(99))

    def touch(thing):
        page.locator(f'[data-thing="{thing}"].lit').first.tap()

    def others(*moves):
        """Each is a seat and its move. Seat 0 makes its own on the page."""
        for seat, move in moves:
            ply = next(plies)
            if seat:
                headers = {"authorization": f"Bearer {table['tokens'][seat]}"}
                url = f"/api/tables/{table['id']}"
                for _ in range(1500):  # only so that a broken test ends
                    if server.http.get(url, headers=headers).json()["ply"] == ply:
                        break
                    page.wait_for_timeout(20)
                sent = server.http.post(
                    f"{url}/moves", json={"ply": ply, "move": move}, headers=headers
                )
                sent.raise_for_status()

    touch("card:fork")
    expect(page.locator("#prompt")).to_contain_text("at whom? Or choose another option.")
    button(page, "Cast Crossroads: you gain 3 life").tap()
    expect(page.locator(".w-casting")).to_contain_text("Chosen: Its caster gains 3 life.")
    others((0, ""), (1, "pass"), (2, "pass"))
    others((1, "play time-bomb 2"), (2, "pass"), (0, "pass"))
    others((2, "play venom 0"), (0, "pass"), (1, "pass"))
    expect(page.locator(".w-mine .poison")).to_contain_text("2")
    expect(page.locator(".w-seen")).to_contain_text("They lose 4 life on their next turn.")

    touch("card:bargain")
    button(page, "Cast Dark Bargain: discard 1 card").tap()
    expect(page.locator("#prompt")).to_have_text("Discard 1 card to pay for Dark Bargain.")
    touch("card:ward")
    button(page, "Discard Ward").tap()
    others((0, ""), (0, ""), (1, "sacrifice"), (2, "sacrifice"))
    touch("card:exhume")
    button(page, "Cast Exhume").tap()
    others((0, ""), (1, "pass"), (2, "pass"))
    expect(page.locator("#prompt")).to_have_text("Take 2 cards back from the discards.")
    assert not scrolls_sideways(page)
    assert axe_faults(page) == []
    touch("discarded:ward")

    expect(page.locator("#log")).to_contain_text("You take Ward back from the discards.")
