"""`per` and `if`. Every drawn card is a Hex."""

import pytest

from conjury.testing import play
from tests.games.wands.situations import asked, cast, hand_sizes
from tests.games.wands.sorcery import shown, wands


def after(effects, target="next"):
    """Seat 0, with 7 life and one card left, casts a Blast. Seat 1 has 20 life and three cards."""
    hands = [["x"], ["zap"] * 3, ["zap"] * 2]
    state = wands(hands, f"x,blast,{target},{effects}", life=[7, 20, 30])
    play(state, "play x")
    return state


@pytest.mark.parametrize(
    ("effects", "gain"),
    [
        ("heal 2 per card in hand", 6),
        ("heal 1 per caster card in hand", 1),
        ("heal 1 per caster life", 7),
        ("heal 1 per opponent", 2),
        ("heal 1 per card on stack", 1),
        ("shield 4; heal 1 per shield", 4),
        ("poison 4; heal 1 per poison; cure", 4),
        ("heal 1 per discarded card", 0),
        ("discard all; caster discard all; heal 1 per discarded card", 4),
        ("discard all; caster discard all; heal 1 per discarded blast", 3),
        ("discard all; caster discard all; heal 1 per discarded counter", 1),
        ("discard all; heal 1 per discarded spell", 0),
    ],
)
def test_per_multiplies_by_each_count(effects, gain):
    assert after(effects).scores()[1] == 20 + gain


def test_per_never_makes_more_than_99():
    assert after("heal 9 per life").scores()[1] == 20 + 99


def test_a_card_does_not_count_itself_among_the_discards():
    state = wands([["kindle"], ["kindle"]])

    cast(state, "play kindle 1")
    cast(state, "play kindle 0")

    assert state.scores() == [8, 9]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("life at most 20", True),
        ("life at most 19", False),
        ("life at least 20", True),
        ("life at least 21", False),
        ("caster life at most 7", True),
        ("cards in hand", True),
        ("no cards in hand", False),
        ("poison", False),
        ("no shield", True),
    ],
)
def test_a_condition_includes_its_bound(condition, holds):
    assert after(f"heal 1 if {condition}").scores()[1] == 20 + holds


def test_a_count_is_taken_when_its_effect_comes_after_those_before_it():
    state = wands([["execute"], []], life=[9, 6])

    cast(state, "play execute 1")

    assert state.scores() == [9, 2]


def test_a_turned_card_counts_for_its_new_target():
    state = wands([["x"], ["mirror", "zap", "zap"]], "x,spell,next,damage 1 per card in hand")

    cast(state, "play x", "play mirror")

    assert state.scores() == [9, 10]


def test_in_a_group_each_player_has_their_own_count():
    assert after("damage 1 per card in hand if life at least 8", "all").scores() == [7, 17, 28]


def test_a_group_is_counted_before_the_effect_falls_on_any_of_it():
    state = after("steal 1 if caster cards in hand at most 1", "others")

    assert hand_sizes(state)[0] == 3


def test_a_group_picks_its_discards_in_the_direction_of_play():
    state = after("discard 1 if cards in hand at least 2", "all")
    assert asked(state) == {"seat": 1, "kind": "discard"}

    play(state, "discard zap")

    assert asked(state) == {"seat": 2, "kind": "discard"}


def test_after_caster_a_count_is_the_casters_unless_it_says_target():
    assert after("caster heal 1 per card in hand").scores()[0] == 8
    assert after("caster heal 1 per target card in hand").scores()[0] == 10


def test_a_waiting_effect_is_counted_when_its_card_acts():
    state = after("damage 1 per card in hand in 3 turns", "previous")

    assert shown(state, "waiting")[2] == [{"card": "x", "effect": "damage 2 in 3 turns"}]


def test_an_added_effect_is_counted_when_the_answered_card_acts():
    state = wands([["fireball"], ["x"]], "x,counter,answered,add heal 5 if life at most 8")

    cast(state, "play fireball 1", "play x")

    assert state.scores() == [10, 13]


@pytest.mark.parametrize(
    ("moves", "life"), [(["play parry"], [10, 8]), (["play dispel", "play parry"], [10, 6])]
)
def test_answering_asks_what_lies_just_under_the_counter(moves, life):
    state = wands([["inferno", "parry"], ["parry", "dispel"]])

    cast(state, "play inferno 1", *moves)

    assert state.scores() == life


def test_a_counter_counts_itself_and_the_cards_under_it():
    state = wands([["fireball", "x"], ["hex"]], "x,counter,self,heal 1 per card on stack")

    cast(state, "play fireball 1", "play hex", "play x")

    assert state.scores()[0] == 13
