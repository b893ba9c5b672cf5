"""The bots themselves: each turns one seat's perspective into a move."""

from collections.abc import Callable
from math import inf
from time import perf_counter
from typing import Protocol

from conjury.bots.core.flat import FlatSearch
from conjury.bots.core.ismcts import Search, Textbook
from conjury.bots.core.timed import TimedKnowledge
from conjury.bots.search_result import Evidence, SearchResult, summarise
from conjury.engine import Game, IllegalMove, Knowledge, Perspective, Rng, State, Strategy
from conjury.engine.core.deadline import Deadline
from conjury.engine.core.strategy import Method, Solver
from conjury.engine.errors import OutOfTime

# Compiled code sees Ctrl-C only between batches.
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


class _AdvisedBot:
    def __init__(self, rng: Rng, strategy: Strategy | None = None) -> None:
        self.rng = rng
        self.strategy = strategy

    def strategy_for(self, game: Game) -> Strategy:
        """The strategy that the bot was given, or else the game's."""
        return game.strategy() if self.strategy is None else self.strategy


class HeuristicBot(_AdvisedBot):
    """The rules of thumb, with no search."""

    def choose(self, perspective: Perspective) -> int:
        moves = _moves(perspective)
        strategy = self.strategy_for(perspective.game)
        world = perspective.knowledge.sample(self.rng)
        if strategy.is_guess(world):
            return self.rng.pick(moves)
        return self.follow(strategy, world)

    def follow(self, strategy: Strategy, world: State) -> int:
        return strategy.rule_of_thumb(world, self.rng)


class BeginnerBot(HeuristicBot):
    """The rules of thumb, with the errors that the game thinks natural in a beginner."""

    def follow(self, strategy: Strategy, world: State) -> int:
        return strategy.beginner_move(world, self.rng)


class SearchBot(_AdvisedBot):
    """The search that the strategy chooses or, if not `guided`, textbook ISMCTS.

    It stops at `iterations` or `seconds`, whichever comes first. Given neither, it runs `usual`
    iterations (if guided, times the strategy's effort), so that a seed repeats exactly.
    """

    def __init__(
        self,
        rng: Rng,
        guided: bool,
        usual: int,
        iterations: int | None,
        seconds: float | None,
        strategy: Strategy | None = None,
    ) -> None:
        super().__init__(rng, strategy)
        self.guided = guided
        self.usual = usual
        self.iterations = iterations
        self.seconds = seconds
        self.clock: Callable[[], float] = perf_counter  # what `seconds` is measured on

    def usual_iterations(self, strategy: Strategy) -> int:
        return max(1, round(self.usual * strategy.effort())) if self.guided else self.usual

    def choose(self, perspective: Perspective) -> int:
        return self._decide(perspective)[0]

    def search(self, perspective: Perspective) -> SearchResult:
        """As `choose`, but with each move's visits and value."""
        move, evidence = self._decide(perspective)
        return summarise(move, perspective.legal_moves(), evidence)

    def _decide(self, perspective: Perspective) -> tuple[int, Evidence]:
        moves = _moves(perspective)
        if len(moves) == 1:
            return moves[0], "forced"
        advice = self.strategy_for(perspective.game)
        iterations = self.iterations
        if iterations is None and self.seconds is None:
            iterations = self.usual_iterations(advice)
        deadline = Deadline(self.seconds or inf, clock=self.clock)
        knowledge = perspective.knowledge
        world = knowledge.sample(self.rng)
        if advice.is_guess(world):
            return self.rng.pick(moves), "guess"
        strategy = advice if self.guided else Textbook()
        candidates = self._candidates(strategy, world)
        if len(candidates) == 1:
            return candidates[0], "advice"
        if solver := strategy.solver(world.clone()):
            proved = _solve(solver, strategy.nodes_per_iteration(), iterations, deadline)
            if proved is not None:
                return proved, solver
        if self.seconds is not None:
            knowledge = TimedKnowledge(knowledge, deadline)
        return self._think(knowledge, strategy, world, candidates, iterations, deadline)

    def _candidates(self, strategy: Strategy, world: State) -> list[int]:
        return strategy.candidates(world)

    def _think(
        self,
        knowledge: Knowledge,
        strategy: Strategy,
        world: State,
        candidates: list[int],
        iterations: int | None,
        deadline: Deadline,
    ) -> tuple[int, Evidence]:
        search: Search | FlatSearch
        if strategy.method(world) is Method.TREE:
            search = Search(knowledge, strategy, self.rng, strategy.exploration())
        else:
            ranked = favourite_first(candidates, strategy, world, self.rng)
            search = FlatSearch(knowledge, strategy, self.rng, ranked, iterations)
        try:
            _run(search, iterations, deadline)
        except OutOfTime:
            if isinstance(search, Search) and not any(n.visits for n in search.root.children):
                return strategy.rule_of_thumb(world, self.rng), "advice"
        return search.best_move(), search.tally if isinstance(search, FlatSearch) else search


def favourite_first(moves: list[int], strategy: Strategy, world: State, rng: Rng) -> list[int]:
    """The rule of thumb's move leads, so it wins ties, and stands if there is no time to race."""
    favourite = strategy.rule_of_thumb(world, rng)
    return sorted(moves, key=lambda move: move != favourite)


def _solve(
    solver: Solver, nodes_per_iteration: int, iterations: int | None, deadline: Deadline
) -> int | None:
    """The solver's move, if it finds one within its share of the budget."""
    nodes = inf
    if iterations is not None:
        nodes = max(1, round(_SOLVER_SHARE * iterations * nodes_per_iteration))
    while not solver.run(int(min(nodes, _SOLVER_SLICE))):
        nodes -= _SOLVER_SLICE
        if nodes <= 0 or deadline.share_used() >= _SOLVER_SHARE:
            return None
    return solver.move()


def _run(search: Search | FlatSearch, iterations: int | None, deadline: Deadline) -> None:
    done, batch, seconds = 0, 1, deadline.seconds
    while batch > 0:
        search.run(batch)
        done += batch
        spent = deadline.spent()
        if spent >= seconds:
            return
        if isinstance(search, FlatSearch):
            search.time_used = spent / seconds
        # Short enough to end on time, and for each round of halving to get its share.
        span = min(_BATCH_SECONDS, seconds / 16, seconds - spent)
        batch = max(1, min(2 * batch, int(span * done / max(spent, 1e-9))))
        if iterations is not None:
            batch = min(batch, iterations - done)
