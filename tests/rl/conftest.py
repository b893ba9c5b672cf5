import pytest


@pytest.fixture(autouse=True)
def _with_ferry(ferry):
    """Every adapter must also take a game from another package, with no observations of its own."""
