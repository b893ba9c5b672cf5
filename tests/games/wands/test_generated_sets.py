"""The promises that hold for any card set, on random sets that combine every word."""

from functools import cache

import pytest

import conjury
from conjury.engine.core.rng import seeded
from conjury.games.wands import BOX
from conjury.games.wands.notation import parse_effect
from conjury.games.wands.rules import effects as fx
from conjury.games.wands.rules.counts import Counted
from conjury.testing import check_game
from tests.games.wands.generated import random_set
from tests.games.wands.sorcery import names
from tests.games.wands.test_memory import fits

SEEDS = range(120 if conjury.COMPILED else 40)
FEWER = SEEDS[: len(SEEDS) // 3]
TURNS = 16


@cache
def game_of(seed):
    cards, players = random_set(seed), 2 + seed % 3
    return conjury.load("wands", cards=cards, players=players, hand=3, life=7, max_turns=TURNS)


def positions(seed):
    state, rng = game_of(seed).start(seed), seeded(seed)
    while not state.is_over():
        yield state
        state.apply(state.random_move(rng))


def test_the_sets_use_every_class_of_effect_and_every_count():
    effects = [effect for seed in SEEDS for effect in game_of(seed).effects]
    counts = [count for e in effects if hasattr(e, "counts") for count in e.counts()]

    def leaves(word):
        return [leaf for each in word.__subclasses__() for leaf in leaves(each)] or [word]

    assert {type(effect) for effect in effects} == set(leaves(fx.Effect))
    assert {count.counted for count in counts} == set(Counted)


def test_an_effect_reads_back_from_its_own_notation():
    for seed in SEEDS:
        for effect in (effect for card in game_of(seed).cards for effect in card.effects):
            assert parse_effect(effect.notation()).notation() == effect.notation()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_set_conforms_and_bots_can_play_it(seed):
    game = game_of(seed)
    check_game(game, seeds=[seed, 2**130][: 1 + (seed == 0)], every=8)

    state, bot = game.start(seed), conjury.bot("easy" if seed % 2 else "medium", seed)
    while not state.is_over():
        state.apply(bot.choose(state.seen_by(state.to_move())))


def test_every_turn_ends():
    """Hands only shrink while a stack is built, and nothing is cast once it resolves."""
    for seed in SEEDS:
        is_building, has_resolved, most = False, False, 0
        for kind, cards in cards_held_at_each_event(seed):
            has_resolved = kind == "resolve" or (has_resolved and kind != "turn")
            assert not (has_resolved and kind in ("cast", "pass"))
            assert not (is_building and cards > most)
            is_building, most = kind == "cast" or (is_building and not has_resolved), cards


def cards_held_at_each_event(seed):
    state, rng, told = game_of(seed).start(seed), seeded(seed), []
    while not state.is_over():
        move = state.random_move(rng)
        state.apply(move, lambda event, now: told.append((event.kind, sum(map(len, now.hands)))))
    assert state.view(None)["turn_number"] <= TURNS
    return told


def test_what_anyone_remembers_is_true_of_the_game_and_of_a_sample():
    remembered = 0
    for seed in FEWER:
        for number, state in enumerate(positions(seed)):
            for viewer in [*range(state.game.players), None]:
                if clues := state.view(viewer)["seen"]:
                    remembered += 1
                    for world in (state, state.sample(viewer, number)):
                        assert fits(clues, [world.names(hand) for hand in world.hands])

    assert remembered > 100


def test_a_hint_reads_the_same_whatever_the_hidden_cards():
    for seed in FEWER:
        presenter = BOX.presenter(game_of(seed))
        for number, state in enumerate(positions(seed)):
            seat, move = state.to_move(), state.game.move_name(state.random_move(seeded(number)))
            one, other = (
                BOX.coaching.explain(presenter, [world], [move], names(state, seat))
                for world in (state.clone(), state.sample(seat, number))
            )

            assert one == other
