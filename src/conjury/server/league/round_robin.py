"""Who meets whom in a round robin, and when."""

from typing import NamedTuple


class Pairing(NamedTuple):
    """Rounds count from 1, and entrants from 0. `first` takes the first seat."""

    round: int
    first: int
    second: int


def pairings(entrants: int, cycles: int = 1) -> list[Pairing]:
    """Everyone meets everyone once in each cycle, and a second cycle swaps the seats.

    With an odd number, each sits out one round. Everyone has the first seat as often as the second,
    or once more or less.
    """
    rounds = entrants if entrants % 2 else entrants - 1
    once = [
        Pairing(number + 1, *pair)
        for number in range(rounds)
        for pair in _round(number, rounds, has_pivot=entrants > rounds)
    ]
    return [
        Pairing(number + cycle * rounds, *((second, first) if cycle % 2 else (first, second)))
        for cycle in range(cycles)
        for number, first, second in once
    ]


def _round(number: int, circle: int, has_pivot: bool) -> list[tuple[int, int]]:
    """An odd circle, folded at one entrant. That one rests, or meets the pivot in its middle."""
    pairs = [(number, circle)] if has_pivot else []
    pairs += [((number + n) % circle, (number - n) % circle) for n in range(1, circle // 2 + 1)]
    turns = [number, *range(1, circle)] if has_pivot else range(1, circle)
    return [pair[::-1] if turn % 2 else pair for pair, turn in zip(pairs, turns, strict=False)]
