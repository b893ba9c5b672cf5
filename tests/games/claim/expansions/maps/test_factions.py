"""Basilisks, Phoenixes and Unicorns."""

import pytest

from conjury.testing import play
from tests.games.claim.helpers import (
    battle,
    claim,
    hand,
    hands_sampled,
    order,
    pass_until,
    piles,
    plays,
    public,
    ranks,
    trick,
    uses,
    vote,
    winner,
)


@pytest.mark.parametrize("phase", [1, 2])
def test_a_basilisk_captures_an_equal_card_and_wins(phase):
    state = claim("goblin-4 dwarf-0", "basilisk-4 dwarf-1", phase=phase)
    trick(state, "goblin-4", "basilisk-4")

    assert winner(state) == 1
    assert piles(state)[1] == ("goblin-4" if phase == 1 else "basilisk-4 goblin-4")


def test_a_basilisk_of_another_rank_only_strays():
    state = battle("goblin-4", "basilisk-5")
    trick(state, "goblin-4", "basilisk-5")

    assert winner(state) == 0


def test_a_basilisk_must_wait_while_its_holder_can_follow():
    state = battle("goblin-4 dwarf-0", "basilisk-4 goblin-1")
    trick(state, "goblin-4")

    assert plays(state) == {"goblin-1"}


def test_a_basilisk_goes_by_changed_ranks():
    state = battle("goblin-4", "basilisk-1", artifacts=("", "sword"))
    play(state, "play goblin-4", "use sword", "play basilisk-1")

    assert winner(state) == 1


def test_a_captured_lead_is_still_followed_has_no_power_and_its_player_comes_last():
    state = battle("dragon-4 dwarf-0", "basilisk-4 dwarf-1", "dragon-9 dwarf-2")
    trick(state, "dragon-4", "basilisk-4")
    assert public(state)["captured"] == [{"seat": 0, "card": "dragon-4", "by": 1}]
    assert (piles(state)[1], plays(state)) == ("dragon-4", {"dragon-9"})

    trick(state, "dragon-9")

    assert (order(state), state.to_move()) == ([1, 2, 0], 2)


def test_a_captured_dwarf_stays_with_its_captor():
    state = battle("dwarf-4", "basilisk-4")
    trick(state, "dwarf-4", "basilisk-4")

    assert piles(state) == ["", "basilisk-4 dwarf-4"]


def test_a_basilisk_reaches_only_the_card_just_before_it():
    state = battle("goblin-4", "goblin-5", "basilisk-4")
    trick(state, "goblin-4", "goblin-5", "basilisk-4")

    assert winner(state) == 1


def test_a_basilisk_spares_its_own_players_card():
    state = battle("basilisk-4 basilisk-1", "goblin-1 goblin-2", artifacts=("bow sword",))
    play(state, "use bow", "play basilisk-4", "use sword", "play basilisk-1")

    assert [each["rank"] for each in public(state)["trick"]] == [4, 4]


def test_one_basilisk_captures_another():
    state = battle("goblin-4", "basilisk-4", "basilisk-1", artifacts=("", "", "sword"))
    play(state, "play goblin-4", "play basilisk-4", "use sword", "play basilisk-1")

    assert piles(state) == ["", "goblin-4", "basilisk-1 basilisk-4"]


def test_of_two_basilisks_that_captured_the_higher_wins():
    state = battle("goblin-4", "basilisk-4", "goblin-7", "basilisk-7")
    trick(state, "goblin-4", "basilisk-4", "goblin-7", "basilisk-7")

    assert order(state) == [3, 1, 0, 2]


@pytest.mark.parametrize("lead", ["demon-5", "sandworm-5"])
def test_a_hidden_rank_cannot_be_captured(lead):
    state = battle(lead, "basilisk-5")
    trick(state, *plays(state), "basilisk-5")

    assert winner(state) == 0


def test_a_swapped_in_basilisk_captures():
    state = claim("goblin-4", "shapeshifter-0", deck="basilisk-4")
    trick(state, "goblin-4", "shapeshifter-0")

    assert (winner(state), piles(state)[1]) == (1, "goblin-4")


def test_a_basilisk_that_the_horse_brings_in_does_not_capture():
    state = battle("goblin-4 dwarf-0", "undead-1 basilisk-4", artifacts=("", "horse"))
    play(state, "play goblin-4", "play undead-1", "use horse", "play basilisk-4")

    assert winner(state) == 0


