"""How the factions vote."""

from __future__ import annotations

from mypy_extensions import i64

from conjury.games.claim.core.cards import Cards
from conjury.games.claim.core.model import NONE


def tally(cards: Cards, piles: list[list[int]]) -> list[int]:
    """For each faction in turn, how many of its cards each side has."""
    sides: i64 = len(piles)
    counts = [0] * (len(cards.factions) * len(piles))
    for side in range(sides):
        for card in piles[side]:
            counts[cards.faction[i64(card)] * sides + side] += 1
    return counts


def ballots(cards: Cards, piles: list[list[int]]) -> list[int]:
    """The side that each faction votes for, or `NONE`."""
    sides = len(piles)
    counts = tally(cards, piles)
    chosen: list[int] = []
    for faction in range(len(cards.factions)):
        most, ahead, level = 0, NONE, False
        for side in range(sides):
            count = counts[faction * sides + side]
            if count > most:
                most, ahead, level = count, side, False
            elif count == most:
                level = True
        chosen.append(_break_tie(cards, piles, faction, most) if level and most > 0 else ahead)
    return chosen


def count_votes(cards: Cards, piles: list[list[int]]) -> list[int]:
    votes = [0] * len(piles)
    for side in ballots(cards, piles):
        if side != NONE:
            votes[side] += 1
    return votes


def _break_tie(cards: Cards, piles: list[list[int]], faction: int, most: int) -> int:
    """Of the sides with `most` cards, the one with the highest, then the next highest."""
    best: list[int] = []
    ahead = NONE
    for side, pile in enumerate(piles):
        ranks = [cards.rank[card] for card in pile if cards.faction[card] == faction]
        if len(ranks) < most:
            continue
        ranks.sort()
        ranks.reverse()
        if ranks == best:
            ahead = NONE
        elif ranks > best:
            best, ahead = ranks, side
    return ahead
