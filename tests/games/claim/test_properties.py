"""Whole games over random mixes, options and card sets."""

import pytest

import conjury
from conjury.engine.core.rng import seeded
from conjury.games.claim.expansions.magic.artifacts.catalog import ARTIFACTS
from conjury.games.claim.mixes import CLAIM, random_mix
from conjury.testing import check_game


@pytest.mark.parametrize("seed", range(18))
def test_any_mix_keeps_the_engines_promises(seed):
    players = 2 + seed % 3
    game = conjury.load(
        "claim",
        players=players,
        factions=random_mix(players, seeded(seed)),
        artifacts=seed < 12,
        prizes=players if seed % 4 == 3 else players - 1,
    )

    check_game(game, [seed], every=15)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_all_the_artifacts_in_one_game_keep_the_engines_promises(players):
    game = conjury.load("claim", players=players)
    ids = [artifact.id for artifact in ARTIFACTS]

    check_game(game, [players], {"artifacts": [ids[n::players] for n in range(players)]}, every=15)


@pytest.mark.parametrize("seed", range(18))
def test_any_edited_set_that_loads_plays_to_an_end(seed):
    players, rng = 2 + seed % 3, seeded(seed)
    factions = random_mix(players, rng)
    rows = [
        {"kind": "card", "faction": faction, "value": rng.below(12), "copies": 1 + rng.below(3)}
        for faction in factions
        for _ in range(2)
    ]
    rows += [{"kind": "potion", "value": rng.below(199) - 99, "copies": rng.below(3)}]
    prizes = players - rng.below(2)
    game = conjury.load("claim", players=players, factions=factions, cards=rows, prizes=prizes)

    check_game(game, [seed], every=10)


@pytest.mark.parametrize("seed", range(12))
def test_the_strategy_only_names_legal_moves(seed):
    players, rng = 2 + seed % 3, seeded(seed)
    game = conjury.load("claim", players=players, factions=random_mix(players, rng))
    ids = [artifact.id for artifact in ARTIFACTS]
    state = game.start(seed, {"artifacts": [ids[n::players] for n in range(players)]})
    strategy = game.strategy()
    while not state.is_over():
        legal, thumb = state.legal_moves(), strategy.rule_of_thumb(state, rng)
        assert thumb in legal
        assert set() < set(strategy.candidates(state)) <= set(legal)
        state.apply(thumb if rng.below(4) else rng.pick(legal))


@pytest.mark.parametrize("options", [{}, {"factions": CLAIM[:5], "artifacts": False}])
def test_the_rules_of_thumb_beat_random_play(options):
    game, rng, won = conjury.load("claim", **options), seeded(0), 0.0
    strategy = game.strategy()
    for seed in range(100):
        state = game.start(seed)
        while not state.is_over():
            thinks = state.to_move() == 0
            state.apply(
                strategy.rule_of_thumb(state, rng) if thinks else rng.pick(state.current_moves())
            )
        won += state.returns()[0]

    assert won > 70


def test_a_bot_crowns_the_faction_that_wins_the_game():
    piles = [["goblin-9", "knight-2", "druid-1"], ["knight-3", "wizard-1"]]
    arrange = {"phase": 2, "hands": [[], []], "score_piles": piles, "artifacts": [["crown"], []]}
    state = conjury.load("claim").start(0, arrange)

    move = conjury.bot("medium", seed=1).choose(state.seen_by(0))

    assert state.game.move_name(move) == "use crown knight"
