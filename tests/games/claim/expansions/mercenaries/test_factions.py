"""Cyclopes."""

import pytest

from tests.games.claim.helpers import (
    at_the_vote,
    public,
    vote,
)


@pytest.mark.parametrize(
    ("scored", "side"),
    [
        (("cyclops-1 cyclops-2", "cyclops-9"), 1),
        (("cyclops-1 cyclops-2", "goblin-1"), 0),
        (("cyclops-3 cyclops-4", "cyclops-2 cyclops-9"), 1),
        (("cyclops-1 cyclops-2 cyclops-3", "", "cyclops-8 cyclops-9"), 2),
        (("cyclops-5 cyclops-7", "crown:cyclops cyclops-6"), 1),
        (("goblin-1", "goblin-2"), None),
    ],
    ids=["fewest", "not none", "lowest card", "three sides", "next lowest", "nobody"],
)
def test_cyclopes_vote_for_the_side_with_fewest(scored, side):
    assert vote(at_the_vote(*scored, also="cyclops"), "cyclops") == side


def test_a_view_says_how_the_vote_is_counted():
    state = at_the_vote("cyclops-3", "cyclops-2")

    assert public(state)["vote_counts"]["cyclops"] == {
        "rule": "fewest",
        "totals": [1, 1],
        "on_tie": True,
        "cards": [[{"card": "cyclops-3", "weight": 1}], [{"card": "cyclops-2", "weight": 1}]],
    }
