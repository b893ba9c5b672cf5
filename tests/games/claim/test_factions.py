"""Each faction's power, alone and beside the others."""

import pytest

from conjury.games.claim.core.factions import FACTIONS
from conjury.testing import choices, play
from tests.games.claim.helpers import (
    battle,
    claim,
    followers,
    hand,
    piles,
    plays,
    public,
    ranks,
    refusal,
    trick,
    winner,
)


def test_a_knight_beats_any_goblin_lead():
    state = battle("goblin-9", "knight-2")
    trick(state, "goblin-9", "knight-2")

    assert winner(state) == 1


def test_a_knight_must_still_follow_a_goblin_if_it_can():
    state = battle("goblin-9 dwarf-1", "knight-2 goblin-0")
    trick(state, "goblin-9")

    assert plays(state) == {"goblin-0"}


def test_a_knight_is_nothing_on_another_lead():
    state = battle("undead-1", "goblin-2", "knight-9")
    trick(state, "undead-1", "goblin-2", "knight-9")

    assert winner(state) == 0


def test_the_higher_of_two_knights_wins_over_a_doppelganger():
    state = battle("goblin-9", "knight-2", "doppelganger-9", "knight-3")
    trick(state, "goblin-9", "knight-2", "doppelganger-9", "knight-3")

    assert public(state)["verdict"]["order"] == [3, 1, 0, 2]


def test_each_collected_giant_crushes_one_gnome_of_its_rank():
    state = battle("giant-5", "giant-3", piles=("gnome-5", "gnome-5 gnome-5 gnome-3 gnome-7"))
    trick(state, "giant-5", "giant-3")

    assert piles(state) == ["giant-3 giant-5 gnome-5", "gnome-5 gnome-7"]


def test_a_giant_crushes_the_worst_placed_opponent_who_has_its_gnome():
    state = battle("giant-7", "giant-1", "giant-3", piles=("", "gnome-7", "gnome-7 gnome-1"))
    trick(state, "giant-7", "giant-1", "giant-3")

    assert piles(state)[1:] == ["", "gnome-7"]


def test_giants_do_nothing_in_phase_1():
    state = claim("giant-5", "giant-3", piles=("", "gnome-5"))
    trick(state, "giant-5", "giant-3")

    assert piles(state) == ["", "gnome-5"]


def test_every_undead_played_in_phase_1_goes_to_the_winner():
    state = claim("goblin-1", "undead-9", deck="undead-2")
    trick(state, "goblin-1", "undead-9")

    assert piles(state) == ["undead-9", ""]
    assert hand(state, 0) == ["undead-2"]


def test_dwarves_go_to_the_loser_in_phase_2():
    state = battle("dwarf-9", "goblin-3")
    trick(state, "dwarf-9", "goblin-3")

    assert piles(state) == ["goblin-3", "dwarf-9"]


def test_dwarves_go_to_the_worst_placed_of_two_losers():
    state = battle("dwarf-9", "dwarf-1", "dwarf-5")
    trick(state, "dwarf-9", "dwarf-1", "dwarf-5")

    assert piles(state) == ["", "dwarf-1 dwarf-5 dwarf-9", ""]


def test_dwarves_never_go_to_the_winners_partner():
    state = battle("dwarf-9", "dwarf-3", "dwarf-0", "dwarf-5")
    trick(state, "dwarf-9", "dwarf-3", "dwarf-0", "dwarf-5")

    assert piles(state) == ["", "dwarf-0 dwarf-3 dwarf-5 dwarf-9"]


@pytest.mark.parametrize("phase", [1, 2])
@pytest.mark.parametrize("led", [kind.id for kind in FACTIONS if kind.id != "doppelganger"])
def test_a_doppelganger_follows_any_faction_without_its_power(led, phase):
    prize = "shapeshifter-1" if led == "shapeshifter" else f"{led}-7"
    state = claim(f"{led}-3 dwarf-0", f"doppelganger-9 {led}-5", deck=prize, phase=phase)
    trick(state, f"{led}-3")
    assert plays(state) == {"doppelganger-9", f"{led}-5"}

    trick(state, "doppelganger-9")

    assert winner(state) == 1
    assert state.to_move() == (0 if led == "dragon" else 1)
    assert public(state)["asked"]["kind"] == "play"
    assert public(state)["seats"][1]["potions"] == 0
    assert ("doppelganger-9" in piles(state)[1]) == (phase == 2)


