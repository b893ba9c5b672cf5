"""Plays moves out in worlds sampled from what one seat knows, and says how every seat fares."""

from collections.abc import Sequence
from functools import partial
from math import inf
from numbers import Real

from conjury.bots.core.ismcts import Node, Search
from conjury.engine import Knowledge, Perspective, Rng, State
from conjury.engine.catalog import find_box
from conjury.engine.core.strategy import Method
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted

Shares = list[float]  # by seat: 1 for a win, also a partnership's, and a fraction for a tie
NO_MOVE = -1  # stands for the position as it is, where a move is expected

_USUAL_WORK = 600  # moves left times players. A longer game gets fewer worlds, in proportion.
_LEAST_PACE = 0.05
_TREE_ITERATIONS = 1000
_TRUSTED_VISITS = 8
_SOLVER_ITERATIONS = 2500  # as in `hard`, whose solver gets half of 5,000
_SOLVER_SLICE = 1000
# A solver whose table is full also finishes with no move, which would pass for a proved loss.
_MOST_SOLVER_NODES = 350_000
MOST_EFFORT = 100


class _After(Knowledge):
    """What a seat knows, with its move made."""

    def __init__(self, knowledge: Knowledge, move: int) -> None:
        self.knowledge = knowledge
        self.move = move

    def sample(self, rng: Rng) -> State:
        world = self.knowledge.sample(rng)
        world.advance(self.move)
        return world


class Trials:
    """One position, as one seat knows it. `effort` scales every budget.

    A move is played on as `hard` would search it: by the game's solver if that finishes, down a
    tree where the game asks for one, and then by the game's playouts.
    """

    def __init__(self, seen: Perspective, rng: Rng, effort: float) -> None:
        self.knowledge = seen.knowledge
        self.rng = rng
        self.strategy = seen.game.strategy()
        self.world = self.knowledge.sample(rng)
        coaching = find_box(seen.game.name).coaching
        self.least_loss = coaching.least_loss(seen.game)
        assert seen.seat is not None
        self._judge = partial(coaching.judge, seen.seat)
        self._steady_move = coaching.steady_move
        self._partners = coaching.partners(seen.game)
        self._effort = effort * self.strategy.effort()
        self._pace = self._effort * self._shortness()
        self._plans = self.strategy.method(self.world) is Method.TREE
        self._trees: dict[int, Node] = {}
        self._proofs: dict[int, Shares] = {}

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
            proof = self._proofs.get(move) or self._solved(move)
            if proof is None:
                return False
            proofs[move] = proof
        self._proofs |= proofs
        return True

    def replant(self) -> None:
        """Forget the trees, so that the next worlds share no error with the last."""
        self._trees.clear()

    def run(self, moves: Sequence[int], worlds: int) -> list[list[Shares]]:
        """For each move, its outcome in each new world. All moves meet the same worlds and luck."""
        if all(move in self._proofs for move in moves):
            return [[self._proofs[move]] * worlds for move in moves]
        outcomes: list[list[Shares]] = [[] for _ in moves]
        trees = [self._tree(move) if self._plans else None for move in moves]
        for _ in range(worlds):
            world, luck = self.knowledge.sample(self.rng), self.rng.fork()
            for move, tree, found in zip(moves, trees, outcomes, strict=True):
                state = world.clone()
                if move != NO_MOVE:
                    state.advance(move)
                if tree is not None:
                    _descend(tree, state)
                found.append(self._play_out(state, luck.copy()))
        return outcomes

    def _play_out(self, state: State, luck: Rng) -> Shares:
        """A playout's rewards suit a search, but need not be chances. The game may convert them."""
        while True:
            shares = self._judge(self.world, state, self.strategy.playout(state, luck))
            if shares is not None:
                return shares
            if state.is_over():
                return result_shares(state.returns(), self._partners)
            state.advance(self.strategy.rule_of_thumb(state, luck))

    def _shortness(self) -> float:
        """Counted in moves and never in seconds, so that a seed repeats on any machine."""
        state, moves = self.world.clone(), 0
        most = _USUAL_WORK / _LEAST_PACE / state.game.players
        while not state.is_over() and moves < most:
            state.advance(self.strategy.rule_of_thumb(state, self.rng))
            moves += 1
        return min(1.0, _USUAL_WORK / max(1, moves * state.game.players))

    def _tree(self, move: int) -> Node:
        if move not in self._trees:
            known = self.knowledge if move == NO_MOVE else _After(self.knowledge, move)
            search = Search(known, self.strategy, self.rng, self.strategy.exploration())
            search.run(self.scaled(_TREE_ITERATIONS))
            self._trees[move] = search.root
        return self._trees[move]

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
                if nodes >= allowed:
                    return None
            best = None if solver is None else solver.move()
            state.advance(self.strategy.rule_of_thumb(state, self.rng) if best is None else best)
        return result_shares(state.returns(), self._partners)


def positive_number(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < inf:
        raise OptionError(f"{what} must be a number above 0, not {quoted(value)}.")
    return float(value)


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
