"""Finds a browser for the tests, or gets one."""

import os
import shutil
import subprocess
import sys

from scripts.shell import say, succeeds

_SHELL = "chromium-headless-shell"  # it opens a page in half the time that the whole browser takes
_NAMES = (_SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_APT_INSTALL = ["install", "-y", "-qq", "--no-install-recommends"]
# Each manager's commands are tried in turn, until there is a browser.
_PACKAGE_MANAGERS = {
    "apt-get": [["update", "-qq"], [*_APT_INSTALL, _SHELL], [*_APT_INSTALL, "chromium"]],
    "dnf": [["install", "-y", "chromium"]],
    "apk": [["add", "chromium"]],
    "pacman": [["-S", "--noconfirm", "--needed", "chromium"]],
}
_DOWNLOAD_SECONDS = 120
_LAUNCH = """\
from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    playwright.chromium.launch().close()
"""


class NoBrowser(Exception):
    pass


def get_browser() -> str | None:
    """A browser's path, or `None` where Playwright's own is the one to use."""
    if path := os.environ.get("CONJURY_BROWSER") or on_path():
        return path
    if _playwright_launches() or (_download() and _playwright_launches()):
        return None
    _install_system_package()
    if path := on_path():
        return path
    raise NoBrowser(
        "No browser was found, and none could be installed. Put Chromium or Chrome on PATH, "
        "or its path in CONJURY_BROWSER."
    )


def on_path() -> str | None:
    """Ubuntu's `chromium-browser` can be a mere notice, so each one found must also run."""
    paths = filter(None, map(shutil.which, _NAMES))
    return next((path for path in paths if succeeds(path, "--version")), None)


def _playwright_launches() -> bool:
    return succeeds(sys.executable, "-c", _LAUNCH)


def _download() -> bool:
    say("No browser is on PATH: trying Playwright's download")
    command = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    try:
        run = subprocess.run(command, capture_output=True, timeout=_DOWNLOAD_SECONDS)
    except subprocess.TimeoutExpired:
        return False
    return run.returncode == 0


def _install_system_package() -> None:
    """Only as root, or where sudo asks for no password."""
    manager = next(filter(shutil.which, _PACKAGE_MANAGERS), None)
    as_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if manager is None or not succeeds(*as_root, "true"):
        return
    say(f"Installing the system's Chromium with {manager}")
    for arguments in _PACKAGE_MANAGERS[manager]:
        command = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", manager, *arguments]
        subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        if on_path():
            return
