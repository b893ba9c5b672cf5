"""What every test shares: the check of which engine runs, and repeatable generated cases."""

import os

import pytest
from hypothesis import HealthCheck, settings

import conjury

ENGINE = "compiled" if conjury.COMPILED else "plain"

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


def pytest_report_header():
    return f"conjury: {ENGINE} engine"
