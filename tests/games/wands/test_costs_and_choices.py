"""`pay` and `or`: what is settled as a card is cast. Seat 0 has drawn a Hex."""

import pytest

import conjury
from conjury.engine import IllegalMove
from conjury.engine.errors import MalformedMove
from conjury.testing import choices, play
from tests.games.wands.situations import all_pass, asked, cast, hand
from tests.games.wands.sorcery import offer, shown, wands

PACT = "pact,spell,chosen,pay 2 life; damage 3"


def test_life_is_paid_before_anyone_answers():
    state = wands([["pact"], ["dispel"]], PACT)

    play(state, "play pact 1")

    assert (state.scores(), asked(state)) == ([8, 10], {"seat": 1, "kind": "respond"})


def test_cards_are_picked_and_paid_face_up_before_anyone_answers():
    state = wands([["pyre", "zap", "drain"], ["dispel"]])

    play(state, "play pyre 1")
    assert choices(state) == {"discard zap", "discard drain", "discard hex"}
    assert offer(state).prompt == "Discard 2 cards to pay for Pyre."
    play(state, "discard zap", "discard hex")

    assert (shown(state, "discards"), asked(state)["kind"]) == (["zap", "hex"], "respond")


def test_a_cancelled_card_is_not_refunded():
    state = wands([["pact"], ["dispel"]], PACT)

    cast(state, "play pact 1", "play dispel")

    assert state.scores() == [8, 10]


def test_a_doubled_or_copied_card_is_paid_for_once():
    state = wands([["pact"], ["echo"], ["mimic"]], PACT, "echo,counter,answered,double")
    copied = state.clone()

    cast(state, "play pact 1", "play echo")
    cast(copied, "play pact 1", "pass", "play mimic")

    assert (state.scores(), copied.scores()) == ([8, 4, 10], [5, 7, 10])


@pytest.mark.parametrize(("life", "can"), [(3, True), (2, False)])
def test_the_last_life_cannot_be_paid(life, can):
    assert ("play pact 1" in choices(wands([["pact"], []], PACT, life=[life, 9]))) == can


def test_a_card_cannot_pay_for_itself():
    state = wands([["pyre"], []])

    with pytest.raises(IllegalMove, match="costs 2 other cards from your hand, and you hold 1"):
        state.play("play pyre 1")
    assert offer(state).prompt == "Your turn, but you cannot pay for any Blast or Spell."


def test_paying_the_last_card_earns_the_second_draw():
    state = wands([["bargain"], []])

    play(state, "play bargain option 2", "discard hex")

    assert shown(state, "draws_two")[0]


def test_one_who_cannot_pay_for_a_counter_is_asked_like_anyone_else():
    state = wands([["fireball"], ["veto"]], life=[9, 1])

    play(state, "play fireball 1")

    assert (asked(state), choices(state)) == ({"seat": 1, "kind": "respond"}, {"pass"})
    assert "may not pay your last" in offer(state).reasons["card:veto"]


def test_an_option_is_chosen_on_casting_and_shows_on_the_stack():
    state = wands([["fork"], ["hex"]])

    play(state, "play fork 1 option 1")
    assert shown(state, "stack")[0]["option"] == 1
    all_pass(state)

    assert state.scores() == [10, 8]


def test_an_option_that_needs_no_target_aims_at_its_caster():
    state = wands([["fork"], ["hex"], []])
    assert choices(state) - {"sacrifice"} == {
        "play fork 1 option 1",
        "play fork 2 option 1",
        "play fork option 2",
    }

    cast(state, "play fork option 2", "play hex")

    assert state.scores() == [12, 10, 10]


def test_a_counters_option_that_needs_no_target_aims_at_the_answered_cards_caster():
    state = wands([["fireball"], ["x"]], "x,counter,chosen,cancel or shift")
    play(state, "play fireball 1")
    assert choices(state) == {"play x option 1", "play x 0 option 2", "pass"}

    play(state, "play x option 1")

    assert shown(state, "stack")[1]["targets"] == [0]


def test_the_effects_around_a_choice_happen_with_either_option():
    state = wands([["mix"], []], "mix,blast,next,damage 1; skip or draw 2; caster heal 1")

    play(state, "play mix option 2")

    assert (state.scores(), len(hand(state, 1))) == ([11, 9], 4)


def test_of_a_choice_of_costs_only_those_that_can_be_paid_are_open():
    assert choices(wands([["bargain"], []], life=[2, 9])) == {"play bargain option 2", "sacrifice"}


def test_a_move_without_its_option_is_told_the_forms():
    with pytest.raises(MalformedMove, match='"play fork SEAT option 1" or "play fork option 2"'):
        wands([["fork"], []]).play("play fork 1")


def test_the_table_asks_for_a_target_only_where_the_option_has_one():
    gestures = offer(wands([["fork"], [], []])).gestures

    assert [(g.label, g.clicks) for g in gestures[1:]] == [
        ("Cast Crossroads at Bo: they lose 2 life", ["card:fork", "seat:1"]),
        ("Cast Crossroads at Cy: they lose 2 life", ["card:fork", "seat:2"]),
        ("Cast Crossroads: you gain 3 life", ["card:fork"]),
    ]


def test_a_set_without_these_words_has_no_new_moves_and_keeps_nothing_more():
    game = conjury.load("wands")
    state = game.start(0)

    assert (game.move_count, game.move_name(game.move_count - 1)) == (41, "discard backfire")
    assert (state.lasting, state.memory) == (None, None)
