"""Plays moves out in worlds sampled from what one seat knows, and says how every seat fares."""

from collections.abc import Sequence
from functools import partial

from conjury.bots.core.ismcts import Node, Search
from conjury.bots.core.leaves import NO_MOVE
from conjury.bots.core.timed import TimedKnowledge
from conjury.bots.players import favourite_first
from conjury.coach.foresight import foresight_for
from conjury.engine import Knowledge, Perspective, Rng, State
from conjury.engine.catalog import find_box
from conjury.engine.checks import positive_number
from conjury.engine.core.deadline import Deadline
from conjury.engine.core.strategy import Method
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted

Shares = list[float]  # by seat: 1 for a win, also a partnership's, and a fraction for a tie

_USUAL_WORK = 600  # moves left times players. A longer game gets fewer worlds, in proportion.
_LEAST_PACE = 0.05
_TREE_ITERATIONS = 1000
_TREE_BATCH = 25
_TRUSTED_VISITS = 8
_SOLVER_ITERATIONS = 2500  # as in `hard`, whose solver gets half of 5,000
_SOLVER_SLICE = 1000
# A solver whose table is full also finishes with no move, which would pass for a proved loss.
_MOST_SOLVER_NODES = 350_000
MOST_EFFORT = 100
# By these shares of the deadline each preparation must be done, to leave time for the worlds.
_MEASURED_BY, _SOLVED_BY, _GROWN_BY = 0.2, 0.4, 0.6


class _AfterMove(Knowledge):
    """What a seat knows, with its move made."""

    def __init__(self, knowledge: Knowledge, move: int) -> None:
        self.knowledge = knowledge
        self.move = move

    def sample(self, rng: Rng) -> State:
        world = self.knowledge.sample(rng)
        world.advance(self.move)
        return world


