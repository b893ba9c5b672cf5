"""The powers of Magic's factions."""

import pytest

from conjury.testing import choices, play
from tests.games.claim.helpers import (
    battle,
    claim,
    followers,
    piles,
    plays,
    public,
    ranks,
    refusal,
    trick,
    winner,
)


def test_who_wins_with_a_wizard_takes_a_potion_unseen():
    twins = [battle("wizard-5 goblin-1", "wizard-1 goblin-2", potions=(top,)) for top in (4, -2)]
    for state in twins:
        trick(state, "wizard-5", "wizard-1")

    assert [seat["potions"] for seat in public(twins[0])["seats"]] == [1, 0]
    assert twins[0].view(0) == twins[1].view(0)


def test_the_oldest_potion_changes_one_card_and_only_one_may_be_used():
    state = battle("wizard-5 wizard-6 goblin-0", "wizard-1 wizard-2 goblin-0", potions=(-2, 4))
    trick(state, "wizard-5", "wizard-1", "wizard-6", "wizard-2")
    play(state, "potion")
    assert "only one potion for each card" in refusal(state, "potion")

    trick(state, "goblin-0", "goblin-0")

    assert (ranks(state), winner(state)) == ([-2, 0], 1)


def test_trolls_go_by_printed_rank_whatever_a_potion_does():
    state = battle("wizard-5 troll-1 goblin-1", "wizard-1 troll-3 goblin-2", potions=(4,))
    play(state, "play wizard-5", "play wizard-1", "potion", "play troll-1", "play troll-3")

    assert (winner(state), public(state)["waiting"]) == (0, ["troll-1"])


def test_a_druid_that_loses_adds_3_to_the_next_card_and_then_leaves():
    state = claim("druid-9 goblin-5 goblin-6", "druid-1 goblin-3 goblin-4")
    trick(state, "druid-9", "druid-1", "goblin-5", "goblin-3")
    assert (ranks(state), winner(state)) == ([5, 6], 1)
    assert "druid-1" in public(state)["discards"]

    trick(state, "goblin-4", "goblin-6")

    assert ranks(state) == [4, 6]


def test_a_bear_lasts_into_phase_2_where_druids_make_no_more():
    state = claim("druid-9", "druid-1", deck="druid-5 druid-4")
    trick(state, "druid-9", "druid-1", "druid-5", "druid-4")

    assert (ranks(state), piles(state)) == ([5, 7], ["", "druid-4 druid-5"])


def test_the_winners_partner_gets_no_bear():
    state = claim("druid-9", "druid-1", "druid-2", "goblin-1", deck="goblin-0 goblin-0 goblin-0")
    trick(state, "druid-9", "druid-1", "druid-2", "goblin-1")

    assert [len(seat["charms"]) for seat in public(state)["seats"]] == [0, 1, 0, 0]


def test_a_led_shapeshifter_swaps_with_the_prize_which_sets_the_led_faction():
    state = claim("shapeshifter-8 dwarf-0", "goblin-1 shapeshifter-9", deck="goblin-5")
    trick(state, "shapeshifter-8")
    assert (public(state)["prizes"], plays(state)) == (["shapeshifter-8"], {"goblin-1"})

    trick(state, "goblin-1")

    assert followers(state, 0) == ["shapeshifter-8"]


def test_whether_a_shapeshifter_may_be_played_is_judged_on_the_shapeshifter():
    state = claim("goblin-3 dwarf-0", "goblin-1 shapeshifter-9", deck="goblin-9")
    trick(state, "goblin-3")

    assert plays(state) == {"goblin-1"}


@pytest.mark.parametrize(
    ("prize", "won_by"), [("goblin-9", 1), ("knight-2", 1), ("doppelganger-4", 1), ("dwarf-9", 0)]
)
def test_the_card_swapped_in_has_its_own_faction_rank_and_power(prize, won_by):
    state = claim("goblin-3", "shapeshifter-0", deck=prize)
    trick(state, "goblin-3", "shapeshifter-0")

    assert winner(state) == won_by


def test_a_shapeshifter_that_is_swapped_in_does_not_swap_again():
    state = claim("shapeshifter-1", "goblin-1", deck="shapeshifter-7")
    trick(state, "shapeshifter-1")

    assert public(state)["prizes"] == ["shapeshifter-1"]
    assert public(state)["led"] == "shapeshifter"


def test_a_shapeshifter_chooses_among_different_prizes():
    state = claim("shapeshifter-1", "goblin-1", "goblin-2", deck="dwarf-1 knight-5")
    trick(state, "shapeshifter-1")
    assert choices(state) == {"swap dwarf-1", "swap knight-5"}

    play(state, "swap knight-5")

    assert (public(state)["led"], state.to_move()) == ("knight", 1)


def test_a_shapeshifter_is_an_ordinary_card_in_phase_2():
    state = battle("shapeshifter-1", "shapeshifter-2")
    trick(state, "shapeshifter-1", "shapeshifter-2")

    assert piles(state) == ["", "shapeshifter-1 shapeshifter-2"]


@pytest.mark.parametrize("token", ["crown:gnome", "runestone:gnome"])
def test_a_giant_cannot_crush_an_artifact_that_counts_as_a_gnome(token):
    state = battle("giant-5", "giant-3", piles=("", f"gnome-1 {token}"))
    trick(state, "giant-5", "giant-3")

    assert set(piles(state)[1].split()) == {"gnome-1", token}
