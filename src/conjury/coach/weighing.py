"""Compares moves world by world, so that the luck which they share cancels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum, sqrt

from conjury.coach.trials import Shares, Trials

Z_95 = 1.96
_OUT_OF_REACH = 3.0  # standard errors behind the leader, at which a move is raced no further


@dataclass(frozen=True)
class Estimate:
    """A mean over worlds, and its standard error."""

    mean: float
    error: float
    worlds: int

    @classmethod
    def of(cls, values: Sequence[float]) -> "Estimate":
        count = len(values)
        mean = fsum(values) / count
        spread = fsum((value - mean) ** 2 for value in values)
        return cls(mean, sqrt(spread / max(1, count - 1) / count), count)

    @property
    def margin(self) -> float:
        return Z_95 * self.error


class Tally:
    """The outcomes of some moves by one seat. Their first worlds are the same for all."""

    def __init__(self, trials: Trials, seat: int, moves: Sequence[int]) -> None:
        self._trials = trials
        self._seat = seat
        self._outcomes: dict[int, list[Shares]] = {move: [] for move in moves}

    def add(self, moves: Sequence[int], worlds: int) -> None:
        """A move that is left out once must stay out, or its worlds would no longer pair up."""
        found = self._trials.run(moves, self._trials.scaled(worlds))
        for move, outcomes in zip(moves, found, strict=True):
            self._outcomes[move] += outcomes

    def chance(self, move: int) -> Estimate:
        return Estimate.of([shares[self._seat] for shares in self._outcomes[move]])

    def lead(self, move: int, other: int, seat: int | None = None) -> Estimate:
        """How much better `move` fared than `other`, in the worlds that both have met."""
        whose = self._seat if seat is None else seat
        pairs = zip(self._outcomes[move], self._outcomes[other], strict=False)
        return Estimate.of([ours[whose] - theirs[whose] for ours, theirs in pairs])

    def race(
        self,
        moves: Sequence[int],
        rounds: Sequence[int],
        keep: int = 1,
        is_late: Callable[[], bool] = lambda: False,
    ) -> list[int]:
        """The moves, best first; of equals, the earliest.

        Each round adds its number of worlds. After it, all but the best `keep` moves may drop
        out: those clearly behind, and the worse half of a large field.
        """
        running, dropped = list(moves), list[int]()
        for worlds in rounds:
            self.add(running, worlds)
            running.sort(key=lambda move: (-self.chance(move).mean, moves.index(move)))
            room = max(keep + 2, (len(running) + 1) // 2)
            stay = running[:keep]
            stay += [move for move in running[keep:room] if self._is_close(stay[-1], move)]
            dropped = [move for move in running if move not in stay] + dropped
            running = stay
            if is_late() or (len(running) == 1 and dropped):
                break
        return running + dropped

    def _is_close(self, leader: int, move: int) -> bool:
        lead = self.lead(leader, move)
        return lead.mean <= _OUT_OF_REACH * lead.error


def candidates(trials: Trials) -> list[int]:
    """The moves that the game thinks worth a search, with the rule of thumb's first."""
    strategy, world = trials.strategy, trials.world
    favourite = strategy.rule_of_thumb(world, trials.rng)
    return sorted(strategy.candidates(world), key=lambda move: move != favourite)
