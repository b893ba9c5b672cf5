import pytest
from playwright.sync_api import expect

import conjury
from tests.browser.driving import PHONE, READY, scrolls_sideways
from tests.server.test_workshop import BOLT, Designer


def start(page, server):
    """Start the game as set up, and return the table's public document."""
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector(READY)
    return server.http.get(f"/api/tables/{page.url.rsplit('/', 1)[1]}").json()


def test_players_levels_and_options_can_be_changed(server, visit):
    page = visit()
    page.goto(f"{server.url}/games/wands")

    page.check("[name=players][value='3']")
    page.get_by_label("Who takes seat 3").select_option("hard")
    page.get_by_label("Starting life").fill("15")
    table = start(page, server)

    assert [seat["bot"] for seat in table["seats"]] == [None, "medium", "hard"]
    assert table["options"]["life"] == 15


def test_a_card_file_is_checked_as_it_is_chosen_and_then_played(server, visit):
    page = visit()
    page.goto(f"{server.url}/games/wands")
    page.get_by_text("Your own seed or card file").click()
    text = "id;name;kind;copies;target;effects\r\nx;Éclair;blast;40;chosen;{} 1\r\n"

    def choose(effect):
        content = text.format(effect).encode("cp1252")
        page.set_input_files("[name=upload]", {"name": "c.csv", "mimeType": "", "buffer": content})

    choose("damge")
    expect(page.locator("#problem")).to_contain_text('Did you mean "damage 1"?')
    choose("damage")
    start(page, server)

    expect(page.locator(".w-hand")).to_contain_text("Éclair")


def test_a_saved_set_is_offered_and_played(server, visit):
    page = visit()
    Designer(server).save("Storm", BOLT)
    page.goto(f"{server.url}/games/wands")

    page.select_option("[name=saved]", "Storm")
    start(page, server)

    expect(page.locator(".w-hand")).to_contain_text("Bolt")


def test_a_preset_fills_the_picker_and_a_refused_mix_is_explained(server, visit):
    page = visit()
    page.goto(f"{server.url}/games/claim")

    page.get_by_role("button", name="Claim 2", exact=True).click()
    expect(page.locator("[value=gnome]")).to_be_checked()
    page.get_by_role("button", name="Leave out Giants").click()
    expect(page.locator("#problem")).to_contain_text("Giant")
    page.get_by_role("button", name="Add Giants").click()
    expect(page.locator("#problem")).to_be_empty()

    factions = start(page, server)["options"]["factions"]
    assert set(factions) == {"gnome", "giant", "dragon", "troll", "seer"}


def test_the_boxes_that_you_own_are_remembered_and_drawn_from(server, visit):
    page = visit(PHONE)
    page.goto(f"{server.url}/games/claim")
    page.get_by_text("Choose among all 52").click()
    page.get_by_role("button", name="Own none").click()
    page.get_by_label("I own Sea").check()

    page.reload()
    page.get_by_role("button", name="Random mix").click()

    expect(page.locator(".picked b")).to_have_text(
        ["Pirates", "Navy", "Sea Monsters", "Octopuses", "Fish People"]
    )


def test_no_page_scrolls_sideways_on_a_phone(server, visit):
    page = visit(PHONE)
    games = [f"/games/{name}{part}" for name in conjury.game_names() for part in ("", "/rules")]

    for path in ["/", "/mine", *games]:
        page.goto(server.url + path)
        assert not scrolls_sideways(page), path


def test_what_a_preset_filled_in_follows_the_number_of_players(server, visit):
    page = visit()
    page.goto(f"{server.url}/games/claim")
    page.get_by_role("button", name="Claim 2", exact=True).click()
    expect(page.locator("[value=gnome]")).to_be_checked()

    page.check("[data-option=artifacts]")
    page.check("[name=players][value='4']")

    expect(page.locator("[data-option=prizes]")).to_have_value("3")
    options = start(page, server)["options"]
    assert (options["artifacts"], options["prizes"], len(options["factions"])) == (True, 3, 7)
    assert "gnome" in options["factions"]


@pytest.mark.parametrize("path", ["/", "/learn", "/games/wands/rules"])
def test_a_quick_game_remembers_your_name(server, visit, path):
    page = visit()
    page.goto(f"{server.url}/games/wands")
    page.get_by_label("Name for seat 1").fill("Åda & Co")
    start(page, server)

    page.goto(server.url + path)
    page.locator("[formaction*='/quick'], [action*='/quick'] button").first.click()
    page.wait_for_url("**/t/*")

    table = server.http.get(f"/api/tables/{page.url.rsplit('/', 1)[1]}").json()
    assert table["seats"][0]["name"] == "Åda & Co"


def test_a_late_answer_does_not_undo_what_is_being_typed(server, visit):
    page, held = visit(), []
    page.goto(f"{server.url}/games/wands")
    page.route("**/check", lambda route: held.append(route), times=1)
    page.check("[name=players][value='3']")
    page.get_by_label("Starting life").fill("15")

    while not held:
        page.wait_for_timeout(10)
    with page.expect_response("**/check") as answer:
        held[0].continue_()
    answer.value.finished()
    page.evaluate("new Promise((done) => setTimeout(done, 50))")

    assert start(page, server)["options"]["life"] == 15


def test_the_page_says_when_master_would_play_as_hard(server, visit):
    page = visit(PHONE)
    page.goto(f"{server.url}/games/wands")
    page.get_by_label("Starting life").fill("47")
    page.keyboard.press("Tab")
    expect(page.locator("#master-note")).to_be_hidden()

    page.get_by_label("Who takes seat 2").select_option("master")

    expect(page.get_by_text("plays as hard")).to_be_visible()
