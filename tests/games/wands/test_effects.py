"""The targets and effects that cards are written in."""

import pytest

from conjury import IllegalMove
from conjury.testing import choices, play
from tests.games.wands.situations import asked, cast, hand, hand_sizes, seats_of, wands


def discard_all_asked(state):
    """The seats that discarded, one entry for each card."""
    seats = []
    while asked(state)["kind"] == "discard":
        seats.append(state.to_move())
        state.apply(state.legal_moves()[0])
    return seats


@pytest.mark.parametrize(
    ("move", "life", "drawn"),
    [
        ("zap 2", [10, 10, 9], 0),
        ("fireball 2", [10, 10, 8], 0),
        ("lightning", [10, 9, 9], 1),
        ("drain 2", [11, 10, 9], 0),
        ("insight", [10, 10, 10], 3),
        ("meteor 2", [10, 10, 7], 0),
        ("slumber 2", [10, 10, 10], 1),
        ("inferno 2", [10, 10, 6], 0),
        ("renewal", [14, 10, 10], 0),
    ],
)
def test_each_card_does_what_its_row_says(move, life, drawn):
    state = wands([[move.split()[0]], ["zap"], ["zap"]])

    cast(state, f"play {move}")

    assert (state.scores(), hand_sizes(state)[0] - 1) == (life, drawn)


def test_a_chosen_target_is_any_other_living_player():
    state = wands([[], [], ["zap"], []], life=[5, 0, 5, 5], first=2)

    assert choices(state) == {"play zap 0", "play zap 3", "sacrifice"}


def test_next_is_the_next_living_player_in_the_direction_of_play():
    state = wands([["reverse"], ["zap"], [], ["forget"]], life=[5, 5, 0, 5])

    cast(state, "play reverse", "play forget")

    assert discard_all_asked(state) == [1]


def test_a_group_is_hit_in_the_direction_of_play_from_the_caster():
    state = wands([[], [], ["lightning"], ["reverse"], []], life=[5, 0, 5, 5, 5], first=3)

    events = cast(state, "play reverse", "play lightning")

    assert seats_of(events, "damage") == [0, 4, 3]


def test_each_of_a_group_finishes_discarding_before_the_next_begins():
    purge = "purge,Purge,blast,1,others,discard 2"
    state = wands([["purge"], ["zap"] * 3, ["zap"] * 3], extra=[purge])

    play(state, "play purge")

    assert discard_all_asked(state) == [1, 1, 2, 2]


@pytest.mark.parametrize(("held", "lost"), [(0, 0), (1, 1), (2, 1), (3, 2), (6, 3), (7, 4)])
def test_half_a_hand_rounds_up(held, lost):
    state = wands([["forget"], ["zap"] * held])

    cast(state, "play forget")

    assert discard_all_asked(state) == [1] * lost


def test_half_is_counted_when_the_effect_resolves():
    state = wands([["forget"], ["hex", "zap", "zap"]])

    cast(state, "play forget", "play hex")

    assert discard_all_asked(state) == [1]


def test_the_victim_picks_each_card_to_discard():
    state = wands([["forget"], ["zap", "zap", "dispel"]])
    cast(state, "play forget")

    assert choices(state) == {"discard zap", "discard dispel"}
    with pytest.raises(IllegalMove, match="must discard"):
        state.play("pass")
    with pytest.raises(IllegalMove, match="hold no Meteor"):
        state.play("discard meteor")
    play(state, "discard dispel")
    assert choices(state) == {"discard zap"}


def test_discarding_stops_at_an_empty_hand():
    state = wands([["purge"], ["zap", "zap"]], extra=["purge,Purge,blast,1,next,discard 5"])

    play(state, "play purge")

    assert discard_all_asked(state) == [1, 1]


def test_effects_are_carried_out_left_to_right():
    rows = ["sift,Sift,blast,1,self,discard 1; draw 1"]
    state = wands([["sift"], ["zap"]], deck=["dispel", "meteor"], extra=rows)

    play(state, "play sift")
    assert choices(state) == {"discard dispel"}
    play(state, "discard dispel")

    assert hand(state, 0) == ["meteor"]


def test_a_player_is_out_at_once_so_a_later_heal_on_the_same_card_does_nothing():
    rows = ["shock,Shock,blast,1,next,damage 3; heal 5; draw 1"]
    state = wands([["shock"], ["zap"], ["zap"]], life=[10, 3, 10], extra=rows)

    play(state, "play shock")

    assert (state.scores(), hand_sizes(state)[1]) == ([10, 0, 10], 0)


def test_the_prefix_caster_turns_only_one_effect():
    rows = ["pact,Pact,blast,1,next,caster damage 1; damage 3"]
    state = wands([["pact"], ["zap"]], extra=rows)

    play(state, "play pact")

    assert state.scores() == [9, 7]


def test_a_reverse_aimed_at_a_group_turns_play_round_once():
    state = wands([["spin"], [], []], extra=["spin,Spin,blast,1,others,reverse"])

    play(state, "play spin")

    assert state.to_move() == 2


def test_a_shift_to_others_spreads_a_spell_over_all_but_the_counters_caster():
    rows = ["scatter,Scatter,counter,1,others,shift"]
    state = wands([["fireball"], ["scatter"], []], extra=rows)

    cast(state, "play fireball 1", "play scatter")

    assert state.scores() == [8, 10, 8]
