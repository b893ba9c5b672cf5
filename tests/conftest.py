"""What every test shares: the check of which engine runs, repeatable cases, and a fourth game."""

import os

import pytest
from hypothesis import HealthCheck, settings

import conjury
from conjury.engine import catalog
from tests.examples.ferry import install_ferry

ENGINE = "compiled" if conjury.COMPILED else "plain"

# Nothing that these test is compiled, so one run is enough. The API's tests show that a plain
# engine serves.
ONE_ENGINE = ("tests/server/", "tests/packaging/", "tests/lab/balance/")
BOTH_ENGINES = ("tests/server/test_api.py",)

settings.register_profile(
    "conjury", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("conjury")


def pytest_configure(config):
    expected = os.environ.get("CONJURY_EXPECT_ENGINE", ENGINE)
    if expected != ENGINE:
        raise pytest.UsageError(
            f"This run is meant for the {expected} engine, but {conjury.__file__} is {ENGINE}."
        )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(ONE_ENGINE) and not item.nodeid.startswith(BOTH_ENGINES):
            item.add_marker("slow")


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
