"""What every test shares: the check of which engine runs, repeatable cases, and a fourth game."""

import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

import conjury
from conjury.engine import catalog
from tests.examples.ferry import install_ferry

ENGINE = "compiled" if conjury.COMPILED else "plain"

# What `make test` runs on the plain source as well, unless it is marked slow. The transcripts show
# that both engines play the same games, and the rest that a plain one obeys, plays and serves.
BOTH_ENGINES = (
    "tests/bots/",
    "tests/cli/test_play.py",
    "tests/engine/",
    "tests/games/claim/expansions/",
    "tests/games/first_class/test_actions.py",
    "tests/games/first_class/test_scoring.py",
    "tests/games/test_transcripts.py",
    "tests/games/wands/test_effects.py",
    "tests/games/wands/test_stack.py",
    "tests/public/",  # only the plain source shows its parameters
    "tests/server/test_api.py",
)

# What counts as marked long, for the browsers, servers and other programs that it starts.
LONG = (
    "tests/browser/",
    "tests/cardfiles/test_silent_changes.py",
    "tests/lab/test_cluster.py",
    "tests/packaging/test_build.py",
    "tests/server/test_backup.py",
    "tests/server/test_durability.py",
    "tests/server/test_failover.py",
    "tests/server/test_leaks.py",
    "tests/server/test_reviews.py",
    "tests/server/test_several_servers.py",
)
NOT_LONG = (
    "tests/browser/test_first_class.py",
    "tests/browser/test_setup.py",
    "tests/browser/test_site.py",
    "tests/browser/test_wands.py",
)

settings.register_profile(
    "conjury", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("conjury")


def pytest_configure(config):
    # A run in the background inherits a deafness to Ctrl-C, and would pass it to what it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    expected = os.environ.get("CONJURY_EXPECT_ENGINE", ENGINE)
    if expected != ENGINE:
        raise pytest.UsageError(
            f"This run is meant for the {expected} engine, but {conjury.__file__} is {ENGINE}."
        )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(BOTH_ENGINES) and not item.get_closest_marker("slow"):
            item.add_marker("both_engines")
        if item.nodeid.startswith("tests/browser/"):
            item.add_marker("browser")
        if item.nodeid.startswith(LONG) and not item.nodeid.startswith(NOT_LONG):
            item.add_marker("long")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would go through all the tests and their libraries


def pytest_report_header():
    return f"conjury: {ENGINE} engine"


@pytest.fixture(scope="session")
def ferry_site(tmp_path_factory):
    return install_ferry(tmp_path_factory.mktemp("site"))


@pytest.fixture
def ferry(ferry_site, monkeypatch):
    """Ferry is installed for one test, in this process and in any that it starts."""
    monkeypatch.syspath_prepend(ferry_site)
    monkeypatch.setenv("PYTHONPATH", str(ferry_site), prepend=os.pathsep)
    catalog._entry_points.cache_clear()
    yield
    catalog._entry_points.cache_clear()
