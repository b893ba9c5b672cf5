"""The artifacts of a player's turn and of the table window."""

import pytest

from conjury.testing import choices, play
from tests.games.claim.helpers import (
    battle,
    claim,
    followers,
    hand,
    pass_until,
    piles,
    plays,
    public,
    ranks,
    trick,
    uses,
    winner,
)

LOW, HIGH = "goblin-1 goblin-2 goblin-3", "goblin-4 goblin-5 goblin-6"


def test_boots_add_2_to_each_of_the_next_two_cards():
    state = battle(HIGH, LOW, artifacts=("boots",))
    play(state, "use boots")
    seen = []
    for mine, theirs in zip(HIGH.split(), LOW.split(), strict=True):
        trick(state, mine, theirs)
        seen.append(ranks(state)[0])

    assert seen == [6, 7, 6]


def test_boots_in_the_table_window_wait_for_the_next_card():
    state = battle(HIGH, LOW, artifacts=("boots",))
    play(state, "play goblin-4", "play goblin-1", "use boots")
    assert ranks(state) == [4, 1]

    trick(state, "goblin-5", "goblin-2")

    assert ranks(state) == [7, 2]


def test_the_axe_takes_2_from_an_opponents_next_two_cards_with_no_floor():
    state = battle(HIGH, LOW, artifacts=("axe",))
    play(state, "use axe 1")
    seen = []
    for mine, theirs in zip(HIGH.split(), LOW.split(), strict=True):
        trick(state, mine, theirs)
        seen.append(ranks(state)[1])

    assert seen == [-1, 0, 3]


def test_the_axe_cannot_aim_at_a_partner():
    state = battle("goblin-1", "goblin-2", "goblin-3", "goblin-4", artifacts=("axe",))

    assert uses(state) == {"axe 1", "axe 3"}


def test_all_rank_changes_add_up():
    state = claim("druid-9 goblin-9", "druid-1 goblin-7", artifacts=("axe", "sword"))
    trick(state, "druid-9", "druid-1")
    pass_until(state)
    play(state, "use axe 1", "play goblin-9", "use sword", "play goblin-7")

    assert ranks(state) == [9, 7 + 3 + 3 - 2]


def test_the_shield_needs_an_opponents_card_and_takes_3_from_it():
    state = battle("goblin-2", "goblin-4", artifacts=("shield",))
    assert uses(state) == set()

    play(state, "play goblin-2", "play goblin-4", "use shield 1")

    assert (ranks(state), winner(state)) == ([2, 1], 0)


def test_the_shield_hits_the_later_of_two_cards():
    state = battle(HIGH, LOW, artifacts=("bow", "shield"))
    play(state, "use bow", "play goblin-4", "play goblin-6", "use shield 0")
    trick(state, "goblin-1", "goblin-2")

    assert ranks(state) == [4, 3, 1, 2]


def test_the_sword_adds_3_to_the_card_that_a_shapeshifter_swaps_in():
    state = claim("goblin-4", "shapeshifter-0", deck="goblin-2", artifacts=("", "sword"))
    play(state, "play goblin-4", "use sword", "play shapeshifter-0")

    assert (ranks(state), winner(state)) == ([4, 5], 1)


def test_a_stein_on_the_lead_sets_the_led_faction_and_the_card_scores_as_printed():
    state = battle("dwarf-9 goblin-1", "undead-3 dwarf-1", artifacts=("stein",))
    play(state, "use stein undead", "play dwarf-9")
    assert plays(state) == {"undead-3"}

    trick(state, "undead-3")

    assert piles(state) == ["dwarf-9 undead-3", ""]


def test_a_stein_naming_the_led_faction_makes_any_card_legal_and_follow():
    state = battle("goblin-5 goblin-6", "goblin-1 undead-9", artifacts=("", "stein"))
    play(state, "play goblin-5", "use stein goblin", "play undead-9")

    assert winner(state) == 1
    assert public(state)["seats"][1]["lacks"] == []


