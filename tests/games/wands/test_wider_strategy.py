"""The rule of thumb weighs the wider effects by the position. Seat 0 has drawn a Hex."""

import pytest

from conjury.engine.core.rng import seeded
from conjury.testing import play
from tests.games.wands.wider import wands

MANY = ["dispel"] * 6


def thumb(state):
    strategy = state.game.strategy()
    return {state.game.move_name(strategy.rule_of_thumb(state, seeded(n))) for n in range(8)}


@pytest.mark.parametrize("card", ["switch", "purge", "fumble", "filch"])
def test_it_goes_for_the_hand_that_has_cards(card):
    assert thumb(wands([[card], [], MANY])) == {f"play {card} 2"}


def test_it_does_not_swap_a_full_hand_for_an_empty_one():
    assert thumb(wands([["switch", "zap", *MANY], []])) == {"play zap 1"}


@pytest.mark.parametrize(("life", "move"), [(12, "play wither 1"), (2, "play fireball 1")])
def test_it_halves_a_long_life_and_ends_a_short_one(life, move):
    assert thumb(wands([["wither", "fireball"], []], life=[10, life])) == {move}


def test_it_does_not_knock_itself_out_with_a_card_at_all():
    assert thumb(wands([["quake", "zap"], []], life=[2, 9])) == {"play zap 1"}


def test_it_takes_an_extra_turn_over_a_small_hit():
    assert thumb(wands([["haste", "zap"], []])) == {"play haste"}


@pytest.mark.parametrize(("aim", "answer"), [(1, "pass"), (2, "play echo")])
def test_it_doubles_a_card_only_if_that_falls_on_a_rival(aim, answer):
    state = wands([["inferno"], ["echo"], []])

    play(state, f"play inferno {aim}")

    assert thumb(state) == {answer}