def test_nobody_must_spend_a_doppelganger_to_follow():
    state = battle("goblin-3 dwarf-0", "doppelganger-9 undead-1")
    trick(state, "goblin-3")

    assert plays(state) == {"doppelganger-9", "undead-1"}


def test_a_led_doppelganger_is_a_faction_like_any_other():
    state = battle("doppelganger-3 dwarf-0", "doppelganger-1 undead-9")
    trick(state, "doppelganger-3")

    assert plays(state) == {"doppelganger-1"}


def test_whoever_played_the_last_dragon_leads_next():
    state = battle("dragon-9 goblin-1", "dragon-2 goblin-2", "undead-1 goblin-3")
    trick(state, "dragon-9", "dragon-2", "undead-1")

    assert (winner(state), state.to_move()) == (0, 1)


@pytest.mark.parametrize(
    ("hands", "is_told"),
    [
        (("goblin-9 goblin-1", "dragon-2 dragon-3"), True),
        (("dragon-9 goblin-1", "goblin-2 goblin-3"), False),
        (("goblin-9", "dragon-2"), False),
    ],
    ids=["by the loser", "by the winner", "in the last trick"],
)
def test_a_dragon_is_announced_only_when_it_changes_who_leads(hands, is_told):
    events = play(battle(*hands), *(f"play {held.split()[0]}" for held in hands))

    assert ("lead" in [event.kind for event in events]) == is_told


def test_a_dragon_leads_into_phase_2():
    state = claim("goblin-9", "dragon-0")
    trick(state, "goblin-9", "dragon-0")

    assert (public(state)["phase"], state.to_move()) == (2, 1)


def test_a_winner_collects_only_the_highest_troll_played_or_waiting():
    state = battle("troll-9 goblin-1 goblin-2", "troll-4 goblin-5 goblin-6")
    trick(state, "troll-9", "troll-4")
    assert (piles(state), public(state)["waiting"]) == (["troll-9", ""], ["troll-4"])

    trick(state, "goblin-1", "goblin-5")

    assert piles(state) == ["troll-9", "goblin-1 goblin-5 troll-4"]


def test_the_last_tricks_winner_takes_every_troll():
    state = battle("troll-9 troll-1", "troll-4 troll-2")
    trick(state, "troll-9", "troll-4", "troll-1", "troll-2")

    assert piles(state) == ["troll-9", "troll-1 troll-2 troll-4"]


def test_who_wins_with_a_seer_may_take_the_top_card_and_leave_the_prize():
    state = claim("seer-5", "seer-1", deck="goblin-1 knight-9")
    trick(state, "seer-5", "seer-1")
    assert choices(state) == {"take goblin-1", "take blind"}
    assert (state.view(0)["deck_top"], state.view(1)["deck_top"]) == (["knight-9"], [])

    play(state, "take blind")

    assert (hand(state, 0), hand(state, 1)) == (["knight-9"], ["goblin-1"])


def test_a_seer_who_takes_the_prize_knows_what_the_loser_draws():
    state = claim("seer-5", "seer-1", deck="goblin-1 knight-9")
    play(state, "play seer-5", "play seer-1", "take goblin-1")

    assert state.view(0)["seats"][1]["known_hand"] == ["knight-9"]
    assert public(state)["seats"][1]["known_hand"] == []


def test_a_prize_that_a_seer_leaves_over_stays_for_the_next_trick():
    deck = "goblin-1 goblin-2 knight-9 goblin-3"
    state = claim("seer-5 seer-6", "seer-1 seer-2", deck=deck, prizes=2)
    play(state, "play seer-5", "play seer-1", "take blind", "take goblin-2")

    assert public(state)["prizes"] == ["goblin-1", "goblin-3"]


def test_a_seer_sees_nothing_in_phase_2():
    state = battle("seer-5", "seer-1")
    trick(state, "seer-5", "seer-1")

    assert state.is_over()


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
