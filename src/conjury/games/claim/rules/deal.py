"""The deal, and the parts of it that `arrange` may fix."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conjury.engine import Rng
from conjury.engine.arrange import Arrangement
from conjury.engine.errors import OptionError
from conjury.games.claim.rules.hand import empty_hand, hand_of
from conjury.games.claim.rules.model import BATTLE, RECRUIT, Player
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.trick import TELL_DEAL

if TYPE_CHECKING:
    from conjury.games.claim.rules.game import Claim


def deal(rules: Claim, rng: Rng, arrange: Arrangement | None) -> ClaimState:
    if arrange is not None:
        keys = [key for expansion in rules.expansions for key in expansion.arrange_keys]
        arrange.allow("hands", "deck", *keys, "first", "phase", "score_piles")
    state = _deal_cards(rules, rng, arrange)
    for expansion in rules.expansions:
        expansion.set_up(state, arrange)
    first = None if arrange is None else arrange.number("first", 0, rules.players - 1)
    state.leader = state.next_leader = int(rng.below(rules.players)) if first is None else first
    state.push(TELL_DEAL)
    return state


def _deal_cards(rules: Claim, rng: Rng, arrange: Arrangement | None) -> ClaimState:
    players, ids = rules.players, rules.cards.ids
    deck = rules.cards.deck.copy()
    hands: list[list[int]] | None = None
    piles: list[list[int]] | None = None
    top: list[int] = []
    phase = RECRUIT
    if arrange is not None:
        phase = arrange.number("phase", RECRUIT, BATTLE) or RECRUIT
        hands = arrange.card_lists("hands", players, deck, ids)
        top = arrange.cards("deck", deck, ids) or []
        # A token that lies in a pile is a card beyond the deck's own.
        pool = deck + list(range(rules.cards.count, len(ids)))
        piles = arrange.card_lists("score_piles", rules.sides, pool, ids, partial=True)
        deck = [card for card in pool if card < rules.cards.count]
    rng.shuffle(deck)
    if hands is None:
        size = min(rules.hand_size, len(deck) // players)
        if phase == RECRUIT:
            size = min(size, (len(deck) + len(top)) // (2 * players))
        hands = [deck[seat * size : (seat + 1) * size] for seat in range(players)]
        deck = deck[players * size :]
    else:
        _check_hands(hands, len(deck) + len(top), phase)
    for card in reversed(top):
        deck.append(card)
    seats = [Player(hand_of(hand), empty_hand()) for hand in hands]
    state = ClaimState(rules, rng, seats, deck, piles or [[] for _ in range(rules.sides)])
    state.phase = phase
    return state


def _check_hands(hands: list[list[int]], deck_size: int, phase: int) -> None:
    if len({len(hand) for hand in hands}) > 1:
        raise OptionError("arrange.hands must all be of one length.")
    needed = len(hands) * len(hands[0])
    if phase == RECRUIT and needed > deck_size:
        raise OptionError(
            f"arrange.hands would recruit {needed} followers in phase 1, "
            f"but leave only {deck_size} cards in the deck."
        )
