"""Shields, poison, and effects that wait. Every drawn card is a Hex."""

import pytest

from conjury.games.wands.rules.lasting import MOST_WAITING
from conjury.testing import choices, play
from tests.games.wands.situations import asked, cast, hand_sizes
from tests.games.wands.sorcery import shown, wands

IDLE = "idle,blast,self,reverse; reverse"  # among three, it does nothing


def idle_table(first_hand, *cards, **position):
    hands = [first_hand + ["idle"] * 4, ["idle"] * 4, ["idle"] * 4]
    return wands(hands, IDLE, *cards, **position)


def life_at_each_turn_of(state, seat, turns):
    found = []
    while len(found) < turns:
        if state.to_move() == seat:
            found.append(state.scores()[seat])
        play(state, "play idle")
    return found


@pytest.mark.parametrize(
    ("blow", "life", "left"), [("zap 0", 10, 2), ("meteor 0", 10, 0), ("inferno 0", 9, 0)]
)
def test_a_shield_stops_damage_point_for_point_until_it_is_used_up(blow, life, left):
    state = wands([["ward"], [blow.split()[0]]])

    cast(state, "play ward", f"play {blow}")

    assert (state.scores()[0], shown(state, "shields")[0]) == (life, left)


def test_half_a_life_is_counted_first_and_then_the_shield_stops_some():
    state = wands([["ward"], ["wither"]], "wither,blast,next,damage half")

    play(state, "play ward", "play wither")

    assert state.scores()[0] == 8


def test_a_shield_stops_no_sacrifice_cost_or_poison():
    state = wands([["ward", "blood-bolt"], ["sting"]], "sting,blast,next,poison 1")

    play(state, "play ward", "play sting", "play blood-bolt 1", "sacrifice", "sacrifice")

    assert (state.scores()[0], shown(state, "shields")[0]) == (7, 3)


def test_shields_and_poison_add_up():
    state = wands([["both"], []], "both,blast,self,shield 2; poison 1; shield 3; poison 2")

    play(state, "play both")

    assert (shown(state, "shields"), shown(state, "poison")) == ([5, 0], [3, 0])


def test_poison_takes_one_life_as_each_of_the_victims_turns_begins():
    state = idle_table(["venom"])

    cast(state, "play venom 1")

    assert life_at_each_turn_of(state, 1, 4) == [9, 8, 7, 7]


def test_a_cure_ends_poison_and_leaves_waiting_effects():
    state = wands([["mix"], []], "mix,blast,self,poison 5; damage 1 in 2 turns; cure")

    play(state, "play mix")

    assert (shown(state, "poison"), len(shown(state, "waiting")[0])) == ([0, 0], 1)


@pytest.mark.parametrize(
    ("effect", "lives"),
    [
        ("damage 4 in 1 turn", [6, 6, 6]),
        ("damage 4 in 2 turns", [10, 6, 6]),
        ("heal 1 for 2 turns", [11, 12, 12]),
        ("poison 1 for 2 turns", [9, 8, 8]),
        ("shield 3; damage 4 in 1 turn", [9, 9, 9]),
    ],
)
def test_a_waiting_effect_counts_the_targets_own_turns(effect, lives):
    state = idle_table(["wait"], f"wait,blast,next,{effect}")

    play(state, "play wait")

    assert life_at_each_turn_of(state, 1, 3) == lives


def test_a_missed_turn_does_not_count_and_an_extra_one_does():
    missed = wands([["a"], []], "a,blast,next,poison 3; damage 5 in 1 turn; skip")
    extra = wands([["a"], []], "a,blast,self,poison 3; damage 5 in 1 turn; extra turn")

    play(missed, "play a")
    play(extra, "play a")

    assert (missed.scores(), extra.scores()) == ([10, 10], [4, 10])


def test_waiting_effects_come_oldest_first_then_poison_and_then_the_draw():
    card = "a,blast,next,poison 1; heal 2 in 1 turn; damage 1 in 1 turn"
    events = play(wands([["a"], []], card, life=[9, 1]), "play a")

    kinds = [event.kind for event in events if event.kind != "due"]
    assert kinds[kinds.index("turn") :] == ["turn", "heal", "damage", "poisoned", "draw"]


def test_a_waiting_discard_is_picked_before_the_draw():
    state = wands([["a"], ["zap", "drain"]], "a,blast,next,discard 1 in 1 turn")

    play(state, "play a")
    assert choices(state) == {"discard zap", "discard drain"}
    play(state, "discard zap")

    assert (asked(state), hand_sizes(state)[1]) == ({"seat": 1, "kind": "turn"}, 2)


def test_a_player_knocked_out_as_their_turn_begins_loses_it_and_all_that_lasts_on_them():
    card = "a,blast,next,poison 9; damage 1 in 1 turn; heal 9 in 1 turn"
    state = wands([["a"], [], []], card, life=[9, 1, 9])

    play(state, "play a")

    assert (state.to_move(), state.scores()) == (2, [9, 0, 9])
    assert (shown(state, "poison"), shown(state, "waiting")) == ([0] * 3, [[]] * 3)


def test_poison_can_end_the_game():
    state = wands([["venom"], []], life=[9, 1])

    cast(state, "play venom 1")

    assert state.winners == (0,)


def test_an_effect_goes_on_waiting_when_its_caster_is_out():
    state = idle_table(["a"], "a,blast,next,damage 4 in 2 turns; caster damage 10")

    play(state, "play a", "sacrifice", "sacrifice")

    assert state.scores() == [0, 5, 9]


def test_only_so_many_effects_wait_on_one_player():
    state = wands([["a"] * 3, []], "a,blast,self," + "heal 1 in 9 turns; " * 8)

    events = play(state, "play a", "sacrifice", "play a", "sacrifice", "play a")

    assert len(shown(state, "waiting")[0]) == MOST_WAITING == 20
    assert sum(event.kind == "crowded" for event in events) == 4
