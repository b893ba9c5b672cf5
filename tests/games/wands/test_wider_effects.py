"""The targets and effects that only edited sets use. Seat 0 has drawn a Hex, as will the next."""

from collections import Counter

import pytest

import conjury
from conjury.testing import choices, play
from tests.games.wands.situations import (
    card_file,
    cast,
    hand,
    hand_sizes,
    seats_of,
    turn_order,
)
from tests.games.wands.wider import wands


def event(events, kind):
    return next(event for event in events if event.kind == kind)


def test_previous_is_the_living_neighbour_against_the_direction_of_play():
    state = wands([["jab"], ["reverse"], [], []], life=[5, 5, 5, 0])

    play(state, "play jab")

    assert state.scores() == [5, 5, 4, 0]


def test_previous_follows_a_reverse():
    state = wands([["reverse"], [], ["jab"]])

    play(state, "play reverse", "play jab")

    assert state.scores() == [9, 10, 10]


def test_all_hits_the_caster_first_and_then_the_others_in_the_direction_of_play():
    state = wands([[], ["quake"], []], first=1)

    assert seats_of(cast(state, "play quake"), "damage") == [1, 2, 0]


def test_all_can_knock_everyone_out_for_a_shared_win():
    state = wands([["quake"], [], []], life=[1, 2, 0])

    cast(state, "play quake")

    assert (state.returns(), state.ending) == ([0.5, 0.5, 0], "fell together")


def test_a_shift_narrows_all_to_one_player():
    state = wands([["quake"], ["mirror"], []])

    cast(state, "play quake", "play mirror")

    assert state.scores() == [8, 10, 10]


def test_a_counter_aimed_at_all_shifts_a_card_on_everyone():
    state = wands([["fireball"], ["spill"], []], extra=["spill,Spill,counter,1,all,shift"])

    cast(state, "play fireball 1", "play spill")

    assert state.scores() == [8, 8, 8]


@pytest.mark.parametrize(("life", "left"), [(10, 5), (7, 3), (2, 1), (1, 0)])
def test_damage_half_rounds_up(life, left):
    state = wands([["wither"], []], life=[10, life])

    cast(state, "play wither 1")

    assert state.scores() == [10, left]


def test_damage_half_is_counted_when_it_acts():
    state = wands([["wither"], ["tonic"]], extra=["tonic,Tonic,counter,1,self,heal 4"])

    cast(state, "play wither 1", "play tonic")

    assert state.scores() == [10, 7]


def test_discard_all_asks_nobody_and_earns_the_second_draw():
    state = wands([["purge"], ["zap", "meteor"]])

    events = cast(state, "play purge 1")

    assert event(events, "shed").data == {"seat": 1, "cards": ["zap", "meteor"], "random": False}
    assert (hand(state, 1), "sacrifice" in choices(state)) == (["hex", "hex"], True)


def test_discard_random_is_chance_and_hits_each_card_as_often():
    game, kept = wands([[], []]).game, Counter()
    arrange = {"hands": [["fumble"], ["zap", "meteor", "drain"]], "deck": ["hex"] * 2, "first": 0}
    for seed in range(150):
        state = game.start(seed, arrange)
        assert event(cast(state, "play fumble 1"), "shed").chance
        kept.update(set(hand(state, 1)) - {"hex"})

    assert kept.total() == 150
    assert all(35 < kept[card] < 65 for card in ("zap", "meteor", "drain"))


def test_discard_random_stops_at_an_empty_hand():
    state = wands([["fumble"], ["zap"]])

    cast(state, "play fumble 1")

    assert state.view(None)["discards"] == ["zap", "fumble"]


def test_steal_moves_a_random_card_to_the_caster():
    game, taken = wands([[], []]).game, set()
    arrange = {"hands": [["filch"], ["zap", "meteor"]], "deck": ["hex"] * 2, "first": 0}
    for seed in range(12):
        state = game.start(seed, arrange)
        cast(state, "play filch 1")
        assert sorted(hand(state, 0) + hand(state, 1)) == ["hex", "hex", "meteor", "zap"]
        taken.add(tuple(hand(state, 0)))

    assert taken == {("hex", "zap"), ("hex", "meteor")}


def test_steal_takes_from_each_of_a_group_as_many_as_they_have():
    state = wands([["plunder"], ["zap"], ["drain"] * 3, []])

    cast(state, "play plunder")

    assert hand(state, 0) == ["drain", "drain", "hex", "zap"]
    assert hand_sizes(state) == [4, 2, 1, 0]  # robbed of everything, seat 1 drew two


@pytest.mark.parametrize("card", ["filch", "switch"])
def test_a_theft_or_swap_turned_on_its_caster_does_nothing(card):
    state = wands([[card, "zap"], ["mirror", "meteor"]])

    events = cast(state, f"play {card} 1", "play mirror")

    assert not {"steal", "swap"} & {event.kind for event in events}
    assert hand(state, 0) == ["hex", "zap"]


def test_a_deflected_theft_robs_the_new_target_for_the_same_caster():
    state = wands([["filch"], ["deflect", "zap"], ["meteor"]])

    cast(state, "play filch 1", "play deflect 2")

    assert hand(state, 0) == ["hex", "meteor"]


@pytest.mark.parametrize("card", ["filch", "switch"])
@pytest.mark.parametrize("fallen", [0, 1])
def test_no_card_passes_to_or_from_a_player_who_is_out(card, fallen):
    hands = [[card, "zap"], ["meteor"], ["smite"]]
    target = "answered" if fallen == 0 else "previous"
    state = wands(hands, life=[3, 3, 3], extra=[f"smite,Smite,counter,1,{target},damage 3"])

    events = cast(state, f"play {card} 1", "pass", "play smite")

    assert not {"steal", "swap"} & {event.kind for event in events}
    assert hand_sizes(state)[fallen] == 0


