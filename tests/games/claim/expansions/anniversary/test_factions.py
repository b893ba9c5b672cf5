"""Automatons, Bards, Griffons and Vikings."""

import pytest

from conjury.testing import play
from tests.games.claim.helpers import (
    at_the_vote,
    battle,
    claim,
    piles,
    plays,
    public,
    ranks,
    tally,
    trick,
    vote,
    winner,
)


def after_automaton(own, other, **position):
    state = claim(f"automaton-9 {own} dwarf-0", f"goblin-0 {other} dwarf-1", **position)
    trick(state, "automaton-9", "goblin-0")
    return state


def test_an_automaton_that_wins_also_wins_the_next_trick_and_no_more():
    state = after_automaton("goblin-1", "knight-9")
    assert tally(state, "sure win") == [1, 0]

    trick(state, "goblin-1", "knight-9")
    assert (winner(state), public(state)["verdict"]["plays"][0]["cause"]) == (0, "automaton")

    trick(state, "dwarf-0", "dwarf-1")
    assert winner(state) == 1


@pytest.mark.parametrize("card", ["automaton-1", "wizard-1", "seer-1", "zombie-1", "werewolf-1"])
def test_the_sure_win_sets_off_no_power_that_needs_a_card_to_win(card):
    state = after_automaton(card, "goblin-2")

    events = play(state, f"play {card}", "play goblin-2")

    assert [e.kind for e in events] == ["play", "play", "won", "take", "draw", "clear", "trick"]


def test_the_sure_win_still_scores_undead_and_resists_a_basilisk():
    state = after_automaton("goblin-4", "basilisk-4")
    trick(state, "goblin-4", "basilisk-4")
    undead = after_automaton("undead-1", "undead-9")
    trick(undead, "undead-1", "undead-9")

    assert (winner(state), piles(state), piles(undead)[0]) == (0, ["", ""], "undead-1 undead-9")


def test_an_automaton_wins_nothing_more_in_phase_2_or_into_it():
    into = claim("automaton-9", "goblin-0", deck="goblin-1 goblin-2")
    trick(into, "automaton-9", "goblin-0", "goblin-1", "goblin-2")
    within = after_automaton("goblin-1", "goblin-2", phase=2)
    trick(within, "goblin-1", "goblin-2")

    assert winner(into) == winner(within) == 1


@pytest.mark.parametrize(
    ("scored", "side"),
    [
        (("bard-1 bard-2", "bard-5 bard-7 bard-9"), 0),
        (("bard-1 bard-2 bard-9", "bard-4 bard-5"), 1),
        (("bard-4 crown:bard bard-6", "bard-8 bard-9"), 0),
        (("runestone:bard bard-0", "bard-1"), 1),
        (("bard-5", "crown:bard"), None),
    ],
    ids=["longest", "higher run", "crown", "runestone", "tied"],
)
def test_bards_vote_for_the_longest_run(scored, side):
    assert vote(at_the_vote(*scored), "bard") == side


@pytest.mark.parametrize(
    ("card", "phase", "rank"), [("goblin-3", 2, 8), ("goblin-4", 2, 4), ("goblin-3", 1, 3)]
)
def test_a_scored_griffon_adds_5_to_cards_of_its_rank_in_phase_2(card, phase, rank):
    state = claim(card, "dwarf-3", piles=("griffon-3",), phase=phase)
    trick(state, card, "dwarf-3")

    assert ranks(state) == [rank, 3]


def test_a_griffon_goes_by_the_printed_rank():
    state = battle("goblin-3", "goblin-1", piles=("griffon-3 griffon-4 unicorn-0",))
    trick(state, "goblin-3", "goblin-1")

    assert ranks(state)[0] == 3 + 1 + 5


@pytest.mark.parametrize("card", ["demon-5", "sandworm-5"])
def test_a_hidden_card_gets_the_griffons_bonus_only_when_it_is_shown(card):
    state = battle(card, "goblin-1", piles=("griffon-5",))
    trick(state, *plays(state))
    assert public(state)["trick"][0]["changes"] == []

    trick(state, "goblin-1")

    assert ranks(state)[0] == 10


@pytest.mark.parametrize(
    ("own", "total"),
    [("viking-3", 1), ("viking-3 dwarf-3 goblin-3", 2), ("viking-5 viking-6 crown:dwarf", 3)],
)
def test_a_viking_counts_twice_if_another_card_in_its_pile_has_its_rank(own, total):
    state = at_the_vote(own, "undead-3")

    assert public(state)["vote_counts"]["viking"]["totals"] == [total, None]
