"""How the factions vote."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from conjury.games.claim.rules.cards import Cards
from conjury.games.claim.rules.model import NONE

if TYPE_CHECKING:
    from conjury.games.claim.rules.state import ClaimState


def ballots(state: ClaimState, piles: list[list[int]]) -> list[int]:
    """The side that each faction votes for, or `NONE`, given these score piles."""
    cards = state.rules.cards
    for faction in cards.factions:
        if faction.acts_before_vote:
            piles = [pile.copy() for pile in piles]
            faction.before_vote(state, piles)
    counts = [_count_by_faction(cards, pile) for pile in piles]
    chosen: list[int] = []
    for faction in cards.factions:
        side = NONE if faction.has_own_vote else _side_with_most(counts, faction.number)
        if side == NONE:
            side = faction.vote(state, [_cards_of(cards, pile, faction.number) for pile in piles])
        chosen.append(side)
    return chosen


def count_votes(state: ClaimState, piles: list[list[int]]) -> list[int]:
    """By side."""
    votes = [0] * len(piles)
    for side in ballots(state, piles):
        if side != NONE:
            votes[side] += 1
    return votes


def _count_by_faction(cards: Cards, pile: list[int]) -> list[int]:
    counts, faction_of = [0] * len(cards.factions), cards.faction
    for card in pile:
        counts[faction_of[card]] += 1
    return counts


def _cards_of(cards: Cards, pile: list[int], faction: int) -> list[int]:
    faction_of = cards.faction
    return [card for card in pile if faction_of[card] == faction]


def _side_with_most(counts: list[list[int]], faction: i64) -> int:
    """`NONE` for a tie."""
    most, ahead = 0, NONE
    for side, by_faction in enumerate(counts):
        count = by_faction[faction]
        if count > most:
            most, ahead = count, side
        elif count == most:
            ahead = NONE
    return ahead
