"""Short playouts that end in `master`'s judgement, for a game that has found those the truer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from conjury.engine import Knowledge, Rng, State

if TYPE_CHECKING:
    from conjury.bots.master.judge import Judge

_PLAYOUTS_A_BATCH = 64


class Foresight:
    def __init__(self, judge: "Judge", depths: list[int], partners: int) -> None:
        self._judge = judge
        self._depths = depths
        self._partners = partners

    def worlds_a_batch(self, moves: Sequence[int]) -> int:
        return max(1, _PLAYOUTS_A_BATCH // len(moves))

    def play_out(
        self, knowledge: Knowledge, moves: Sequence[int], worlds: int, rng: Rng
    ) -> list[list[list[float]]]:
        """Each seat's chance, by world and move."""
        _, shares = self._judge.play_out(knowledge, list(moves), self._depths, worlds, rng)
        chances: list[list[list[float]]] = (self._partners * shares).tolist()
        return chances


def foresight_for(world: State, partners: int) -> Foresight | None:
    """Unless no model fits the game, or its assessor has no use for short playouts here."""
    from conjury.bots.master.shelf import shipped_judge  # NumPy is slow to import

    judge = shipped_judge(world.game)
    if isinstance(judge, str) or not (depths := judge.assessor.depths(world)):
        return None
    return Foresight(judge, depths, partners)
