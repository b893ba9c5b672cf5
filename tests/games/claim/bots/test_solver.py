"""The phase 2 solver, held to the real rules."""

import pytest

import conjury
from conjury.engine import State
from conjury.engine.core.rng import seeded
from tests.games.claim.helpers import battle

MIXES = [
    "goblin knight undead dwarf doppelganger",
    "goblin knight dragon dwarf doppelganger",
    "goblin knight druid shapeshifter dragon",
    "gnome giant undead dragon doppelganger",
    "goblin knight undead troll seer",
    "goblin knight zombie satyr automaton",
    "goblin knight sea-monster werewolf frostbeast",
]


def random_game_until(mix: str, seed: int, phase: int, cards: int, **options: object) -> State:
    game = conjury.load("claim", factions=mix.split(), **{"artifacts": False, **options})
    return random_play_until(game.start(seed), phase, cards)


def random_play_until(state: State, phase: int, cards: int) -> State:
    rng = seeded(cards)
    while state.phase < phase or sum(len(player.hand) for player in state.seats) > cards:
        state.apply(rng.pick(state.current_moves()))
    return state


def is_won_after(state: State, move: int, seat: int) -> bool:
    after = state.clone()
    after.apply(move)
    if after.is_over():
        return after.winners == (seat,)
    outcomes = (is_won_after(after, reply, seat) for reply in after.current_moves())
    return any(outcomes) if after.to_move() == seat else all(outcomes)


def solved(state: State, nodes: int) -> int | None:
    solver = state.game.strategy().solver(state.clone())
    while not solver.run(nodes):
        pass
    return solver.move()


@pytest.mark.parametrize("mix", MIXES)
def test_the_solver_finds_a_win_exactly_when_the_real_rules_have_one(mix):
    game = conjury.load("claim", factions=mix.split(), artifacts=False)
    offered = 0
    for seed in range(60):
        state = random_play_until(game.start(seed), 2, 7 + seed % 2)
        if game.strategy().solver(state.clone()) is None:
            continue
        seat, move = state.to_move(), solved(state, 1000)
        offered += 1

        if move is None:
            assert not any(is_won_after(state, other, seat) for other in state.current_moves()), (
                seed
            )
        else:
            assert is_won_after(state, move, seat), seed
    assert offered > 0


@pytest.mark.parametrize("seed", range(4))
def test_small_slices_reach_the_same_verdict(seed):
    state = random_game_until(MIXES[0], seed, 2, 14)

    assert (solved(state, 1) is None) == (solved(state, 10**6) is None)


def test_where_it_is_offered_every_sample_has_the_true_hands():
    state = random_game_until(MIXES[0], 0, 2, 26)
    hands = [player.hand for player in state.seats]

    assert state.game.strategy().solver(state.clone()) is not None
    for seed in range(5):
        assert [player.hand for player in state.sample(state.to_move(), seed).seats] == hands


def test_it_is_not_offered_while_anything_is_hidden():
    positions = [
        random_game_until(MIXES[0], 0, 1, 2),
        random_game_until(MIXES[0] + " dragon seer", 0, 2, 6, players=3),
        conjury.load("claim").start(0, {"phase": 2, "artifacts": [["sword"], []]}),
        battle("goblin-1 knight-2", "goblin-2 knight-3"),  # the other cards are unseen
    ]

    assert [state.game.strategy().solver(state) for state in positions] == [None] * 4