class Playouts:
    """One position, as one seat knows it. `effort` scales every budget.

    A move is played on as `hard` would search it: by the game's solver if that finishes, down a
    tree where the game asks for one, and then by the game's playouts. Where there is `foresight`,
    that stands in for the last two.
    """

    def __init__(self, seen: Perspective, rng: Rng, effort: float, deadline: Deadline) -> None:
        assert seen.seat is not None
        coaching = find_box(seen.game.name).coaching
        self.seat = seen.seat
        self.knowledge = TimedKnowledge(seen.knowledge, deadline)
        self.rng = rng
        self.deadline = deadline
        self.strategy = seen.game.strategy()
        self.world = seen.knowledge.sample(rng)
        self.least_loss = coaching.least_loss(seen.game)
        self.proofs: dict[int, Shares] = {}
        self._judge = partial(coaching.judge, seen.seat)
        self._steady_move = coaching.steady_move
        self._partners = coaching.partners(seen.game)
        asks_master = coaching.asks_master(self.world)
        self.foresight = foresight_for(self.world, self._partners) if asks_master else None
        self.even_share = self._partners / seen.game.players
        self._effort = effort * self.strategy.effort()
        work = self._work_left()
        self._end_in_reach = work is not None
        self._pace = self._effort * (min(1.0, _USUAL_WORK / work) if work else _LEAST_PACE)
        self._uses_trees = self.strategy.method(self.world) is Method.TREE
        self._trees: dict[int, Node] = {}

    def candidates(self) -> list[int]:
        """The moves that the game thinks worth a search, with the rule of thumb's first."""
        strategy, world = self.strategy, self.world
        return favourite_first(strategy.candidates(world), strategy, world, self.rng)

    def scaled(self, worlds: int) -> int:
        """As many worlds as take the time that `worlds` do in the usual game."""
        return max(8, round(worlds * self._pace))

    def steady(self) -> int:
        """The playouts' own move here. Naming it spares a comparison when it was also played."""
        move = self._steady_move(self.world, self.rng)
        return NO_MOVE if move is None else move

    def prove(self, moves: Sequence[int]) -> bool:
        """Solve all the moves or none: a proof and an estimate cannot be compared."""
        proofs = {}
        for move in moves:
            proof = self.proofs.get(move) or self._solved(move)
            if proof is None:
                return False
            proofs[move] = proof
        self.proofs |= proofs
        return True

    def forget_trees(self) -> None:
        """So that the next worlds share no error with the last."""
        self._trees.clear()

    def grow_trees(self, moves: Sequence[int]) -> None:
        """A tree for each move or, if time is short, for none: a lone tree would bias the race."""
        for move in moves:
            if self._uses_trees and move not in self._trees:
                tree = self._grown_tree(move)
                if tree is None:
                    self._uses_trees = False
                    self.forget_trees()
                else:
                    self._trees[move] = tree

    def play_out(self, move: int, state: State, luck: Rng) -> Shares:
        """A playout's rewards suit a search, but need not be chances. The game may convert them,
        or have it played on to the end. Where the end is out of reach, the rewards stand."""
        if move != NO_MOVE:
            state.advance(move)
        if move in self._trees:
            _descend(self._trees[move], state)
        while True:
            rewards = self.strategy.playout(state, luck)
            shares = self._judge(self.world, state, rewards)
            if shares is not None:
                return shares
            if state.is_over():
                return result_shares(state.returns(), self._partners)
            if not self._end_in_reach:
                return rewards
            state.advance(self.strategy.rule_of_thumb(state, luck))

    def _work_left(self) -> int | None:
        """Moves to the end times players, or `None` if the end is out of reach."""
        state, work = self.world.clone(), 0
        while not state.is_over():
            if work >= _USUAL_WORK / _LEAST_PACE or self.deadline.share_used() >= _MEASURED_BY:
                return None
            state.advance(self.strategy.rule_of_thumb(state, self.rng))
            work += state.game.players
        return work

    def _grown_tree(self, move: int) -> Node | None:
        known = self.knowledge if move == NO_MOVE else _AfterMove(self.knowledge, move)
        search = Search(known, self.strategy, self.rng, self.strategy.exploration())
        left, batch = self.scaled(_TREE_ITERATIONS), 1
        while left:
            if self.deadline.share_used() >= _GROWN_BY:
                return None
            search.run(batch)
            left -= batch
            batch = min(2 * batch, _TREE_BATCH, left)
        return search.root

    def _solved(self, move: int) -> Shares | None:
        """The result once the solver has played every seat, unless that takes too long."""
        state = self.world.clone()
        if self.strategy.solver(state.clone()) is None:
            return None
        if move != NO_MOVE:
            state.advance(move)
        usual = _SOLVER_ITERATIONS * self._effort * self.strategy.nodes_per_iteration()
        allowed = min(usual, _MOST_SOLVER_NODES)
        while not state.is_over():
            solver = self.strategy.solver(state.clone()) if len(state.current_moves()) > 1 else None
            nodes = 0
            while solver is not None and not solver.run(_SOLVER_SLICE):
                nodes += _SOLVER_SLICE
                if nodes >= allowed or self.deadline.share_used() >= _SOLVED_BY:
                    return None
            if self.deadline.share_used() >= _SOLVED_BY:
                return None
            best = None if solver is None else solver.move()
            state.advance(self.strategy.rule_of_thumb(state, self.rng) if best is None else best)
        return result_shares(state.returns(), self._partners)


def checked_effort(value: object) -> float:
    effort = positive_number(value, "The effort")
    if effort > MOST_EFFORT:
        raise OptionError(f"The effort must be at most {MOST_EFFORT}, not {quoted(value)}.")
    return effort


def result_shares(returns: Shares, partners: int) -> Shares:
    """Partners split a win between them, but each of them has won."""
    return returns if partners == 1 else [share * partners for share in returns]


def _descend(node: Node, state: State) -> None:
    """Make the moves that the tree has tried most, for as long as it has tried them enough."""
    while (seat := state.to_move()) is not None:
        legal, best = state.current_moves(), None
        for child in node.children:
            fits = child.seat == seat and child.move in legal
            if fits and child.visits >= (_TRUSTED_VISITS if best is None else best.visits + 1):
                best = child
        if best is None:
            return
        state.advance(best.move)
        node = best
