"""The deal, and the parts of it that `arrange` may fix."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conjury.engine import Rng
from conjury.engine.arrange import Arrangement
from conjury.engine.errors import OptionError
from conjury.games.claim.rules.cards import Cards
from conjury.games.claim.rules.hand import empty_hand, hand_of
from conjury.games.claim.rules.model import BATTLE, NONE, RECRUIT, Player
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.trick import TELL_DEAL
from conjury.games.claim.rules.veils import Veils

if TYPE_CHECKING:
    from conjury.games.claim.rules.game import Claim


def deal(rules: Claim, rng: Rng, arrange: Arrangement | None) -> ClaimState:
    if arrange is not None:
        keys = [key for expansion in rules.expansions for key in expansion.arrange_keys]
        arrange.allow("hands", "deck", *keys, "first", "phase", "score_piles", "discards")
    state = _deal_cards(rules, rng, arrange)
    for expansion in rules.expansions:
        expansion.set_up(state, arrange)
    for power in rules.hooks.set_up:
        power.set_up(state)
    first = None if arrange is None else arrange.number("first", 0, rules.players - 1)
    state.leader = state.next_leader = int(rng.below(rules.players)) if first is None else first
    state.push(TELL_DEAL)
    return state


def _deal_cards(rules: Claim, rng: Rng, arrange: Arrangement | None) -> ClaimState:
    players, cards = rules.players, rules.cards
    deck = cards.dealt.copy()
    hands: list[list[int]] | None = None
    piles: list[list[int]] | None = None
    top: list[int] = []
    discards: list[int] = []
    phase = RECRUIT
    hidden = [card for card in cards.deck if card in cards.veil_of] if cards.has_veils else []
    veils = Veils([], [], NONE)
    if arrange is not None:
        ids = cards.ids
        phase = arrange.number("phase", RECRUIT, BATTLE) or RECRUIT
        pool = deck + hidden
        hands = arrange.card_lists("hands", players, pool, ids)
        top = arrange.cards("deck", pool, ids) or []
        discards = arrange.cards("discards", pool, ids) or []
        # A token that lies in a pile is a card beyond the deck's own.
        pool += range(cards.count, len(ids))
        piles = arrange.card_lists("score_piles", rules.sides, pool, ids, partial=True)
        deck = [card for card in pool if card < cards.count and card not in cards.veil_of]
        hidden = [card for card in pool if card in cards.veil_of]
        _veil_arranged(cards, veils, deck, [top, *(hands or [])], [discards, *(piles or [])])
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
    if discards:
        state.discards = discards
        state.early_discards = len(discards)
    if cards.has_veils:
        rng.shuffle(hidden)
        veils.cards += hidden
        veils.holders += [NONE] * len(hidden)
        state.components.append(veils)
    return state


def _veil_arranged(
    cards: Cards, veils: Veils, deck: list[int], unseen: list[list[int]], seen: list[list[int]]
) -> None:
    """Each hidden card that was named uses up a veil, and in `unseen` goes behind it.

    `unseen` has the top of the deck, and then the hands.
    """
    for card in [card for pile in seen for card in pile]:
        if cards.is_veil[card]:
            raise OptionError(f'arrange: "{cards.ids[card]}" would lie face up, so name its rank.')
    for card in [card for pile in unseen + seen for card in pile if card in cards.veil_of]:
        if cards.veil_of[card] not in deck:
            raise OptionError(f'arrange: no "{cards.ids[card]}" is left to put there.')
        deck.remove(cards.veil_of[card])
    for holder, pile in enumerate(unseen, NONE):
        for place, card in enumerate(pile):
            if card in cards.veil_of:
                pile[place] = cards.veil_of[card]
                veils.cards.append(card)
                veils.holders.append(holder)


def _check_hands(hands: list[list[int]], deck_size: int, phase: int) -> None:
    if len({len(hand) for hand in hands}) > 1:
        raise OptionError("arrange.hands must all be of one length.")
    needed = len(hands) * len(hands[0])
    if phase == RECRUIT and needed > deck_size:
        raise OptionError(
            f"arrange.hands would recruit {needed} followers in phase 1, "
            f"but leave only {deck_size} cards in the deck."
        )
