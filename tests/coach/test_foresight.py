"""Where the coach asks `master`'s model, and what comes of it."""

import pytest

import conjury
from conjury import coach
from conjury.bots.master.shelf import shipped_judge
from conjury.coach.playouts import Playouts
from conjury.engine.core.deadline import Deadline
from conjury.engine.core.rng import seeded
from tests.coach.positions import bots_play, match_of


def asks_master(state):
    seen = state.seen_by(state.to_move())
    return Playouts(seen, seeded(0), 0.1, Deadline()).foresight is not None


def test_it_asks_only_for_claim_with_two_players():
    assert asks_master(conjury.load("claim").start(1))
    assert not asks_master(conjury.load("claim", players=3).start(1))
    assert not asks_master(conjury.load("wands").start(1))
    assert not asks_master(conjury.load("first-class").start(1))


def test_an_edited_set_has_no_model_and_is_played_out():
    rows = [dict(row) for row in conjury.load("claim").card_rows]
    rows[0]["copies"] = "4"

    assert not asks_master(conjury.load("claim", cards=rows).start(1))


def test_the_last_tricks_are_played_out_even_with_artifacts_in_hand():
    hands = [["druid-9", "druid-8", "goblin-1"], ["druid-2", "druid-3", "goblin-4"]]
    three, two = (
        match_of("claim", {"first": 0, "phase": 2, "hands": [hand[cut:] for hand in hands]}).state
        for cut in (0, 1)
    )

    assert shipped_judge(two.game).assessor.depths(two)
    assert (asks_master(three), asks_master(two)) == (True, False)
    while len(three.view(None)["trick"]) == 0:
        three.apply(three.legal_moves()[0])
    assert asks_master(three)


def test_a_hint_has_the_chance_that_masters_own_search_finds(monkeypatch):
    monkeypatch.delattr(Playouts, "play_out")
    state = bots_play(conjury.load("claim", artifacts=False), seed=3, plies=20).state
    seen = state.seen_by(state.to_move())

    best = coach.hints(seen, effort=0.3)[0]

    found = conjury.bot("master", 1, iterations=1500).search(seen)
    assert asks_master(state)
    assert best.chance == pytest.approx(found.value, abs=0.04)
