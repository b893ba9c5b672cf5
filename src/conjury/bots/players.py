"""The bots themselves: each turns one seat's perspective into a move."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Protocol

from conjury.bots.core.flat import FlatSearch
from conjury.bots.core.ismcts import Search, Textbook
from conjury.engine import IllegalMove, Perspective, Rng, State, Strategy
from conjury.engine.core.strategy import Method, Solver

# Compiled code sees Ctrl-C, and we see the clock, only between batches.
_BATCH_SECONDS = 0.002
# A slice is a fixed size, so that what a solver proves does not depend on the machine's speed.
_SOLVER_SLICE = 1000
_SOLVER_SHARE = 0.5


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
        return self.follow(strategy, world)

    def follow(self, strategy: Strategy, world: State) -> int:
        return strategy.rule_of_thumb(world, self.rng)


class BeginnerBot(ThumbBot):
    """The rules of thumb, with the errors that the game thinks natural in a beginner."""

    def follow(self, strategy: Strategy, world: State) -> int:
        return strategy.beginner_move(world, self.rng)


@dataclass(frozen=True)
class Budget:
    """What one decision may take: whichever of its limits comes first."""

    iterations: int | None
    seconds: float | None
    clock: Callable[[], float]
    began: float

    def spent(self) -> float:
        return self.clock() - self.began


class SearchBot:
    """The search that the game chooses or, if not `guided`, textbook ISMCTS.

    It stops at `iterations` or `seconds`, whichever comes first. Given neither, it runs `usual`
    iterations (if guided, times the game's effort), so that a seed repeats exactly.
    """

    def __init__(
        self, rng: Rng, guided: bool, usual: int, iterations: int | None, seconds: float | None
    ) -> None:
        self.rng = rng
        self.guided = guided
        self.usual = usual
        self.iterations = iterations
        self.seconds = seconds
        self.clock: Callable[[], float] = perf_counter  # what `seconds` is measured on

    def usual_iterations(self, strategy: Strategy) -> int:
        return max(1, round(self.usual * strategy.effort())) if self.guided else self.usual

    def choose(self, perspective: Perspective) -> int:
        moves = _moves(perspective)
        if len(moves) == 1:
            return moves[0]
        advice = perspective.game.strategy()
        budget = self._budget(advice)
        knowledge = perspective.knowledge
        world = knowledge.sample(self.rng)
        if advice.is_guess(world):
            return self.rng.pick(moves)
        strategy = advice if self.guided else Textbook()
        candidates = strategy.candidates(world)
        if len(candidates) == 1:
            return candidates[0]
        if solver := strategy.solver(world.clone()):
            proved = _solve(solver, strategy.nodes_per_iteration(), budget)
            if proved is not None:
                return proved
        search: Search | FlatSearch
        if strategy.method(world) is Method.FLAT:
            # The first move wins ties, and stands if there is no time to compare any.
            favourite = strategy.rule_of_thumb(world, self.rng)
            ranked = sorted(candidates, key=lambda move: move != favourite)
            search = FlatSearch(knowledge, strategy, self.rng, ranked, budget.iterations)
        else:
            search = Search(knowledge, strategy, self.rng, strategy.exploration())
        _run(search, budget)
        return search.best_move()

    def _budget(self, strategy: Strategy) -> Budget:
        iterations = self.iterations
        if iterations is None and self.seconds is None:
            iterations = self.usual_iterations(strategy)
        return Budget(iterations, self.seconds, self.clock, self.clock())


def _solve(solver: Solver, nodes_per_iteration: int, budget: Budget) -> int | None:
    """The solver's move, if it finds one within its share of the budget."""
    nodes = None
    if budget.iterations is not None:
        nodes = max(1, round(_SOLVER_SHARE * budget.iterations * nodes_per_iteration))
    while not solver.run(_SOLVER_SLICE if nodes is None else min(nodes, _SOLVER_SLICE)):
        if nodes is not None:
            nodes -= _SOLVER_SLICE
            if nodes <= 0:
                return None
        if budget.seconds is not None and budget.spent() >= _SOLVER_SHARE * budget.seconds:
            return None
    return solver.move()


def _run(search: Search | FlatSearch, budget: Budget) -> None:
    done, batch = 0, 1
    while batch > 0:
        search.run(batch)
        done += batch
        spent = budget.spent()
        span = _BATCH_SECONDS
        if budget.seconds is not None:
            if spent >= budget.seconds:
                return
            # Short enough to end on time, and for each round of halving to get its share.
            span = min(span, budget.seconds / 16, budget.seconds - spent)
            if isinstance(search, FlatSearch):
                search.time_used = spent / budget.seconds
        batch = max(1, min(2 * batch, int(span * done / max(spent, 1e-9))))
        if budget.iterations is not None:
            batch = min(batch, budget.iterations - done)
