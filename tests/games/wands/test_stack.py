"""Who is asked, what may answer, and how the stack resolves."""

import pytest

from conjury import IllegalMove
from conjury.testing import choices, play
from tests.games.wands.situations import all_pass, asked, cast, hand_sizes, seats_of, wands


def test_a_spell_waits_on_the_stack_until_all_have_passed():
    state = wands([["fireball"], ["zap"], ["zap"]])

    play(state, "play fireball 1", "pass")
    assert state.scores() == [10, 10, 10]
    play(state, "pass")

    assert state.scores() == [10, 8, 10]


def test_the_view_lists_the_stack_bottom_first():
    state = wands([["fireball"], ["dispel"]])

    play(state, "play fireball 1", "play dispel")

    stack = state.view(None)["stack"]
    assert [(entry["card"], entry["caster"]) for entry in stack] == [("fireball", 0), ("dispel", 1)]


def test_everyone_but_the_caster_is_asked_in_the_direction_of_play():
    state = wands([["reverse"], ["zap"], ["zap"], ["fireball"]])
    play(state, "play reverse")

    assert seats_of(cast(state, "play fireball 0"), "pass") == [2, 1, 0]


def test_a_counter_starts_the_round_again_from_its_own_caster():
    state = wands([["fireball"], ["zap"], ["dispel", "zap"], ["zap"]])
    play(state, "play fireball 1", "pass", "play dispel")

    assert seats_of(all_pass(state), "pass") == [3, 0, 1]


def test_one_who_passed_may_counter_the_next_card():
    state = wands([["fireball"], ["dispel"], ["hex"]])

    play(state, "play fireball 1", "pass", "play hex", "pass")

    assert (state.to_move(), choices(state)) == (1, {"play dispel", "pass"})


def test_a_covered_spell_can_no_longer_be_answered():
    state = wands([["fireball"], ["hex"], ["dispel", "dispel"]])

    cast(state, "play fireball 2", "play hex", "play dispel")

    assert (state.scores(), asked(state)) == ([10, 10, 8], {"seat": 1, "kind": "turn"})


def test_a_player_with_no_cards_is_passed_over():
    state = wands([["fireball"], [], ["zap"]])

    play(state, "play fireball 1")

    assert asked(state) == {"seat": 2, "kind": "respond"}


def test_a_spell_that_nobody_has_a_card_to_answer_resolves_at_once():
    state = wands([["fireball"], []])

    play(state, "play fireball 1")

    assert state.scores() == [10, 8]


def test_a_player_with_cards_but_no_counter_is_asked_and_can_only_pass():
    state = wands([["fireball"], ["zap", "inferno"]])

    play(state, "play fireball 1")

    assert (state.to_move(), choices(state)) == (1, {"pass"})


@pytest.mark.parametrize("viewer", [0, 2, None])
def test_nothing_tells_the_others_that_a_pass_was_forced(viewer):
    def seen_with(card):
        state = wands([["fireball"], [card], ["zap"]])
        events = play(state, "play fireball 1")
        waiting = state.view(viewer), state.seen_by(viewer).legal_moves()
        events += play(state, "pass")
        return waiting, [(e.seen_by(viewer), e.reveals) for e in events], state.view(viewer)

    assert seen_with("zap") == seen_with("dispel")


def test_used_cards_go_face_up_to_the_discard_pile_last_in_first_out():
    state = wands([["fireball"], ["dispel"]])

    cast(state, "play fireball 1", "play dispel")

    assert state.view(None)["discards"] == ["dispel", "fireball"]


@pytest.mark.parametrize(("dispels", "life"), [(1, 10), (2, 8), (3, 10), (4, 8)])
def test_each_dispel_undoes_the_one_before(dispels, life):
    state = wands([["fireball", "dispel", "dispel"], ["dispel", "dispel"]])

    cast(state, "play fireball 1", *["play dispel"] * dispels)

    assert state.scores() == [10, life]


def test_a_cancelled_card_does_nothing_for_its_caster_either():
    state = wands([["drain"], ["dispel"]])

    cast(state, "play drain 1", "play dispel")

    assert state.scores() == [10, 10]


def test_a_cancelled_card_loses_its_added_effects_too():
    trick = "trick,Trick,counter,1,answered,add damage 3; cancel"
    state = wands([["fireball"], ["trick"]], extra=[trick])

    cast(state, "play fireball 1", "play trick")

    assert state.scores() == [10, 10]


def test_a_counter_may_choose_its_own_caster_but_not_the_present_target():
    state = wands([["fireball"], ["deflect"], ["zap"], []], life=[10, 10, 10, 0])

    play(state, "play fireball 2")

    assert choices(state) == {"play deflect 0", "play deflect 1", "pass"}


