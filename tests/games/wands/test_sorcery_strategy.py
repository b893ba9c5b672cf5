"""The rule of thumb weighs the example set's words by the position. Every drawn card is a Hex."""

import pytest

from conjury.testing import play
from tests.games.wands.situations import cast
from tests.games.wands.sorcery import wands
from tests.games.wands.test_wider_strategy import thumb


@pytest.mark.parametrize(
    ("life", "move"), [([2, 9], "play fork option 2"), ([9, 2], "play fork 1 option 1")]
)
def test_it_takes_the_option_that_the_position_needs(life, move):
    assert thumb(wands([["fork"], []], life=life)) == {move}


@pytest.mark.parametrize(("life", "move"), [(20, "play zap 1"), (3, "play x 1")])
def test_it_pays_dearly_only_for_a_knockout(life, move):
    state = wands([["x", "zap"], []], "x,blast,chosen,pay 5 life; damage 3", life=[9, life])

    assert thumb(state) == {move}


def test_it_pays_with_a_card_when_life_is_short():
    assert thumb(wands([["bargain", "hex"], []], life=[3, 9])) == {"play bargain option 2"}


def test_it_does_not_count_on_a_knockout_through_a_shield():
    state = wands([["ward"], ["meteor"], []], life=[3, 9, 3])
    play(state, "play ward")

    assert thumb(state) == {"play meteor 2"}


def test_it_aims_a_count_where_it_is_highest():
    state = wands([["x"], ["zap"], ["zap"] * 4], "x,blast,chosen,damage 1 per card in hand")

    assert thumb(state) == {"play x 2"}


def test_it_knows_that_the_card_will_have_left_its_hand():
    state = wands([["x", "zap"], []], "x,blast,next,damage 9 if caster cards in hand at most 2")

    assert thumb(state) == {"play x"}


def test_it_sees_that_one_effect_meets_the_condition_of_the_next():
    assert thumb(
        wands([["x", "meteor"], []], "x,blast,next,damage 1; damage 9 if life at most 9")
    ) == {"play x"}


@pytest.mark.parametrize("effect", ["poison 5", "damage 5 in 1 turn", "damage 2 for 3 turns"])
def test_it_prefers_much_later_to_little_now_but_not_to_a_knockout(effect):
    hands, card = [["x", "zap"], []], f"x,blast,next,{effect}"

    assert thumb(wands(hands, card)) == {"play x"}
    assert thumb(wands(hands, card, life=[9, 1])) == {"play zap 1"}


def test_it_cures_only_poison_that_it_has():
    cards = "x,blast,self,cure", "sting,blast,next,poison 6"
    state = wands([["sting"], ["x", "zap"]], *cards)
    healthy = state.clone()

    play(state, "play sting")
    play(healthy, "sacrifice")

    assert (thumb(state), thumb(healthy)) == ({"play x"}, {"play zap 0"})


@pytest.mark.parametrize(("spell", "answer"), [("inferno 1", "play mimic"), ("x", "pass")])
def test_it_copies_only_what_is_worth_having(spell, answer):
    state = wands([[spell.split()[0]], ["mimic"]], "x,spell,self,damage 2")

    play(state, f"play {spell}")

    assert thumb(state) == {answer}


def test_it_copies_a_strong_last_spell():
    state = wands([["inferno"], ["encore", "zap"]])
    cast(state, "play inferno 1")

    assert thumb(state) == {"play encore 0"}


def test_it_takes_back_the_better_card():
    state = wands([["x", "zap", "meteor"], []], "x,blast,self,discard all; recall 1 blast")
    play(state, "play x")

    assert thumb(state) == {"take meteor"}
