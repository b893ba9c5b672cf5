"""The powers of Claim 2's factions."""

import pytest

from conjury.testing import choices, play
from tests.games.claim.helpers import (
    battle,
    claim,
    hand,
    piles,
    public,
    trick,
    winner,
)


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
