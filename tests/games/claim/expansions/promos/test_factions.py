"""Ghosts, Dark Elves, Mermaids, Minotaurs, Tinkerers and Valkyries."""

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
    vote,
    winner,
)


def ghosts_played(**position):
    state = claim("ghost-9 dwarf-0", "ghost-1 dwarf-1", deck="knight-2 knight-3", **position)
    trick(state, "ghost-9", "ghost-1")
    return state


def test_ghosts_may_be_kept_in_the_order_of_finishing():
    state = ghosts_played()
    assert (state.to_move(), choices(state)) == (0, {"keep ghost-9", "pass"})

    play(state, "keep ghost-9", "pass")

    assert [followers(state, seat) for seat in (0, 1)] == [["ghost-9"], ["knight-3"]]
    assert public(state)["discards"] == ["knight-2", "ghost-1"]


def test_the_blind_card_of_a_player_who_keeps_a_ghost_is_discarded_unseen():
    state = ghosts_played()

    events = play(state, "pass", "keep ghost-1")

    assert [followers(state, seat) for seat in (0, 1)] == [["knight-2"], ["ghost-1"]]
    assert "knight-3" not in str([state.view(1), [event.seen_openly() for event in events]])
    assert public(state)["unseen_discards"] == 1
    assert len({tuple(state.sample(1, seed).burned) for seed in range(10)}) > 1


def test_a_seer_knows_the_card_that_a_ghost_discards_unseen():
    state = claim("seer-9 dwarf-0", "ghost-1 dwarf-1", deck="knight-2 knight-3")
    play(state, "play seer-9", "play ghost-1", "take knight-2", "keep ghost-1")

    assert [state.view(seat)["known_discards"] for seat in (0, 1)] == [["knight-3"], []]
    assert all(state.sample(0, seed).burned == state.burned for seed in range(5))


def test_a_player_who_keeps_a_ghost_chooses_the_prize_to_discard():
    state = ghosts_played(prizes=2)
    play(state, "keep ghost-9")
    assert choices(state) == {"discard knight-2", "discard knight-3"}

    play(state, "discard knight-3", "pass")

    assert followers(state, 1) == ["knight-2"]


@pytest.mark.parametrize(("answer", "offered"), [("pass", {"ball"}), ("keep ghost-1", set())])
def test_there_is_no_crystal_ball_for_a_player_who_keeps_a_ghost(answer, offered):
    state = ghosts_played(artifacts=("", "ball"))
    play(state, "pass", "pass", answer)

    assert (public(state)["window"], uses(state)) == ("result", offered)


def test_collecting_dark_elves_costs_one_card_of_another_faction():
    state = battle(
        "dark-elf-9 dwarf-0", "dark-elf-1 dwarf-1", piles=("knight-2 dark-elf-0 crown:knight",)
    )
    trick(state, "dark-elf-9", "dark-elf-1")
    assert choices(state) == {"discard knight-2"}

    play(state, "discard knight-2")

    assert plays(state) and public(state)["discards"] == ["knight-2"]


def test_a_dark_elf_may_cost_a_card_just_scored_or_nothing_if_there_is_none():
    mixed, alone = battle("goblin-9", "dark-elf-1"), battle("dark-elf-9", "dark-elf-1")
    trick(mixed, "goblin-9", "dark-elf-1")
    trick(alone, "dark-elf-9", "dark-elf-1")

    assert choices(mixed) == {"discard goblin-9"} and alone.is_over()


@pytest.mark.parametrize("phase", [1, 2])
def test_each_scored_mermaid_takes_1_from_every_card_of_that_side(phase):
    state = claim("mermaid-1", "goblin-4", piles=("mermaid-8 mermaid-9",), phase=phase)
    trick(state, "mermaid-1", "goblin-4")

    assert ranks(state) == [-1, 4]


def test_mermaids_count_once_for_a_swapped_card_and_for_one_that_the_horse_brings():
    swapped = claim("shapeshifter-1", "goblin-4", deck="goblin-7", piles=("mermaid-8",))
    trick(swapped, "shapeshifter-1", "goblin-4")
    horse = battle(
        "goblin-1 goblin-7", "goblin-4 goblin-5", piles=("mermaid-8",), artifacts=("horse",)
    )
    play(horse, "play goblin-1", "play goblin-4", "use horse", "play goblin-7")

    assert ranks(swapped) == ranks(horse) == [6, 4]


