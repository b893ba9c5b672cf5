from playwright.sync_api import expect

from tests.browser.conftest import HOME_NETWORK
from tests.browser.driving import PHONE, READY, button, sit_down
from tests.server.clients import DUEL
from tests.server.running import Server

SPELL_FIRST = {"hands": [["fireball", "drain"], ["zap"]], "deck": ["zap"] * 4, "first": 0}


def two_players(server, visit, arrange):
    first, second = visit(), visit()
    table = sit_down(
        first, server.url, "wands", ["human"] * 2, names=["Ada", "Bo"], arrange=arrange
    )
    second.goto(f"{server.url}/t/{table['id']}#{table['tokens'][1]}")
    second.wait_for_selector("#chat-form:not([hidden])")
    return first, second


def test_a_friend_joins_by_a_copied_link_over_plain_http(tmp_path, visit):
    host, guest = visit(), visit(PHONE)
    with Server(tmp_path / "data", "--public-url", f"http://{HOME_NETWORK}") as server:
        host.goto(f"http://{HOME_NETWORK}:{server.port}/games/wands")
        assert not host.evaluate("isSecureContext")
        host.get_by_label("Name for seat 1").fill("<b>Ada</b>")
        host.get_by_label("Who takes seat 2").select_option("open")
        host.get_by_text("Your own seed or card file").click()
        host.fill("[name=seed]", "3")
        button(host, "Start the game").click()
        expect(host.locator(".lobby .qr")).to_be_visible()
        host.locator(".lobby [data-copy]").click()
        expect(host.locator(".lobby [data-copy]")).to_have_text("Copied")
        host.focus("#chat-form input")
        host.keyboard.press("ControlOrMeta+V")
        link = host.input_value("#chat-form input")

        guest.goto(link)
        guest.get_by_label("Your name").fill("Bo")
        button(guest, "Take a seat").tap()

        expect(host).to_have_title("● Your turn · Wands · Conjury")
        expect(guest.locator("#prompt")).to_have_text("It is <b>Ada</b>'s turn.")
        host.fill("#chat-form input", "<i>hello</i>")
        host.keyboard.press("Enter")
        expect(guest.locator("#chat p").last).to_have_text("<b>Ada</b><i>hello</i>")
        for page in (host, guest):
            page.goto("about:blank")


def test_a_chime_sounds_on_your_turn_if_you_ask_for_it(server, visit):
    ada, bo = two_players(server, visit, DUEL)
    button(bo, "Menu").click()
    bo.get_by_label("Sound when it is my turn").check()
    bo.evaluate("() => { OscillatorNode.prototype.stop = () => { window.chimed = true } }")

    button(ada, "Sacrifice 1 life").click()

    expect(bo).to_have_title("● Your turn · Wands · Conjury")
    assert bo.evaluate("window.chimed")


def test_a_forced_pass_is_sent_by_the_players_own_page(server, visit):
    ada, bo = two_players(server, visit, SPELL_FIRST)
    url = bo.url
    bo.goto("about:blank")

    ada.click('[data-thing="card:fireball"]')
    expect(ada.locator("#prompt")).to_have_text("Bo may answer Fireball.")
    bo.goto(url)

    expect(ada.locator("#log")).to_contain_text("Bo passes.")


def test_pass_until_my_turn_passes_even_with_a_counter_in_hand(server, visit):
    ada, bo = two_players(server, visit, DUEL)

    button(bo, "Pass until my turn").click()
    ada.click('[data-thing="card:fireball"]')

    expect(ada.locator("#log")).to_contain_text("Bo loses 2 life")
    expect(button(bo, "Pass until my turn")).to_have_attribute("aria-pressed", "false")


def test_a_double_click_and_a_second_tab_apply_a_move_once(server, visit):
    page = visit()
    table = sit_down(page, server.url, "wands", ["human", "human"], arrange=DUEL)
    tab = page.context.new_page()
    tab.goto(page.url)
    tab.wait_for_selector(READY)

    button(page, "Sacrifice 1 life").dblclick()

    expect(tab.locator("#prompt")).to_have_text("It is Player 2's turn.")
    assert server.http.get(f"/api/tables/{table['id']}").json()["ply"] == 1


