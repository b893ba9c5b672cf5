"""Compares one seat's moves world by world, and says how sure each difference is."""

from collections.abc import Sequence

from conjury.bots.core.race import MoveRace
from conjury.coach.foresight import Foresight
from conjury.coach.playouts import Playouts, Shares
from conjury.engine import Rng, State
from conjury.engine.errors import OutOfTime
from conjury.engine.intervals import SampleMean

_FEWEST_WORLDS = 4
_OUT_OF_REACH = 3.0  # standard errors behind the leader, at which a move is raced no further


class MoveComparison(MoveRace):
    """A race that keeps every outcome. After `OutOfTime` it can still be read, but not run."""

    def __init__(self, playouts: Playouts, moves: Sequence[int]) -> None:
        super().__init__(playouts.knowledge, playouts.rng, list(moves))
        self._position = playouts
        self._results: dict[int, list[Shares]] = {move: [] for move in moves}
        self._dropped: list[int] = []

    def play_out(self, move: int, world: State, luck: Rng) -> Shares:
        return self._position.play_out(move, world, luck)

    def count_world(self, outcomes: list[Shares]) -> None:
        for move, shares in zip(self.contenders, outcomes, strict=True):
            self._results[move].append(shares)

    def add(self, moves: Sequence[int], worlds: int) -> None:
        """A move that is left out once must stay out, or its worlds would no longer pair up."""
        position, self.contenders = self._position, list(moves)
        if all(move in position.proofs for move in moves):
            for _ in range(position.scaled(worlds)):
                self.count_world([position.proofs[move] for move in moves])
            return
        left = position.scaled(worlds)
        if position.foresight is not None:
            self._add_by(position.foresight, left)
            return
        position.grow_trees(moves)
        for _ in range(left):
            self._check_time()
            self.run(len(moves))

    def _add_by(self, foresight: Foresight, left: int) -> None:
        """The batches grow, so that a deadline which cuts one short leaves the earlier ones."""
        moves, batch = self.contenders, 1
        while left:
            self._check_time()
            for outcomes in foresight.play_out(self.knowledge, moves, batch, self.rng):
                self.count_world(outcomes)
            left -= batch
            batch = min(left, 2 * batch, foresight.worlds_a_batch(moves))

    def _check_time(self) -> None:
        if self._position.deadline.share_used() >= 1:
            raise OutOfTime

    def is_measured(self) -> bool:
        """Whether every move has met enough worlds for its chance to mean anything."""
        return min(map(len, self._results.values())) >= _FEWEST_WORLDS

    def chance(self, move: int) -> SampleMean:
        return SampleMean.of([shares[self._position.seat] for shares in self._results[move]])

    def lead(self, move: int, other: int, seat: int | None = None) -> SampleMean:
        """How much better `move` fared than `other`, in the worlds that both have met."""
        whose = self._position.seat if seat is None else seat
        pairs = zip(self._results[move], self._results[other], strict=False)
        return SampleMean.of([ours[whose] - theirs[whose] for ours, theirs in pairs])

    def race(self, rounds: Sequence[int], keep: int = 1) -> None:
        """Each round adds its number of worlds. After it, all but the best `keep` moves may drop
        out: those clearly behind, and the worse half of a large field."""
        for worlds in rounds:
            self.add(self.contenders, worlds)
            running = self.ranking()[: len(self.contenders)]
            room = max(keep + 2, (len(running) + 1) // 2)
            stay = running[:keep]
            stay += [move for move in running[keep:room] if self._is_close(stay[-1], move)]
            self._dropped = [move for move in running if move not in stay] + self._dropped
            self.contenders = stay
            if len(stay) == 1 and self._dropped:
                return

    def ranking(self) -> list[int]:
        """The moves, best first; of equals, the earliest."""
        running = [move for move in self._results if move in self.contenders]
        return sorted(running, key=lambda move: -self.chance(move).mean) + self._dropped

    def _is_close(self, leader: int, move: int) -> bool:
        lead = self.lead(leader, move)
        return lead.mean <= _OUT_OF_REACH * lead.error