def test_losers_to_a_led_minotaur_may_take_their_cards_back_before_any_power():
    state = battle("minotaur-9 goblin-1", "dwarf-1 goblin-2", "minotaur-2 goblin-3")
    trick(state, "minotaur-9", "dwarf-1", "minotaur-2")
    assert (state.to_move(), choices(state)) == (2, {"keep minotaur-2", "pass"})

    play(state, "pass", "keep dwarf-1")

    assert (hand(state, 1), piles(state)) == (
        ["dwarf-1", "goblin-2"],
        ["minotaur-2 minotaur-9", "", ""],
    )
    assert state.view(0)["seats"][1]["known_hand"] == ["dwarf-1"]


@pytest.mark.parametrize(
    ("cards", "phase"), [(("minotaur-1", "minotaur-9"), 2), (("minotaur-9", "minotaur-1"), 1)]
)
def test_a_minotaur_that_was_not_led_or_wins_in_phase_1_gives_nothing_back(cards, phase):
    state = claim(f"{cards[0]} dwarf-0", f"{cards[1]} dwarf-1", phase=phase)
    trick(state, *cards)

    assert plays(state)


def test_the_horn_comes_before_a_minotaur():
    state = battle("minotaur-9", "goblin-1", artifacts=("horn",))
    trick(state, "minotaur-9", "goblin-1")
    pass_until(state, "result")
    play(state, "use horn")

    assert piles(state) == ["minotaur-9", "goblin-1"]


def test_with_the_bow_one_of_two_cards_is_taken_back():
    state = battle("minotaur-9 minotaur-1", "goblin-1 goblin-2", artifacts=("bow",))
    play(state, "use bow")
    trick(state, "minotaur-9", "minotaur-1", "goblin-1", "goblin-2")
    assert choices(state) == {"keep goblin-1", "keep goblin-2", "pass"}

    play(state, "keep goblin-2")

    assert state.is_over()


@pytest.mark.parametrize(
    ("other", "scored"),
    [
        ("tinkerer-3", "tinkerer-3"),
        ("tinkerer-4", "tinkerer-4 tinkerer-7"),
        ("goblin-9", "goblin-9 tinkerer-7"),
    ],
)
def test_a_tinkerer_that_wins_by_4_is_discarded(other, scored):
    state = battle("tinkerer-7", other)
    trick(state, "tinkerer-7", other)

    assert piles(state)[0] == scored


def test_a_tinkerer_goes_by_changed_ranks():
    state = battle("tinkerer-2", "goblin-1", artifacts=("sword",))
    play(state, "use sword", "play tinkerer-2", "play goblin-1")

    assert piles(state)[0] == "goblin-1"


@pytest.mark.parametrize(("rank", "seat"), [(7, 1), (6, 0)])
def test_a_valkyrie_follows_a_lead_that_it_outranks_by_3(rank, seat):
    state = battle("goblin-4 dwarf-0", f"valkyrie-{rank} dwarf-1")
    trick(state, "goblin-4", f"valkyrie-{rank}")

    assert (winner(state), vote(state, "valkyrie")) == (seat, seat)
    assert public(state)["seats"][1]["lacks"] == ["goblin"]


def test_a_valkyrie_must_wait_while_its_holder_can_follow():
    state = battle("goblin-4 dwarf-0", "valkyrie-9 goblin-1")
    trick(state, "goblin-4")

    assert plays(state) == {"goblin-1"}


def test_a_later_change_to_the_lead_can_make_a_valkyrie_follow():
    state = battle("goblin-6", "valkyrie-6", artifacts=("", "shield"))
    play(state, "play goblin-6", "play valkyrie-6", "use shield 0")

    assert winner(state) == 1


def test_a_valkyrie_is_compared_with_a_hidden_lead_once_it_shows():
    state = battle("sandworm-1", "valkyrie-9", "goblin-1")
    trick(state, "sandworm-1", "valkyrie-9")
    assert public(state)["trick"][1]["standing"] == "strays"

    trick(state, "goblin-1")

    assert winner(state) == 1
