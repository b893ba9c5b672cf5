"""Playing at the table as a person would: by clicking what is lit."""

import os

from scripts.browser import on_path

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 390, "height": 720}}
MOTION = {"reduced_motion": "no-preference"}

READY = "#promptbar.asked, #result:not([hidden]), #curtain:not([hidden])"

# Picks among the lit things and the buttons that make a move, by a number from 0 to 1.
_CLICK_ONE = """luck => {
    const buttons = [...document.querySelectorAll("#actions button")];
    const lit = [...document.querySelectorAll("#board .lit")].filter(e => e.checkVisibility());
    const choices = [...lit, ...buttons.filter(button => button.textContent !== "Cancel")];
    choices[Math.floor(luck * choices.length)]?.click();
}"""


def launch(playwright, *flags):
    """Without a graphics card, drawing directly costs far less than imitating one."""
    path = os.environ.get("CONJURY_BROWSER") or on_path()
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", *flags])


def open_page(browser, device=DESKTOP, speed=1000):
    """A page in a browser profile of its own. `page.problems` gathers the console's errors.

    Nothing moves unless the device has `MOTION`, since drawing frames would take most of the time.
    """
    context = browser.new_context(**{"reduced_motion": "reduce", **device})
    context.add_init_script(
        f"try {{ localStorage.setItem('conjury.speed', '{speed}') }} catch {{}}"
    )
    page = context.new_page()
    page.problems = []
    page.on("pageerror", lambda error: page.problems.append(str(error)))
    page.on("console", lambda line: line.type == "error" and page.problems.append(line.text))
    return page


def sit_down(page, url, game, seats, seat=0, **request):
    """Make a table through the JSON routes, and open it by one seat's private link."""
    answer = page.request.post(f"{url}/api/tables", data={"game": game, "seats": seats, **request})
    assert answer.status == 201, answer.text()
    table = answer.json()
    page.goto(f"{url}/t/{table['id']}#{table['tokens'][seat]}")
    page.wait_for_selector("#chat-form:not([hidden])", state="attached")
    return table


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click_something(page, rng):
    """Wait to be asked, and make one random click. False once the game is over."""
    page.wait_for_selector(READY)
    if page.is_visible("#result"):
        return False
    if page.is_visible("#curtain"):
        page.click("#curtain-raise")
        page.wait_for_selector("#curtain", state="hidden")
    else:
        page.evaluate(_CLICK_ONE, rng.random())
    return True


def scrolls_sideways(page):
    return page.evaluate(
        """() => [document.documentElement, document.getElementById("board")]
            .some(element => element && element.scrollWidth > element.clientWidth + 1)"""
    )
