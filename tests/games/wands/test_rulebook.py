"""The printed rulebook: its contents, set-up and examples."""

from collections import Counter

import pytest

import conjury
from conjury.testing import choices, play
from tests.games.wands.situations import asked, hand, hand_sizes, turn_order, wands


def test_the_deck_has_104_cards_8_of_each_regular_card_and_4_of_each_bomb():
    copies = Counter(conjury.load("wands").start(0).inventory())

    assert Counter(copies.values()) == {8: 10, 4: 6}


def test_only_forget_dispel_and_reverse_claim_to_be_printed():
    rows = conjury.load("wands").card_rows

    assert {r["id"] for r in rows if r["source"] == "printed"} == {"forget", "dispel", "reverse"}
    assert sum(row["source"] == "designed" for row in rows) == 13


@pytest.mark.parametrize("players", range(2, 9))
def test_each_player_starts_with_10_life_and_7_cards_and_the_first_draws(players):
    state = conjury.load("wands", players=players).start(5)

    assert state.scores() == [10] * players
    assert hand_sizes(state) == [8 if seat == state.to_move() else 7 for seat in range(players)]


def test_the_first_player_is_drawn_by_the_seed():
    game = conjury.load("wands", players=4)

    firsts = Counter(game.start(seed).to_move() for seed in range(200))

    assert set(firsts) == {0, 1, 2, 3}
    assert min(firsts.values()) > 30


def test_the_five_player_sample_turn():
    merlin, dee, faustus, morgan, marie = range(5)
    state = wands(
        [
            ["forget", "zap"],
            ["dispel", "zap", "fireball", "drain", "insight", "meteor"],
            ["dispel", "zap"],
            ["deflect"],
            ["zap"],
        ],
        deck=["zap", "renewal"],
    )

    for seat, move in [
        (merlin, "play forget"),
        (dee, "play dispel"),
        (faustus, "play dispel"),
        (morgan, "pass"),
        (marie, "pass"),
        (merlin, "pass"),
    ]:
        assert state.to_move() == seat
        play(state, move)
    assert (state.to_move(), choices(state)) == (dee, {"pass"})
    events = play(state, "pass")

    resolved = [(e.data["caster"], e.data["cancelled"]) for e in events if e.kind == "resolve"]
    assert resolved == [(faustus, False), (dee, True), (merlin, False)]
    for card in ("zap", "drain", "meteor"):
        assert asked(state) == {"seat": dee, "kind": "discard"}
        play(state, f"discard {card}")
    assert asked(state) == {"seat": dee, "kind": "turn"}
    assert hand(state, dee) == ["fireball", "insight", "renewal"]


def test_reverse_between_two_players_is_also_a_skip():
    state = wands([["reverse"], ["zap"]])

    play(state, "play reverse")

    assert turn_order(state, 4) == [0, 1, 0, 1]


def test_reverse_among_three_turns_play_round_and_skips_nobody():
    state = wands([["reverse"], ["zap"], ["zap"]])

    play(state, "play reverse")

    assert turn_order(state, 4) == [2, 1, 0, 2]


def test_reverse_is_a_skip_once_only_two_players_are_left():
    state = wands([["reverse"], [], ["zap"], []], life=[10, 0, 10, 0])

    play(state, "play reverse")

    assert turn_order(state, 3) == [0, 2, 0]
