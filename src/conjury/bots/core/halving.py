"""Sequential halving: how a race of moves shares out its budget."""

from __future__ import annotations

from typing import Final, final


@final
class Halving:
    """The budget is split into equal rounds, and the worse half of the moves drops after each.

    Its user adds to `visits` and `rewards`, for all the contenders alike.
    """

    def __init__(self, moves: list[int]) -> None:
        self.visits: Final = dict.fromkeys(moves, 0)
        self.rewards: Final = dict.fromkeys(moves, 0.0)
        self._rounds: Final = max(1, (len(moves) - 1).bit_length())
        self._round = 1
        self._room = len(moves)

    def round_end(self) -> float:
        """As a share of the budget."""
        return self._round / self._rounds

    def survivors(self, contenders: list[int], progress: float) -> list[int]:
        """Those that go on, once this share of the budget is used."""
        if self._round == self._rounds or progress * self._rounds < self._round:
            return contenders
        self._round += 1
        self._room = (self._room + 1) // 2
        return self.ranked(contenders)[: self._room]

    def ranked(self, contenders: list[int]) -> list[int]:
        """The best first; of equals, the earliest."""
        return sorted(contenders, key=self.rewards.__getitem__, reverse=True)