def test_a_stein_naming_another_faction_keeps_the_duty_but_the_card_does_not_follow():
    state = battle("goblin-5 goblin-6", "goblin-9 undead-9", artifacts=("", "stein"))
    play(state, "play goblin-5", "use stein knight")
    assert plays(state) == {"goblin-9"}

    trick(state, "goblin-9")

    assert winner(state) == 0


def test_a_knight_beats_a_card_led_as_a_goblin():
    state = battle("undead-9", "knight-2", artifacts=("stein",))
    play(state, "use stein goblin", "play undead-9", "play knight-2")

    assert winner(state) == 1


@pytest.mark.parametrize("card", ["shapeshifter-5", "undead-5", "wizard-5", "seer-5"])
def test_a_card_under_the_stein_has_no_power_of_its_own(card):
    state = claim(card, "goblin-1", deck="knight-9", artifacts=("stein",))
    play(state, "use stein goblin", f"play {card}", "play goblin-1")

    assert (hand(state, 0), piles(state)) == (["knight-9"], ["", ""])
    assert choices(state) == {"play knight-9"}


def test_the_ring_lets_any_card_follow_and_keep_its_power():
    state = battle("goblin-5 goblin-6", "goblin-1 wizard-9", artifacts=("", "ring"))
    play(state, "play goblin-5", "use ring", "play wizard-9")

    assert (winner(state), public(state)["seats"][1]["potions"]) == (1, 1)


def test_the_leader_cannot_use_the_ring_even_on_a_second_card():
    state = battle(HIGH, LOW, artifacts=("ring bow",))
    play(state, "use bow", "play goblin-4")

    assert uses(state) == set()


def test_under_the_bow_each_plays_two_cards_following_the_first():
    state = battle("goblin-4 goblin-5 undead-9", "goblin-9 undead-1 dwarf-2", artifacts=("bow",))
    play(state, "use bow", "play goblin-4")
    assert (state.to_move(), plays(state)) == (0, {"goblin-5"})

    trick(state, "goblin-5", "goblin-9", "undead-1")

    assert piles(state) == ["", "goblin-4 goblin-5 goblin-9 undead-1"]


def test_the_bow_needs_two_cards():
    assert uses(battle("goblin-1", "goblin-2", artifacts=("bow",))) == set()


def test_the_bow_in_phase_1_leaves_everyone_a_follower_short_and_can_make_two_bears():
    state = claim(
        "goblin-4 goblin-5", "druid-1 druid-2", deck="dwarf-1 dwarf-2", artifacts=("bow",)
    )
    play(state, "use bow")
    trick(state, "goblin-4", "goblin-5", "druid-1", "druid-2")
    assert (hand(state, 0), hand(state, 1)) == (["dwarf-1"], ["dwarf-2"])

    trick(state, "dwarf-1", "dwarf-2")

    assert ranks(state) == [1, 8]


def test_under_the_bow_only_the_winning_card_counts_as_winning():
    state = battle("goblin-4 wizard-9", "goblin-1 goblin-2", artifacts=("bow",))
    play(state, "use bow")
    trick(state, "goblin-4", "wizard-9", "goblin-1", "goblin-2")

    assert (winner(state), public(state)["seats"][0]["potions"]) == (0, 0)


def test_the_horse_swaps_in_any_other_card_and_the_led_faction_stays():
    state = battle("goblin-4 undead-9", "goblin-1 undead-1", artifacts=("horse",))
    play(state, "play goblin-4", "play goblin-1", "use horse")
    assert choices(state) == {"play undead-9"}

    trick(state, "undead-9")

    assert (winner(state), hand(state, 0)) == (1, ["goblin-4"])
    assert public(state)["seats"][0]["known_hand"] == ["goblin-4"]


