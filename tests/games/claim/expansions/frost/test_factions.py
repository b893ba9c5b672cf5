"""Ice Kings and Queens, Yetis and Frostbeasts."""

import pytest

from conjury.testing import play
from tests.games.claim.helpers import (
    at_the_vote,
    battle,
    pass_until,
    piles,
    public,
    trick,
    vote,
)


def test_a_king_and_queen_of_one_rank_both_leave_before_the_vote():
    state = at_the_vote("ice-king-10 ice-queen-10 ice-king-2", "ice-king-3 ice-queen-2")

    assert (vote(state, "ice-king"), vote(state, "ice-queen")) == (1, 1)
    assert public(state)["vote_changes"] == [
        {"faction": "ice-king", "side": 0, "left": ["ice-king-10", "ice-queen-10"], "joined": []}
    ]


def test_scores_leave_them_out_while_the_game_goes_on_and_the_end_tells_of_it():
    state = battle("dwarf-1", "dwarf-2", piles=("ice-king-4 ice-queen-4",))
    assert state.scores() == [0, 0]

    events = play(state, "play dwarf-1", "play dwarf-2")

    assert [event.kind for event in events[-2:]] == ["recount", "over"]


def test_a_crown_marries_nobody():
    state = at_the_vote("crown:ice-king ice-queen-5", "")

    assert state.scores() == [2, 0]


def test_a_couple_that_has_left_matches_no_viking():
    state = at_the_vote("ice-king-4 ice-queen-4 viking-4", "viking-5")

    assert vote(state, "viking") == 1


@pytest.mark.parametrize(
    ("cards", "leader"),
    [
        (("yeti-9", "goblin-1", "goblin-2"), 1),
        (("yeti-1", "yeti-2", "yeti-9"), 0),
        (("yeti-9", "yeti-1", "goblin-2"), 0),
        (("goblin-9", "yeti-1", "goblin-2"), 0),
        (("yeti-9", "goblin-1", "dragon-2"), 2),
    ],
    ids=["it wins", "round the table", "a later one loses", "it loses", "a dragon overrides"],
)
def test_the_last_yeti_passes_on_the_lead(cards, leader):
    state = battle(*(f"{card} dwarf-{n}" for n, card in enumerate(cards)))
    trick(state, *cards)

    assert state.to_move() == leader


def test_the_horn_overrides_a_yeti():
    state = battle("yeti-9 dwarf-0", "goblin-1 dwarf-1", artifacts=("horn",))
    trick(state, "yeti-9", "goblin-1")
    pass_until(state, "result")
    play(state, "use horn")

    assert state.to_move() == 0


@pytest.mark.parametrize("other", ["frostbeast-1", "dwarf-1", "troll-1"])
def test_a_frostbeast_that_wins_discards_the_other_cards_before_their_powers(other):
    state = battle("frostbeast-9", other)
    trick(state, "frostbeast-9", other)

    assert (piles(state), public(state)["discards"]) == (["frostbeast-9", ""], [other])


def test_a_frostbeast_that_loses_is_only_a_card():
    state = battle("goblin-1", "frostbeast-9")
    trick(state, "goblin-1", "frostbeast-9")

    assert piles(state)[0] == "frostbeast-9 goblin-1"


def test_a_frostbeast_spares_waiting_trolls_and_cards_set_aside():
    hands = "troll-9 goblin-1 frostbeast-9", "troll-1 goblin-2 goblin-3"
    state = battle(*hands, artifacts=("necklace",))
    trick(state, "troll-9", "troll-1")
    pass_until(state)
    play(state, "play goblin-1", "play goblin-2", "use necklace")
    trick(state, "frostbeast-9", "goblin-3")

    assert piles(state)[0] == "frostbeast-9 goblin-1 goblin-2 troll-1 troll-9"


@pytest.mark.parametrize(
    ("use", "scored"),
    [("horn", ["frostbeast-9", "goblin-1"]), ("spear frostbeast-9", ["goblin-1", ""])],
)
def test_the_horn_and_the_spear_stop_a_frostbeast(use, scored):
    state = battle("frostbeast-9", "goblin-1", artifacts=("", use.split()[0]))
    trick(state, "frostbeast-9", "goblin-1")
    pass_until(state, "result")
    play(state, f"use {use}")

    assert piles(state) == scored
