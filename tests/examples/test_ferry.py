"""Once Ferry is installed it appears everywhere, though nothing in Conjury names it."""

from pathlib import Path

import pytest

import conjury
from examples.ferry.test_ferry import *  # noqa: F403 - its own tests run with ours

pytestmark = pytest.mark.usefixtures("ferry")


def test_it_is_listed_beside_the_other_games():
    assert conjury.game_names() == ["claim", "ferry", "first-class", "wands"]


def test_no_source_of_conjury_names_it():
    sources = (Path(__file__).parents[2] / "src").rglob("*.py")

    assert not [path for path in sources if "ferry" in path.read_text("utf-8").lower()]
