"""Pirates and the Navy, Sea Monsters, Octopuses and Fish People."""

import pytest

from conjury.testing import choices, fingerprint, play
from tests.games.claim.helpers import (
    at_the_vote,
    battle,
    claim,
    hand,
    hands_sampled,
    order,
    plays,
    public,
    ranks,
    tally,
    trick,
    vote,
    winner,
)


def test_a_pirate_with_the_rank_of_a_navy_card_in_its_pile_is_navy():
    state = at_the_vote("pirate-4 navy-4 pirate-1", "pirate-2 navy-10")

    assert (vote(state, "navy"), vote(state, "pirate")) == (0, 1)


def test_a_pirate_ignores_an_opponents_navy():
    state = at_the_vote("pirate-4", "navy-4")

    assert (vote(state, "pirate"), public(state)["vote_changes"]) == (0, [])


def monster_up(*hands, deck="sea-monster-5"):
    return claim(*hands, deck=f"{deck} knight-2 knight-3 knight-4 knight-5 knight-6")


def test_a_sea_monster_prize_makes_everyone_pass_a_card_at_once():
    state = monster_up("goblin-1 goblin-2", "goblin-3 goblin-4", "goblin-5 goblin-6")
    play(state, "send goblin-1")
    assert choices(state) == {"send goblin-3", "send goblin-4"}

    play(state, "send goblin-3", "send goblin-5")

    assert [hand(state, seat) for seat in range(3)] == [
        ["goblin-2", "goblin-5"],
        ["goblin-1", "goblin-4"],
        ["goblin-3", "goblin-6"],
    ]
    assert plays(state) == {"goblin-2", "goblin-5"}


def test_a_passed_card_is_known_to_its_giver_and_receiver_alone():
    state = monster_up("goblin-1 goblin-2", "goblin-3 goblin-4", "goblin-5 goblin-6")

    events = play(state, "send goblin-1", "send goblin-3", "send goblin-5")

    assert "goblin-3" not in str([event.seen_by(0) for event in events]) + str(state.view(0))
    assert [seat["known_hand"] for seat in state.view(0)["seats"][1:]] == [["goblin-1"], []]
    assert all("goblin-1" in own for own in hands_sampled(state, 0, 1, 10))


def test_a_choice_of_card_shows_to_nobody_until_all_have_chosen():
    one, other = (monster_up("goblin-1 goblin-2", "goblin-3 goblin-4") for _ in range(2))
    play(one, "send goblin-1")
    play(other, "send goblin-2")

    assert fingerprint(one.seen_by(1)) == fingerprint(other.seen_by(1))
    assert one.view(0)["sending"] == "goblin-1"


def test_what_a_hand_lacks_outlasts_a_pass_for_whoever_saw_the_card():
    hands = "goblin-1 goblin-2 dwarf-1 dwarf-2", "undead-1 undead-2 undead-3 undead-4"
    state = monster_up(*hands, deck="knight-8 knight-9 sea-monster-5")
    play(state, "play goblin-1", "play undead-1", "send dwarf-1", "send undead-2")

    assert [state.view(viewer)["seats"][1]["lacks"] for viewer in (0, None)] == [["goblin"], []]
    assert not any(card.startswith("goblin") for own in hands_sampled(state, 0, 1) for card in own)


def test_cards_are_passed_once_for_each_sea_monster_turned_up():
    state = monster_up("goblin-1", "goblin-3", "goblin-5", deck="sea-monster-5 sea-monster-6")
    for _ in range(6):
        play(state, *choices(state))

    assert plays(state) == {"goblin-3"}


def test_a_sea_monster_that_stays_a_prize_or_is_drawn_blind_does_nothing_more():
    deck = "sea-monster-5 knight-9 knight-2 knight-3"
    state = claim("seer-9 goblin-1", "seer-1 goblin-2", deck=deck, prizes=2)
    play(state, "send goblin-1", "send goblin-2", "play seer-9", "play seer-1")
    play(state, "take blind", "take knight-9")
    blind = claim("goblin-9 dwarf-1", "goblin-1 dwarf-2", deck="knight-2 sea-monster-5 knight-3")
    trick(blind, "goblin-9", "goblin-1")

    assert "sea-monster-5" in public(state)["prizes"] and plays(state) and plays(blind)


@pytest.mark.parametrize(
    ("answer", "seat"), [("goblin-8", 1), ("goblin-7", 0), ("octopus-8", 0), ("doppelganger-8", 0)]
)
def test_an_8_that_does_not_follow_beats_an_octopus_lead(answer, seat):
    state = battle("octopus-9", answer)
    trick(state, "octopus-9", answer)

    assert winner(state) == seat


def test_an_octopus_lead_must_still_be_followed():
    state = battle("octopus-9 dwarf-0", "goblin-9 octopus-1")
    trick(state, "octopus-9")

    assert plays(state) == {"octopus-1"}


def test_an_octopus_goes_by_the_changed_rank_and_a_hidden_one_once_shown():
    shielded = battle("octopus-1", "goblin-9", artifacts=("shield",))
    play(shielded, "play octopus-1", "play goblin-9", "use shield 1")
    hidden = battle("octopus-1", "demon-9")
    trick(hidden, "octopus-1", "demon-odd")

    assert (winner(shielded), winner(hidden)) == (0, 1)


def test_a_valkyrie_that_follows_an_octopus_is_an_ordinary_follower():
    state = battle("octopus-1", "valkyrie-8", "octopus-9")
    trick(state, "octopus-1", "valkyrie-8", "octopus-9")

    assert order(state) == [2, 1, 0]


@pytest.mark.parametrize("phase", [1, 2])
def test_losing_with_fish_people_wins_a_trident_that_raises_them_alone(phase):
    state = claim("goblin-1 fish-4 dwarf-0", "fish-1 fish-5 dwarf-1", phase=phase)
    trick(state, "goblin-1", "fish-1")
    assert tally(state, "trident") == [0, 1]

    trick(state, "fish-4", "fish-5")
    assert (ranks(state), tally(state, "trident")) == ([4, 6], [1, 1])

    trick(state, "dwarf-1", "dwarf-0")
    assert ranks(state) == [1, 0]


def test_once_the_supply_is_gone_a_trident_comes_from_the_opponent_with_most():
    state = battle(
        "goblin-1 goblin-2 goblin-3 goblin-4",
        "fish-0 fish-1 fish-2 dwarf-0",
        "fish-3 fish-4 fish-5 fish-6",
    )
    trick(state, "goblin-1", "fish-0", "fish-3", "goblin-2", "fish-1", "fish-4")
    trick(state, "goblin-3", "fish-2", "fish-5")
    assert tally(state, "trident") == [0, 2, 3]

    trick(state, "goblin-4", "dwarf-0", "fish-6")
    assert tally(state, "trident") == [0, 1, 4]


def test_a_winners_partner_takes_no_trident_and_a_team_shares_none():
    state = battle("goblin-9", "fish-1", "fish-2", "goblin-1")
    trick(state, "goblin-9", "fish-1", "fish-2", "goblin-1")

    assert tally(state, "trident") == [0, 1, 0, 0]


def test_swapped_in_fish_people_get_their_tridents():
    deck = "knight-2 knight-3 fish-5 knight-4"
    state = claim("goblin-1 goblin-2", "fish-1 shapeshifter-0", deck=deck)
    trick(state, "goblin-1", "fish-1", "goblin-2", "shapeshifter-0")

    assert ranks(state) == [2, 6]
