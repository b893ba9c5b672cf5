"""The powers of the first box's factions."""

import pytest

from conjury.games.claim.expansion import all_factions
from conjury.games.claim.expansions import EXPANSIONS
from tests.games.claim.helpers import (
    battle,
    claim,
    hand,
    piles,
    plays,
    public,
    trick,
    winner,
)

FIRST_13 = all_factions(EXPANSIONS[:3])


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
@pytest.mark.parametrize("led", [f.id for f in FIRST_13 if f.id != "doppelganger"])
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
