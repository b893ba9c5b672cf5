"""Lessons, hints, replays and reviews, as a player meets them."""

import pytest
from playwright.sync_api import expect

import conjury
from conjury import coach
from conjury.server.settings import Limits
from tests.browser.driving import PHONE, READY, sit_down
from tests.browser.layout import flaws
from tests.server.clients import DUEL, RECORDS, THROWN_AWAY, reviewed, thrown_away
from tests.server.test_workshop import BOLT

AT_REST = "#promptbar.asked, #onward:not([hidden])"
MOST_CLICKS = 40


def card(page, name):
    return page.locator(f'[data-thing="card:{name}"]').first


def follow_the_rings(page):
    for _ in range(MOST_CLICKS):
        page.wait_for_selector(AT_REST)
        if page.is_visible("#onward"):
            return
        if not page.is_visible(".hinted"):
            assert flaws(page) == []
            page.dispatch_event("#hint", "click")
        assert page.locator("#board .hinted").count() <= 1
        page.dispatch_event(".hinted", "click")
    pytest.fail(f"The rings lead nowhere at: {page.inner_text('#say')}")


@pytest.mark.parametrize("game", conjury.game_names())
def test_show_me_leads_through_every_lesson_to_a_first_game(server, visit, game):
    page = visit(PHONE)
    page.goto(f"{server.url}/learn")
    page.click(f"#{game} .main")

    for lesson in coach.lessons(game):
        expect(page.locator("#guide h2")).to_have_text(lesson.title)
        follow_the_rings(page)
        expect(page.locator("#say")).to_have_text(lesson.closing)
        page.keyboard.press("Enter")

    page.wait_for_selector("[data-badge='easy bot']", state="attached")
    page.goto(f"{server.url}/learn")
    expect(page.get_by_role("img", name="Done")).to_have_count(len(coach.lessons(game)))


def test_a_miss_is_explained_and_the_third_rings_the_answer(server, visit):
    page = visit()
    page.goto(f"{server.url}/learn/wands/blasts")

    for _ in range(3):
        page.wait_for_selector(AT_REST)
        expect(page.locator(".hinted")).to_have_count(0)
        card(page, "zap").click()
        expect(page.locator("#objection")).to_contain_text("start with Meteor")

    expect(page.locator(".hinted")).to_contain_text("Meteor")


def test_a_hint_is_read_out_rings_each_click_in_turn_and_can_be_played(server, visit):
    page = visit()
    hands = [["zap"], ["meteor"], ["hex"]]
    arrange = {"hands": hands, "deck": ["dispel"], "life": [1, 1, 9], "first": 0}
    sit_down(page, server.url, "wands", ["human", "easy", "easy"], arrange=arrange)
    page.wait_for_selector(READY)

    page.keyboard.press("h")
    page.locator("#hints li", has_text="Cast Zap at Owl").hover()
    expect(page.locator("#herald")).to_contain_text("to win")
    expect(page.locator(".hinted")).to_have_attribute("data-thing", "card:zap")
    card(page, "zap").dispatch_event("click")
    expect(page.locator(".hinted")).to_have_attribute("data-thing", "seat:1")
    page.get_by_role("button", name="Play: Cast Zap at Owl").click()

    expect(page.locator("#herald")).to_contain_text("You cast Zap at Owl.")
    expect(page.locator("#hints")).to_be_hidden()


def test_among_people_hints_are_off_until_the_host_ticks_them_and_then_all_see_it(server, visit):
    host, guest = visit(), visit()
    host.goto(f"{server.url}/games/wands")
    expect(host.locator("[name=hints]")).to_be_checked()

    host.get_by_label("Who takes seat 2").select_option("open")
    expect(host.locator("[name=hints]")).not_to_be_checked()
    host.check("[name=hints]")
    host.get_by_role("button", name="Start the game").click()
    host.wait_for_selector(".lobby")
    guest.goto(host.url)

    expect(guest.locator(".lobby")).to_contain_text("Anyone may ask for hints")
    expect(guest.get_by_text("Hints on")).to_be_visible()
    sit_down(guest, server.url, "wands", ["human", "human"], arrange=DUEL)
    guest.wait_for_selector(READY)
    expect(guest.locator("#hint")).to_be_hidden()


