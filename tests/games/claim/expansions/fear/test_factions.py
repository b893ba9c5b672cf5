"""Vampires, Zombies and Werewolves."""

import pytest

from conjury.testing import choices, play
from tests.games.claim.helpers import (
    at_the_vote,
    battle,
    claim,
    order,
    pass_until,
    piles,
    plays,
    public,
    tally,
    trick,
    vote,
    winner,
)


def with_display():
    state = battle("vampire-5 goblin-9 vampire-9", "vampire-1 goblin-1 vampire-2")
    trick(state, "vampire-5", "vampire-1")
    assert choices(state) == {"display vampire-1", "display vampire-5", "pass"}
    play(state, "display vampire-5")
    return state


def test_later_cards_may_be_tucked_under_a_displayed_vampire():
    state = with_display()
    trick(state, "goblin-9", "goblin-1")
    assert choices(state) == {"tuck goblin-1", "tuck goblin-9", "pass"}

    play(state, "tuck goblin-1", "pass")

    view = public(state)
    assert (view["displayed"], view["tucked"]) == (["vampire-5", None], [["goblin-1"], []])
    assert piles(state)[0] == "goblin-9 vampire-1"
    assert view["vote_counts"]["vampire"]["totals"] == [6, None]


def test_displaying_another_vampire_discards_the_tucked_cards():
    state = with_display()
    play(state, "play goblin-9", "play goblin-1", "tuck goblin-1", "tuck goblin-9")
    play(state, "play vampire-9", "play vampire-2", "display vampire-9")

    assert public(state)["discards"] == ["goblin-1", "goblin-9"]
    assert piles(state)[0] == "vampire-1 vampire-2 vampire-5"


@pytest.mark.parametrize(("tucks", "side"), [(0, 1), (1, 0), (2, 0)])
def test_vampires_vote_for_rank_plus_tucked_cards_and_then_the_highest_card(tucks, side):
    hands = "undead-9 goblin-9 vampire-0", "vampire-5 goblin-1 vampire-6"
    state = battle(*hands, piles=("vampire-9",))
    play(state, "play undead-9", "play vampire-5", "display vampire-5")
    trick(state, "goblin-9", "goblin-1")
    play(state, *["tuck goblin-1", "tuck goblin-9"][:tucks], *["pass"] * (tucks < 2))
    play(state, "play vampire-0", "play vampire-6", "display vampire-6")

    assert vote(state, "vampire") == side


def test_vampires_that_are_not_on_display_win_no_vote():
    assert vote(at_the_vote("vampire-9", ""), "vampire") is None


def test_nothing_is_displayed_in_phase_1_or_after_the_horn():
    early = claim("vampire-5 dwarf-0", "vampire-1 dwarf-1")
    silenced = battle("vampire-5", "vampire-1", artifacts=("horn",))
    trick(early, "vampire-5", "vampire-1")
    trick(silenced, "vampire-5", "vampire-1")
    pass_until(silenced, "result")
    play(silenced, "use horn")

    assert plays(early) and silenced.is_over()


def test_a_tucked_card_uses_no_power():
    state = battle("vampire-5 giant-3", "gnome-1 gnome-5", piles=("", "gnome-3"))
    play(state, "play vampire-5", "play gnome-1", "display vampire-5")
    play(state, "play giant-3", "play gnome-5", "tuck giant-3", "pass")

    assert piles(state)[1] == "gnome-3"


def test_a_displayed_vampire_is_safe_from_a_dark_elf_but_matches_a_viking():
    state = battle("vampire-5 dark-elf-9", "goblin-1 goblin-2", piles=("viking-5",))
    play(state, "play vampire-5", "play goblin-1", "display vampire-5")
    play(state, "play dark-elf-9", "play goblin-2", "pass")

    assert choices(state) == {"discard goblin-1", "discard goblin-2", "discard viking-5"}
    assert public(state)["vote_counts"]["viking"]["totals"] == [2, None]


def test_a_zombie_that_wins_in_phase_1_scores_the_losers_cards_but_not_its_partners():
    state = claim("zombie-9", "zombie-1", "zombie-2", "goblin-3")
    trick(state, "zombie-9", "zombie-1", "zombie-2", "goblin-3")

    assert piles(state) == ["goblin-3 zombie-1", ""]


def test_a_zombie_that_loses_takes_nothing():
    state = claim("goblin-1", "zombie-9")
    trick(state, "goblin-1", "zombie-9")

    assert piles(state) == ["", ""]


@pytest.mark.parametrize("loser", ["dragon-1", "druid-1", "ghost-1", "fish-1", "undead-1"])
def test_a_card_that_a_zombie_takes_does_nothing_more(loser):
    state = claim("zombie-9 dwarf-0", f"{loser} dwarf-1")

    events = play(state, "play zombie-9", f"play {loser}")

    assert [e.kind for e in events] == [
        "play",
        "play",
        "won",
        "seize",
        "take",
        "draw",
        "clear",
        "trick",
    ]
    assert (piles(state), state.to_move()) == ([loser, ""], 0)


def test_the_lowest_werewolf_wins_and_each_such_win_turns_the_moon():
    state = battle("werewolf-5 werewolf-6 werewolf-7", "werewolf-1 werewolf-2 werewolf-8")
    trick(state, "werewolf-5", "werewolf-1")
    assert (winner(state), tally(state, "moon")) == (1, 1)

    trick(state, "werewolf-2", "werewolf-6")
    assert (winner(state), tally(state, "moon")) == (0, 0)

    trick(state, "werewolf-7", "werewolf-8")
    assert winner(state) == 0


def test_with_no_moon_a_card_must_still_follow_and_the_verdict_says_why():
    state = battle("werewolf-5", "goblin-0", "werewolf-7")
    trick(state, "werewolf-5", "goblin-0", "werewolf-7")

    best = public(state)["verdict"]["plays"][0]
    assert (order(state), best["cause"], best["lowest_wins"]) == ([0, 2, 1], "werewolf", True)


def test_a_low_doppelganger_wins_a_werewolf_lead_and_brings_no_moon():
    state = battle("werewolf-5", "doppelganger-0")
    trick(state, "werewolf-5", "doppelganger-0")

    assert (winner(state), tally(state, "moon")) == (1, 0)


def test_with_no_moon_a_bonus_makes_a_card_worse():
    state = battle("werewolf-3", "werewolf-5", artifacts=("sword",))
    play(state, "use sword", "play werewolf-3", "play werewolf-5")

    assert winner(state) == 1


def test_a_lead_that_only_poses_as_a_werewolf_keeps_the_usual_order():
    state = battle("goblin-3", "werewolf-5", artifacts=("stein",))
    play(state, "use stein werewolf", "play goblin-3", "play werewolf-5")

    assert winner(state) == 1
