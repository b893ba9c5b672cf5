"""How the factions vote."""

from __future__ import annotations

from conjury.games.claim.core.cards import Cards
from conjury.games.claim.core.model import NONE


def ballots(cards: Cards, piles: list[list[int]]) -> list[int]:
    """The side that each faction votes for, or `NONE`."""
    tallies = [_tally(cards, pile) for pile in piles]
    chosen: list[int] = []
    for faction in range(len(cards.factions)):
        most, ahead, level = 0, NONE, False
        for side, tally in enumerate(tallies):
            count = _count_in(tally, cards, faction)
            if count > most:
                most, ahead, level = count, side, False
            elif count == most:
                level = True
        if level and most > 0:
            ahead = _break_tie(cards, piles, faction)
        chosen.append(ahead)
    return chosen


def count_votes(cards: Cards, piles: list[list[int]]) -> list[int]:
    votes = [0] * len(piles)
    for side in ballots(cards, piles):
        if side != NONE:
            votes[side] = votes[side] + 1
    return votes


def _tally(cards: Cards, pile: list[int]) -> int:
    """How many cards of each faction a pile has, as one number with a field of bits for each."""
    tally = 0
    for card in pile:
        tally += 1 << (cards.count_bits * cards.faction[card])
    return tally


def _count_in(tally: int, cards: Cards, faction: int) -> int:
    return (tally >> (cards.count_bits * faction)) & ((1 << cards.count_bits) - 1)


def _break_tie(cards: Cards, piles: list[list[int]], faction: int) -> int:
    """Of the sides with the most cards, the one with the highest, then the next highest."""
    most, ahead = 0, NONE
    for side, pile in enumerate(piles):
        sway = 0
        for card in pile:
            if cards.faction[card] == faction:
                sway += cards.sway[card]
        if sway > most:
            most, ahead = sway, side
        elif sway == most:
            ahead = NONE
    return ahead