def test_a_double_click_acts_once_even_if_the_server_answers_in_between(server, visit):
    page = visit()
    arrange = {"hands": [["fireball"], ["zap"], ["dispel"]], "deck": ["zap"], "first": 0}
    table = sit_down(page, server.url, "wands", ["human"] * 3, arrange=arrange)
    page.click('[data-thing="card:fireball"]')
    page.click('[data-thing="seat:2"]')
    for token in table["tokens"][1:]:
        page.evaluate("token => location.hash = token", token)
        page.wait_for_url(lambda url: "#" not in url)
    expect(page.locator("#curtain-name")).to_have_text("Player 2")
    page.evaluate("() => { performance.now = () => 1 }")  # however slow this machine is

    button(page, "Pass without looking").click()
    expect(page.locator("#curtain-name")).to_have_text("Player 3")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    button(page, "Show my side").click()

    expect(page.locator('[data-thing="card:dispel"].lit')).to_be_visible()


def test_people_who_share_a_device_get_a_curtain_between_hands(server, visit):
    page = visit()
    page.goto(f"{server.url}/games/wands")
    page.get_by_label("Who takes seat 2").select_option("human")
    button(page, "Start the game").click()

    for _ in range(2):
        expect(page.locator("#curtain")).to_be_visible()
        expect(page.locator(".w-hand")).to_have_count(0)
        button(page, "Show my side").click()
        expect(page.locator(".w-hand .w-card")).to_have_count(8)
        button(page, "Sacrifice 1 life").click()


def test_a_private_link_moves_the_seat_and_leaves_the_address_bar(server, visit):
    laptop, phone = visit(), visit(PHONE)
    sit_down(laptop, server.url, "wands", ["human", "human"], arrange=DUEL)
    button(laptop, "Menu").click()
    button(laptop, "Move to another device").click()
    expect(laptop.locator("#link .qr")).to_be_visible()

    phone.goto(laptop.input_value("#link-text"))

    phone.wait_for_selector(READY)
    assert "#" not in phone.url
    expect(laptop.locator("#watching")).to_be_visible()


def test_resigning_asks_first_and_a_television_follows_the_rematch(server, visit):
    ada, bo = two_players(server, visit, DUEL)
    television, first = visit(), ada.url
    television.goto(f"{first}?watch")

    button(ada, "Menu").click()
    button(ada, "Resign").click()
    ada.locator("#resign").get_by_role("button", name="Resign").click()
    expect(bo.locator("#result")).to_contain_text("Ada resigned.")
    button(bo, "Rematch").click()
    ada.get_by_role("link", name="Join the rematch").click()

    television.wait_for_url(lambda url: url.endswith("?watch") and first not in url)
    expect(ada.locator(".w-hand")).to_be_visible()


def test_the_page_reconnects_by_itself_after_the_server_is_killed(tmp_path, visit):
    page = visit()
    with Server(tmp_path / "data") as server:
        sit_down(page, server.url, "wands", ["human", "human"], arrange=DUEL)
        page.click('[data-thing="card:zap"]')
        expect(page.locator("#prompt")).to_have_text("It is Player 2's turn.")
        board, log = page.inner_text("#board"), page.inner_text("#log")

        server.kill()
        expect(page.locator("#banner")).to_contain_text("Reconnecting")
        server.start()

        expect(page.locator("#banner")).to_be_hidden()
        assert (page.inner_text("#board"), page.inner_text("#log")) == (board, log)
        page.goto("about:blank")
    page.problems[:] = [problem for problem in page.problems if "WebSocket" not in problem]


def test_a_phone_that_wakes_with_a_dead_socket_catches_up(server, visit):
    page, sockets = visit(PHONE), []

    def relay(route):
        real = route.connect_to_server()
        sockets.append(real)

    page.route_web_socket("**/socket", relay)
    table = sit_down(page, server.url, "wands", ["human", "human"], seat=1, arrange=DUEL)
    sockets[0].on_message(lambda _: None)  # from here on it looks open, and delivers nothing
    headers = {"authorization": f"Bearer {table['tokens'][0]}"}
    move = {"ply": 0, "move": "sacrifice"}
    server.http.post(f"/api/tables/{table['id']}/moves", json=move, headers=headers)

    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    expect(page).to_have_title("● Your turn · Wands · Conjury")
    assert len(sockets) == 2