def test_the_horses_card_inherits_the_old_marks_and_takes_no_new_ones():
    state = battle("goblin-9 goblin-8", "goblin-1 undead-8", artifacts=("", "boots ring horse"))
    play(state, "play goblin-9", "use boots", "use ring", "play goblin-1", "use horse")
    trick(state, "undead-8")
    assert (ranks(state), winner(state)) == ([9, 10], 1)

    trick(state, "goblin-1", "goblin-8")

    assert ranks(state) == [3, 8]


def test_the_horse_needs_a_card_in_hand():
    state = battle("goblin-4", "goblin-1", artifacts=("horse",))
    trick(state, "goblin-4", "goblin-1")

    assert uses(state) == set()


def test_the_horse_returns_what_a_shapeshifter_swapped_in_and_brings_one_that_does_not_swap():
    state = claim(
        "shapeshifter-1 shapeshifter-2", "goblin-1 goblin-2", deck="goblin-9", artifacts=("horse",)
    )
    play(state, "play shapeshifter-1", "play goblin-1", "use horse", "play shapeshifter-2")

    assert (hand(state, 0), followers(state, 1)) == (["goblin-9"], ["shapeshifter-1"])


def test_the_hourglass_returns_what_a_shapeshifter_swapped_in_and_keeps_the_new_prize():
    state = claim("shapeshifter-1", "goblin-1", deck="goblin-9", artifacts=("crown", "hourglass"))
    play(state, "play shapeshifter-1", "play goblin-1", "pass", "use hourglass")

    assert (state.to_move(), choices(state)) == (0, {"play goblin-9"})
    assert public(state)["prizes"] == ["shapeshifter-1"]


def test_after_the_hourglass_what_was_spent_stays_spent_the_bow_included():
    state = battle(HIGH, LOW, artifacts=("bow sword", "hourglass"))
    play(state, "use bow", "use sword")
    trick(state, "goblin-4", "goblin-5", "goblin-1", "goblin-2")
    play(state, "use hourglass")
    assert (hand(state, 0), hand(state, 1)) == (HIGH.split(), LOW.split())

    trick(state, "goblin-4", "goblin-1")

    assert (ranks(state), piles(state)) == ([4, 1], ["goblin-1 goblin-4", ""])


def test_the_necklace_gives_both_tricks_to_the_second_winner():
    state = battle("goblin-9 goblin-1", "goblin-2 goblin-3", artifacts=("crown", "necklace"))
    play(state, "play goblin-9", "play goblin-2", "pass", "use necklace")
    trick(state, "goblin-1", "goblin-3")
    pass_until(state)

    assert piles(state) == ["", "goblin-1 goblin-2 goblin-3 goblin-9"]


def test_trolls_and_dwarves_under_the_necklace_keep_their_powers_of_collecting():
    state = battle("troll-9 troll-2 goblin-1", "dwarf-5 undead-1 goblin-2", artifacts=("necklace",))
    play(state, "play troll-9", "play dwarf-5", "use necklace", "play troll-2", "play undead-1")

    assert piles(state) == ["troll-9 undead-1", "dwarf-5"]
    assert public(state)["waiting"] == ["troll-2"]


def test_a_giant_under_the_necklace_crushes_but_a_wizard_or_dragon_does_nothing():
    state = battle(
        "wizard-9 dragon-1 gnome-1",
        "giant-5 gnome-3 gnome-3",
        piles=("", "gnome-5"),
        artifacts=("necklace",),
    )
    play(state, "play wizard-9", "play giant-5", "use necklace", "play dragon-1", "play gnome-3")

    assert (piles(state)[1], public(state)["seats"][0]["potions"]) == ("", 0)


@pytest.mark.parametrize(("phase", "cards"), [(1, 2), (2, 1)])
def test_the_necklace_needs_phase_2_and_cards_in_hand(phase, cards):
    hands = [" ".join(held.split()[:cards]) for held in (HIGH, LOW)]
    state = claim(*hands, artifacts=("necklace",), phase=phase)
    trick(state, "goblin-4", "goblin-1")

    assert choices(state) == {"pass"}