def test_a_replay_is_stepped_scrubbed_and_played_and_its_address_is_the_position(server, visit):
    page, table = visit(), thrown_away(server)
    page.goto(f"{server.url}/r/{table.id}")
    board, place = page.locator("#board"), page.locator("#place")
    expect(board).to_contain_text("Insight")
    expect(board).not_to_contain_text("Meteor")

    page.keyboard.press("ArrowRight")
    expect(page.locator("#latest")).to_contain_text("Ada casts Insight")
    page.keyboard.press("o")
    page.wait_for_url("**?at=1&seat=0&open=1")
    page.reload()
    expect(place).to_have_text("Move 1 of 3")
    expect(board).to_contain_text("Meteor")

    page.fill("#scrubber", "0")
    expect(place).to_have_text("Move 0 of 3")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#prompt")).to_have_text("Bo wins.")
    expect(page.locator("#play-on")).to_be_disabled()


def test_a_reviewed_replay_has_its_graph_on_a_phone_and_a_tap_goes_there(server, visit):
    page, table = visit(PHONE), thrown_away(server)
    reviewed(server, table.id)
    page.goto(f"{server.url}/r/{table.id}?at=3")
    expect(page.locator(".brief-graph:visible b")).to_have_text("0%")

    page.locator(".plot:visible").tap(position={"x": 2, "y": 20})

    expect(page.locator("#place")).to_have_text("Move 0 of 3")
    expect(page.locator(".brief-graph:visible b")).to_have_text("100%")


def test_play_on_from_here_can_win_the_game_that_was_lost(server, visit):
    page = visit()
    page.goto(f"{server.url}/r/{thrown_away(server).id}?at=0")

    page.get_by_role("button", name="Play on from here").click()
    page.get_by_role("button", name="Start", exact=True).click()
    page.wait_for_selector(READY)
    card(page, "zap").click()

    expect(page.locator("#result h2")).to_have_text("You win")


def test_a_lost_game_is_reviewed_and_its_blunder_tried_again(server, visit):
    page = visit()
    sit_down(page, server.url, "wands", ["human", "medium"], arrange=THROWN_AWAY, seed=1)
    page.wait_for_selector(READY)
    card(page, "insight").click()
    page.get_by_role("link", name="Review").click()

    expect(page.locator(".mistakes li")).to_contain_text("Cast Insight")
    expect(page.get_by_text("Cast Zap")).to_be_hidden()
    page.focus("#reading")
    page.keyboard.press("Home")
    expect(page.locator("#readout")).to_have_text("At the deal: 100%.")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Avoid the").click()

    page.wait_for_selector(AT_REST)
    card(page, "insight").click()
    expect(page.locator("#objection")).to_contain_text("the move from the game")
    card(page, "zap").click()
    expect(page.locator("#say")).to_contain_text("That is the better move.")


def test_a_bad_record_is_refused_in_place_and_a_good_one_opens(server, visit, tmp_path):
    page, whole = visit(), (RECORDS / "claim" / "2-players.json").read_bytes()
    page.goto(f"{server.url}/mine")

    def choose(content):
        page.set_input_files("#record", {"name": "mine.json", "mimeType": "", "buffer": content})

    choose(whole[:999])
    expect(page.locator("#problem")).to_contain_text("mine.json: The record is cut off")
    (tmp_path / "huge.json").write_bytes(bytes(Limits().record_bytes + 1))
    page.set_input_files("#record", tmp_path / "huge.json")
    expect(page.locator("#problem")).to_contain_text("too large")
    choose(whole)

    expect(page.locator("#log")).to_contain_text("Phase 2")
    assert all("status of 422" in problem for problem in page.problems)
    page.problems.clear()


def test_a_bots_moves_are_shown_one_by_one_and_can_be_sped_up_or_skipped(server, visit):
    page = visit(speed=0.65)
    seats, options = ["human"] + ["medium"] * 7, {"cards": [{**BOLT, "copies": "90"}], "life": 20}
    sit_down(page, server.url, "wands", seats, options=options, arrange={"first": 0})
    page.wait_for_selector(READY)

    page.get_by_role("button", name="Sacrifice").click()
    expect(page.locator("#promptbar.telling")).to_contain_text("casts Bolt")
    page.keyboard.press("+")
    expect(page.locator("#toast")).to_have_text("Speed: Normal")
    page.get_by_role("button", name="Skip ahead").click()

    page.wait_for_selector(READY)
    assert page.inner_text("#herald").count("casts Bolt") == 7
