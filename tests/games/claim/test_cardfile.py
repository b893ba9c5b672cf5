"""Faults are reported together, and every set that passes plays to an end."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conjury
from conjury.engine.core.rng import seeded
from conjury.engine.errors import CardFileError
from conjury.games.claim.mixes import random_mix
from conjury.testing import check_game
from tests.games.claim.helpers import SHIPPED_CARDS


def faults(*changes):
    cards = SHIPPED_CARDS
    for old, new in changes:
        cards = cards.replace(old, new)
    with pytest.raises(CardFileError) as refusal:
        conjury.load("claim", cards=cards)
    return refusal.value.faults


def test_a_missing_faction_is_reported_along_with_bad_cells():
    found = faults(
        ("goblin,1,", "goblin,one,"), ("card,druid", "card,seer"), ("potion,,4,", "potion,,400,")
    )

    assert ["row 3, value" in found[0], "-99 to 99" in found[1]] == [True, True]
    assert "there are no Druids" in found[2]


def test_a_misspelt_faction_is_not_also_called_missing():
    assert all('Did you mean "druid"' in fault for fault in faults(("card,druid", "card,drood")))


def test_too_many_potions_are_refused():
    [fault] = faults(*[(f"potion,,{n},1,", f"potion,,{n},99,") for n in (-2, -1)])

    assert "206 potions, and the limit is 200. Take 6 away." in fault


# From one lone card in each faction to heaps of equal ranks at either end of the range.
piles = st.lists(
    st.tuples(st.sampled_from([0, 1, 2, 3, 5, 9, 50, 99]), st.sampled_from([1, 1, 2, 6])),
    min_size=1,
    max_size=3,
)
potions = st.lists(st.tuples(st.sampled_from([-99, -1, 0, 3, 99]), st.integers(0, 3)), max_size=3)


@settings(max_examples=40 if conjury.COMPILED else 8)
@given(st.lists(piles, min_size=7, max_size=7), potions, st.integers(0, 2**32))
def test_generated_card_sets_conform_and_bots_can_play_them(piles, potions, seed):
    rng = seeded(seed)
    players = 2 + rng.below(3)
    factions = random_mix(players, rng)
    rows = [
        {"kind": "card", "faction": faction, "value": value, "copies": copies}
        for faction, pile in zip(factions, piles, strict=False)
        for value, copies in pile
    ]
    rows[0]["copies"] += max(0, 2 * players - sum(row["copies"] for row in rows))
    rows += [{"kind": "potion", "value": value, "copies": copies} for value, copies in potions]
    options = {"artifacts": rng.below(2) == 0, "prizes": players - rng.below(2)}
    game = conjury.load("claim", players=players, factions=factions, cards=rows, **options)
    check_game(game, [seed], every=10)

    state, bot = game.start(seed), conjury.bot("hard", seed, iterations=2)
    while not state.is_over():
        state.apply(bot.choose(state.seen_by(state.to_move())))


@pytest.mark.parametrize("seed", range(12))
def test_the_shipped_cards_deal_unchecked_just_as_they_do_from_a_file(seed):
    players = 2 + seed % 3
    options = {"players": players, "factions": random_mix(players, seeded(seed))}
    shipped, read = (conjury.load("claim", **options, cards=c) for c in (None, SHIPPED_CARDS))

    assert shipped.card_rows == read.card_rows
    assert shipped.start(seed).inventory() == read.start(seed).inventory()