def test_an_added_theft_works_for_the_caster_of_the_answered_card():
    extra = ["tip,Tip,counter,1,self,add steal 1"]
    state = wands([["fireball"], ["tip"], ["meteor"]], extra=extra)

    cast(state, "play fireball 2", "play tip")

    assert hand(state, 0) == ["hex", "meteor"]


def test_swap_hands_exchanges_whole_hands():
    state = wands([["switch", "zap"], [], ["meteor", "drain", "drain"]])

    cast(state, "play switch 2")

    assert (hand(state, 0), hand(state, 2)) == (["drain", "drain", "meteor"], ["hex", "zap"])
    assert not state.view(None)["draws_two"][0]


def test_whoever_is_handed_no_cards_draws_two():
    state = wands([["switch"], [], []])

    cast(state, "play switch 2")

    assert (hand_sizes(state)[0], state.view(None)["draws_two"][0]) == (0, True)


def test_in_a_group_each_hand_moves_on_to_the_next_living_player():
    state = wands([["whirl"], ["zap"], [], ["meteor"]], life=[5, 5, 0, 5])

    cast(state, "play whirl")

    assert [hand(state, seat) for seat in range(4)] == [["meteor"], ["hex", "hex"], [], ["zap"]]


def test_an_extra_turn_comes_at_once_with_its_draw():
    state = wands([["haste"], [], []])

    events = cast(state, "play haste")

    assert event(events, "turn").data == {"seat": 0, "number": 2, "extra": True}
    assert (hand_sizes(state)[0], turn_order(state, 3)) == (2, [0, 1, 2])


def test_after_anothers_extra_turn_play_goes_on_from_where_it_was():
    state = wands([["haste"], [], ["deflect"], []])

    cast(state, "play haste", "play deflect 2")

    assert turn_order(state, 4) == [2, 1, 2, 3]


def test_several_extra_turns_go_in_the_direction_of_play_from_the_turns_owner():
    state = wands([[], ["rush"], []], first=1, extra=["rush,Rush,blast,1,all,extra turn"])

    play(state, "play rush")

    assert state.view(None)["extra_turns"] == [1, 0, 1]
    assert turn_order(state, 5) == [1, 2, 0, 2, 0]


def test_a_skip_uses_up_an_extra_turn():
    state = wands([["odd"], [], []], extra=["odd,Odd,blast,1,self,extra turn; skip"])

    play(state, "play odd")

    assert turn_order(state, 3) == [1, 2, 0]


def test_a_player_who_is_out_loses_their_extra_turns():
    extra = ["doom,Doom,blast,1,previous,extra turn; damage 10"]
    state = wands([["doom"], [], []], extra=extra)

    play(state, "play doom")

    assert (state.view(None)["extra_turns"], turn_order(state, 2)) == ([0, 0, 0], [1, 0])


def test_extra_turns_count_towards_the_turn_limit_so_an_endless_chain_ends():
    cards = card_file("again,Again,blast,20,self,extra turn; extra turn; heal 1")
    state = conjury.load("wands", cards=cards, max_turns=40).start(0, {"first": 0})

    play(state, *["play again"] * 40)

    assert (state.scores(), state.ending) == ([50, 10], "turn limit")


def test_double_carries_the_whole_card_out_twice():
    state = wands([["drain"], ["echo"]])

    events = cast(state, "play drain 1", "play echo")

    assert [e.kind for e in events if e.kind in ("damage", "heal")] == ["damage", "heal"] * 2
    assert state.scores() == [12, 8]


def test_a_doubled_half_is_half_of_what_is_left():
    state = wands([["forget"], ["echo", *["zap"] * 4]])

    cast(state, "play forget", "play echo")
    play(state, *["discard zap"] * 3)

    assert hand(state, 1) == ["hex", "zap"]


def test_a_doubled_swap_undoes_itself():
    state = wands([["switch", "zap"], ["echo", "meteor"]])

    cast(state, "play switch 1", "play echo")

    assert hand(state, 0) == ["hex", "zap"]


def test_double_takes_in_added_effects_whichever_comes_first():
    extra = ["surge,Surge,counter,1,self,double; add damage 1"]
    state = wands([["fireball"], ["surge"]], extra=extra)

    cast(state, "play fireball 1", "play surge")

    assert state.scores() == [10, 4]


def test_a_doubled_cancel_still_cancels_and_its_damage_is_doubled():
    state = wands([["fireball", "echo"], ["backfire"]])

    cast(state, "play fireball 1", "play backfire", "play echo")

    assert state.scores() == [6, 10]


def test_a_cancelled_double_leaves_the_card_as_it_was():
    state = wands([["fireball", "dispel"], ["echo"]])

    cast(state, "play fireball 1", "play echo", "play dispel")

    assert state.scores() == [10, 8]


@pytest.mark.parametrize(("echoes", "times"), [(1, 2), (2, 4), (3, 8), (6, 8)])
def test_a_doubled_double_doubles_twice_up_to_eight_times(echoes, times):
    state = wands([["fireball", *["echo"] * 3], ["echo"] * 3], life=[99, 99])

    cast(state, "play fireball 1", *["play echo"] * echoes)

    assert state.scores() == [99, 99 - 2 * times]


def test_all_passes_over_a_caster_who_is_already_out():
    extra = ["gift,Gift,spell,1,all,heal 2", "spite,Spite,counter,1,answered,damage 1"]
    state = wands([["gift"], ["spite"], []], life=[1, 5, 5], extra=extra)

    events = cast(state, "play gift", "play spite")

    assert (seats_of(events, "heal"), state.scores()) == ([1, 2], [0, 7, 7])
