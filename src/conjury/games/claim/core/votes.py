"""How the factions vote."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from conjury.games.claim.core.cards import Cards
from conjury.games.claim.core.model import NONE

# A pile's counts are the digits of one number, since a list would box each of them at every card.
_DIGIT_BITS: Final = 12  # room for twice the largest deck that a card file may hold
_DIGIT: Final = (1 << _DIGIT_BITS) - 1
_DIGITS: Final = 5


def ballots(cards: Cards, piles: list[list[int]]) -> list[int]:
    """The side that each faction votes for, or `NONE`. There are two sides or three."""
    factions: i64 = len(cards.factions)
    chosen = [NONE] * len(cards.factions)
    for first in range(i64(0), factions, _DIGITS):
        one, two = _counts(cards, piles[0], first), _counts(cards, piles[1], first)
        three = _counts(cards, piles[2], first) if len(piles) > 2 else i64(0)
        for faction in range(first, min(first + _DIGITS, factions)):
            ahead = _most(one & _DIGIT, two & _DIGIT, three & _DIGIT)
            chosen[faction] = _break_tie(cards, piles, faction) if ahead == NONE else ahead
            one, two, three = one >> _DIGIT_BITS, two >> _DIGIT_BITS, three >> _DIGIT_BITS
    return chosen


def count_votes(cards: Cards, piles: list[list[int]]) -> list[int]:
    votes = [0] * len(piles)
    for side in ballots(cards, piles):
        if side != NONE:
            votes[side] = votes[side] + 1
    return votes


def _counts(cards: Cards, pile: list[int], first: i64) -> i64:
    """How many cards the pile has of each of `_DIGITS` factions, with `first` as the lowest."""
    counts: i64 = 0
    faction_of = cards.faction_bytes
    for card in pile:
        place = faction_of[i64(card)] - first
        if 0 <= place < _DIGITS:
            counts += 1 << (_DIGIT_BITS * place)
    return counts


def _most(one: i64, two: i64, three: i64) -> i64:
    """Which count is the greatest, from 0, or `NONE` if that is shared."""
    if one > two and one > three:
        return 0
    if two > one and two > three:
        return 1
    return 2 if three > one and three > two else NONE


def _break_tie(cards: Cards, piles: list[list[int]], faction: i64) -> i64:
    """Of the sides with the most cards, the one with the highest, then the next highest."""
    most, ahead, faction_of, sway_of = 0, NONE, cards.faction_bytes, cards.sway
    for side, pile in enumerate(piles):
        sway = 0
        for card in pile:
            if faction_of[i64(card)] == faction:
                sway += sway_of[i64(card)]
        if sway > most:
            most, ahead = sway, side
        elif sway == most:
            ahead = NONE
    return ahead
