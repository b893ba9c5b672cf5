"""Mixes drawn from the boxes that a person owns."""

import pytest

from conjury.engine.core.rng import seeded
from conjury.engine.errors import OptionError
from conjury.games.claim import BOX
from conjury.games.claim.mixes import FACTIONS, MAGIC, factions_of

OPTION = BOX.option("factions")


def draw(owned, players=2, kept=(), seed=0, cards=None):
    options = {"players": players, "factions": list(kept), "cards": cards}
    return OPTION.draw(options, seeded(seed), owned)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_draw_is_legal_and_reaches_all_of_the_owned_boxes_and_no_others(players):
    owned = ["Sky", "Sea", "Fear"]
    mixes = [draw(owned, players, seed=seed) for seed in range(80)]

    assert all(len(factions_of(mix, players, FACTIONS)) == len(mix) for mix in mixes)
    assert set().union(*mixes) == {id for box in owned for id in OPTION.groups[box]}


def test_half_a_pair_is_completed_even_from_a_box_that_is_not_owned():
    assert draw([], kept=["navy", *MAGIC[2:5]]) == ["pirate", "navy", *MAGIC[2:5]]


def test_of_too_many_the_first_are_kept():
    mix = draw(["Mercenaries"], kept=["eagle", *MAGIC[:5]])

    assert set(mix) == {"eagle", "cyclops", *MAGIC[2:5]}
    assert set(draw([], kept=["yeti", *MAGIC[:5]])) == {"yeti", *MAGIC[:4]}


@pytest.mark.parametrize(
    ("owned", "cause"),
    [
        (["Magic", "Fear"], "no pair and no 12-card faction"),
        (["Claim"], "3, where 4 players need 5"),
    ],
)
def test_boxes_that_cannot_fill_a_deck_say_what_they_lack(owned, cause):
    with pytest.raises(OptionError, match=f"{cause}.*Tick another box"):
        draw(owned, players=4)


def test_a_card_file_gives_only_the_factions_that_it_has_cards_for():
    mix = draw(list(OPTION.groups), players=4, cards=BOX.shipped_cards())

    assert {OPTION.choices[id].group for id in mix} <= {"Claim", "Claim 2", "Magic"}
