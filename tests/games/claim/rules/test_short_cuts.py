"""What is quick agrees with what is plain, on decks of any size."""

from collections import Counter

import pytest

import conjury
from conjury.bots.core.ismcts import Textbook
from conjury.engine import Strategy
from conjury.engine.core.rng import seeded
from conjury.games.claim.mixes import random_mix
from conjury.games.claim.rules.hand import CardGroup, empty_hand
from conjury.games.claim.rules.model import NONE
from conjury.games.claim.rules.votes import as_counted, ballots
from conjury.testing import choices


def any_game(seed):
    """Odd seeds have an edited deck, with copies and more cards than a hand has bits."""
    players = 2 + seed % 3
    factions = random_mix(players, seeded(seed))
    rows = [
        {"kind": "card", "faction": faction, "value": rank, "copies": 1 + rank % 2}
        for faction in factions
        for rank in range(14)
    ]
    cards = rows if seed % 2 else None
    return conjury.load(
        "claim", players=players, factions=factions, cards=cards, artifacts=seed % 4 == 0
    )


@pytest.mark.parametrize("kinds", [3, 62, 70, 200])
def test_a_hand_behaves_as_a_sorted_list(kinds):
    rng, hand, cards = seeded(kinds), empty_hand(), []
    even = CardGroup(list(range(0, kinds, 2)))
    for _ in range(400):
        before, twin = sorted(cards), hand.copy()
        card = rng.below(kinds)
        assert hand.has(card) == (card in cards)
        if card in cards and rng.below(2):
            hand.remove(card)
            cards.remove(card)
        else:
            hand.add(card)
            cards.append(card)

        assert (hand.cards(), hand.size) == (sorted(cards), len(cards))
        assert hand.among(even) == sorted({card for card in cards if card % 2 == 0})
        assert hand.has_any(even) == bool(hand.among(even))
        assert twin.cards() == before


@pytest.mark.parametrize("seed", range(6))
def test_a_random_move_is_a_pick_from_the_legal_moves(seed):
    state, rng = any_game(seed).start(seed), seeded(seed)
    while not state.is_over():
        expected = rng.copy().pick(state.legal_moves())
        assert state.random_move(rng) == expected
        state.apply(expected)


def test_a_random_move_may_be_a_lone_potion_when_nobody_holds_an_artifact():
    arrange = {"hands": [["wizard-9", "wizard-8"], ["wizard-1", "wizard-2"]], "first": 0}
    state = conjury.load("claim", artifacts=False).start(1, {**arrange, "phase": 2})
    state.play("play wizard-9")
    state.play("play wizard-1")
    assert "potion" in choices(state)

    drawn = {state.random_move(seeded(seed)) for seed in range(20)}

    assert drawn == set(state.legal_moves())


@pytest.mark.parametrize("seed", range(6))
def test_a_state_that_is_used_up_plays_the_same_game(seed):
    state, rng = any_game(seed).start(seed), seeded(seed)
    spent = state.clone()
    spent.use_up()
    while not state.is_over():
        assert spent.legal_moves() == state.legal_moves()
        move = state.random_move(rng)
        state.apply(move, lambda event, state: None)
        spent.apply(move)

    assert (spent.piles, spent.returns()) == (state.piles, state.returns())


@pytest.mark.parametrize("seed", range(12))
def test_the_textbook_playout_is_one_random_move_after_another(seed):
    state, rng = any_game(seed).start(seed), seeded(seed)
    quick, its_rng = state.clone(), rng.copy()

    assert Textbook().playout(quick, its_rng) == Strategy().playout(state, rng)
    assert (quick.piles, its_rng.word()) == (state.piles, rng.word())


@pytest.mark.parametrize("sides", [2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_a_vote_goes_by_number_and_then_by_rank(seed, sides):
    state, rng = any_game(seed).start(0), seeded(seed)
    cards = state.game.cards
    deck = [*cards.deck, *range(cards.count, len(cards.ids))]
    for _ in range(100):
        rng.shuffle(deck)
        piles = [deck[side:30:sides] for side in range(sides)]
        counted = as_counted(state, piles)
        for faction, side in enumerate(ballots(state, piles)):
            if state.game.hooks.has_own_vote[faction]:
                continue
            ranks = [[cards.rank[c] for c in own if cards.faction[c] == faction] for own in counted]
            claims = [(len(own), *sorted(own, reverse=True)) for own in ranks]
            is_clear = Counter(claims)[max(claims)] == 1
            assert side == (claims.index(max(claims)) if is_clear else NONE)
