"""Helpers for lists of numbers.

Most lists in a state are replaced and never changed, so that a clone can share them.
"""

from __future__ import annotations


def plus(items: list[int], item: int) -> list[int]:
    longer = items.copy()
    longer.append(item)
    return longer


def minus(items: list[int], item: int) -> list[int]:
    """A copy without the first `item`."""
    shorter = items.copy()
    shorter.remove(item)
    return shorter


def count(items: list[int], item: int) -> int:
    found = 0
    for other in items:
        if other == item:
            found += 1
    return found


def include(moves: list[int], move: int) -> None:
    """Add a move to a sorted list, unless it is there already."""
    place = len(moves)
    while place > 0 and moves[place - 1] > move:
        place -= 1
    if place > 0 and moves[place - 1] == move:
        return
    if place == len(moves):
        moves.append(move)
    else:
        moves.insert(place, move)
