"""HTML to PDF in a headless browser, which draws the faces just as the table does."""

import os
import shutil
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from conjury.engine import ConjuryError
from conjury.engine.extras import require

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Playwright

_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
_CHANNELS = ("chrome", "msedge")  # Playwright knows where each system installs these
_EVEN_LETTERS = "--font-render-hinting=none"  # or they are spaced for a screen's pixels
_NO_BROWSER = (
    "A PDF or an image needs Chrome, Chromium or Edge on the computer that runs Conjury, and none "
    "would start. Install one, or put its path in CONJURY_BROWSER. Any browser can print the "
    "sheets as HTML meanwhile."
)


def check_installed() -> None:
    require("print", "A PDF or an image", "playwright", "pypdfium2")


def printed_by_browser(html: str, width: float, height: float) -> bytes:
    """On pages of about that many millimetres. The page can run no script and fetch nothing."""
    check_installed()
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        browser = _launch(playwright)
        try:
            page = browser.new_page(java_script_enabled=False, offline=True)
            page.route("**/*", lambda route: route.abort())
            page.set_content(html, timeout=0)
            return page.pdf(width=f"{width}mm", height=f"{height}mm", print_background=True)
        except Error as error:
            cause = error.message.partition("\n")[0]
            raise ConjuryError(f"The browser failed to draw the cards: {cause}") from error


def _launch(playwright: "Playwright") -> "Browser":
    from playwright.sync_api import Error

    for choice in _browsers():
        try:
            return playwright.chromium.launch(args=[_EVEN_LETTERS], **choice)
        except Error:
            continue
    raise ConjuryError(_NO_BROWSER)


def _browsers() -> Iterator[dict[str, Any]]:
    if path := os.environ.get("CONJURY_BROWSER"):
        yield {"executable_path": path}
        return
    yield from ({"executable_path": path} for path in map(shutil.which, _PROGRAMS) if path)
    yield from ({"channel": channel} for channel in _CHANNELS)
    yield {}  # Playwright's own download
