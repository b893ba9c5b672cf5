import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import DESKTOP, launch, open_page
from tests.server.running import Server, limits

# A name that is not localhost, so that the browser treats the page as one on a home network.
HOME_NETWORK = "table.test"

expect.set_options(timeout=30_000)  # only so that a broken test ends; a busy machine must pass


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser") / "data"
    flags = limits(messages_per_second=500, coach_effort=10, coach_workers=1)
    flags += limits(hint_milliseconds=250_000)  # a hint that is cut short does not repeat
    with Server(folder, *flags) as running:
        yield running
    assert "Traceback" not in running.log()


@pytest.fixture(scope="package")
def browser():
    """It must end with this folder: no other event loop can run beside Playwright's."""
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1"
        browser = launch(playwright, rules, "--no-proxy-server")
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a page on a device of its own. Its console must be clean when the test ends."""
    pages = []

    def visit(device=DESKTOP, speed=1000):
        pages.append(open_page(browser, device, speed))
        return pages[-1]

    yield visit
    problems = [problem for page in pages for problem in page.problems]
    for page in pages:
        page.context.close()
    assert problems == []
