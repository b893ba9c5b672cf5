"""Once Ferry is installed it appears everywhere, though nothing in Conjury names it."""

from pathlib import Path

import pytest

import conjury
from conjury.coach import hints
from conjury.testing import play
from examples.ferry.test_ferry import *  # noqa: F403 - its own tests run with ours

pytestmark = pytest.mark.usefixtures("ferry")


def test_it_is_listed_beside_the_other_games():
    assert conjury.game_names() == ["claim", "ferry", "first-class", "wands"]


def test_no_source_of_conjury_names_it():
    sources = (Path(__file__).parents[2] / "src").rglob("*.py")

    assert not [path for path in sources if "ferry" in path.read_text("utf-8").lower()]


def test_the_coach_finds_the_crate_that_fills_the_ferry():
    state = conjury.load("ferry").start(seed=1, arrange={"quay": ["1", "3", "5"] * 2})
    play(state, "load 1", "load 1", "load 3")

    [best] = hints(state.seen_by(state.to_move()), count=1)

    assert best.moves == ("load 5",)