def test_a_counter_to_a_group_spell_may_choose_anyone_and_narrows_it_to_them():
    state = wands([["lightning"], ["deflect"], ["zap"]])
    play(state, "play lightning")

    assert choices(state) == {"play deflect 0", "play deflect 1", "play deflect 2", "pass"}
    cast(state, "play deflect 2")
    assert state.scores() == [10, 10, 9]


def test_a_group_of_one_is_a_single_target_that_a_counter_cannot_choose():
    state = wands([["lightning"], ["deflect"]])

    play(state, "play lightning")

    assert choices(state) == {"play deflect 0", "pass"}


def test_a_shifted_cards_caster_effects_stay_with_its_caster():
    state = wands([["drain"], ["deflect"], []])

    cast(state, "play drain 1", "play deflect 2")

    assert state.scores() == [11, 10, 9]


def test_a_spell_on_oneself_can_be_stolen_by_a_deflect():
    state = wands([["renewal"], ["deflect"]])

    cast(state, "play renewal", "play deflect 1")

    assert state.scores() == [10, 14]


def test_a_deflect_on_a_deflect_changes_where_the_first_sends_its_spell():
    state = wands([["inferno"], ["deflect"], ["deflect"], []])
    play(state, "play inferno 1", "play deflect 2")

    assert "play deflect 2" not in choices(state)
    cast(state, "play deflect 3")
    assert state.scores() == [10, 10, 10, 6]


def test_a_mirror_sends_a_spell_back_and_draws_a_card():
    state = wands([["inferno"], ["zap"], ["mirror", "zap"]])

    cast(state, "play inferno 2", "pass", "play mirror")

    assert (state.scores(), hand_sizes(state)[2]) == ([6, 10, 10], 2)


def test_a_backfire_cancels_a_spell_and_hurts_its_caster():
    state = wands([["inferno"], ["backfire"]])

    cast(state, "play inferno 1", "play backfire")

    assert state.scores() == [8, 10]


def test_a_mirror_on_a_backfire_sends_the_damage_back_while_the_cancelling_still_happens():
    state = wands([["inferno", "mirror"], ["backfire"]])

    cast(state, "play inferno 1", "play backfire", "play mirror")

    assert state.scores() == [10, 8]


def test_an_added_effect_comes_last_and_falls_on_the_answered_cards_target():
    state = wands([["drain"], ["hex"], []])

    events = cast(state, "play drain 2", "play hex")

    changes = [(e.kind, e.data["seat"]) for e in events if e.kind in ("damage", "heal")]
    assert changes == [("damage", 2), ("heal", 0), ("damage", 2)]


def test_a_hex_on_a_counter_hurts_that_counters_target():
    state = wands([["fireball", "hex"], ["dispel"]])

    cast(state, "play fireball 1", "play dispel", "play hex")

    assert state.scores() == [9, 10]


def test_an_added_effect_follows_the_card_when_it_is_then_shifted():
    twist = "twist,Twist,counter,1,answered,add damage 1; shift"
    state = wands([["fireball"], ["twist"]], extra=[twist])

    cast(state, "play fireball 1", "play twist")

    assert state.scores() == [7, 10]


def test_the_cards_of_a_player_who_is_out_still_resolve_but_cannot_heal_them():
    jab = "jab,Jab,counter,1,answered,damage 2"
    state = wands([["drain"], ["jab"], []], life=[2, 10, 10], extra=[jab])

    cast(state, "play drain 2", "play jab")

    assert (state.scores(), state.to_move()) == ([0, 10, 9], 1)


def test_the_next_player_is_fixed_when_the_card_is_cast():
    spin = "spin,Spin,counter,1,self,reverse"
    state = wands([["forget"], ["spin", "zap"], ["zap"]], extra=[spin])

    cast(state, "play forget", "play spin")

    assert asked(state) == {"seat": 1, "kind": "discard"}


def test_a_spell_whose_target_is_out_by_then_falls_on_nobody():
    jab = "jab,Jab,counter,1,self,damage 2"
    state = wands([["forget"], ["jab", "zap"], ["zap"]], life=[10, 2, 10], extra=[jab])

    cast(state, "play forget", "play jab")

    assert asked(state) == {"seat": 2, "kind": "turn"}


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("play zap 0", "Only a Counter-Spell"),
        ("sacrifice", "Counter-Spell or pass"),
        ("play dispel", "hold no Dispel"),
        ("play deflect 1", "already aims"),
    ],
)
def test_a_refused_answer_names_its_rule(move, rule):
    state = wands([["fireball"], ["zap", "deflect"]])
    play(state, "play fireball 1")

    with pytest.raises(IllegalMove, match=rule):
        state.play(move)
