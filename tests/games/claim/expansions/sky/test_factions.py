"""Angels, Eagles, Pterosaurs, Lightning Elementals and Vulturekin."""

import pytest

import conjury
from conjury.testing import choices, play
from tests.games.claim.helpers import (
    at_the_vote,
    battle,
    claim,
    hand,
    hands_sampled,
    pass_until,
    piles,
    plays,
    public,
    ranks,
    refusal,
    trick,
    vote,
)


@pytest.mark.parametrize(
    ("own", "total"),
    [("angel-3", 2), ("angel-3 dwarf-3", 1), ("angel-3 angel-11 dwarf-3", 3), ("crown:angel", 2)],
)
def test_an_angel_counts_twice_if_nothing_else_in_its_pile_has_its_rank(own, total):
    state = at_the_vote(own, "undead-3 undead-5")

    assert public(state)["vote_counts"]["angel"]["totals"] == [total, None]


def test_a_tie_of_angels_goes_by_printed_ranks():
    assert vote(at_the_vote("angel-4", "angel-1 angel-2 dwarf-1 dwarf-2"), "angel") == 0


def test_eagles_may_not_be_led_twice_in_a_row():
    state = battle("eagle-9 eagle-8 dwarf-5 dwarf-6", "eagle-1 dwarf-1 dwarf-2 dwarf-3")
    trick(state, "eagle-9", "eagle-1")
    assert plays(state) == {"dwarf-5", "dwarf-6"}
    assert (
        refusal(state, "play eagle-8")
        == "Eagles were led to the last trick, so lead another faction."
    )

    trick(state, "dwarf-5", "dwarf-1")

    assert plays(state) == {"eagle-8", "dwarf-6"}


def test_a_leader_with_only_eagles_leads_one_and_so_shows_the_rest():
    state = battle("eagle-9 eagle-8 eagle-7", "eagle-1 dwarf-1 dwarf-2")
    trick(state, "eagle-9", "eagle-1", "eagle-8")

    assert all(own[0].startswith("eagle") for own in hands_sampled(state, 1, 0, 20))


def test_the_eagles_are_barred_into_phase_2():
    deck = "eagle-5 dwarf-1 dwarf-5 dwarf-2"
    state = claim("undead-9 eagle-9", "undead-1 eagle-1", deck=deck)
    trick(state, "undead-9", "undead-1", "eagle-9", "eagle-1")

    assert (hand(state, 0), plays(state)) == (["dwarf-5", "eagle-5"], {"dwarf-5"})


def test_the_stein_and_a_satyr_let_a_barred_eagle_be_led():
    hands = "eagle-9 eagle-8 dwarf-5", "eagle-1 dwarf-1 dwarf-2"
    stein = battle(*hands, artifacts=("stein",))
    satyr = claim(*hands, deck="dwarf-3 dwarf-4 satyr-1")
    for state in (stein, satyr):
        trick(state, "eagle-9", "eagle-1")
        pass_until(state)
    play(stein, "use stein dwarf")

    assert plays(stein) == plays(satyr) == {"eagle-8", "dwarf-5"}


def test_a_trick_that_the_hourglass_ended_bars_no_eagle():
    state = battle("eagle-9 dwarf-5", "eagle-1 dwarf-1", artifacts=("hourglass",))
    play(state, "play eagle-9", "play eagle-1", "use hourglass")

    assert "eagle-9" in plays(state)


@pytest.mark.parametrize(
    ("scored", "side"),
    [
        (("pterosaur-7 pterosaur-11", "pterosaur-0"), 1),
        (("pterosaur-1 pterosaur-11", "pterosaur-6"), 1),
        (("pterosaur-7", ""), None),
    ],
    ids=["count", "tie", "alone"],
)
def test_pterosaurs_from_7_up_count_for_nothing(scored, side):
    assert vote(at_the_vote(*scored), "pterosaur") == side


def test_scored_lightning_is_discarded_for_1_each():
    state = battle("dwarf-3", "dwarf-4", piles=("lightning-0 lightning-9 undead-1", "lightning-5"))
    assert choices(state) == {"play dwarf-3", "boost lightning-0", "boost lightning-9"}
    assert "from your score pile" in refusal(state, "boost lightning-5")

    play(state, "boost lightning-9", "boost lightning-0", "play dwarf-3", "play dwarf-4")

    assert (ranks(state), piles(state)[0]) == ([5, 4], "undead-1")


def test_there_is_no_boost_in_phase_1_or_from_a_token():
    early = claim("dwarf-3", "dwarf-4", piles=("lightning-0",))
    crowned = battle("dwarf-3", "dwarf-4", piles=("crown:lightning",))

    assert choices(early) == choices(crowned) == {"play dwarf-3"}


def test_the_vulturekins_side_scores_two_discards_which_count_in_other_votes():
    state = at_the_vote("", "vulturekin-1", discards="dwarf-1 dwarf-2 dwarf-3")

    assert (piles(state)[1].count("dwarf"), state.scores()) == (2, [0, 2])


def test_the_vulturekins_vote_stands_whatever_is_drawn():
    rows = [{"kind": "faction", "faction": "crow", "power": "vote fewest; vote scores discards 2"}]
    rows += [{"kind": "card", "faction": "crow", "value": n, "copies": 1} for n in range(5)]
    game = conjury.load("claim", cards=rows + conjury.load("claim").card_rows, artifacts=False)
    scored, discards = [["crow-0"], ["crow-1", "crow-2"]], ["crow-3", "crow-4"]

    state = game.start(
        0, {"phase": 2, "hands": [[], []], "score_piles": scored, "discards": discards}
    )

    assert (piles(state)[0], vote(state, "crow")) == ("crow-0 crow-3 crow-4", 0)


def test_the_vulturekin_draw_nothing_before_the_end_and_no_discard_of_phase_2():
    state = battle("frostbeast-9", "goblin-1", piles=("vulturekin-1",), discards="goblin-2")
    assert state.scores() == [1, 0]

    trick(state, "frostbeast-9", "goblin-1")

    assert piles(state)[0] == "frostbeast-9 goblin-2 vulturekin-1"


def test_what_the_vulturekin_draw_may_marry_or_change_sides():
    married = at_the_vote("vulturekin-1 ice-king-4", "", discards="ice-queen-4")
    pressed = at_the_vote("vulturekin-1 pirate-4", "", discards="navy-4")

    assert (vote(married, "ice-king"), vote(pressed, "pirate")) == (None, None)
