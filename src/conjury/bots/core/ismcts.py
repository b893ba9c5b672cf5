"""Information-set Monte Carlo tree search, with one tree from the searcher's side."""

from __future__ import annotations

from math import log, sqrt
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from conjury.engine import Knowledge, Rng, State, Strategy

EXPLORATION: Final = 0.7


@final
@mypyc_attr(acyclic=True)
class Node:
    """A move in the tree. `available` counts the visits to its parent in which it was legal."""

    def __init__(self, move: i64, seat: i64) -> None:
        self.move: Final = move
        self.seat: Final = seat
        self.visits: i64 = 0
        self.available: i64 = 1
        self.reward = 0.0
        self.children: Final[list[Node]] = []

    def child(self, move: i64, seat: i64) -> Node | None:
        children = self.children
        for place in range(i64(len(children))):  # compiled, indexing counts no references
            if children[place].move == move and children[place].seat == seat:
                return children[place]
        return None

    def promise(self, exploration: float) -> float:
        visits = float(self.visits)
        return self.reward / visits + exploration * sqrt(log(float(self.available)) / visits)


@final
class Search:
    """Each iteration deals a new world, walks the tree, adds one node and plays out.

    With the plain `Strategy` this is the textbook algorithm. A game's own strategy narrows the
    moves and guides the playouts.
    """

    def __init__(
        self, knowledge: Knowledge, strategy: Strategy, rng: Rng, exploration: float = EXPLORATION
    ) -> None:
        self.knowledge: Final = knowledge
        self.strategy: Final = strategy
        self.rng: Final = rng
        self.exploration: Final = exploration
        self.root: Final = Node(-1, -1)

    def run(self, iterations: int) -> None:
        for _ in range(iterations):
            state = self.knowledge.sample(self.rng)
            path = self._descend(state)
            rewards = self.strategy.playout(state, self.rng)
            for node in path:
                node.visits += 1
                node.reward += rewards[node.seat]

    def best_move(self) -> int:
        """The most visited move; of equals, the one that fared best."""
        best = self.root.children[0]
        for child in self.root.children:
            if (child.visits, child.reward) > (best.visits, best.reward):
                best = child
        return best.move

    def _descend(self, state: State) -> list[Node]:
        path: list[Node] = []
        node = self.root
        while state.decision is not None:
            node = self._select(node, state, state.decision.seat)
            path.append(node)
            state.advance(node.move)
            if node.visits == 0:
                break
        return path

    def _select(self, node: Node, state: State, seat: i64) -> Node:
        """A new child for a random untried move, or else the most promising legal one."""
        best: Node | None = None
        best_promise = -1.0
        untried: i64 = 0
        fresh = -1
        for move in self.strategy.candidates(state):
            child = node.child(move, seat)
            if child is None:
                untried += 1
                if self.rng.below(untried) == 0:
                    fresh = move
                continue
            child.available += 1
            if untried == 0:
                promise = child.promise(self.exploration)
                if promise > best_promise:
                    best, best_promise = child, promise
        if best is None or untried > 0:
            best = Node(fresh, seat)
            node.children.append(best)
        return best
