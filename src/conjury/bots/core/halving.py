"""Sequential halving: how a race of moves shares out its budget."""

from __future__ import annotations

from typing import Final, final


@final
class Halving:
    """The budget is split into equal rounds, and the worse half of the moves drops after each.

    Its user adds to `visits` and `rewards`, for all the contenders alike. A move in `bonuses` is
    ranked as if each visit had paid that much more.
    """

    def __init__(self, moves: list[int], bonuses: dict[int, float] | None = None) -> None:
        self._bonuses: Final = bonuses or {}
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
        return sorted(contenders, key=self.score, reverse=True)

    def score(self, move: int) -> float:
        return self.rewards[move] + self.visits[move] * self._bonuses.get(move, 0.0)
