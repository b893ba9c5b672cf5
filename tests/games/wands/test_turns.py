"""A turn, the draw pile, and how the game ends."""

import pytest

import conjury
from conjury import IllegalMove
from conjury.testing import choices, play
from tests.games.wands.situations import (
    asked,
    card_file,
    cast,
    hand,
    hand_sizes,
    seats_of,
    turn_order,
    wands,
)


def test_a_turn_opens_with_the_top_card_of_the_deck():
    state = wands([["zap"], ["zap"]], deck=["meteor", "inferno"])

    assert (hand(state, 0), hand(state, 1)) == (["meteor", "zap"], ["zap"])


def test_a_turn_offers_blasts_spells_and_the_sacrifice_but_no_counter():
    state = wands([["zap", "zap", "insight", "dispel", "deflect"], [], []])

    assert choices(state) == {"play zap 1", "play zap 2", "play insight", "sacrifice"}


def test_a_sacrifice_costs_one_life_keeps_the_hand_and_ends_the_turn():
    state = wands([["zap"], ["zap"]])

    play(state, "sacrifice")

    assert (state.scores(), hand(state, 0), state.to_move()) == ([9, 10], ["hex", "zap"], 1)


def test_a_sacrifice_is_allowed_at_one_life_and_loses_the_game():
    state = wands([["zap"], ["zap"]], life=[1, 1])

    play(state, "sacrifice")

    assert state.returns() == [0, 1]


def test_play_goes_on_when_one_of_three_sacrifices_their_last_life():
    state = wands([["zap"], ["zap"], ["zap"]], life=[1, 5, 5])

    assert turn_order(state, 4) == [0, 1, 2, 1]


def test_a_hand_emptied_by_a_play_draws_two_on_the_next_turn_only():
    state = wands([[], ["zap"]], deck=["zap", "dispel", "fireball", *["hex"] * 5])
    play(state, "play zap 1", "play fireball 0", "play dispel")

    cast(state)
    assert hand_sizes(state)[0] == 2
    play(state, "sacrifice", "sacrifice")
    assert hand_sizes(state)[0] == 3


def test_a_hand_that_was_empty_for_a_moment_draws_two_though_it_has_cards_again():
    state = wands([["mirror"], ["zap"]], deck=["zap", "fireball", *["hex"] * 3])
    play(state, "play zap 1")

    cast(state, "play fireball 0", "play mirror")

    assert hand_sizes(state)[0] == 1 + 2


def test_a_hand_emptied_by_discarding_draws_two():
    state = wands([["forget"], ["zap"]])

    cast(state, "play forget")
    play(state, "discard zap")

    assert hand(state, 1) == ["hex", "hex"]


def test_the_draw_of_two_waits_through_a_skipped_turn():
    state = wands([["slumber"], []], deck=["hex"] * 6)

    play(state, "play slumber 1", "sacrifice")

    assert hand_sizes(state)[1] == 2


def test_a_blast_resolves_at_once_and_nobody_is_asked():
    state = wands([["meteor"], ["dispel"]])

    play(state, "play meteor 1")

    assert (state.scores(), asked(state)) == ([10, 7], {"seat": 1, "kind": "turn"})


def test_the_turn_passes_on_from_whose_turn_it_was_not_from_the_last_caster():
    state = wands([["fireball"], ["zap"], ["dispel"], ["zap"]])

    cast(state, "play fireball 3", "pass", "play dispel")

    assert asked(state) == {"seat": 1, "kind": "turn"}


def test_skips_add_up():
    state = wands([["nap"], ["zap"], ["zap"]], extra=["nap,Nap,blast,1,next,skip; skip"])

    play(state, "play nap")

    assert turn_order(state, 6) == [2, 0, 2, 0, 1, 2]


def test_a_skipped_player_draws_nothing_but_may_still_answer():
    state = wands([["slumber", "fireball"], ["dispel"]])

    play(state, "play slumber 1", "play fireball 1")

    assert (hand(state, 1), choices(state)) == (["dispel"], {"play dispel", "pass"})


def test_when_everyone_has_a_skip_each_is_used_up():
    state = wands([["nap"], ["zap"]], extra=["nap,Nap,blast,1,next,skip; caster skip"])

    play(state, "play nap")

    assert turn_order(state, 3) == [1, 0, 1]


def test_life_stops_at_zero():
    state = wands([["meteor"], [], []], life=[10, 1, 10])

    play(state, "play meteor 1")

    assert state.scores() == [10, 0, 10]


def test_life_has_no_ceiling():
    state = wands([["renewal"], []], life=[999, 10])

    cast(state, "play renewal")

    assert state.scores() == [1003, 10]


