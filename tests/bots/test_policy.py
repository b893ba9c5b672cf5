"""The learned policy: how it starts, what it may see, and playouts that go by it."""

import numpy as np
import pytest

import conjury
from conjury.bots.core.decisions import Decisions
from conjury.bots.core.leaves import NO_MOVE, Leaves
from conjury.bots.core.self_play import PolicyPractice
from conjury.bots.master.judge import Judge, Subject
from conjury.bots.master.network import in_small_groups
from conjury.bots.master.shelf import shipped_judge
from conjury.engine.core.rng import seeded
from conjury.lab.training.first_model import first_model
from conjury.lab.training.lots import LotJob, Syllabus
from tests.bots.models import policy_moves

WANDS = Syllabus("wands", {"players": 3})


@pytest.fixture(scope="module")
def untrained():
    return Judge(Subject(conjury.load("wands", players=3)), first_model(WANDS, 0))


def real_choices(game, seed):
    state, rng = game.start(seed), seeded(seed)
    while not state.is_over():
        if len(state.legal_moves()) > 1:
            yield state.clone()
        state.apply(state.random_move(rng))


def test_only_a_fixed_set_up_of_a_game_that_is_observed_gets_a_policy(monkeypatch):
    monkeypatch.setattr("conjury.lab.training.first_model._SET_UPS", 3)
    monkeypatch.setattr("conjury.lab.training.first_model._GAMES", 3)

    assert first_model(WANDS, 0).policy is not None
    assert first_model(Syllabus("wands", {}, is_varied=True), 0).policy is None
    assert first_model(Syllabus("claim", {}), 0).policy is None


def test_playouts_by_an_untrained_policy_reach_the_leaves_of_the_quick_moves(untrained):
    found = []
    for by_policy in (False, True):
        leaves = Leaves(untrained.assessor, by_policy)
        for state in real_choices(untrained.subject.game, 1):
            leaves.look_ahead(state, [NO_MOVE, *state.legal_moves()], [1, 3], seeded(2))
        assert (len(leaves.finished + leaves.unfinished) < len(leaves.seats)) == by_policy
        untrained.shares(leaves)
        ends = [*zip(leaves.unfinished, leaves.positions, strict=True)]
        found.append(dict([*ends, *zip(leaves.finished, leaves.outcomes, strict=True)]))

    assert found[0] == found[1]
    assert sorted(found[1]) == list(range(len(leaves.seats)))
    assert leaves.finished


@pytest.mark.parametrize("edition", ["original", "revised"])
def test_a_shipped_policy_makes_legal_moves_that_no_hidden_card_changes(edition):
    judge = shipped_judge(conjury.load("wands", edition=edition))
    states = [state for seed in range(3) for state in real_choices(judge.subject.game, seed)]

    moves = policy_moves(judge, states)

    assert all(move in state.legal_moves() for move, state in zip(moves, states, strict=True))
    assert policy_moves(judge, [each.sample(each.to_move(), 9) for each in states]) == moves


def test_a_lesson_has_each_legal_moves_worth_to_the_mover_in_that_moves_place():
    syllabus = Syllabus("wands", {"life": 1})
    game = conjury.load("wands", life=1)
    suicide, win = game.parse_move("sacrifice"), game.parse_move("play zap 1")

    (lot,) = LotJob(syllabus, first_model(syllabus, 0), 200, 1.0, 0)(range(1))

    masks, worths = lot.lessons.masks, lot.lessons.worths
    assert set(worths[masks[:, suicide] > 0, suicide]) == {0.0}
    assert set(worths[masks[:, win] > 0, win]) == {1.0}


def test_practice_with_no_lessons_still_plays_every_game_to_its_end(untrained):
    play = PolicyPractice(untrained.subject.game, untrained.assessor, [1, 2, 3], 0.0, seeded(0))

    while (waiting := play.play_on()).count:
        play.choose(untrained.policy.choose(waiting))

    assert all(game.state.is_over() and game.positions for game in play.games)
    assert untrained.policy.read(Decisions(untrained.assessor))[0].shape[0] == 0
    assert untrained.worths(play.leaves).size == 0


@pytest.mark.parametrize("count", [1, 10, 11, 25])
def test_groups_keep_their_items_in_order_and_stay_small(count):
    groups = in_small_groups(np.arange(1, count + 1), work=25_000)

    assert groups.shape[1] <= 10
    assert groups[groups > 0].tolist() == list(range(1, count + 1))
