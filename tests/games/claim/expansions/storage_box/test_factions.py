"""Awakeners and Satyrs."""

import pytest

from conjury.testing import play
from tests.games.claim.helpers import (
    battle,
    claim,
    piles,
    plays,
    public,
    trick,
    winner,
)


def test_an_awakener_that_wins_in_phase_2_scores_a_random_discard_of_phase_1():
    scored = set()
    for seed in range(12):
        state = battle("awakener-9", "goblin-1", discards="dwarf-1 dwarf-2", seed=seed)
        trick(state, "awakener-9", "goblin-1")
        scored.add(piles(state)[0])

    assert scored == {f"awakener-9 dwarf-{rank} goblin-1" for rank in (1, 2)}


def test_an_awakener_scores_nothing_in_phase_1_or_when_it_loses():
    early = claim("awakener-9", "goblin-1", discards="dwarf-1")
    lost = battle("goblin-1", "awakener-9", discards="dwarf-1")
    trick(early, "awakener-9", "goblin-1")
    trick(lost, "goblin-1", "awakener-9")

    assert (piles(early), public(lost)["discards"]) == (["", ""], ["dwarf-1"])


def test_an_awakener_may_bring_up_a_card_that_nobody_saw_and_shows_its_rank():
    scored = set()
    for seed in range(12):
        state = claim("ghost-9", "ghost-1", deck="awakener-9 demon-7", seed=seed)
        play(state, "play ghost-9", "play ghost-1", "pass", "keep ghost-1")
        trick(state, "awakener-9", "ghost-1")
        scored |= set(public(state)["score_piles"][0])

    assert scored == {"awakener-9", "ghost-1", "ghost-9", "demon-7"}


def test_an_awakened_giant_crushes_nothing():
    state = battle("awakener-9", "gnome-1", discards="giant-3", piles=("", "gnome-3"))
    trick(state, "awakener-9", "gnome-1")

    assert piles(state) == ["awakener-9 giant-3 gnome-1", "gnome-3"]


def test_while_a_satyr_is_a_prize_any_card_is_legal_and_the_highest_wins():
    state = claim("goblin-5 dwarf-0", "goblin-1 dwarf-6", deck="satyr-1 knight-2 knight-3")
    trick(state, "goblin-5")
    assert plays(state) == {"goblin-1", "dwarf-6"}

    trick(state, "dwarf-6")

    assert (winner(state), public(state)["seats"][1]["lacks"]) == (1, [])


@pytest.mark.parametrize(
    "cards",
    [
        ("goblin-5", "knight-4"),
        ("werewolf-5", "werewolf-1"),
        ("goblin-5", "basilisk-5"),
        ("octopus-9", "goblin-8"),
    ],
)
def test_no_power_changes_the_order_under_a_satyr(cards):
    state = claim(*cards, deck="satyr-1")
    trick(state, *cards)

    assert (winner(state), piles(state)) == (0, ["", ""])


def test_a_rank_change_still_counts_under_a_satyr():
    state = claim("goblin-5", "dwarf-3", deck="satyr-1", artifacts=("", "sword"))
    play(state, "play goblin-5", "use sword", "play dwarf-3")

    assert winner(state) == 1


def test_an_automatons_sure_win_is_lost_under_a_satyr():
    state = claim("automaton-9 goblin-1", "goblin-2 goblin-3", deck="knight-2 knight-3 satyr-1")
    trick(state, "automaton-9", "goblin-2", "goblin-1", "goblin-3")

    assert winner(state) == 1


def test_the_usual_order_returns_when_the_satyr_is_swapped_away():
    state = claim("goblin-5", "shapeshifter-0", deck="satyr-9")
    trick(state, "goblin-5", "shapeshifter-0")

    assert winner(state) == 0
