import pytest
from playwright.sync_api import expect

from tests.browser.driving import DESKTOP, SMALL_PHONE, button, sit_down
from tests.server.clients import DUEL

_SMALLEST_TEXT = """() => {
    const all = selector => [...document.querySelectorAll(selector)];
    const hasText = box => [...box.childNodes].some(one => one.nodeType === 3 && one.data.trim());
    const boxes = all("body *:not(#board *)").filter(box => hasText(box) && box.checkVisibility());
    const styles = boxes.map(box => getComputedStyle(box));
    styles.push(...all("[data-badge]").map(plate => getComputedStyle(plate, "::after")));
    return Math.min(...styles.map(style => parseFloat(style.fontSize)));
}"""


def friends(server, first, second, players=2, **request):
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"][:players]
    request.setdefault("arrange", DUEL)
    table = sit_down(first, server.url, "wands", ["human"] * players, names=names, **request)
    second.goto(f"{server.url}/t/{table['id']}#{table['tokens'][1]}")
    second.wait_for_selector("#chat-form:not([hidden])", state="attached")
    return table


def from_menu(page, *names):
    button(page, "Menu").click()
    for name in names:
        page.locator("dialog[open]").get_by_role("button", name=name).click()


class Line:
    """A page's connection, which can go dead while it still looks open."""

    def __init__(self, page):
        self.dead = False
        page.route_web_socket("**/socket", self._relay)

    def _relay(self, route):
        self.route, real = route, route.connect_to_server()
        route.on_message(lambda text: self.dead or real.send(text))


def test_with_the_connection_down_a_tap_says_so_and_a_message_stays(server, visit):
    page = visit()
    line = Line(page)
    sit_down(page, server.url, "wands", ["human"] * 2, arrange=DUEL)
    line.dead = True

    page.fill("#chat-text", "still there?")
    page.press("#chat-text", "Enter")

    expect(page.locator("#toast")).to_contain_text("may not have been sent")
    expect(page.locator("#chat-text")).to_have_value("still there?")
    page.click('[data-thing="card:zap"]', force=True)
    expect(page.locator("#toast")).to_contain_text("Not connected")

    line.dead = False
    line.route.close()
    expect(page.locator("#banner")).to_be_hidden()
    page.press("#chat-text", "Enter")
    expect(page.locator("#chat p")).to_have_text(["Player 1still there?"])
    expect(page.locator("#chat-text")).to_have_value("")


def test_a_spectators_link_takes_no_seat(server, visit):
    host, spectator = visit(), visit()
    sit_down(host, server.url, "wands", ["human", "open"])
    from_menu(host, "Invite a spectator")

    spectator.goto(host.get_by_label("The spectator's link").input_value())

    expect(spectator.locator(".lobby")).to_contain_text("Open seat")
    expect(button(spectator, "Take a seat")).to_have_count(0)


def test_a_phone_shows_a_stand_in_even_at_a_crowded_table(server, visit):
    ada, bo = visit(SMALL_PHONE), visit()
    friends(server, ada, bo, 8, arrange={"first": 0})

    from_menu(bo, "Let a bot play for me")

    expect(ada.get_by_text("A bot is playing for Bo.")).to_be_in_viewport(ratio=1)
    expect(bo.get_by_text("A bot is playing for you.")).to_be_visible()


def test_a_phone_counts_unread_chat_until_it_is_opened_even_after_a_reload(server, visit):
    ada, bo = visit(SMALL_PHONE), visit()
    friends(server, ada, bo)

    for text in ("hello", "your go"):
        bo.fill("#chat-text", text)
        bo.press("#chat-text", "Enter")
        expect(ada.locator("#toast")).to_have_text(f"Bo: {text}")
    ada.reload()

    expect(ada.locator("#side-toggle")).to_have_text("Chat2")
    ada.tap("#side-toggle")
    expect(ada.locator("#unread")).to_be_hidden()
    ada.reload()
    expect(ada.locator("#chat p")).to_have_count(2)
    expect(ada.locator("#unread")).to_be_hidden()


def test_no_text_around_the_board_is_under_eleven_pixels(server, visit):
    ada = visit({**SMALL_PHONE, "viewport": {"width": 320, "height": 568}})
    friends(server, ada, visit(), hints=True, clock=3600)
    sizes = [ada.evaluate(_SMALLEST_TEXT)]

    for target in (ada.locator("#side-toggle"), button(ada, "Menu"), button(ada, "Resign")):
        target.click()
        sizes.append(ada.evaluate(_SMALLEST_TEXT))
    ada.locator("#resign").get_by_role("button", name="Resign").click()
    ada.wait_for_selector("#result h2", state="attached")

    assert min(*sizes, ada.evaluate(_SMALLEST_TEXT)) >= 11


@pytest.mark.parametrize("device", [DESKTOP, SMALL_PHONE], ids=["mouse", "finger"])
def test_the_second_half_of_a_double_tap_misses_a_button_that_has_just_appeared(
    server, visit, device
):
    bo = visit(device)
    friends(server, visit(), bo)
    from_menu(bo, "Let a bot play for me")
    bo.evaluate("() => { performance.now = () => 1e9 }")  # however slow this machine is
    box = button(bo, "I am back").bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    tap = bo.touchscreen.tap if device is SMALL_PHONE else bo.mouse.click

    tap(*spot)
    expect(button(bo, "Pass until my turn")).to_be_visible()
    assert bo.evaluate("at => document.elementFromPoint(...at).closest('#keep-passing')", spot)
    if device is SMALL_PHONE:
        tap(*spot)
    else:
        bo.mouse.down(click_count=2)
        bo.mouse.up(click_count=2)

    expect(bo.locator("#toast")).not_to_contain_text("You pass", timeout=1)
    bo.reload()
    expect(button(bo, "Pass until my turn")).to_have_attribute("aria-pressed", "false")


def test_a_rematch_can_be_declined(server, visit):
    ada, bo = visit(), visit(SMALL_PHONE)
    friends(server, ada, bo)
    from_menu(bo, "Resign", "Resign")
    button(ada, "Rematch").click()
    expect(ada.locator("#prompt")).to_contain_text("when everyone has agreed")

    button(bo, "Decline").tap()

    expect(ada.locator(".lobby")).to_contain_text("Open seat")
    expect(ada.locator("#chat")).to_contain_text("Bo declined the rematch.")
