"""The bots themselves: each turns one seat's perspective into a move."""

from time import perf_counter
from typing import Protocol

from conjury.bots.core.ismcts import EXPLORATION, Search
from conjury.engine import IllegalMove, Perspective, Rng, Strategy

# Compiled code sees Ctrl-C, and we see the clock, only between batches.
_BATCH_SECONDS = 0.002


class Bot(Protocol):
    def choose(self, perspective: Perspective) -> int:
        """One of `perspective.legal_moves()`."""


def _moves(perspective: Perspective) -> list[int]:
    moves = perspective.legal_moves()
    if not moves:
        raise IllegalMove("This seat is not to move, so there is nothing to choose.")
    return moves


class RandomBot:
    """Any legal move, at even odds."""

    def __init__(self, rng: Rng) -> None:
        self.rng = rng

    def choose(self, perspective: Perspective) -> int:
        return self.rng.pick(_moves(perspective))


class ThumbBot:
    """The game's rules of thumb, with no search."""

    def __init__(self, rng: Rng) -> None:
        self.rng = rng

    def choose(self, perspective: Perspective) -> int:
        moves = _moves(perspective)
        strategy = perspective.game.strategy()
        world = perspective.knowledge.sample(self.rng)
        if strategy.is_guess(world):
            return self.rng.pick(moves)
        return strategy.rule_of_thumb(world, self.rng)


class SearchBot:
    """ISMCTS, textbook or guided by the game's strategy.

    It stops at `iterations` or `seconds`, whichever comes first. Given neither, it runs `usual`
    iterations, scaled by the game's effort, so that a seed repeats exactly.
    """

    def __init__(
        self, rng: Rng, guided: bool, usual: int, iterations: int | None, seconds: float | None
    ) -> None:
        self.rng = rng
        self.guided = guided
        self.usual = usual
        self.iterations = iterations
        self.seconds = seconds

    def usual_iterations(self, strategy: Strategy) -> int:
        return max(1, round(self.usual * strategy.effort()))

    def choose(self, perspective: Perspective) -> int:
        moves = _moves(perspective)
        if len(moves) == 1:
            return moves[0]
        advice = perspective.game.strategy()
        world = perspective.knowledge.sample(self.rng)
        if advice.is_guess(world):
            return self.rng.pick(moves)
        strategy = advice if self.guided else Strategy()
        candidates = strategy.candidates(world)
        if len(candidates) == 1:
            return candidates[0]
        search = Search(perspective.knowledge, strategy, self.rng, EXPLORATION)
        iterations = self.iterations
        if iterations is None and self.seconds is None:
            iterations = self.usual_iterations(advice)
        _run(search, iterations, self.seconds)
        return search.best_move()


def _run(search: Search, iterations: int | None, seconds: float | None) -> None:
    start = perf_counter()
    done, batch = 0, 1
    while batch > 0:
        search.run(batch)
        done += batch
        spent = perf_counter() - start
        if seconds is not None and spent >= seconds:
            return
        batch = max(1, min(2 * batch, int(_BATCH_SECONDS * done / max(spent, 1e-9))))
        if iterations is not None:
            batch = min(batch, iterations - done)