def test_a_player_who_is_out_discards_their_hand_and_has_no_turns():
    state = wands([["zap"], ["inferno", "drain"], ["zap"]], life=[10, 1, 10])

    play(state, "play zap 1")

    assert sorted(state.view(None)["discards"]) == ["drain", "inferno", "zap"]
    assert hand_sizes(state)[1] == 0
    assert turn_order(state, 3) == [2, 0, 2]


def test_the_last_player_alive_wins_and_no_move_is_left():
    state = wands([["zap"], ["zap"]], life=[3, 1])

    play(state, "play zap 1")

    assert (state.is_over(), state.returns(), state.scores()) == (True, [1, 0], [3, 0])
    assert (state.to_move(), state.legal_moves()) == (None, [])
    with pytest.raises(IllegalMove, match="over"):
        state.play("sacrifice")


def test_the_last_ones_to_fall_to_the_same_card_share_the_win():
    doom = "doom,Doom,blast,1,others,damage 5; caster damage 5"
    state = wands([["doom"], [], [], []], life=[2, 0, 5, 1], extra=[doom])

    play(state, "play doom")

    assert state.returns() == [1 / 3, 0, 1 / 3, 1 / 3]


def test_the_game_ends_after_the_card_that_decides_it_with_the_stack_unresolved():
    state = wands([["inferno"], ["backfire"], []], life=[2, 1, 0])

    events = cast(state, "play inferno 1", "play backfire")

    assert state.returns() == [0, 1, 0]
    assert [e.data["card"] for e in events if e.kind == "resolve"] == ["backfire"]


def test_an_empty_draw_pile_is_rebuilt_by_shuffling_the_discards():
    cards = card_file("zap,Zap,blast,1,chosen,damage 1", "hex,Hex,counter,3,answered,cancel")
    state = wands([["zap", "hex"], ["hex"]], deck=["hex"], cards=cards, hand=0)

    events = play(state, "play zap 1")

    assert hand(state, 1) == ["hex", "zap"]
    assert state.view(None)["discards"] == []
    assert [event.kind for event in events if event.chance] == ["reshuffle"]


def test_a_card_that_is_still_resolving_is_not_shuffled_in_and_so_nothing_is_drawn():
    cards = card_file("insight,Insight,spell,1,self,draw 3", "hex,Hex,counter,2,answered,cancel")
    state = wands([["insight"], ["hex"]], deck=["hex"], cards=cards, hand=0)

    cast(state, "play insight")

    assert (hand(state, 0), hand(state, 1)) == (["hex"], ["hex", "insight"])


def test_a_draw_carries_on_across_the_reshuffle():
    cards = card_file("see,See,blast,1,self,draw 3", "zap,Zap,blast,4,chosen,damage 1")
    state = wands([["see"], []], deck=[], cards=cards, hand=0)
    play(state, "play zap 1", "play zap 0")

    play(state, "play see")

    assert hand(state, 0) == ["zap"] * 3


def test_at_the_turn_limit_those_with_the_most_life_share_the_win():
    state = wands([["zap"], ["zap"], ["zap"]], life=[6, 5, 5], max_turns=2)

    play(state, "sacrifice")
    assert not state.is_over()
    play(state, "sacrifice")

    assert state.returns() == [0.5, 0, 0.5]


def test_skipped_turns_do_not_count_towards_the_limit():
    state = wands([["slumber"], ["zap"]], max_turns=3)

    events = play(state, "play slumber 1", "sacrifice")
    assert (seats_of(events, "skipped"), state.is_over()) == ([1], False)
    play(state, "sacrifice")

    assert state.is_over()


def test_a_set_that_can_hurt_nobody_ends_after_500_turns():
    game = conjury.load("wands", cards=card_file("rest,Rest,blast,20,self,heal 1"))
    state = game.start(0)

    play(state, *["play rest"] * 500)

    assert state.returns() == [0.5, 0.5]


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("play dispel", "only answer"),
        ("play zap 0", "another player"),
        ("play zap 2", "out of the game"),
        ("play meteor 1", "hold no Meteor"),
        ("pass", "cannot pass"),
        ("discard zap", "Nothing makes you discard"),
        ("play zap", "needs a target"),
        ("play zap 3", "from 0 to 2"),
        ("play insight 1", "takes no target"),
        ("play zpa 1", 'Did you mean "zap"'),
    ],
)
def test_a_move_refused_on_a_turn_names_its_rule(move, rule):
    state = wands([["zap", "dispel"], [], []], life=[5, 5, 0])

    with pytest.raises(IllegalMove, match=rule):
        state.play(move)