def test_the_hourglass_gives_a_captured_card_back_and_the_horse_cannot():
    state = claim("goblin-4 dwarf-0", "basilisk-4 dwarf-1", artifacts=("hourglass horse",))
    trick(state, "goblin-4", "basilisk-4")
    assert uses(state) == {"hourglass"}

    play(state, "use hourglass")

    assert (hand(state, 0), piles(state)) == (["dwarf-0", "goblin-4"], ["", ""])


def test_a_capture_stands_when_a_rank_changes_later():
    state = battle("goblin-4", "basilisk-4", artifacts=("shield",))
    play(state, "play goblin-4", "play basilisk-4", "use shield 1")

    assert winner(state) == 1


def phoenix_lost():
    state = battle("goblin-5 phoenix-0 dwarf-0", "phoenix-3 dwarf-1 dwarf-2")
    trick(state, "goblin-5", "phoenix-3")
    (fire,) = [card for card in hand(state, 1) if card.startswith("fire-phoenix-")]
    return state, fire


def test_a_phoenix_that_loses_draws_a_fire_phoenix_which_follows_and_scores_as_one():
    state, fire = phoenix_lost()
    trick(state, "phoenix-0")
    assert plays(state) == {fire}

    trick(state, fire)

    counted = public(state)["score_piles"][winner(state)]
    assert fire in counted and vote(state, "phoenix") == winner(state)


def test_a_phoenix_draws_nothing_when_it_wins_or_in_phase_1():
    won, early = battle("phoenix-5 dwarf-0", "goblin-3 dwarf-1"), claim("goblin-5", "phoenix-3")
    trick(won, "phoenix-5", "goblin-3")
    trick(early, "goblin-5", "phoenix-3")

    assert [public(each)["fire_phoenixes_left"] for each in (won, early)] == [10, 10]


def test_others_know_that_a_fire_phoenix_is_held_but_not_which():
    state, fire = phoenix_lost()

    sampled = [[c for c in own if c.startswith("fire-")] for own in hands_sampled(state, 0, 1, 90)]

    assert fire not in str(state.view(0))
    assert {len(own) for own in sampled} == {1}
    assert len({own[0] for own in sampled}) == 10


def test_phase_2_ends_as_soon_as_a_hand_is_empty_and_held_cards_do_not_score():
    state = battle("goblin-5", "phoenix-3")
    trick(state, "goblin-5", "phoenix-3")

    assert state.is_over() and len(hand(state, 1)) == 1
    assert piles(state) == ["goblin-5 phoenix-3", ""]


def test_waiting_trolls_are_won_when_any_hand_is_empty():
    state = battle("phoenix-1 troll-1", "phoenix-2 troll-9")
    trick(state, "phoenix-1", "phoenix-2", "troll-9", "troll-1")

    assert state.is_over() and "troll-1 troll-9" in piles(state)[1]


def test_the_bow_needs_two_cards_in_every_hand():
    state = battle("phoenix-3 dwarf-0", "phoenix-4 dwarf-1", artifacts=("bow staff",))
    trick(state, "phoenix-3", "phoenix-4")
    pass_until(state, "result")
    play(state, "use staff")
    pass_until(state)

    assert (state.to_move(), len(hand(state, 0)), uses(state)) == (0, 2, set())


@pytest.mark.parametrize(
    ("card", "phase", "rank"), [("goblin-3", 2, 5), ("unicorn-3", 2, 3), ("goblin-3", 1, 3)]
)
def test_scored_unicorns_raise_other_factions_in_phase_2(card, phase, rank):
    state = claim(card, "knight-2", piles=("unicorn-0 unicorn-1",), phase=phase)
    trick(state, card, "knight-2")

    assert ranks(state) == [rank, 2]


def test_a_rank_change_names_its_faction_and_a_token_makes_none():
    state = battle("goblin-3", "goblin-4", piles=("unicorn-0 crown:unicorn",))
    trick(state, "goblin-3")

    assert public(state)["trick"][0]["changes"] == [{"source": "power:unicorn", "amount": 1}]


def test_a_unicorn_that_poses_as_another_faction_gets_the_bonus():
    state = battle("unicorn-3", "goblin-4", piles=("unicorn-0",), artifacts=("stein",))
    play(state, "use stein goblin", "play unicorn-3", "play goblin-4")

    assert ranks(state) == [4, 4]
