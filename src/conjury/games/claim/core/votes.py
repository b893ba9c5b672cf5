"""How the factions vote."""

from __future__ import annotations

from mypy_extensions import i64

from conjury.games.claim.core.cards import Cards
from conjury.games.claim.core.model import NONE


def ballots(cards: Cards, piles: list[list[int]]) -> list[int]:
    """The side that each faction votes for, or `NONE`."""
    factions: i64 = len(cards.factions)
    counts = _counts(cards, piles)
    chosen = [NONE] * len(cards.factions)
    for faction in range(factions):
        most: i64 = 0
        ahead: i64 = NONE
        level = False
        for side in range(i64(len(piles))):
            count = i64(counts[side * factions + faction])
            if count > most:
                most, ahead, level = count, side, False
            elif count == most:
                level = True
        if level and most > 0:
            ahead = _break_tie(cards, piles, faction)
        chosen[faction] = ahead
    return chosen


def count_votes(cards: Cards, piles: list[list[int]]) -> list[int]:
    votes = [0] * len(piles)
    for side in ballots(cards, piles):
        if side != NONE:
            votes[side] = votes[side] + 1
    return votes


def _counts(cards: Cards, piles: list[list[int]]) -> list[int]:
    """How many cards each side has of each faction: side by side, in one list."""
    counts, faction = [0] * (len(piles) * len(cards.factions)), cards.faction_bytes
    first: i64 = 0
    for pile in piles:
        for card in pile:
            place = first + faction[i64(card)]
            counts[place] = counts[place] + 1
        first += len(cards.factions)
    return counts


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
